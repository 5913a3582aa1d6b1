//go:build js

package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/agent"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
)

// Schedule holds the controls of the method, all made from its table of parameters.
type Schedule struct {
	*Playground
	curve curve
	// usual and more are the sliders shown at once and on request.
	usual, more []*ui.Slider
	expanded    bool
}

func (c *Schedule) init(playground *Playground) {
	c.Playground = playground
	c.curve.init(playground)
}

// Compute is called by Vugu before each render.
func (c *Schedule) Compute() {
	c.usual, c.more = c.handSliders(), c.pointSliders()
	for _, setting := range c.Scenario.Settings() {
		// Of the problem's settings only the step is here, since it belongs to the search.
		if setting.Hidden || !c.Shown(setting.Path) || strings.HasPrefix(setting.Path, "problem.") && setting.Name != function.Step.Name {
			continue
		}
		if s := c.Slider(setting); setting.More && (setting.Replaces == "" || s.Derived) {
			c.more = append(c.more, s)
		} else {
			c.usual = append(c.usual, s)
		}
	}
}

// Slider returns the control of one of the scenario's settings.
func (c *Playground) Slider(setting scenario.Setting) *ui.Slider {
	s := &ui.Slider{Param: setting.Param, Value: c.Scenario.Get(setting.Path), Disabled: c.Locked(setting.Path)}
	s.Set = func(value ...float64) { c.Edit(c.Scenario.With(setting.Path, value...)) }
	if len(s.Value) == 0 {
		s.Value, s.Derived = c.Settings().Get(setting.Path), setting.Derived != ""
		if len(s.Value) > 1 && slices.Min(s.Value) == slices.Max(s.Value) {
			s.Value = s.Value[:1]
		}
	}
	s.Param.Usual = c.rangeOf(setting.Path, setting.Param, s.Value)
	return s
}

// rangeOf returns a slider's range, widened once and for all if the problem's scale lies outside it.
func (c *Playground) rangeOf(path string, p param.Param, value param.Value) param.Range {
	r, widened := c.ranges[path]
	if !widened {
		r = p.Usual
	}
	if len(value) == 0 || p.Scale != param.Log || value[0] <= 0 || value[0] >= r.Min && value[0] <= r.Max {
		return r
	}
	r = param.Range{Min: max(min(r.Min, value[0]/30), p.Valid.Min), Max: min(max(r.Max, value[0]*30), p.Valid.Max)}
	c.ranges[path] = r
	return r
}

// handSliders holds the slider of the schedule that is set by hand.
func (c *Schedule) handSliders() []*ui.Slider {
	if c.Scenario.Method.Kind != schedule.Hand.Name || c.Player.Frame == nil {
		return nil
	}
	step := c.Player.Frame.Iterations
	now := param.Value{schedule.ByHandAt(c.Settings().Method.Values, c.Scenario.Method.Values, step)}
	p := schedule.Temperature("now", "Temperature now", "Move it while the run plays. Each change is recorded, so the link replays it.", "")
	p.Valid, p.Usual = param.NonNegative, c.rangeOf("method.t0", p, now)
	return []*ui.Slider{{Param: p, Value: now, Disabled: c.Locked("method.temperatures"), Set: func(value ...float64) {
		if s := c.Scenario; len(value) > 0 {
			s.Method.Values = schedule.SetByHand(s.Method.Values, step, value[0])
			c.Amend(s)
		}
	}}}
}

// pointSliders gives exact values to the points of a drawn curve.
func (c *Schedule) pointSliders() (sliders []*ui.Slider) {
	if c.Scenario.Method.Kind != schedule.Drawn.Name || !c.Shown("method.temperatures") {
		return nil
	}
	at, temperatures := c.curve.points()
	for i := range min(len(at), mostPoints) {
		p := schedule.Temperature("point"+strconv.Itoa(i), "T at "+text.Percent(at[i])+" of the run", "The height of one point of the curve.", "")
		p.Usual = c.rangeOf("method.t0", p, temperatures[i:i+1])
		sliders = append(sliders, &ui.Slider{Param: p, Value: param.Value{text.Round(temperatures[i], 3)}, Disabled: c.Locked("method.temperatures"), Set: func(value ...float64) {
			if len(value) > 0 {
				c.curve.draw(at, slices.Replace(slices.Clone(temperatures), i, i+1, value[0]))
			}
		}})
	}
	return sliders
}

func (c *Schedule) methods() (options []ui.Option) {
	for _, table := range c.Scenario.Methods() {
		if table.Name != agent.Learned.Name || c.Scenario.Method.Policy != nil {
			options = append(options, ui.Option{Value: table.Name, Label: table.Label})
		}
	}
	return options
}

func (c *Schedule) help() string {
	table, _ := c.Scenario.MethodTable()
	return table.Help
}

// choose changes the method. Schedules hand on their temperatures and length, so that they can be compared.
func (c *Schedule) choose(kind string) {
	before, s := c.Scenario, c.Scenario
	s.Method = scenario.Method{Kind: kind}
	if before.Method.Scheduled() && s.Method.Scheduled() {
		for _, path := range []string{"method.t0", "method.t1"} {
			if setting, has := s.Setting(path); has && setting.Label != "Temperature" {
				s = s.With(path, before.Get(path)...)
			}
		}
	} else if !c.Locked("stop.iterations") {
		s = s.With("stop.iterations")
	}
	if kind == schedule.Hand.Name {
		c.Restart(s)
	} else {
		c.Edit(s)
	}
}

func (c *Schedule) setSeed(event vugu.DOMEvent) {
	p := param.Param{Label: "The seed", Valid: ui.Seeds, Whole: true}
	value, err := p.Parse(browser.Value(event))
	if browser.Complain(event, err); len(value) > 0 {
		s := c.Scenario
		s.Seed = int64(value[0])
		c.Edit(s)
	}
}
