//go:build js

package play

import (
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/charts"
)

// Charts returns the linked charts of the present run, or false if there is none yet.
func (c *Playground) Charts() (charts.Run, bool) {
	p := c.Player
	if p.Frame == nil || c.screen == nil {
		return charts.Run{}, false
	}
	run := charts.Run{Trace: p.Outcome.Trace, Length: p.Outcome.Length(), Step: p.Frame.Iterations, Start: p.Outcome.End.Start, Sign: p.Outcome.Sign}
	if score := c.Scenario.Problem.Score(); score.Counted {
		run.Score = score.Name
	}
	if p.Ghost != nil {
		run.Ghost = p.Ghost.Trace
	}
	return run, true
}

func (c *Playground) initCharts() {
	c.charts.Paint = func(canvas draw.Canvas) {
		if run, ok := c.Charts(); ok {
			run.Paint(canvas)
		}
	}
	c.charts.Hover = func(draw.Point) string { return "col-resize" }
	c.charts.Press = func(at draw.Point) {
		if run, ok := c.Charts(); ok {
			c.seek(run.StepAt(c.charts.Bounds(), at))
		}
	}
	c.charts.Drag = func(_, to draw.Point) { c.charts.Press(to) }
}

func (c *Playground) chartsAccount() string {
	o := c.Player.Outcome
	if o == nil || len(o.Trace.Spans) == 0 {
		return "Charts of the run; nothing to show yet."
	}
	first, last := o.Trace.Around(0, 100), o.Trace.Around(len(o.Trace.Spans)-1, 100)
	return "Charts over " + text.Plural(o.Trace.Steps(), "step") +
		". The temperature goes from " + text.Number(first.Temperature) + " to " + text.Number(last.Temperature) +
		", the mean energy from " + text.Number(o.Sign*first.Mean) + " to " + text.Number(o.Sign*last.Mean) +
		", and the share of moves accepted from " + text.Percent(first.Acceptance()) + " to " + text.Percent(last.Acceptance()) + "."
}
