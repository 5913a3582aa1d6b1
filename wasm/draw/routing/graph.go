package routing

import (
	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/wasm/draw"
)

// A Graph is a picture of vertical constraints.
type Graph struct {
	*Layout
	Of *channel.Graph
}

// A chart is a graph placed in an area, with its columns where the wires' would be.
type chart struct {
	Graph
	grid          Grid
	top, pitch    float64
	radius, start float64
}

func (g Graph) in(area draw.Rect, camera Camera) chart {
	area = area.Inset(titleHeight, 6, 2, numbersWidth)
	c := chart{Graph: g, grid: newGrid(area, 0, g.Of.Channel.Columns()-1, 0, camera)}
	c.pitch = min(area.Height/float64(max(g.levels, 1)), 56)
	c.top, c.start = area.Centre().Y-c.pitch*float64(g.levels-1)/2, c.grid.X(0)
	c.radius = clamp(min(c.pitch*0.36, g.gap*c.grid.Column*0.42), 1.2, 12)
	return c
}

func (c *chart) at(s int) draw.Point {
	return draw.Pt(c.start+c.x[s]*c.grid.Column, c.top+c.pitch*float64(c.level[s]))
}

// NetAt finds the net whose node is under a point, or 0.
func (g Graph) NetAt(area draw.Rect, camera Camera, p draw.Point) (net int) {
	c := g.in(area, camera)
	nearest := c.radius + 5
	for s, subnet := range g.Of.Subnets {
		if distance := c.at(s).Distance(p); distance < nearest {
			net, nearest = subnet.Net, distance
		}
	}
	return net
}

// Paint draws the graph in an area under a title, with one net lit.
func (g Graph) Paint(canvas draw.Canvas, area draw.Rect, camera Camera, title string, lit int) {
	c, theme := g.in(area, camera), canvas.Theme()
	canvas.Text(title, draw.Pt(area.X+numbersWidth, area.Y+9), draw.Font{Color: theme.Ink, Size: 12, Bold: true})
	frame := draw.Rect{X: c.grid.Field.X - 4, Y: area.Y + titleHeight - 2, Width: c.grid.Field.Width + 8, Height: area.Height}
	var plain, chain, near, halos draw.Path
	nodes, subnets := sheaf{lit: lit}, g.Of.Subnets
	var shown []int
	covered := newCover(frame)
	for s, subnet := range subnets {
		from := c.at(s)
		for _, link := range g.Of.Down[s] {
			if to := c.at(link.Below); max(from.X, to.X) < frame.X || min(from.X, to.X) > frame.Right() {
				continue
			} else if subnet.Net == lit || subnets[link.Below].Net == lit {
				c.arrow(&near, from, to)
			} else if len(subnets) < 5000 || c.grid.Column > 0.4 {
				c.arrow(&plain, from, to)
			}
		}
		if frame.Contains(from) && (c.radius > 2 || covered.first(from) || subnet.Net == lit) {
			shown = append(shown, s)
		}
	}
	for i, s := range g.Chain {
		if halos.Circle(c.at(s), c.radius+2.5); g.Cyclic || i+1 < len(g.Chain) {
			c.arrow(&chain, c.at(s), c.at(g.Chain[(i+1)%len(g.Chain)]))
		}
	}
	for _, s := range shown {
		if path := nodes.of(subnets[s].Net); c.radius > 2 {
			path.Circle(c.at(s), c.radius)
		} else {
			path.Rect(square(c.at(s), 2*c.radius))
		}
	}
	canvas.Clip(frame, func() {
		canvas.Stroke(&plain, draw.Pen{Color: theme.Paper.Mix(theme.Faint, clamp(c.radius/7, 0.4, 1)), Width: 1})
		canvas.Stroke(&chain, draw.Pen{Color: theme.Amber, Width: 2.6})
		canvas.Stroke(&near, draw.Pen{Color: theme.Hot, Width: 1.5})
		canvas.Fill(&halos, theme.Amber)
		nodes.fill(canvas)
		font := draw.Font{Color: theme.Paper, Size: min(c.radius*1.25, 11), Bold: true, Align: draw.Centre}
		for _, s := range shown {
			if name := g.Of.Channel.Names[subnets[s].Net]; c.radius >= 6.5 && len(name) <= 3 {
				canvas.Text(name, c.at(s), font)
			}
		}
	})
}

// A cover notes which squares of an area have been drawn on. From afar, one node in each is all that can be seen.
type cover struct {
	area   draw.Rect
	across int
	taken  []bool
}

const coverSquare = 3 // pixels

func newCover(area draw.Rect) cover {
	across := int(area.Width/coverSquare) + 1
	return cover{area, across, make([]bool, across*(int(area.Height/coverSquare)+1))}
}

// first reports whether a point of the area is the first in its square.
func (c cover) first(p draw.Point) bool {
	i := min(int((p.Y-c.area.Y)/coverSquare)*c.across+int((p.X-c.area.X)/coverSquare), len(c.taken)-1)
	free := !c.taken[i]
	c.taken[i] = true
	return free
}

// arrow joins two nodes. One that skips levels, or leads upward, bows aside to miss the nodes between.
func (c *chart) arrow(path *draw.Path, from, to draw.Point) {
	if c.radius < 4 {
		path.Line(from, to)
		return
	}
	bend, rise := from.Toward(to, 0.5), from.Y-to.Y
	if rise > 0 || rise < -1.5*c.pitch {
		bend.X += clamp(rise/2, -4*c.radius, 6*c.radius)
	}
	tip := to.Toward(bend, min((c.radius+2.5)/max(to.Distance(bend), 1), 1))
	path.MoveTo(from)
	for i := 1.0; i <= 8; i++ {
		path.LineTo(from.Toward(bend, i/8).Toward(bend.Toward(tip, i/8), i/8))
	}
	back := tip.Toward(to, -min(c.radius*0.5, 5)/max(tip.Distance(to), 1))
	dx, dy := 0.6*(back.Y-tip.Y), 0.6*(tip.X-back.X)
	path.MoveTo(draw.Pt(back.X+dx, back.Y+dy)).LineTo(tip).LineTo(draw.Pt(back.X-dx, back.Y-dy))
}
