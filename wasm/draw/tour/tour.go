// Package tour paints a travelling salesman's round trip.
package tour

import (
	"math"

	"github.com/kiln/kiln/core/tour"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
)

// Paint draws the present tour and the latest move or, once the run is over, the shortest tour.
func Paint(c draw.Canvas, frame *player.Frame) {
	scene, theme := frame.Scene.(*tour.Scene), c.Theme()
	m := fit(c, scene.Present)
	if frame.Done() {
		var inside draw.Path
		for _, city := range scene.Best {
			inside.LineTo(m.at(city))
		}
		c.Fill(inside.Close(), theme.Paper.Mix(theme.Cool, 0.14))
		m.paintRoads(scene.Best)
		m.caption("The shortest tour found")
	} else {
		m.paintRoads(scene.Present)
		m.paintMove(scene, frame.Last.Accepted)
		c.Text("Long roads are thin and warm", draw.Pt(14, c.Bounds().Height-18), draw.Font{Color: theme.Muted, Size: 12})
	}
	var dots draw.Path
	for _, city := range scene.Present {
		dots.Circle(m.at(city), 1.7*m.width)
	}
	c.Fill(&dots, theme.Deep)
}

// A sheet is a canvas with the map fitted to it.
type sheet struct {
	draw.Canvas
	origin draw.Point
	scale  float64
	width  float64 // of a road
}

func fit(c draw.Canvas, cities []tour.City) sheet {
	low, high := cities[0], cities[0]
	for _, city := range cities {
		low, high = tour.City{min(low[0], city[0]), min(low[1], city[1])}, tour.City{max(high[0], city[0]), max(high[1], city[1])}
	}
	area := c.Bounds().Inset(38, 18, 68, 18) // room for the caption and the verdict
	scale := min(area.Width/(high[0]-low[0]), area.Height/(high[1]-low[1]))
	origin := draw.Pt(area.Centre().X-scale*(low[0]+high[0])/2, area.Centre().Y+scale*(low[1]+high[1])/2)
	return sheet{c, origin, scale, min(max(scale*tour.Spacing/24, 1), 2.5)}
}

func (m sheet) at(city tour.City) draw.Point {
	return draw.Pt(m.origin.X+m.scale*city[0], m.origin.Y-m.scale*city[1])
}

func (m sheet) caption(words string) {
	m.Text(words, draw.Pt(14, 18), draw.Font{Color: m.Theme().Muted, Size: 12})
}

// paintRoads makes long roads thin and warm, so that a tour is seen to cool.
func (m sheet) paintRoads(order []tour.City) {
	var short, middling, long draw.Path
	for i, city := range order {
		next, path := order[(i+1)%len(order)], &short
		if length := math.Hypot(next[0]-city[0], next[1]-city[1]); length > 3.5*tour.Spacing {
			path = &long
		} else if length > 2.2*tour.Spacing {
			path = &middling
		}
		path.Line(m.at(city), m.at(next))
	}
	theme := m.Theme()
	m.Stroke(&long, draw.Pen{Color: theme.Paper.Mix(theme.Hot, 0.55), Width: 1})
	m.Stroke(&middling, draw.Pen{Color: theme.Cool.Mix(theme.Hot, 0.7), Width: max(0.7*m.width, 1)})
	m.Stroke(&short, draw.Pen{Color: theme.Cool, Width: m.width})
}

// paintMove marks the two roads that the latest move has left in the tour, and dashes the other two.
func (m sheet) paintMove(scene *tour.Scene, accepted bool) {
	kept, other := scene.Cut, scene.Laid
	if accepted {
		kept, other = other, kept
	}
	stroke := func(roads [][2]tour.City, pen draw.Pen) {
		var path draw.Path
		for _, road := range roads {
			path.Line(m.at(road[0]), m.at(road[1]))
		}
		m.Stroke(&path, pen)
	}
	stroke(kept, draw.Pen{Color: m.Theme().Amber, Width: m.width + 2.5})
	stroke(other, draw.Pen{Color: m.Theme().Muted, Width: 1, Dash: 4})
	if kept == nil {
		m.caption("The cities in a random order")
	} else {
		m.caption("This move chose the thick roads over the dashed ones")
	}
}
