package surface

import (
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
)

// night is the dark of marks that lie on the terrain, in either theme.
var night = draw.Light.Ink

// paintPath draws a whole run, thinned.
func (p Picture) paintPath(c draw.Canvas, plot draw.Plot, o *player.Outcome, pen draw.Pen) {
	var path draw.Path
	for _, span := range o.Trace.Spans {
		if at := p.onGround(plot, span.Place); p.Curve() {
			path.Circle(at, 2.5)
		} else {
			path.LineTo(at)
		}
	}
	c.Stroke(&path, pen)
}

func (p Picture) paintRun(c draw.Canvas, plot draw.Plot) {
	scene, theme := p.Frame.Walker(), c.Theme()
	at, from, proposal := p.Place(plot, scene.At), p.Place(plot, scene.From), p.Place(plot, scene.Proposal)
	if p.Frame.Last.Accepted && scene.From != nil && p.Phase < 0.5 {
		at = from.Toward(at, ease(2*p.Phase))
	}
	outline := draw.White
	if p.Curve() {
		outline = theme.Muted
	}

	p.paintTrail(c, plot, at)
	var kept draw.Path
	for _, x := range scene.Points {
		kept.Circle(p.Place(plot, x), 2.5)
	}
	c.Fill(&kept, theme.Amber)
	var simplex draw.Path
	for _, x := range scene.Simplex {
		simplex.LineTo(p.Place(plot, x))
	}
	c.Fill(simplex.Close(), theme.Amber.Alpha(0.3))
	c.Stroke(&simplex, draw.Pen{Color: theme.Amber, Width: 1.8})

	if p.Whole == nil && len(scene.From) == len(p.Problem.Variables) {
		if scene.Reach != nil {
			c.Stroke(new(draw.Path).Rect(p.neighbourhood(plot)), draw.Pen{Color: outline, Width: 1.4, Dash: 4})
		}
		if p.Frame.Last.Accepted {
			c.Stroke(new(draw.Path).Line(from, at), draw.Pen{Color: theme.Amber, Width: 2.6, Round: true})
			draw.Dot(c, from, 2.8, theme.Amber, draw.White)
		} else {
			c.Stroke(new(draw.Path).Line(from, proposal), draw.Pen{Color: theme.Amber, Width: 1.8, Dash: 4})
			cross := new(draw.Path)
			cross.Line(draw.Pt(proposal.X-4, proposal.Y-4), draw.Pt(proposal.X+4, proposal.Y+4))
			cross.Line(draw.Pt(proposal.X-4, proposal.Y+4), draw.Pt(proposal.X+4, proposal.Y-4))
			c.Stroke(cross, draw.Pen{Color: night, Width: 5, Round: true})
			c.Stroke(cross, draw.Pen{Color: theme.Amber, Width: 2.4, Round: true})
		}
	}

	diamond := new(draw.Path).Star(p.Place(plot, scene.Best), 7.5, 2, 1)
	c.Stroke(diamond, draw.Pen{Color: night, Width: 2.5})
	c.Fill(diamond, theme.Amber)
	draw.Dot(c, at, 7, theme.Hot, draw.White)
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// neighbourhood is the box from which the latest move was drawn.
func (p Picture) neighbourhood(plot draw.Plot) draw.Rect {
	scene := p.Frame.Walker()
	i, j := p.Axes[0], p.Axes[1]
	box := draw.Box(plot.At(scene.From[i]-scene.Reach[i], scene.From[j]-scene.Reach[j]), plot.At(scene.From[i]+scene.Reach[i], scene.From[j]+scene.Reach[j]))
	if p.Curve() {
		box.Y, box.Height = plot.Area.Y, plot.Area.Height
	}
	return box
}

// paintTrail draws the latest moves up to the walker, fading with age.
func (p Picture) paintTrail(c draw.Canvas, plot draw.Plot, walker draw.Point) {
	const shades = 8
	trail := p.Frame.Trail
	place := func(i int) draw.Point {
		if i == len(trail)-1 {
			return walker
		}
		return p.onGround(plot, trail[i].Place)
	}
	for shade := range shades {
		var path draw.Path
		for i := max(len(trail)-1-5*(shades-shade), 0); i <= len(trail)-1-5*(shades-shade-1); i++ {
			if p.Curve() {
				path.Circle(place(i), 3)
			} else {
				path.LineTo(place(i))
			}
		}
		strength := float64(shade+1) / shades
		c.Stroke(&path, draw.Pen{Color: draw.White.Alpha(0.6 * strength), Width: 3.2})
		c.Stroke(&path, draw.Pen{Color: c.Theme().Hot.Alpha(0.1 + 0.9*strength), Width: 1.6})
	}
}

func (p Picture) paintLandmarks(c draw.Canvas, plot draw.Plot, tags *draw.Tags) {
	if p.Known != nil {
		for _, x := range p.Known.Points {
			star := new(draw.Path).Star(p.Place(plot, x), 7, 5, 0.45)
			c.Stroke(star, draw.Pen{Color: night, Width: 2})
			c.Fill(star, draw.White)
		}
		name := "Global minimum"
		if p.Problem.Maximize {
			name = "Global maximum"
		}
		tags.Add(c, name, p.Place(plot, p.Known.Points[0]))
	}
	if p.Start != nil {
		start, name := p.Place(plot, p.Start), "Start"
		if p.Draggable {
			name = "Start: drag me"
		}
		draw.Dot(c, start, 5.5, night, draw.White)
		tags.Add(c, name, start)
	}
	if p.Frame.Walker() == nil || p.Frame.Iterations == 0 {
		return
	}
	best := p.Place(plot, p.Frame.Walker().Best)
	tags.Add(c, "Best so far", best)
	if p.Ghost != nil && p.Ghost.End.Walker() != nil {
		if before := p.Place(plot, p.Ghost.End.Walker().Best); before.Distance(best) > 12 {
			c.Stroke(new(draw.Path).Star(before, 7.5, 2, 1), draw.Pen{Color: draw.White, Width: 1.8})
			tags.Add(c, "Best of the run before", before)
		}
	}
}
