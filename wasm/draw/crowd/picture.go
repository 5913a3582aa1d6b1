package crowd

import (
	"math"
	"slices"
	"sort"

	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/surface"
)

// The crowd is seen by night in either theme, as the inside of a kiln is.
var (
	night = draw.RGB(0x070c1a)
	spark = draw.RGB(0xfff6e0)
	frost = draw.RGB(0x9fd8ff)
)

type byNight struct{ draw.Canvas }

func (byNight) Theme() *draw.Theme { return draw.Dark }

// A Picture is a crowd on a slice of a function.
type Picture struct {
	// Map gives the slice, its terrain in the dark theme, and its landmarks. It has no frame.
	Map   surface.Picture
	Scene *Scene
	Swarm *Swarm
}

// Paint implements draw.Painter.
func (p Picture) Paint(canvas draw.Canvas) {
	c := byNight{canvas}
	c.Fill(new(draw.Path).Rect(c.Bounds()), night)
	switch {
	case p.Scene == nil:
		draw.Message(c, "Gathering the crowd…")
		return
	case p.Map.Curve():
		p.paintCurve(c)
	default:
		p.paintPlane(c)
	}
	p.paintCaption(c)
}

func (p Picture) paintPlane(c draw.Canvas) {
	plot, labels := p.Map.Plot(c.Bounds()), p.Map
	over := func(w [2][2]float64) draw.Rect { return draw.Box(plot.At(w[0][0], w[1][0]), plot.At(w[0][1], w[1][1])) }
	if terrain := p.Map.Terrain; terrain != nil && terrain.Map != nil {
		c.Image(terrain.Map, over(terrain.Window))
		c.Fill(new(draw.Path).Rect(c.Bounds()), night.Alpha(0.62))
	}
	if glow := p.Scene.Glow; glow != nil { // its outermost cells are centred on the window's edges
		area := over(p.Scene.Window)
		across, down := -area.Width/float64(2*glow.Width-2), -area.Height/float64(2*glow.Height-2)
		c.Image(glow, area.Inset(down, across, down, across))
	}
	points := p.paintWalkers(c, func(place [2]float64) draw.Point { return plot.At(place[0], place[1]) })
	labels.Terrain = &surface.Terrain{} // the ground is painted already
	labels.Paint(c)
	p.paintPiles(c, points)
}

// paintCurve threads the walkers on the curve, and counts them in a histogram below it.
func (p Picture) paintCurve(c draw.Canvas) {
	if p.Map.Terrain == nil || len(p.Map.Terrain.Energies) < 2 {
		return
	}
	energies, ends := p.Map.Terrain.Energies, draw.Axis{Min: p.Map.Terrain.Window[0][0], Max: p.Map.Terrain.Window[0][1]}
	plot := p.Map.Plot(c.Bounds())
	tally := plot.Area
	plot.Area.Height *= 0.7
	tally.Y, tally.Height = plot.Area.Bottom()+8, tally.Height-plot.Area.Height-8
	last := float64(len(energies) - 1)
	point := func(i int) (x, y float64) { return ends.Value(float64(i) / last), energies[i] }

	plot.YGrid(c)
	c.Clip(plot.Area, func() {
		earth := c.Theme().Terrain.At(0.17)
		if p.Scene.Glow != nil {
			c.Image(p.Scene.Glow, plot.Area)
		}
		if p.Map.Problem.Maximize { // the glow is on the hills, so it must show through them
			earth = earth.Alpha(0.55)
		} else {
			c.Image(dusk, plot.Area)
		}
		ground := new(draw.Path).MoveTo(draw.Pt(plot.Area.X, plot.Area.Bottom()))
		for i := range energies {
			at := plot.At(point(i))
			if at.Y != at.Y {
				at.Y = plot.Area.Bottom()
			}
			ground.LineTo(at)
		}
		c.Fill(ground.LineTo(draw.Pt(plot.Area.Right(), plot.Area.Bottom())).Close(), earth)
		c.Stroke(plot.Curve(len(energies), point), draw.Pen{Color: c.Theme().Cool, Width: 2})
	})
	p.paintTally(c, draw.Plot{Area: tally, X: plot.X})
	p.paintWalkers(c, func(place [2]float64) draw.Point {
		if share := ends.Share(place[0]); share >= 0 && share <= 1 {
			return plot.At(place[0], energies[int(share*last+0.5)])
		}
		return draw.Pt(math.NaN(), math.NaN())
	})
}

// dusk fades the glow over a curve into the night above it.
var dusk = func() *draw.Bitmap {
	bitmap := draw.NewBitmap(1, 32)
	for y := range bitmap.Height {
		bitmap.Set(0, y, night.Alpha(math.Pow(1-float64(y)/31, 1.3)))
	}
	return bitmap
}()

// paintTally draws the share of the walkers in each bin as bars, and that of the equilibrium as a line.
func (p Picture) paintTally(c draw.Canvas, plot draw.Plot) {
	shares := make([]float64, bins)
	inView := p.Scene.inView()
	for _, w := range inView {
		shares[min(int(bins*draw.Axis{Min: p.Scene.Window[0][0], Max: p.Scene.Window[0][1]}.Share(w.Place[0])), bins-1)] += 1 / float64(len(inView))
	}
	plot.Y = draw.Axis{Max: max(slices.Max(shares), 0.04), Label: text.Percent}
	if p.Scene.Shares != nil { // a scale that follows the bars would flicker
		plot.Y.Max = min(1, max(1.5*slices.Max(p.Scene.Shares), 0.04))
	}
	plot.YGrid(c)
	plot.XTicks(c)
	var bars draw.Path
	for bin, share := range shares {
		top := plot.At(0, min(share, plot.Y.Max)).Y
		bars.Rect(draw.Rect{X: plot.Area.X + (float64(bin)+0.12)*plot.Area.Width/bins, Y: top, Width: 0.76 * plot.Area.Width / bins, Height: plot.Area.Bottom() - top})
	}
	c.Fill(&bars, spark.Alpha(0.8))
	line := plot.Curve(len(p.Scene.Shares), func(bin int) (x, y float64) { return plot.X.Value((float64(bin) + 0.5) / bins), p.Scene.Shares[bin] })
	c.Stroke(line, draw.Pen{Color: night, Width: 4.5})
	c.Stroke(line, draw.Pen{Color: c.Theme().Hot, Width: 2.2})
}

