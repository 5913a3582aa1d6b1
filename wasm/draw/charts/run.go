// Package charts paints a run over time.
package charts

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/replay"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
)

// A Run is four charts on one axis of steps: energy, temperature, acceptance and specific heat.
type Run struct {
	Trace  replay.Trace
	Ghost  replay.Trace // an earlier run, to compare
	Length int          // of the axis
	Step   int          // where the cursor is
	Start  float64      // the score before the first step
	Sign   float64      // turns energies into the user's values
	Score  string       // if not empty, names the score, which is then drawn beside the energy
}

const (
	titleHeight = 20
	tickWidth   = 42
	lineWidth   = 1.7
)

// panels lays the charts out: in a column, two by two where it is wide, or in a row where it is low too.
// A small canvas gets only the first two.
func panels(bounds draw.Rect) (areas []draw.Rect) {
	const foot = 12 // for the numbers of the steps
	across, heights := 1, []float64{0.31, 0.23, 0.23, 0.23}
	if bounds.Width > 470 && bounds.Height < 190 {
		across, heights = 4, []float64{1}
	} else if bounds.Width > 400 && bounds.Width > 1.45*bounds.Height {
		across, heights = 2, []float64{0.5, 0.5}
	} else if bounds.Height < 190 {
		heights = []float64{0.5, 0.5}
	}
	y, width := 0.0, bounds.Width/float64(across)
	for _, share := range heights {
		height := share * (bounds.Height - foot)
		for column := range across {
			areas = append(areas, draw.Rect{X: float64(column) * width, Y: y, Width: width, Height: height}.Inset(titleHeight+3, 8, 6, tickWidth))
		}
		y += height
	}
	return areas
}

func (r Run) steps() draw.Axis {
	return draw.Axis{Max: float64(max(r.Length, r.Ghost.Steps(), 1))}
}

// StepAt returns the step under a point of the charts.
func (r Run) StepAt(bounds draw.Rect, at draw.Point) int {
	areas := panels(bounds)
	area := areas[0]
	for _, next := range areas {
		if at.X > next.X-tickWidth/2 {
			area = next
		}
	}
	step, _ := draw.Plot{Area: area, X: r.steps(), Y: draw.Axis{Max: 1}}.Values(at)
	return min(max(int(step+0.5), 0), r.Length)
}

// Paint implements draw.Painter.
func (r Run) Paint(c draw.Canvas) {
	c.Layer(version(r.Length, r.Trace, r.Ghost), func() { r.paintCharts(c) })
	var cursor draw.Path
	for _, area := range panels(c.Bounds()) {
		plot := draw.Plot{Area: area, X: r.steps(), Y: draw.Axis{Max: 1}}
		cursor.Line(plot.At(float64(r.Step), 0), plot.At(float64(r.Step), 1))
	}
	c.Stroke(&cursor, draw.Pen{Color: c.Theme().Ink, Width: 1, Dash: 3})
}

// version tells traces apart.
func version(length int, traces ...replay.Trace) uint64 {
	hash := exact.Hash(length)
	for _, trace := range traces {
		for i := range trace.Spans {
			span := &trace.Spans[i]
			hash = hash.Float(span.Mean).Float(span.Temperature).Float(span.Best).Word(uint64(span.Accepted))
		}
		hash = hash.Word(uint64(trace.Steps()))
	}
	return uint64(hash)
}

func (r Run) paintCharts(c draw.Canvas) {
	areas, theme := panels(c.Bounds()), c.Theme()
	for _, area := range areas {
		if area.Bottom() == areas[len(areas)-1].Bottom() {
			draw.Plot{Area: area, X: r.steps(), Y: draw.Axis{Max: 1}}.XTicks(c)
		}
	}
	r.energy(c, areas[0])

	temperature := func(s replay.Span) float64 { return s.Temperature }
	now, before := column(r.Trace, temperature), column(r.Ghost, temperature)
	if axis := temperatureAxis(append(before, now...)); axis.Log {
		r.line(c, r.frame(c, areas[1], axis, "Temperature", "log scale"), now, before, theme.Hot)
	} else {
		r.line(c, r.frame(c, areas[1], axis, "Temperature", ""), now, before, theme.Hot)
	}
	if len(areas) == 2 {
		return
	}

	now, before = smoothed(r.Trace, replay.Span.Acceptance), smoothed(r.Ghost, replay.Span.Acceptance)
	r.line(c, r.frame(c, areas[2], draw.Axis{Max: 1, Label: text.Percent}, "Moves accepted", ""), now, before, theme.Cool)

	now, before = smoothed(r.Trace, replay.Span.SpecificHeat), smoothed(r.Ghost, replay.Span.SpecificHeat)
	r.line(c, r.frame(c, areas[3], heatAxis(now), "Specific heat", "variance ÷ T²"), now, before, theme.Series[2])

}

func column(t replay.Trace, value func(replay.Span) float64) []float64 {
	values := make([]float64, len(t.Spans))
	for i, span := range t.Spans {
		values[i] = value(span)
	}
	return values
}

// smoothed measures a value over the steps about each span, then averages it over a wider stretch: in one
// run, a single hop between valleys would otherwise make a spike.
func smoothed(t replay.Trace, value func(replay.Span) float64) []float64 {
	local := make([]float64, len(t.Spans))
	for i := range local {
		local[i] = value(t.Around(i, max(t.Steps()/50, 40)))
	}
	values, reach := make([]float64, len(local)), len(local)/30
	for i := range values {
		stretch := local[max(i-reach, 0):min(i+reach+1, len(local))]
		for _, v := range stretch {
			values[i] += v / float64(len(stretch))
		}
	}
	return values
}

