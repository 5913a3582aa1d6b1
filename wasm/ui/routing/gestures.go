//go:build js

package routing

import (
	"math"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/routing"
)

func (s *Screen) hover(at draw.Point) (cursor string) {
	if s.lit, s.pointed = 0, nil; s.channel == nil {
		return ""
	}
	g := s.grid()
	if pin, found := g.PinAt(s.channel, at); found {
		if s.pointed = (&channel.Point{X: pin.Column}); pin.Top {
			s.pointed.Y = s.shown().Tracks
		}
		if s.lit = *pin.Net(s.channel); !s.playground.Locked("problem") {
			return "pointer"
		}
	} else if wire, found := g.WireAt(s.shown(), at); found && wire.Net <= s.channel.Nets() {
		column, track := g.Place(at)
		s.pointed = &channel.Point{X: int(math.Round(column)), Y: int(math.Round(track))}
		if s.lit = wire.Net; !wire.Vertical && s.movable() && g.Track >= 5 {
			return "ns-resize"
		}
	} else if _, other := s.areas(s.stage.Bounds()); s.view() == graphView {
		s.lit = s.constraints().NetAt(other, s.camera, at)
	} else if s.view() == leftEdgeView {
		wire, _ = s.baseline().Grid(other).WireAt(s.leftEdge, at)
		s.lit = wire.Net
	}
	if s.camera.Zoom > 1 {
		return "grab"
	}
	return ""
}

func (s *Screen) press(at draw.Point) {
	if s.hand = (hand{pressed: at}); s.channel == nil {
		return
	}
	g := s.grid()
	if wire, found := g.WireAt(s.shown(), at); found && !wire.Vertical && s.movable() && g.Track >= 5 {
		s.playground.Player.Pause()
		s.hand.wire, s.hand.undecided = wire, true
	}
}

func (s *Screen) drag(from, to draw.Point) {
	if s.channel == nil {
		return
	}
	g, h := s.grid(), &s.hand
	if dx, dy := math.Abs(to.X-h.pressed.X), math.Abs(to.Y-h.pressed.Y); h.undecided && max(dx, dy) < 4 {
		return
	} else if h.undecided && (dy >= dx || s.camera.Zoom <= 1) {
		column, _ := g.Place(h.pressed)
		s.hold(h.wire, column)
	} else if h.undecided {
		*h = hand{pressed: h.pressed}
	}
	if _, track := g.Place(to); h.holding {
		s.tryTrack(int(math.Round(track)))
	} else if s.camera.Zoom > 1 {
		s.look(g.Panned(to.X-from.X, to.Y-from.Y))
	}
}

func (s *Screen) release(draw.Point) {
	if s.hand.holding {
		s.drop()
	}
}

func (s *Screen) tap(at draw.Point) {
	if s.channel == nil || s.hand.wire.Net != 0 && !s.hand.undecided {
		return // it was a short drag of a wire
	}
	s.hand, s.pin, s.note = hand{}, nil, ""
	if pin, found := s.grid().PinAt(s.channel, at); found && !s.playground.Locked("problem") {
		s.pin = &pin
	}
}

func (s *Screen) zoom(about draw.Point, factor float64) {
	if s.channel == nil {
		return
	}
	if area, other := s.areas(s.stage.Bounds()); other.Contains(about) {
		about = draw.Pt(about.X-other.X+area.X, about.Y-other.Y+area.Y)
	}
	s.look(s.grid().Zoomed(about, factor))
}

func (s *Screen) key(key string, shift bool) bool {
	if s.channel == nil {
		return false
	}
	across := map[string]int{"ArrowLeft": -1, "ArrowRight": 1}[key]
	up := map[string]int{"ArrowDown": -1, "ArrowUp": 1}[key]
	switch arrow := across != 0 || up != 0; {
	case key == "0":
		s.look(routing.Camera{})
	case key == "Escape":
		s.hand, s.pin, s.note, s.lit = hand{}, nil, "", 0
	case arrow && shift && s.camera.Zoom > 1:
		s.look(s.grid().Panned(float64(-80*across), float64(80*up)))
	case arrow && s.pin != nil:
		s.choosePin(routing.Pin{Column: s.pin.Column + across, Top: up > 0 || up == 0 && s.pin.Top})
	case key == "Enter" && s.hand.holding:
		s.drop()
	case key == "Enter" && s.movable(), across != 0 && s.hand.holding:
		s.holdNext(across)
	case up != 0 && s.hand.holding:
		s.tryTrack(s.hand.over + up)
	default:
		return false
	}
	return true
}
