// Package problem is how a kind of problem declares itself. Its JSON, links, controls, trials and grading
// all follow from that.
package problem

import (
	"encoding/json"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/param"
)

// A Kind is a family of problems, of which a table of numbers picks one. Its functions get values that the
// table has checked and filled.
type Kind struct {
	param.Table
	Score Score
	// Cooling holds the geometric schedule's settings that suit it, for auto and for its screen. If it is nil,
	// they are worked out from a random walk.
	Cooling param.Values
	// Steps is the length of a run when no budget is given.
	Steps func(values param.Values) int
	// New returns the problem in the state from which the run with that seed starts.
	New func(values param.Values, seed int64) Problem
}

// A Problem can be annealed, drawn and reported.
type Problem interface {
	anneal.Problem
	Scene() Scene
	// Solution writes the best state.
	Solution() json.RawMessage
}

// A Scene is what a painter needs of a run after its latest move. It is plain data, so that it can leave a worker.
type Scene interface {
	// Account says in a sentence what there is to see, for those who cannot.
	Account() string
}

// A Score names what a problem's answers are judged by.
type Score struct {
	Name    string // "length" or, for things counted, "tracks"
	Counted bool
}

// Is states a score: "length = 612" or "20 tracks".
func (s Score) Is(figure string) string {
	if s.Counted {
		return figure + " " + s.Name
	}
	return s.Name + " = " + figure
}

// AsGoodAs states a goal: "length ≤ 612" or "20 tracks or fewer". The sign is -1 when maximising.
func (s Score) AsGoodAs(figure string, sign float64) string {
	switch {
	case s.Counted:
		return s.Is(figure) + " or fewer"
	case sign < 0:
		return s.Name + " ≥ " + figure
	}
	return s.Name + " ≤ " + figure
}
