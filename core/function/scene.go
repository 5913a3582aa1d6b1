package function

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/param"
)

// A Method is a way to search a function that has moves of its own.
type Method struct {
	param.Table
	// Start begins a run from values that the table has checked and filled. It notes there what it derives.
	// Errors begin with the name at fault.
	Start func(p *Problem, values param.Values, rules anneal.Rules, seed int64) (Run, error)
}

// A Run searches a function and can be drawn.
type Run interface {
	anneal.Run
	Scene() Scene
}

// A Scene is what there is to see of a run after its latest move. Its slices belong to the run, and hold
// only until it advances.
type Scene struct {
	At       []float64   // the walker
	Best     []float64   // the best point so far
	From     []float64   // where the latest move began; nil before the first
	Proposal []float64   // where it tried to go
	Reach    []float64   // half the width of the box around From that it drew from; nil if there is none
	Simplex  [][]float64 // the corners of a method that moves a shape
	Points   [][]float64 // other points that the method keeps, such as known minima
}

// Account says where the walker and the best point are.
func (s *Scene) Account() string {
	return "The walker is at " + WritePoint(s.At) + ", and the best point so far is " + WritePoint(s.Best) + "."
}

// SceneOf begins the scene of a run that stands at one end of its latest move, and remembers the other.
func SceneOf(run anneal.Run, at, other []float64) Scene {
	switch {
	case run.Status().Iterations == 0:
		return Scene{At: at}
	case run.Last().Accepted:
		return Scene{At: at, From: other, Proposal: at}
	}
	return Scene{At: at, From: at, Proposal: other}
}
