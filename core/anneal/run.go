// Package anneal defines what a search is, and runs the Metropolis loop over any Problem and Schedule.
//
// Everything here minimises. A problem that is to be maximised negates its values.
package anneal

import (
	"context"
	"time"

	"github.com/kiln/kiln/core/exact"
)

// A Run is a search in progress. Its path depends on its settings and seed alone, never on how the
// steps are divided among calls to Advance.
type Run interface {
	// Advance makes n more steps, or fewer if the run stops.
	Advance(n int)
	// Status reports the totals so far.
	Status() Status
	// Last returns the latest move.
	Last() Move
	// Clone returns an independent run that will take the same path from here.
	Clone() Run
}

// A Tracer is a Run that tells the energy of every step faster than one step at a time could.
type Tracer interface {
	// Trace advances by the length of energies, and fills it with the energy that each step leaves.
	Trace(energies []float64)
}

// Status is where a run stands.
type Status struct {
	Iterations  int
	Evaluations int
	Accepted    int
	Temperature float64 // of the latest move
	Energy      float64 // of the present state
	Score       float64 // of the present state
	Start       float64 // the first finite score
	Best        float64 // the lowest score seen; +Inf until there is one
	BestAt      int     // the iteration that found it
	Stop        Reason  // empty while the run goes on
	Fingerprint exact.Hash
}

// Done reports whether the run has stopped.
func (s Status) Done() bool { return s.Stop != "" }

// Finish advances run until it stops or ctx is cancelled. If progress is not nil, it is called about
// every hundredth of a second.
func Finish(ctx context.Context, run Run, progress func(Status)) error {
	var pace Pace
	for !run.Status().Done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		pace.Slice(10*time.Millisecond, run.Advance)
		if progress != nil {
			progress(run.Status())
		}
	}
	return nil
}

// Pace cuts work of unknown speed into slices of time. The zero value starts cautiously.
type Pace struct{ steps int }

// Slice calls work with a number of steps that should take about the given time.
func (p *Pace) Slice(aim time.Duration, work func(steps int)) {
	p.steps = max(p.steps, 1)
	began := time.Now()
	work(p.steps)
	if took := time.Since(began); took < aim/2 {
		p.steps = min(2*p.steps, 1<<18)
	} else if took > aim {
		p.steps /= 2
	}
}
