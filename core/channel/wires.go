package channel

import "sort"

// A Wire is one straight piece of a net. Columns count from 0. Bottom pins lie at y = 0, tracks at 1 to
// Tracks, and top pins at Tracks + 1.
type Wire struct {
	Net      int
	Vertical bool
	At       int // its track, or its column if vertical
	From, To int // its ends along the other axis, with From <= To
}

// Ends returns the wire's left or lower end, then its right or upper end.
func (w Wire) Ends() (from, to Point) {
	if w.Vertical {
		return Point{w.At, w.From}, Point{w.At, w.To}
	}
	return Point{w.From, w.At}, Point{w.To, w.At}
}

// A Point is a place on the grid: a column and a height.
type Point struct{ X, Y int }

// A Via joins a net's two layers.
type Via struct {
	Net int
	Point
}

// A Routing is a set of wires for a channel. They may use columns beyond either end of it.
type Routing struct {
	Tracks int
	Wires  []Wire
}

// Merged returns the routing with the wires of one net that meet in line joined into one. They come net
// by net, horizontal before vertical, then by line and by position.
func (r Routing) Merged() Routing {
	wires := sorted(r.Wires, append(lineKeys[:], func(w *Wire) int { return w.Net })...)
	merged := wires[:0]
	for _, w := range wires {
		if n := len(merged) - 1; n >= 0 && merged[n].Net == w.Net && inLine(merged[n], w) && w.From <= merged[n].To {
			merged[n].To = max(merged[n].To, w.To)
		} else {
			merged = append(merged, w)
		}
	}
	return Routing{Tracks: r.Tracks, Wires: merged}
}

// Vias lists the places where a net's own horizontal and vertical wires meet.
func (r Routing) Vias() []Via {
	var vias []Via
	wires := r.Merged().Wires
	crossings(wires, func(h, v int) {
		vias = append(vias, Via{wires[h].Net, Point{wires[v].At, wires[h].At}})
	})
	return vias
}

// crossings visits each horizontal and vertical pair of merged wires that belong to one net and meet.
func crossings(wires []Wire, visit func(h, v int)) {
	for h, across := range wires {
		if across.Vertical {
			continue
		}
		v := sort.Search(len(wires), func(i int) bool {
			w := &wires[i]
			return w.Net > across.Net || w.Net == across.Net && w.Vertical && w.At >= across.From
		})
		for ; v < len(wires) && wires[v].Net == across.Net && wires[v].At <= across.To; v++ {
			if wires[v].From <= across.At && across.At <= wires[v].To {
				visit(h, v)
			}
		}
	}
}

// Extent returns the leftmost and rightmost columns of the channel and its wires together.
func (r Routing) Extent(c *Channel) (left, right int) {
	right = c.Columns() - 1
	for _, w := range r.Wires {
		from, to := w.Ends()
		left, right = min(left, from.X), max(right, to.X)
	}
	return left, right
}

// A Cost is what a routing uses, from the dearest thing to the cheapest.
type Cost struct {
	ExtraColumns int `json:"extraColumns"` // beyond the channel's ends
	Tracks       int `json:"tracks"`
	Vias         int `json:"vias"`
	Length       int `json:"wireLength"` // in grid units, on both layers
}

// Cost measures a routing of c.
func (r Routing) Cost(c *Channel) Cost {
	left, right := r.Extent(c)
	cost := Cost{ExtraColumns: right - left + 1 - c.Columns(), Tracks: r.Tracks}
	wires := r.Merged().Wires
	crossings(wires, func(int, int) { cost.Vias++ })
	for _, w := range wires {
		cost.Length += w.To - w.From
	}
	return cost
}

// Less reports whether a ranks above b.
func (a Cost) Less(b Cost) bool {
	switch {
	case a.ExtraColumns != b.ExtraColumns:
		return a.ExtraColumns < b.ExtraColumns
	case a.Tracks != b.Tracks:
		return a.Tracks < b.Tracks
	case a.Vias != b.Vias:
		return a.Vias < b.Vias
	}
	return a.Length < b.Length
}
