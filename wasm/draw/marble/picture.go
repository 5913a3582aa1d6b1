package marble

import (
	"math"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
)

const marbleRadius = 0.052

// A Picture is all that lies over the land: its axes, the marble and the run.
type Picture struct {
	Land    *Land
	Camera  Camera
	Problem *function.Problem
	Axes    [2]int
	Known   *function.Known

	Frame *player.Frame
	Phase float64 // how far the marble has flown along the latest move, from 0 to 1
}

// A painting is a picture on its way to one canvas.
type painting struct {
	Picture
	draw.Canvas
	Lens
	tags draw.Tags
}

// Paint implements draw.Painter.
func (p Picture) Paint(c draw.Canvas) {
	v := &painting{Picture: p, Canvas: c, Lens: p.Camera.Lens(c.Bounds())}
	v.tags.Avoid(draw.Rect{X: c.Bounds().Right() - 200, Width: 200, Height: 46}) // the page's buttons lie here
	v.paintEdge(0)
	v.paintEdge(1)
	v.paintHeights()
	if p.Known != nil && len(p.Known.Points) > 0 {
		v.paintOptima()
	}
	if p.Frame.Walker() != nil {
		v.paintRun()
	}
}

// place returns the point on the land for a point of the problem.
func (v *painting) place(x []float64) vector {
	if len(x) != len(v.Problem.Variables) { // none, or one of a problem that has just been replaced
		return vector{z: math.NaN()}
	}
	return v.Land.ground(x[v.Axes[0]], x[v.Axes[1]])
}

// paintEdge numbers the foot of the block along one variable, on the side that faces the camera.
func (v *painting) paintEdge(axis int) {
	along, outward := vector{x: 1}, vector{y: math.Copysign(1, v.eye.y)}
	if axis == 1 {
		along, outward = vector{y: 1}, vector{x: math.Copysign(1, v.eye.x)}
	}
	at := func(share, beyond float64) draw.Point {
		return v.project(vector{z: base}.plus(2*share-1, along).plus(1+beyond, outward))
	}
	// Seen from nearly end on, an edge is hidden behind the block or too short to number.
	if v.eye.dot(outward) < 0.7 && v.Camera.Tilt < 70 {
		return
	}
	scale, pixel := draw.Axis{Min: v.Land.Window[axis][0], Max: v.Land.Window[axis][1]}, v.pixel()
	var ticks draw.Path
	for _, tick := range scale.Ticks(max(2, int(at(0, 0).Distance(at(1, 0))/55))) {
		share := scale.Share(tick)
		ticks.Line(at(share, 0), at(share, 6*pixel))
		v.Text(scale.TickLabel(tick), at(share, 22*pixel), draw.TickFont(v, draw.Centre))
	}
	v.Stroke(&ticks, draw.Pen{Color: v.Theme().Faint, Width: 1})
	v.Text(v.Problem.Variables[v.Axes[axis]].Name, at(0.5, 50*pixel), draw.Font{Color: v.Theme().Ink, Size: 12.5, Bold: true, Align: draw.Centre})
}

// paintHeights stands a ruler on the leftmost corner.
func (v *painting) paintHeights() {
	at := func(height float64) draw.Point {
		return v.project(vector{-math.Copysign(1.02, v.right.x), -math.Copysign(1.02, v.right.y), height})
	}
	marks := min(4, int((at(0).Y-at(peak).Y)/34))
	if marks < 1 || at(peak).X < 44 {
		return
	}
	ruler := new(draw.Path).Line(at(0), at(peak))
	for i := range marks + 1 {
		height := peak * float64(i) / float64(marks)
		value, mark := v.Land.Scale.value(height), at(height)
		ruler.Line(mark, draw.Pt(mark.X-4, mark.Y))
		if v.Land.Scale.Logarithmic() && i > 0 {
			value = text.Round(value, 3)
		} else {
			value = text.RoundWithin(value, math.Abs(v.Land.Scale.value(peak/2)-v.Land.Scale.value(0))*10)
		}
		v.Text(draw.Axis{}.TickLabel(value), draw.Pt(mark.X-7, mark.Y), draw.TickFont(v, draw.Right))
	}
	v.Stroke(ruler, draw.Pen{Color: v.Theme().Faint, Width: 1})
	name := "f"
	if v.Land.Scale.Logarithmic() {
		name = "f, log scale"
	}
	v.Text(name, draw.Pt(at(peak).X-7, at(peak).Y-18), draw.Font{Color: v.Theme().Ink, Size: 12.5, Bold: true, Align: draw.Centre})
}

// paintPin marks a point with a shape on a stalk, which shows even when the point is down a hole.
func (v *painting) paintPin(foot vector, height float64, tips int, hollow float64, colour draw.Color) (head draw.Point) {
	top := foot.plus(height, vector{z: 1})
	var seen, hidden draw.Path
	v.trace(&seen, &hidden, 8, func(share float64) vector { return foot.plus(0.02+share*(height-0.02), vector{z: 1}) })
	v.Stroke(&hidden, draw.Pen{Color: colour.Alpha(0.6), Width: 1.2, Dash: 2})
	v.Stroke(&seen, draw.Pen{Color: draw.Light.Ink.Alpha(0.5), Width: 3})
	v.Stroke(&seen, draw.Pen{Color: colour, Width: 1.4})
	head = v.project(top)
	shape := new(draw.Path).Star(head, 7.5, tips, hollow)
	v.Stroke(shape, draw.Pen{Color: draw.Light.Ink, Width: 2.2})
	v.Fill(shape, colour)
	return head
}

