//go:build js

package routing

import (
	"slices"
	"time"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/routing"
)

// manyWires is the size above which wires do not slide, and are checked only while the run rests.
const manyWires = 2500

// shown is the routing in the picture.
func (s *Screen) shown() channel.Routing {
	switch {
	case s.loaded != nil:
		return s.loaded.Routing
	case s.scene.Best == nil:
		return channel.Routing{Tracks: slices.Max(s.densities)}
	}
	return s.scene.Present
}

// areas shares the canvas between the wires and whatever is shown with them.
func (s *Screen) areas(bounds draw.Rect) (wires, other draw.Rect) {
	switch {
	case s.view() == wiresView:
		return bounds, other
	case bounds.Width/2 > 18*float64(s.channel.Columns()) && bounds.Width > bounds.Height:
		return bounds.Inset(0, bounds.Width/2+4, 0, 0), bounds.Inset(0, 0, 0, bounds.Width/2+4)
	}
	return bounds.Inset(0, 0, bounds.Height/2+2, 0), bounds.Inset(bounds.Height/2+2, 0, 0, 0)
}

// wires describes the main picture, without what the user is pointing at.
func (s *Screen) wires() *routing.Wires {
	w := &routing.Wires{Channel: s.channel, Routing: s.shown(), Camera: s.camera}
	switch s.view() {
	case wiresView:
		w.Densities = s.densities
	case leftEdgeView:
		w.Title = "Annealing: " + text.Plural(w.Routing.Tracks, "track")
		if s.loaded != nil {
			w.Title = "Your wires: " + text.Plural(w.Routing.Tracks, "track")
		}
	}
	switch {
	case s.cycle != nil:
		for _, link := range s.cycle.Cycle {
			w.Marked = append(w.Marked, channel.Wire{Vertical: true, At: link.Column, To: w.Routing.Tracks + 1})
			w.Tags = append(w.Tags, routing.Tag{
				Label: s.channel.Names[s.channel.Top[link.Column]] + " above " + s.channel.Names[s.channel.Bottom[link.Column]],
				Point: channel.Point{X: link.Column, Y: 1 + len(w.Tags)%max(w.Routing.Tracks, 1)},
			})
		}
	case s.loaded != nil:
		s.loaded.mark(w)
	default:
		w.Marked, w.Dashed, w.Shorts, w.Weights = s.scene.Moved, s.scene.Other, s.scene.Shorts, s.scene.Weights
		w.InGaps = s.scene.Phase == channel.Doglegging
	}
	return w
}

func (s *Screen) grid() routing.Grid {
	area, _ := s.areas(s.stage.Bounds())
	return s.wires().Grid(area)
}

func (s *Screen) constraints() routing.Graph { return routing.Graph{Layout: &s.layout, Of: s.graph()} }

func (s *Screen) paint(c draw.Canvas) {
	if s.channel == nil {
		return
	}
	w := s.wires()
	w.Lit, w.Chosen = s.lit, s.pin
	if s.lit > 0 && s.pointed != nil && !s.hand.holding {
		w.Tags = append(w.Tags, routing.Tag{Label: "net " + s.channel.Names[s.lit], Point: *s.pointed})
	}
	s.hand.mark(w)
	if now := time.Now(); len(w.Routing.Wires) <= manyWires && !browser.ReducedMotion() {
		if s.motion.Follow(w.Routing, min(now.Sub(s.painted), 40*time.Millisecond)) {
			s.stage.Repaint()
		}
		w.Motion, s.painted = &s.motion, now
	}
	s.paintAll(c, w)
}

func (s *Screen) paintAll(c draw.Canvas, w *routing.Wires) {
	area, other := s.areas(c.Bounds())
	switch s.view() {
	case graphView:
		graph := s.constraints()
		if len(w.Marked) == 0 && s.problem != nil {
			w.Marked = s.stretches(graph.Chain, w.Routing)
		}
		graph.Paint(c, other, w.Camera, s.graphTitle(other.Width), w.Lit)
	case leftEdgeView:
		baseline := s.baseline()
		baseline.Camera, baseline.Lit = w.Camera, w.Lit
		baseline.Paint(c, other)
	}
	w.Paint(c, area)
}

// stretches returns the parts of r's horizontal wires that belong to the given subnets.
func (s *Screen) stretches(subnets []int, r channel.Routing) (parts []channel.Wire) {
	for _, i := range subnets[:min(len(subnets), 200)] {
		subnet := s.problem.Graph.Subnets[i]
		for _, w := range r.Wires {
			if w.Net == subnet.Net && !w.Vertical && w.From < subnet.Right && subnet.Left < w.To {
				w.From, w.To = max(w.From, subnet.Left), min(w.To, subnet.Right)
				parts = append(parts, w)
			}
		}
	}
	return parts
}

func (s *Screen) baseline() *routing.Wires {
	if s.leftEdge.Wires == nil {
		s.leftEdge = s.problem.Graph.Routing(s.problem.LeftEdge)
	}
	title := "Left-edge, with no search: " + text.Plural(s.leftEdge.Tracks, "track")
	return &routing.Wires{Channel: s.channel, Routing: s.leftEdge, Camera: s.camera, Title: title}
}

func (s *Screen) graphTitle(width float64) string {
	graph := s.constraints()
	title := "Longest chain: " + text.Count(len(graph.Chain))
	if graph.Cyclic {
		title = "A cycle of " + text.Count(len(graph.Chain)) + ": each must lie above the next"
	} else if width > 480 {
		title = "What must lie above what. " + title + ", marked in amber"
	}
	return title
}

// Export implements play.Screen. A large channel that is wholly in view gets a large picture.
func (s *Screen) Export() (draw.Painter, draw.Rect) {
	size := s.stage.Bounds()
	if s.channel == nil {
		return func(draw.Canvas) {}, size
	}
	w := s.wires()
	if s.camera.Zoom <= 1 {
		size.Width = max(size.Width, min(6*float64(s.channel.Columns()), 4000))
		size.Height = max(size.Height, min(8*float64(w.Routing.Tracks)+100, 2000))
	}
	return func(c draw.Canvas) { s.paintAll(c, w) }, size
}
