package channel

import (
	"fmt"
	"slices"
	"sort"
)

// A FaultKind is a way in which wires can be wrong.
type FaultKind string

// The kinds of fault.
const (
	Short FaultKind = "short" // two nets share a point on one layer
	Open  FaultKind = "open"  // a pin is cut off from the rest of its net
	Stray FaultKind = "stray" // a wire lies where none may, or belongs to no net
)

// A Fault is one thing wrong with a routing.
type Fault struct {
	Kind FaultKind
	// Wire is the net and the place: the stretch that is shared, the pin that is cut off, or the stray wire.
	Wire
	// Other is the second net of a short.
	Other int
}

// Check lists what is wrong with a routing of c. It knows nothing of how the wires were made.
func Check(c *Channel, r Routing) []Fault {
	var faults []Fault
	pins := c.pins(r.Tracks)
	wires := slices.Clone(pins)
	for _, w := range r.Wires {
		from, to := w.Ends()
		inside := from.Y >= 1 && to.Y <= r.Tracks || w.Vertical && from.Y >= 0 && to.Y <= r.Tracks+1
		known := w.Net >= 1 && w.Net <= c.Nets() && w.From <= w.To
		if !inside || !known {
			faults = append(faults, Fault{Kind: Stray, Wire: w})
		}
		if known {
			wires = append(wires, w)
		}
	}
	wires = Routing{Wires: wires}.Merged().Wires
	return slices.Concat(shorts(wires), opens(wires, pins, c.Nets()), faults)
}

// pins returns the pins as vertical wires of no length, from left to right.
func (c *Channel) pins(tracks int) []Wire {
	var pins []Wire
	for x := range c.Top {
		if net := c.Bottom[x]; net != 0 {
			pins = append(pins, Wire{Net: net, Vertical: true, At: x})
		}
		if net := c.Top[x]; net != 0 {
			pins = append(pins, Wire{Net: net, Vertical: true, At: x, From: tracks + 1, To: tracks + 1})
		}
	}
	return pins
}

// shorts sweeps each line of merged wires, and reports each wire that begins on an earlier one.
func shorts(merged []Wire) []Fault {
	wires := sorted(merged, lineKeys[:]...)
	var faults []Fault
	var farthest Wire
	for i, w := range wires {
		if i > 0 && inLine(farthest, w) && w.From <= farthest.To {
			shared := w
			shared.Net, shared.To = min(w.Net, farthest.Net), min(w.To, farthest.To)
			faults = append(faults, Fault{Kind: Short, Wire: shared, Other: max(w.Net, farthest.Net)})
		}
		if i == 0 || !inLine(farthest, w) || w.To > farthest.To {
			farthest = w
		}
	}
	return faults
}

// opens reports one pin of each piece of a net but the piece with the most pins.
func opens(wires, pins []Wire, nets int) []Fault {
	parent := make([]int, len(wires))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	crossings(wires, func(h, v int) { parent[root(h)] = root(v) })

	pieces, held := make([]int, len(pins)), make([]int, len(wires))
	largest := slices.Repeat([]int{-1}, nets+1)
	for i, pin := range pins {
		after := sort.Search(len(wires), func(j int) bool {
			return wires[j].Net > pin.Net || wires[j].Net == pin.Net && byLine(pin, wires[j])
		})
		piece := root(after - 1)
		pieces[i] = piece
		if held[piece]++; largest[pin.Net] < 0 || held[piece] > held[largest[pin.Net]] {
			largest[pin.Net] = piece
		}
	}
	var faults []Fault
	for i, pin := range pins {
		if piece := pieces[i]; piece != largest[pin.Net] && held[piece] > 0 {
			faults, held[piece] = append(faults, Fault{Kind: Open, Wire: pin}), 0
		}
	}
	return faults
}

// Describe says what the fault is and where, in one line.
func (f Fault) Describe(c *Channel) string {
	switch {
	case f.Kind == Short:
		return fmt.Sprintf("short: nets %s and %s touch %s", c.Names[f.Net], c.Names[f.Other], f.place())
	case f.Kind == Open:
		side := "top"
		if f.From == 0 {
			side = "bottom"
		}
		return fmt.Sprintf("open: the %s pin of net %s in column %d is cut off from the rest of its net", side, c.Names[f.Net], f.At)
	case f.Net < 1 || f.Net > c.Nets():
		return fmt.Sprintf("stray: the wire %s belongs to no net of this channel", f.place())
	}
	return fmt.Sprintf("stray: net %s has a wire %s, outside the tracks", c.Names[f.Net], f.place())
}

func (w Wire) place() string {
	switch {
	case w.Vertical && w.From == w.To:
		return fmt.Sprintf("in column %d at y = %d", w.At, w.From)
	case w.Vertical:
		return fmt.Sprintf("in column %d from y = %d to %d", w.At, w.From, w.To)
	case w.From == w.To:
		return fmt.Sprintf("on track %d at column %d", w.At, w.From)
	}
	return fmt.Sprintf("on track %d from column %d to %d", w.At, w.From, w.To)
}
