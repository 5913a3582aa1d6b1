//go:build js

package routing

import (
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
