//go:build js

package routing

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/routing"
)

// A hand holds a wire over a track.
type hand struct {
	holding bool
	wire    channel.Wire
	over    int
	ruling  route.Ruling

	// A press on a wire becomes a hold if it then moves up or down, and a pan if it moves sideways.
	undecided bool
	pressed   draw.Point
}

func (h *hand) mark(w *routing.Wires) {
	w.Blamed = h.ruling.Blame
	if h.wire.Net != 0 && !h.undecided {
		w.Marked, w.Dashed = []channel.Wire{h.wire}, nil
	}
	if h.holding && h.over != h.wire.At {
		ghost := h.wire
		ghost.At = h.over
		w.Dashed = []channel.Wire{ghost}
	}
}

// movable reports whether the wires on show may be moved by hand.
func (s *Screen) movable() bool {
	const most = 20_000 // more wires might not fit in a link
	return s.problem != nil && s.ready() && s.loaded == nil && s.scene.Best != nil && len(s.scene.Present.Wires) <= most && !s.playground.Locked("problem.start")
}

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

// hold picks up the part of a wire that moves as one at a column.
func (s *Screen) hold(wire channel.Wire, column float64) {
	s.playground.Player.Pause()
	if s.hand, s.pin = (hand{}), nil; len(s.scene.Shorts) > 0 {
		s.note = "Wires can be moved by hand only while there is no short. Go to the start or the end of the run."
		return
	}
	wire = s.problem.Grip(s.shown(), wire, column)
	s.hand, s.lit = hand{holding: true, wire: wire, over: wire.At}, wire.Net
	s.note = "Holding net " + s.channel.Names[wire.Net] + ". Move it up or down; beyond the last track it gets a new one."
}

func (s *Screen) tryTrack(track int) {
	h := &s.hand
	if track = min(max(track, 0), s.shown().Tracks+1); track == h.over {
		return
	}
	if h.over, h.ruling = track, (route.Ruling{Reason: "That is where it lies now."}); track != h.wire.At {
		h.ruling = s.problem.Shift(s.shown(), h.wire, track)
	}
	if spec := h.ruling.Spec; spec != nil && spec.Doglegs != s.spec.Doglegs && s.playground.Locked("problem.doglegs") {
		h.ruling = route.Ruling{Reason: "Going on from there needs free doglegs, and the dogleg mode is locked."}
	}
	s.note = h.ruling.Reason
}

// drop makes the move if it is allowed. The run then starts from the routing that it leaves.
func (s *Screen) drop() {
	ruling := s.hand.ruling
	if s.hand.holding = false; ruling.Spec == nil {
		if ruling.Blame == nil {
			s.hand, s.note = hand{}, ""
		}
		return
	}
	s.playground.Amend(s.withSpec(*ruling.Spec))
	s.playground.Player.Seek(0)
	s.hand, s.note = hand{wire: ruling.Moved}, ruling.Reason+" Press play to anneal from here."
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

// holdNext picks up the horizontal wire that comes some places after the one in hand.
func (s *Screen) holdNext(places int) {
	wires := slices.DeleteFunc(slices.Clone(s.shown().Wires), func(w channel.Wire) bool { return w.Vertical })
	if len(wires) == 0 {
		return
	}
	held := s.hand.wire
	i := max(slices.IndexFunc(wires, func(w channel.Wire) bool {
		return w.Net == held.Net && w.At == held.At && w.From <= held.From && held.To <= w.To
	}), 0)
	column := float64(held.From) + 0.5
	if places > 0 {
		column = float64(held.To) + 0.5
	} else if places < 0 {
		column--
	}
	if column < float64(wires[i].From) || column > float64(wires[i].To) {
		i = (i + places + len(wires)) % len(wires)
		if column = float64(wires[i].From) + 0.5; places < 0 {
			column = float64(wires[i].To) - 0.5
		}
	}
	if s.hold(wires[i], column); s.camera.Zoom > 1 {
		g := s.grid()
		s.look(g.Showing(g.At(channel.Point{X: int(column), Y: wires[i].At})))
	}
}
