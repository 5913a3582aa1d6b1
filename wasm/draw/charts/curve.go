package charts

import (
	"github.com/kiln/kiln/core/replay"
	"github.com/kiln/kiln/wasm/draw"
)

// A Curve is a small chart of a schedule, with handles to drag it by.
type Curve struct {
	Trace  replay.Trace
	Length int
	Axis   draw.Axis
	// The handles, as shares of the run and temperatures.
	At, Temperatures []float64
	Chosen           int // the handle to fill in, or -1
	Hint             string
}

func (k Curve) temperatures() []float64 {
	return column(k.Trace, func(s replay.Span) float64 { return s.Temperature })
}

// Fit returns an axis that holds the curve and its handles.
func (k Curve) Fit() draw.Axis { return temperatureAxis(append(k.temperatures(), k.Temperatures...)) }

// Plot places shares of the run and temperatures on a canvas of the given size.
func (k Curve) Plot(bounds draw.Rect) draw.Plot {
	return draw.Plot{Area: bounds.Inset(9, 12, 8, 12), X: draw.Axis{Max: 1}, Y: k.Axis}
}

// Paint implements draw.Painter.
func (k Curve) Paint(c draw.Canvas) {
	plot, theme := k.Plot(c.Bounds()), c.Theme()
	c.Text(k.Hint, draw.Pt(c.Bounds().Right()-8, 11), draw.TickFont(c, draw.Right))
	overSteps := plot
	overSteps.X.Max = float64(max(k.Length, 1))
	c.Stroke(curve(overSteps, k.Trace, k.temperatures()), draw.Pen{Color: theme.Hot, Width: 1.8})
	for i, share := range k.At {
		if at := plot.At(share, max(k.Temperatures[i], k.Axis.Min)); i == k.Chosen {
			draw.Dot(c, at, 5, theme.Ink, theme.Paper)
		} else {
			draw.Dot(c, at, 3, theme.Paper, theme.Hot)
		}
	}
}
