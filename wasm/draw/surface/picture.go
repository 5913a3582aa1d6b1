package surface

import (
	"math"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
)

// A Picture is a slice of a function, and a run on it.
type Picture struct {
	Slice
	Problem *function.Problem
	Terrain *Terrain // it may be of an earlier window; nil until there is one
	Known   *function.Known

	Start     []float64
	Draggable bool // whether the start can be dragged

	Frame *player.Frame
	Phase float64 // how far the walker has slid along the latest move, from 0 to 1
	// Whole is the outcome, when all of its path is to be drawn. Ghost is an earlier one.
	Whole, Ghost *player.Outcome
}

// Plot places the picture on a canvas. A curve's height is its energy, so that down is always better.
func (p Picture) Plot(bounds draw.Rect) draw.Plot {
	plot := p.Slice.Plot(bounds)
	if p.Curve() {
		plot.Area, plot.Y = bounds.Inset(46, 14, 26, 46), draw.Axis{Max: 1}
		if p.Terrain != nil && p.Terrain.Energies != nil {
			plot.Y = draw.Axis{Min: p.Terrain.Heights[0], Max: p.Terrain.Heights[1]}.Padded(0.12)
		}
		if sign := p.Problem.Sign(); sign < 0 {
			plot.Y.Min, plot.Y.Max = plot.Y.Max, plot.Y.Min
			plot.Y.Label = func(v float64) string { return draw.Axis{}.TickLabel(sign * v) }
		}
	}
	return plot
}

// Place returns where a point of the problem lies.
func (p Picture) Place(plot draw.Plot, x []float64) draw.Point {
	switch {
	case len(x) != len(p.Problem.Variables): // of a problem that has just been replaced
		return draw.Pt(math.NaN(), math.NaN())
	case p.Curve():
		return p.onGround(plot, [2]float64{x[0]})
	}
	return plot.At(x[p.Axes[0]], x[p.Axes[1]])
}

// onGround returns where a place in view lies. A curve's height is read from the terrain, so that the page
// never has to evaluate a formula; where it has none, the place is at the foot.
func (p Picture) onGround(plot draw.Plot, place [2]float64) draw.Point {
	if !p.Curve() {
		return plot.At(place[0], place[1])
	}
	at := draw.Pt(plot.At(place[0], 0).X, plot.Area.Bottom())
	if p.Terrain != nil && len(p.Terrain.Energies) > 1 {
		energies, window := p.Terrain.Energies, p.Terrain.Window[0]
		share := min(max((place[0]-window[0])/(window[1]-window[0]), 0), 1)
		if energy := energies[int(share*float64(len(energies)-1)+0.5)]; energy == energy {
			at.Y = min(max(plot.At(0, energy).Y, plot.Area.Y), at.Y)
		}
	}
	return at
}

// paintGround draws the function itself, and returns the tags that later marks must keep clear of.
func (p Picture) paintGround(c draw.Canvas, plot draw.Plot) (tags draw.Tags) {
	if p.Curve() {
		p.paintCurve(c, plot)
	} else {
		p.paintMap(c, plot)
	}
	tags.Avoid(draw.Rect{X: c.Bounds().Right() - 340, Width: 340, Height: 46}) // the page's buttons lie here
	p.paintLimits(c, plot, &tags)
	return tags
}

// Paint implements draw.Painter.
func (p Picture) Paint(c draw.Canvas) {
	plot, theme := p.Plot(c.Bounds()), c.Theme()
	tags := p.paintGround(c, plot)
	if p.Ghost != nil {
		p.paintPath(c, plot, p.Ghost, draw.Pen{Color: draw.White.Alpha(0.65), Width: 1, Dash: 3})
	}
	if p.Whole != nil {
		p.paintPath(c, plot, p.Whole, draw.Pen{Color: theme.Hot, Width: 1})
	}
	if p.Frame.Walker() != nil {
		p.paintRun(c, plot)
	}
	p.paintLandmarks(c, plot, &tags)
}

func (p Picture) paintMap(c draw.Canvas, plot draw.Plot) {
	if p.Terrain != nil && p.Terrain.Map != nil {
		w := p.Terrain.Window
		c.Image(p.Terrain.Map, draw.Box(plot.At(w[0][0], w[1][0]), plot.At(w[0][1], w[1][1])))
	} else if p.Terrain == nil {
		c.Fill(new(draw.Path).Rect(plot.Area), c.Theme().Terrain.At(0.8))
		c.Text("Drawing the map…", draw.Pt(plot.Area.Centre().X, plot.Area.Height/4), draw.Font{Color: night, Size: 12.5, Align: draw.Centre})
	}
	// The numbers lie on the map, on a wash that keeps them legible.
	area, theme := plot.Area, c.Theme()
	var washes draw.Path
	var labels []func()
	label := func(words string, at draw.Point) {
		font := draw.Font{Color: theme.Ink, Size: 10.5, Align: draw.Centre}
		width := font.Width(words) + 7
		at.X = max(at.X, width/2+3)
		washes.RoundRect(draw.Rect{X: at.X - width/2, Y: at.Y - 7.5, Width: width, Height: 15}, 4)
		labels = append(labels, func() { c.Text(words, at, font) })
	}
	for _, tick := range plot.X.Ticks(max(int(area.Width/110), 5)) {
		if x := plot.At(tick, 0).X; x > 44 && x < area.Right()-50 {
			label(plot.X.TickLabel(tick), draw.Pt(x, area.Bottom()-11))
		}
	}
	for _, tick := range plot.Y.Ticks(max(int(area.Height/80), 5)) {
		if y := plot.At(0, tick).Y; y > 34 && y < area.Bottom()-28 {
			label(plot.Y.TickLabel(tick), draw.Pt(0, y))
		}
	}
	across := p.Problem.Variables[p.Axes[0]].Name + " →"
	label(across, draw.Pt(area.Right()-12-draw.Font{Size: 10.5}.Width(across)/2, area.Bottom()-11))
	label(" "+p.Problem.Variables[p.Axes[1]].Name+" ↑ ", draw.Pt(0, 16))
	c.Fill(&washes, theme.Paper.Alpha(0.7))
	for _, write := range labels {
		write()
	}
}

func (p Picture) paintCurve(c draw.Canvas, plot draw.Plot) {
	plot.YGrid(c)
	plot.XTicks(c)
	if p.Terrain == nil || len(p.Terrain.Energies) < 2 {
		return
	}
	energies, window := p.Terrain.Energies, p.Terrain.Window[0]
	point := func(i int) (x, y float64) {
		return window[0] + (window[1]-window[0])*float64(i)/float64(len(energies)-1), energies[i]
	}
	var ground draw.Path
	for from := 0; from < len(energies); from++ { // one piece for each stretch that is defined
		to := from
		for to < len(energies) && !math.IsNaN(energies[to]) {
			ground.LineTo(plot.At(point(to)))
			to++
		}
		if to > from {
			ground.LineTo(draw.Pt(plot.At(point(to-1)).X, plot.Area.Bottom())).LineTo(draw.Pt(plot.At(point(from)).X, plot.Area.Bottom())).Close()
		}
		from = to
	}
	c.Clip(plot.Area, func() {
		c.Fill(&ground, c.Theme().Cool.Alpha(0.28))
		c.Stroke(plot.Curve(len(energies), point), draw.Pen{Color: c.Theme().Cool, Width: 2.5})
	})
}
