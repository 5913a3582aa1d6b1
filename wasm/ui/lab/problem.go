//go:build js

package lab

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/study/paper"
	"github.com/kiln/kiln/wasm/ui"
)

// demo is the study that the Lab opens on: steps too short to jump a ridge, so that only heat gets over one.
func demo() study.Study {
	s := scenario.Scenario{
		Seed:    1,
		Problem: scenario.Problem{Function: &function.Spec{Name: "rastrigin", Step: param.Value{0.4}}},
		Method:  scenario.Method{Kind: "geometric"},
	}
	return study.AgainstRivals(s.With("stop.iterations", 10_000))
}

// A preset is a problem in the menu.
type preset struct {
	label   string
	problem scenario.Problem
}

var presets = sync.OnceValue(func() (presets []preset) {
	add := func(label string, problem scenario.Problem) {
		presets = append(presets, preset{label, problem})
	}
	for _, landscape := range function.Landscapes {
		add(landscape.Label, scenario.Problem{Function: &function.Spec{Name: landscape.Name}})
	}
	for _, name := range []string{"rastrigin", "ackley", "schwefel"} {
		add(function.FindLandscape(name).Label+", 10 variables", scenario.Problem{Function: &function.Spec{Name: name, Dimensions: 10}})
	}
	for _, example := range channel.Examples {
		add(example.Label, scenario.Problem{Channel: &route.Spec{Name: example.Name, Doglegs: channel.Restricted}})
	}
	add("Deutsch, the paper's model", paper.Scenario().Problem)
	for _, kind := range scenario.PlainKinds {
		add(kind.Label, scenario.Problem{Plain: &scenario.PlainSpec{Kind: kind.Name}})
	}
	return presets
})

// Problem chooses what is to be solved.
type Problem struct{ Lab *Lab }

// chosen returns the index of the present problem among the presets, or -1 if it is the user's own.
func (c *Problem) chosen() int {
	return slices.IndexFunc(presets(), func(p preset) bool { return p.problem.Same(c.Lab.study.Scenario.Problem) })
}

func (c *Problem) options() (options []ui.Option) {
	if c.chosen() < 0 {
		options = append(options, ui.Option{Value: "-1", Label: c.ownLabel()})
	}
	for i, p := range presets() {
		options = append(options, ui.Option{Value: strconv.Itoa(i), Label: p.label})
	}
	return options
}

// ownLabel names a problem that is not in the menu.
func (c *Problem) ownLabel() string {
	problem := c.Lab.study.Scenario.Problem
	if problem.Plain != nil {
		return problem.Label() + ", as you set it"
	}
	if problem.Channel != nil {
		if example, known := channel.Named(problem.Channel.Name); known {
			return example.Label + ", as you set it"
		}
		return "Your channel"
	}
	if landscape := function.FindLandscape(problem.Function.Name); landscape != nil {
		return landscape.Label + ", as you set it"
	}
	return fmt.Sprintf("Your formula: %.60s", problem.Function.Formula)
}

// choose changes the problem, and keeps what does not depend on its scale.
func (c *Problem) choose(option string) {
	i, _ := strconv.Atoi(option)
	if i < 0 {
		return
	}
	s := c.Lab.study
	if s.Scenario.Problem.Kind() != presets()[i].problem.Kind() {
		s.Scenario.TimeCost, s.Measure = nil, ""
	}
	s.Scenario.Problem, s.Goal = presets()[i].problem, nil
	var methods []scenario.Method
	for i := range s.Methods {
		if method := s.Entrant(i).Rescaled().Method; method.Kind == s.Methods[i].Kind {
			methods = append(methods, method)
		}
	}
	s.Scenario, s.Methods = s.Scenario.Rescaled(), methods
	s.Vary, c.Lab.results = rescaledAxes(s), results{}
	c.Lab.edit(s)
}

// openInPlayground shows the problem where it can be changed freely; a button there leads back.
func (c *Problem) openInPlayground() {
	s := c.Lab.study.Scenario
	if len(c.Lab.study.Methods) > 0 {
		s = c.Lab.study.Entrant(0)
	}
	ui.Go(s)
}
