package channel

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/text"
)

// A Run routes a channel and can be drawn. Its score is the number of tracks.
type Run interface {
	anneal.Run
	Scene() Scene
}

// A Phase is the kind of work that a run is doing.
type Phase string

// The phases, in the order in which a run may pass through them.
const (
	Packing    Phase = "packing"    // subnets move between tracks, and every state is legal
	Squeezing  Phase = "squeezing"  // a track has been taken away, and subnets move until no short is left
	Doglegging Phase = "doglegging" // nets are rerouted freely in a fixed width, until no short is left
	Tidying    Phase = "tidying"    // the tracks are settled, and vias and wire are being saved
)

// A Scene is what there is to see of a run after its latest move. It is plain data, and the caller's to keep.
type Scene struct {
	Phase   Phase
	Present Routing  // it may hold shorts
	Best    *Routing // the best legal routing so far; nil until there is one
	Moved   []Wire   // the part of Present that the latest move worked on
	Other   []Wire   // where that part lay before if the move was taken, else where it would have gone
	Shorts  []Cell   // where nets of Present touch
	Weights []Weight // the cells on which a short costs more than usual
}

// Account says how the channel is wired.
func (s *Scene) Account() string {
	return "It is wired in " + text.Plural(s.Present.Tracks, "track") + "."
}

// A Cell is a grid point on one layer.
type Cell struct {
	Point
	Vertical bool
}

// Cells lists the cells that a wire covers.
func (w Wire) Cells() []Cell {
	var cells []Cell
	for ; w.From <= w.To; w.From++ {
		at, _ := w.Ends()
		cells = append(cells, Cell{at, w.Vertical})
	}
	return cells
}

// A Weight is the price of a short on one cell, where 1 is usual.
type Weight struct {
	Cell
	Weight float64
}
