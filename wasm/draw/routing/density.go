package routing

import (
	"slices"

	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
)

// labelDensity names the chart: in the margin if there is room, else on it, unless that would hide its numbers.
func (w *Wires) labelDensity(c draw.Canvas, chart draw.Rect, margin, column float64) {
	font := draw.TickFont(c, draw.Right)
	if margin > 90 {
		c.Text("nets crossing", draw.Pt(chart.X-4, chart.Bottom()-8), font)
		c.Text("column", draw.Pt(chart.X-4, chart.Bottom()+9), font)
	} else if font.Align, font.Color = draw.Left, c.Theme().Ink; column < labelledColumn {
		label := "nets crossing each column: at most "
		if chart.Width < 600 {
			label = "density "
		}
		c.Text(label+text.Count(slices.Max(w.Densities)), draw.Pt(chart.X+4, chart.Bottom()-8), font)
	}
}

// paintDensity charts the nets that cross each column, and numbers the columns.
func (w *Wires) paintDensity(c draw.Canvas, g Grid, area draw.Rect) {
	theme, density := c.Theme(), slices.Max(w.Densities)
	first, last := g.visible()
	first, last = max(first, 0), min(last, len(w.Densities)-1)
	bars, densest := w.bars(g, area, first, last)
	c.Fill(bars, theme.Paper.Mix(theme.Cool, 0.26))
	c.Fill(densest, theme.Amber)

	font, step := draw.TickFont(c, draw.Centre), roundStep(clamp(12*float64(len(text.Count(last))), 24, 70)/g.Column)
	for x := (first + step - 1) / step * step; x <= last; x += step {
		if half := font.Width(text.Count(x)) / 2; g.X(x)-half >= area.X && g.X(x)+half <= area.Right() {
			c.Text(text.Count(x), draw.Pt(g.X(x), area.Bottom()+9), font)
		}
	}
	for x := first; g.Column >= labelledColumn && x <= last; x++ {
		if font.Color = theme.Ink; w.Densities[x] == density {
			font.Color = draw.Light.Ink // on amber
		}
		c.Text(text.Count(w.Densities[x]), draw.Pt(g.X(x), area.Bottom()-8), font)
	}
}

// bars outlines the densities of some columns, and apart from that the highest. Narrow bars would show seams
// where they touch, so they share one outline.
func (w *Wires) bars(g Grid, area draw.Rect, first, last int) (all, densest *draw.Path) {
	all, densest = new(draw.Path), new(draw.Path)
	density, stride, joined := slices.Max(w.Densities), int(max(2/g.Column, 1)), g.Column < 3
	highest := func(x int) int { return slices.Max(w.Densities[x:min(x+stride, len(w.Densities))]) }
	edge := func(x int) float64 { return g.X(x) - g.Column/2 }
	x := first - first%stride
	if joined {
		all.MoveTo(draw.Pt(edge(x), area.Bottom()))
	}
	for x <= last {
		count, left := highest(x), edge(x)
		for x += stride; joined && x <= last && highest(x) == count; {
			x += stride
		}
		top := area.Bottom() - area.Height*float64(count)/float64(max(density, 1))
		bar := draw.Box(draw.Pt(left, top), draw.Pt(edge(x), area.Bottom()))
		if joined {
			all.LineTo(draw.Pt(left, top)).LineTo(draw.Pt(bar.Right(), top))
			bar.Height = 4 // stripes of amber would look like seams too
		} else {
			bar = bar.Inset(0, g.Column/10, 0, g.Column/10)
			all.Rect(bar)
		}
		if count == density {
			densest.Rect(bar)
		}
	}
	if joined {
		all.LineTo(draw.Pt(edge(x), area.Bottom())).Close()
	}
	return all, densest
}
