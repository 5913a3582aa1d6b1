//go:build js

package play

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/charts"
)

// mostPoints is the most points that dragging adds to a curve.
const mostPoints = 24

// A curve is the small chart of the schedule, which can be dragged into a shape of the user's own.
type curve struct {
	*Playground
	stage  browser.Stage
	held   int       // the point being dragged, or -1
	axis   draw.Axis // kept still during a drag
	chosen int       // the point that the keys move, or -1
}

func (c *curve) init(playground *Playground) {
	c.Playground, c.held, c.chosen = playground, -1, -1
	c.stage.Paint = func(canvas draw.Canvas) {
		if c.Player.Outcome != nil {
			c.chart().Paint(canvas)
		}
	}
	c.stage.Hover = func(draw.Point) string {
		if c.drawable() {
			return "grab"
		}
		return ""
	}
	c.stage.Press = c.grab
	c.stage.Drag = c.drag
	c.stage.Release = c.release
	c.stage.Key = c.key
}

func (c *curve) shown() bool {
	method := c.Scenario.Method
	return method.Scheduled() && method.Kind != schedule.Greedy.Name && c.Shown("method")
}

func (c *curve) drawable() bool {
	kind := c.Scenario.Method.Kind
	return c.Player.Outcome != nil && kind != schedule.Hand.Name && !c.Locked("method.temperatures") && (kind == schedule.Drawn.Name || !c.Locked("method"))
}

func (c *curve) chart() charts.Curve {
	chart := charts.Curve{Trace: c.Player.Outcome.Trace, Length: c.Player.Outcome.Length(), Chosen: c.chosen}
	if c.drawable() {
		chart.At, chart.Temperatures = c.points()
		chart.Hint = "drag to draw your own"
		if c.Scenario.Method.Kind == schedule.Drawn.Name {
			chart.Hint = "click to add, drag off to remove"
		}
	}
	if chart.Axis = c.axis; c.held < 0 {
		chart.Axis = chart.Fit()
	}
	return chart
}

// points returns the handles: a drawn schedule's own points, or three on any other's curve.
func (c *curve) points() (at, temperatures []float64) {
	if c.Scenario.Method.Kind == schedule.Drawn.Name {
		values := c.Scenario.Method.Values
		if !values.Has("at") {
			values = c.Settings().Method.Values
		}
		n := min(len(values["at"]), len(values["temperatures"]))
		return values["at"][:n], values["temperatures"][:n]
	}
	if o := c.Player.Outcome; o != nil && o.End.Done() && len(o.Trace.Spans) > 2 {
		spans := o.Trace.Spans
		for _, share := range []float64{0, 0.5, 1} {
			temperature := spans[int(share*float64(len(spans)-1))].Temperature
			at, temperatures = append(at, share), append(temperatures, text.Round(min(max(temperature, 1e-12), 1e300), 2))
		}
	}
	return at, temperatures
}

func (c *curve) grab(at draw.Point) {
	if !c.drawable() {
		return
	}
	chart := c.chart()
	plot := chart.Plot(c.stage.Bounds())
	c.axis = chart.Axis
	for i := range chart.At {
		if plot.At(chart.At[i], chart.Temperatures[i]).Distance(at) < 16 {
			c.held = i
		}
	}
	if c.held < 0 && len(chart.At) > 0 && len(chart.At) < mostPoints {
		share, temperature := c.valuesAt(at)
		c.held, _ = slices.BinarySearch(chart.At, share)
		c.insert(c.held, share, temperature)
	}
}

func (c *curve) valuesAt(at draw.Point) (share, temperature float64) {
	bounds := c.stage.Bounds()
	at.Y = min(max(at.Y, -bounds.Height), 2*bounds.Height)
	share, temperature = charts.Curve{Axis: c.axis}.Plot(bounds).Values(at)
	return tidyShare(share), tidyTemperature(temperature)
}

func tidyShare(share float64) float64 { return math.Round(100*min(max(share, 0), 1)) / 100 }

func tidyTemperature(t float64) float64 { return text.Round(min(max(t, 1e-300), 1e300), 2) }

func (c *curve) drag(_, to draw.Point) {
	share, temperature := c.valuesAt(to)
	c.move(c.held, share, temperature)
}

// move moves a point, if there is one of that index, no further than its neighbours.
func (c *curve) move(i int, share, temperature float64) {
	at, temperatures := c.points()
	if i < 0 || i >= len(at) {
		return
	}
	last := len(at) - 1
	if path := map[int]string{0: "method.t0", last: "method.t1"}[i]; path != "" && c.Scenario.Method.Kind == schedule.Geometric.Name {
		if !c.Locked(path) { // the ends of a geometric schedule are its own settings
			c.Edit(c.Scenario.With("method.t1", temperatures[last]).With(path, temperature))
		}
		return
	}
	at, temperatures = slices.Clone(at), slices.Clone(temperatures)
	if temperatures[i] = temperature; i > 0 && i < last {
		at[i] = min(max(share, at[i-1]), at[i+1])
	}
	c.draw(at, temperatures)
}

func (c *curve) release(where draw.Point) {
	if !c.stage.Bounds().Inset(-40, -40, -40, -40).Contains(where) {
		c.remove(c.held)
	}
	c.held = -1
}

func (c *curve) insert(i int, share, temperature float64) {
	at, temperatures := c.points()
	c.draw(slices.Insert(slices.Clone(at), i, share), slices.Insert(slices.Clone(temperatures), i, temperature))
}

// remove removes a point, unless it is one of the ends.
func (c *curve) remove(i int) {
	if at, temperatures := c.points(); i > 0 && i < len(at)-1 {
		c.draw(slices.Delete(slices.Clone(at), i, i+1), slices.Delete(slices.Clone(temperatures), i, i+1))
	}
}

func (c *curve) keys() string {
	if !c.drawable() {
		return ""
	}
	return "← → choose a point, or with Shift move it · ↑ ↓ hotter, colder · Enter adds one · Delete removes it"
}

func (c *curve) key(key string, shift bool) bool {
	at, temperatures := c.points()
	if !c.drawable() || len(at) < 2 {
		return false
	}
	last := len(at) - 1
	i := min(max(c.chosen, 0), last)
	across := map[string]int{"ArrowLeft": -1, "ArrowRight": 1}[key]
	switch factor := map[string]float64{"ArrowDown": 1 / 1.5, "ArrowUp": 1.5}[key]; {
	case across != 0 && !shift:
		i = min(max(c.chosen+across, 0), last)
	case across != 0:
		c.move(i, tidyShare(at[i]+0.05*float64(across)), temperatures[i])
	case factor != 0:
		c.move(i, at[i], tidyTemperature(factor*temperatures[i]))
	case key == "Enter" && len(at) < mostPoints:
		i = min(i+1, last)
		c.insert(i, tidyShare((at[i-1]+at[i])/2), tidyTemperature(math.Sqrt(temperatures[i-1])*math.Sqrt(temperatures[i])))
	case key == "Delete" || key == "Backspace":
		c.remove(i)
	default:
		return false
	}
	c.chosen = i
	return true
}

func (c *curve) draw(at, temperatures []float64) {
	s := c.Scenario
	s.Method = scenario.Method{Kind: schedule.Drawn.Name, Values: param.Values{"at": at, "temperatures": temperatures}}
	c.Edit(s)
}
