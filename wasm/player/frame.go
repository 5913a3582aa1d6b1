// Package player plays a scenario. The run itself lives in a worker, the projector; the page's Player asks
// it for the frame at a step, and gets back plain data for the painters.
package player

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/replay"
	"github.com/kiln/kiln/core/scenario"
)

// A Frame is a run at one step.
type Frame struct {
	anneal.Status
	Last  anneal.Move
	Scene problem.Scene

	// Trail holds a walker's latest places, oldest first, on the variables in view.
	Trail []Footprint
}

// An Outcome is the whole run, as far as it has been worked out.
type Outcome struct {
	// Settings is the scenario with its derived values filled in.
	Settings scenario.Scenario
	// Sign turns the run's energies and scores into the user's values.
	Sign float64
	// Budget is the most steps that the rules allow, or 0 if the method decides.
	Budget int

	Trace replay.Trace
	// End is the furthest frame. The fields below are set once it is Done.
	End     Frame
	Result  scenario.Result
	Verdict Verdict
}

// Length is the number of steps that the transport bar and the charts span.
func (o *Outcome) Length() int {
	if o.End.Done() {
		return o.End.Iterations
	}
	return max(o.Budget, o.End.Iterations)
}