// temperatureAxis is logarithmic, over at most twelve powers of ten, unless the run has no temperature.
func temperatureAxis(temperatures []float64) draw.Axis {
	for _, t := range temperatures {
		if t > 1e-300 && t < 1e300 {
			axis := draw.Fit(true, temperatures...)
			axis.Min = max(axis.Min, axis.Max/1e12)
			return axis.Padded(0.06)
		}
	}
	return draw.Axis{Max: 1}
}

// heatAxis cuts off the spikes that a drifting energy makes, which are no sign of a change of phase.
func heatAxis(heats []float64) draw.Axis {
	logs, count := 0.0, 0.0
	for _, heat := range heats {
		if heat > 0 && heat < 1e300 {
			logs, count = logs+math.Log(heat), count+1
		}
	}
	if count == 0 {
		return draw.Axis{Max: 1}
	}
	return draw.Axis{Max: 1.05 * min(draw.Fit(false, heats...).Max, 12*math.Exp(logs/count))}
}

func (r Run) frame(c draw.Canvas, area draw.Rect, y draw.Axis, title, note string) draw.Plot {
	plot := draw.Plot{Area: area, X: r.steps(), Y: y}
	font := draw.Font{Color: c.Theme().Ink, Size: 12, Bold: true}
	c.Text(title, draw.Pt(area.X-tickWidth+4, area.Y-titleHeight/2-4), font)
	if noteFont := draw.TickFont(c, draw.Right); font.Width(title)+noteFont.Width(note)+20 < area.Width+tickWidth {
		c.Text(note, draw.Pt(area.Right(), area.Y-titleHeight/2-4), noteFont)
	}
	plot.YGrid(c)
	return plot
}

// curve returns the line through one value for each span, held within the plot.
func curve(plot draw.Plot, t replay.Trace, values []float64) *draw.Path {
	var path draw.Path
	var last draw.Point
	for i, v := range values {
		// Points closer together than this add nothing that can be seen, and thick lines are dear to draw.
		at := plot.At(float64(t.Spans[i].End), min(max(v, plot.Y.Min), plot.Y.Max))
		if !(at.X-last.X < 3 && math.Abs(at.Y-last.Y) < 1) || i == len(values)-1 {
			path.LineTo(at)
			last = at
		}
	}
	return &path
}

func ghostPen(c draw.Canvas) draw.Pen {
	return draw.Pen{Color: c.Theme().Muted.Alpha(0.85), Width: 1, Dash: 2}
}

func (r Run) line(c draw.Canvas, plot draw.Plot, now, before []float64, color draw.Color) {
	c.Stroke(curve(plot, r.Ghost, before), ghostPen(c))
	c.Stroke(curve(plot, r.Trace, now), draw.Pen{Color: color, Width: lineWidth})
}

func (r Run) energy(c draw.Canvas, area draw.Rect) {
	best := func(s replay.Span) float64 {
		if math.IsInf(s.Best, 0) {
			return math.NaN()
		}
		return r.Sign * s.Best
	}
	now, before := column(r.Trace, best), column(r.Ghost, best)
	var energies []float64
	for _, span := range r.Trace.Spans {
		energies = append(energies, r.Sign*span.Lo, r.Sign*span.Hi)
	}
	scores := slices.Concat(now, before[len(before)/2:], []float64{r.Sign * r.Start})

	var plot, behind draw.Plot
	if r.Score != "" { // the energy is in other units, so it gets a scale of its own
		plot = r.frame(c, area, draw.Fit(false, scores...).Padded(0.08), "Fewest "+r.Score, r.note("grey: energy"))
		behind = draw.Plot{Area: area, X: plot.X, Y: draw.Fit(false, energies...).Padded(0.08)}
	} else {
		axis, note := draw.Fit(false, append(scores, energies...)...), "current, best"
		if middle := len(now) / 2; axis.Min > 0 && middle > 0 && axis.Max > 300*r.Sign*r.Trace.Spans[middle].Hi {
			axis, note = draw.Fit(true, axis.Min, axis.Max), "current, best; log scale" // else most of the run would lie on the floor
		} else if axis.Min > 0 && axis.Min < axis.Max/10 {
			axis.Min = 0
		}
		plot = r.frame(c, area, axis, "Energy", r.note(note))
		behind = plot
	}

	// The energy is a hairline through each span's extremes.
	var extremes draw.Path
	for _, span := range r.Trace.Spans {
		if span.Defined == 0 {
			span.Lo, span.Hi = math.NaN(), math.NaN()
		}
		extremes.LineTo(behind.At(float64(span.End), r.Sign*span.Hi)).LineTo(behind.At(float64(span.End), r.Sign*span.Lo))
	}
	c.Stroke(&extremes, draw.Pen{Color: c.Theme().Faint, Width: 1})
	if len(now) > 0 && !math.IsInf(r.Start, 0) {
		c.Stroke(new(draw.Path).Line(plot.At(0, r.Sign*r.Start), plot.At(float64(r.Trace.Spans[0].End), now[0])), draw.Pen{Color: c.Theme().Deep, Width: lineWidth})
	}
	r.line(c, plot, now, before, c.Theme().Deep)
}

func (r Run) note(usual string) string {
	if len(r.Ghost.Spans) > 0 {
		return "dotted: the run before"
	}
	return usual
}