func (v *painting) paintOptima() {
	name := "Global minimum"
	if v.Problem.Maximize {
		name = "Global maximum"
	}
	for i, x := range v.Known.Points {
		if head := v.paintPin(v.place(x), 0.5, 5, 0.45, draw.White); i == 0 {
			v.tags.Add(v, name, head)
		}
	}
}

// trace adds a curve to two paths: the pieces that the camera sees, and those behind the land.
func (v *painting) trace(seen, hidden *draw.Path, pieces int, at func(share float64) vector) {
	var previous *draw.Path
	from := at(0)
	for i := 1; i <= pieces; i++ {
		to, path := at(float64(i)/float64(pieces)), seen
		if v.Land.hides(from.plus(0.5, to.plus(-1, from)), v.eye) {
			path = hidden
		}
		if path != previous {
			path.MoveTo(v.project(from))
		}
		path.LineTo(v.project(to))
		from, previous = to, path
	}
}

// flight is the arc along which the marble's centre goes from one point on the land to another.
func flight(from, to vector) func(share float64) vector {
	way := to.plus(-1, from)
	lift := min(0.75*math.Hypot(way.x, way.y), 0.3) + math.Abs(way.z)/4
	return func(share float64) vector {
		return from.plus(share, way).plus(marbleRadius+4*lift*share*(1-share), vector{z: 1})
	}
}

func (v *painting) paintRun() {
	scene, theme := v.Frame.Walker(), v.Theme()
	at, from, proposal := v.place(scene.At), v.place(scene.From), v.place(scene.Proposal)
	flown := 1.0
	if v.Frame.Last.Accepted && from.z == from.z {
		flown = min(1, v.Phase/0.6)
	}

	var kept, simplex draw.Path
	for _, x := range scene.Points {
		if p := v.place(x).plus(0.02, vector{z: 1}); !v.Land.hides(p, v.eye) {
			kept.Circle(v.project(p), 2.5)
		}
	}
	for _, x := range scene.Simplex {
		simplex.LineTo(v.project(v.place(x)))
	}
	v.Fill(&kept, theme.Amber.Alpha(0.85))
	v.Fill(simplex.Close(), theme.Amber.Alpha(0.3))
	v.Stroke(&simplex, draw.Pen{Color: theme.Amber, Width: 1.8})
	v.paintTrail(flown)

	if !v.Frame.Done() && !v.Frame.Last.Accepted && proposal.z == proposal.z {
		var refused draw.Path
		v.trace(&refused, &refused, 12, flight(from, proposal))
		v.Stroke(&refused, draw.Pen{Color: theme.Amber, Width: 1.6, Dash: 4})
		cross := new(draw.Path).Star(v.project(flight(from, proposal)(1)), 6, 4, 0.3)
		v.Stroke(cross, draw.Pen{Color: draw.Light.Ink, Width: 2})
		v.Fill(cross, theme.Amber)
	}
	if v.Frame.Iterations > 0 {
		v.tags.Add(v, "Best so far", v.paintPin(v.place(scene.Best), 0.3, 2, 1, theme.Amber))
	}
	if centre := at.plus(marbleRadius, vector{z: 1}); flown < 1 {
		v.paintMarble(flight(from, at)(flown))
	} else if at.z == at.z {
		v.paintMarble(centre)
	}
}

// paintTrail draws the latest flights, fading with age. The last of them is flown only in part.
func (v *painting) paintTrail(flown float64) {
	const shades, each = 6, 4
	trail := v.Frame.Trail
	ground := func(i int) vector { return v.Land.ground(trail[i].Place[0], trail[i].Place[1]) }
	for shade := range shades {
		var seen, hidden draw.Path
		newest := len(trail) - 1 - each*(shades-1-shade)
		for i := max(newest-each+1, 1); i <= newest; i++ {
			arc, part := flight(ground(i-1), ground(i)), 1.0
			if i == len(trail)-1 {
				part = flown
			}
			v.trace(&seen, &hidden, 14, func(share float64) vector { return arc(share * part) })
		}
		strength := float64(shade+1) / shades
		v.Stroke(&hidden, draw.Pen{Color: ember.At(0.7).Alpha(0.22 * strength), Width: 1.2})
		v.Stroke(&seen, draw.Pen{Color: ember.At(0.45).Alpha(0.4 * strength * strength), Width: 2 + 4*strength})
		v.Stroke(&seen, draw.Pen{Color: ember.At(0.35 + 0.45*strength).Alpha(0.15 + 0.85*strength), Width: 1 + 1.2*strength})
	}
}

// paintMarble draws the marble in a glow that grows with the temperature, over three decades.
func (v *painting) paintMarble(centre vector) {
	at, radius := v.project(centre), max(7, marbleRadius*v.scale(centre))
	around := func(reach float64) draw.Rect {
		return draw.Rect{X: at.X - reach, Y: at.Y - reach, Width: 2 * reach, Height: 2 * reach}
	}
	relief := math.Abs(v.Land.Scale.value(peak/2) - v.Land.Scale.Sign*v.Land.Scale.Lowest)
	heat := min(max(1+math.Log10(v.Frame.Temperature/relief)/3, 0), 1)
	v.Image(halo(), around(radius*(1.8+4.5*heat)))

	image, rim := ball(), draw.Pen{Color: draw.White.Alpha(0.85), Width: 1.2}
	if v.Land.hides(centre.plus(marbleRadius/2, vector{z: 1}), v.eye) {
		image, rim.Dash = hiddenBall(), 2.5
	}
	v.Image(image, around(radius))
	v.Stroke(new(draw.Path).Circle(at, radius), rim)
}