// paintWalkers draws a spark for each walker, or a ring for one that is stranded, and returns their places.
func (p Picture) paintWalkers(c draw.Canvas, place func([2]float64) draw.Point) []draw.Point {
	radius := min(max(c.Bounds().Width/330, 1.6), 2.6)
	var streaks, sparks, rings draw.Path
	heaps := map[int]float64{} // on a curve, walkers in one place pile up
	points := make([]draw.Point, len(p.Swarm.Places))
	for i, w := range p.Scene.Walkers {
		points[i] = place(p.Swarm.Places[i])
		if column := int(points[i].X / (2 * radius)); p.Map.Curve() {
			heaps[column]++
			points[i].Y -= radius * (0.5 + 0.9*math.Pow(heaps[column], 0.62))
		} else if tail := place(p.Swarm.Tails[i]); tail.Distance(points[i]) > radius {
			streaks.Line(tail, points[i])
		}
		if w.Stranded {
			rings.Circle(points[i], radius)
		} else {
			sparks.Circle(points[i], radius)
		}
	}
	c.Stroke(&streaks, draw.Pen{Color: spark.Alpha(0.3), Width: radius * 0.6})
	c.Stroke(&rings, draw.Pen{Color: frost, Width: 1.2})
	c.Fill(&sparks, spark)
	return points
}

// paintPiles rings and counts the places where the crowd has condensed so far that its walkers hide each other.
func (p Picture) paintPiles(c draw.Canvas, points []draw.Point) {
	const reach, mostRinged, mostPiles = 11, 9, 50
	type pile struct {
		at              draw.Point
		count, stranded int
	}
	var piles []pile
	for i, at := range points {
		found := slices.IndexFunc(piles, func(other pile) bool {
			return math.Abs(other.at.X-at.X) < 2*reach && math.Abs(other.at.Y-at.Y) < 2*reach
		})
		if found < 0 && len(piles) == mostPiles { // it has not condensed yet
			return
		} else if found < 0 {
			found, piles = len(piles), append(piles, pile{at: at})
		}
		here := &piles[found]
		here.count++
		if here.at = here.at.Toward(at, 1/float64(here.count)); p.Scene.Walkers[i].Stranded {
			here.stranded++
		}
	}
	sort.SliceStable(piles, func(i, j int) bool { return piles[i].count > piles[j].count })
	for _, pile := range piles[:min(len(piles), mostRinged)] {
		near := 0
		for _, at := range points {
			if math.Abs(at.X-pile.at.X) < reach*0.6 && math.Abs(at.Y-pile.at.Y) < reach*0.6 {
				near++
			}
		}
		if share := float64(pile.count) / float64(len(points)); share >= 0.01 && near >= 5 && 5*near >= 4*pile.count {
			radius, colour := 6+min(20, c.Bounds().Width/36)*math.Sqrt(share), draw.Dark.Amber
			if 2*pile.stranded > pile.count {
				colour = frost
			}
			ring := new(draw.Path).Circle(pile.at, radius)
			c.Fill(ring, colour.Alpha(0.14))
			c.Stroke(ring, draw.Pen{Color: colour.Alpha(0.7), Width: 1.2})
			label, font := text.Percent(share), draw.Font{Color: colour, Size: 11.5, Bold: true, Align: draw.Centre}
			box := draw.Rect{X: pile.at.X - font.Width(label)/2 - 3, Y: pile.at.Y + radius + 2, Width: font.Width(label) + 6, Height: 15}
			c.Fill(new(draw.Path).RoundRect(box, 4), night.Alpha(0.75))
			c.Text(label, box.Centre(), font)
		}
	}
}

// paintCaption keeps clear of the page's buttons, and of its choice of axes, which lie along the top.
func (p Picture) paintCaption(c draw.Canvas) {
	lines, wide, size := p.Scene.Account(), c.Bounds().Width >= 600, 10.5
	if wide {
		size = 12
	}
	corner := draw.Pt(34, c.Bounds().Bottom()-34-1.4*size*float64(len(lines)))
	if wide && p.Map.Through == nil {
		corner = draw.Pt(52, 10)
	} else if p.Map.Curve() {
		corner = draw.Pt(34, 54)
	}
	paintNote(c, corner, size, lines)
}

func paintNote(c draw.Canvas, corner draw.Point, size float64, lines []string) {
	font, leading := draw.Font{Color: draw.Dark.Ink, Size: size}, 1.4*size
	box := draw.Rect{X: corner.X, Y: corner.Y, Height: leading*float64(len(lines)) + 10}
	for _, line := range lines {
		box.Width = max(box.Width, font.Width(line)+18)
	}
	c.Fill(new(draw.Path).RoundRect(box, 7), night.Alpha(0.8))
	for i, line := range lines {
		font.Bold = i == 0
		c.Text(line, draw.Pt(box.X+9, box.Y+5+leading*(float64(i)+0.5)), font)
	}
}
