//go:build js

package routing

import (
	"slices"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/draw/routing"
	"github.com/kiln/kiln/wasm/ui"
)

// Controls choose the channel and the model.
type Controls struct{ *Screen }

func (c *Controls) channels() (options []ui.Option) {
	for _, example := range channel.Examples {
		options = append(options, ui.Option{Value: example.Name, Label: example.Label})
	}
	if options = append(options, ui.Option{Value: route.Random, Label: route.Generator.Label}); c.spec.Name == "" {
		options = append(options, ui.Option{Label: "Your channel"})
	}
	return options
}

func (c *Controls) about() string {
	if example, known := channel.Named(c.spec.Name); known {
		return example.Lesson + " " + example.Credit
	} else if c.spec.Name == route.Random {
		return route.Generator.Help
	} else if c.problem != nil {
		return c.problem.Reading.String()
	}
	return ""
}

// chooseChannel routes a built-in channel automatically, since temperatures that suit one do not suit another.
func (c *Controls) chooseChannel(name string) {
	sc := c.automatic(c.withSpec(c.spec.WithPins(name, "")))
	sc.View.Window = nil
	c.playground.Restart(sc)
}

// automatic returns a scenario with the method that needs no settings, unless the method is locked.
func (s *Screen) automatic(sc scenario.Scenario) scenario.Scenario {
	if !s.playground.Locked("method") {
		sc.Method, sc.Stop = scenario.Method{Kind: scenario.Auto}, nil
	}
	return sc
}

var doglegModes = []ui.Option{
	{Value: "", Label: "Whatever doglegs it takes"},
	{Value: string(channel.WholeNets), Label: "No doglegs: whole nets"},
	{Value: string(channel.Restricted), Label: "Doglegs at pins"},
	{Value: string(channel.Free), Label: "Free doglegs"},
}

func (s *Screen) setDoglegs(mode string) {
	spec := s.revised()
	if spec.Doglegs = channel.Doglegs(mode); spec.Doglegs == channel.Free {
		spec = spec.WithModel(group.Packing)
	}
	if sc := s.withSpec(spec); spec.Doglegs == channel.Free || mode == "" {
		s.playground.Restart(s.automatic(sc))
	} else {
		s.playground.Restart(sc)
	}
}

var (
	models = []ui.Option{
		{Value: string(group.Packing), Label: "Energy: tracks and packing"},
		{Value: string(group.Paper), Label: "Energy: tracks alone"},
		{Value: string(group.Weighted), Label: "Energy: Wong-Leong-Liu"},
	}
	modelHelp = map[group.Model]string{
		group.Packing:  "The tracks, less a reward for filling them: it points the way long before a track is saved.",
		group.Paper:    "The model of Neller and Hettlinger. Most moves leave the count of tracks as it was, so the search is blind.",
		group.Weighted: "Tracks, longest path and sparsity, with weights to change. Try a sparsity weight of 0.",
	}
)

func (c *Controls) model() group.Model { return c.spec.WithDefaults().Model }

func (c *Controls) setModel(model string) {
	c.playground.Edit(c.withSpec(c.spec.WithModel(group.Model(model))))
}

func (c *Controls) setCyclic(cyclic bool) {
	spec := c.revised()
	spec.Cyclic = cyclic
	c.playground.Edit(c.withSpec(spec))
}

// shownParams lists the parameters of a table that apply and are not hidden.
func (c *Controls) shownParams(table param.Table) []param.Param {
	if table.Name != c.spec.Name && table.Name != string(c.spec.Model) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(table.Params), func(p param.Param) bool { return !c.playground.Shown("problem." + p.Name) })
}

func (c *Controls) value(p param.Param) param.Value { return *c.spec.WithDefaults().Value(p.Name) }

func (c *Controls) setter(p param.Param) func(...float64) {
	return func(value ...float64) {
		spec := *c.spec
		if _, changesPins := route.Generator.Param(p.Name); changesPins {
			spec = c.revised()
		}
		*spec.Value(p.Name) = value
		c.playground.Edit(c.withSpec(spec))
	}
}

func (c *Controls) editPins() { c.choosePin(routing.Pin{Top: true}) }

func (c *Controls) forgetStart() { c.playground.Restart(c.withSpec(c.revised())) }
