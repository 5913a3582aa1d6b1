package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// netlistArgument is the argument of the commands that take a channel.
type netlistArgument struct {
	Netlist string `arg:"" help:"A netlist file, - for standard input, a built-in channel such as deutsch, or a channel's scenario."`
}

// read returns the scenario that the argument stands for and its channel, and says how a netlist was read.
func (a netlistArgument) read() (scenario.Scenario, *channel.Channel, error) {
	s, err := a.scenario()
	if err != nil {
		return s, nil, err
	}
	c, reading, err := s.Problem.Channel.Channel()
	if refusal := new(netlist.Error); errors.As(err, &refusal) {
		return s, nil, fmt.Errorf("%s: %w", a.Netlist, refusal)
	} else if err != nil {
		return s, nil, err
	}
	if reading.Format != "" {
		fmt.Fprintln(os.Stderr, reading)
	}
	fmt.Fprintf(os.Stderr, "%s, %s, density %s.\n", text.Plural(c.Columns(), "column"), text.Plural(c.Nets(), "net"), text.Count(c.Density()))
	return s, c, nil
}

func (a netlistArgument) scenario() (scenario.Scenario, error) {
	supplied, err := readInput(a.Netlist)
	spec := route.Spec{Netlist: cmp.Or(supplied, "\n")} // never empty, so that it is the reader that refuses an empty file
	switch _, builtIn := channel.Named(a.Netlist); {
	case err != nil && builtIn:
		spec = route.Spec{Name: a.Netlist}
	case err != nil:
		return scenario.Scenario{}, err
	case strings.Contains(supplied, `"problem"`) || strings.Contains(supplied, "#"+scenario.Page+"="):
		s, err := scenario.Read(supplied)
		if err == nil && s.Problem.Channel == nil {
			err = errors.New("this scenario is not about a channel")
		}
		return s, err
	}
	return scenario.Of(scenario.Problem{Channel: &spec}), nil
}
