// Package study runs scenarios over many seeds and says what the results show: races between methods,
// sweeps and tuning of settings, and means with bootstrap intervals.
//
// All of its work runs on a work.Pool, and gives the same numbers on any number of workers.
package study

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

// A Trial is the run of a scenario under one seed.
type Trial struct {
	Seed int64 `json:"seed"`
	scenario.Result
	// Status is where the run ended. Its scores, like those of the trace, are in the sign that runs minimise.
	Status anneal.Status `json:"-"`
	// Trace is the best score so far, if it was asked for. It is exact at each of Marks.
	Trace []Point `json:"-"`
}

// A Point is a new best score and the step that found it.
type Point struct {
	Step int
	Best float64
}

// Until returns as much of a traced trial's status as its utility needs, had it been stopped at one of Marks.
func (t Trial) Until(step int) anneal.Status {
	status := anneal.Status{Start: t.Status.Start, Iterations: min(step, t.Iterations)}
	for _, point := range t.Trace {
		if point.Step <= step {
			status.Best = point.Best
		}
	}
	return status
}

// nextMark returns the first step after the given one at which traces are noted: 1 to 20, 22 to 50,
// 55 to 100, 110 and so on. The marks do not depend on the length of a run, which may be unknown.
func nextMark(step int) int {
	unit := 1
	for step >= 100*unit {
		unit *= 10
	}
	if step >= 50*unit {
		unit *= 5
	} else if step >= 20*unit {
		unit *= 2
	}
	return (step/unit + 1) * unit
}

// Marks lists the steps at which traces are exact, for runs of the given length.
func Marks(steps int) []int {
	var marks []int
	for mark := 0; mark < steps; mark = nextMark(mark) {
		marks = append(marks, mark)
	}
	return append(marks, steps)
}

// A job asks for trials of one scenario. A worker runs the seeds in order until its slice of time is up.
type job struct {
	Scenario scenario.Scenario
	Seeds    []int64
	Traced   int // how many of the seeds
	Brief    bool
}

// slice is long enough to hide the cost of sending a job, and short enough for results to stream.
const slice = 50 * time.Millisecond

var runTrials = work.Define("study.trials", func(ctx context.Context, j job) (trials []Trial, err error) {
	err = WithPlan(j.Scenario, func(plan *scenario.Plan) error {
		for began := time.Now(); len(trials) < len(j.Seeds) && (trials == nil || time.Since(began) < slice); {
			trial, err := runTrial(ctx, plan, j.Seeds[len(trials)], len(trials) < j.Traced)
			if err != nil {
				return err
			}
			if j.Brief {
				trial.FunctionResult, trial.ChannelResult, trial.Solution = nil, nil, nil
			}
			trials = append(trials, trial)
		}
		return nil
	})
	return trials, err
})

func runTrial(ctx context.Context, plan *scenario.Plan, seed int64, traced bool) (Trial, error) {
	run, err := plan.Start(seed)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{Seed: seed}
	if traced {
		trial.Trace, err = trace(ctx, run)
	} else {
		err = finish(ctx, run, func(int) int { return longestStride }, func(anneal.Status) {})
	}
	if err != nil {
		return Trial{}, err
	}
	trial.Result, trial.Status = plan.Result(run), run.Status()
	return trial, nil
}

func trace(ctx context.Context, run anneal.Run) (points []Point, err error) {
	err = finish(ctx, run, func(step int) int { return nextMark(step) - step }, func(status anneal.Status) {
		point := Point{Step: status.BestAt, Best: status.Best}
		switch last := len(points) - 1; {
		case last >= 0 && point.Best == points[last].Best:
		case last >= 0 && points[last].Step > 0 && point.Step <= nextMark(points[last].Step-1):
			points[last] = point // one point a mark is enough
		default:
			points = append(points, point)
		}
	})
	return points, err
}

// longestStride is the most steps between two checks for cancellation.
const longestStride = 4096

// finish is anneal.Finish in strides that are counted, not timed: most trials are over in under a millisecond.
func finish(ctx context.Context, run anneal.Run, stride func(step int) int, see func(anneal.Status)) error {
	for ctx.Err() == nil {
		status := run.Status()
		if see(status); status.Done() {
			return nil
		}
		run.Advance(min(stride(status.Iterations), longestStride))
	}
	return ctx.Err()
}

// idlePlans holds this worker's compiled problems between jobs.
var idlePlans sync.Pool

// WithPlan lends use the plan of s. It compiles the problem only if this worker's last job had another,
// so tasks can call it for each job.
func WithPlan(s scenario.Scenario, use func(*scenario.Plan) error) error {
	err := s.Check()
	if err != nil {
		return err
	}
	s = s.Saved()
	plan, _ := idlePlans.Get().(*scenario.Plan)
	if plan != nil && reflect.DeepEqual(plan.Scenario.Problem, s.Problem) {
		plan.Scenario = s
	} else if plan, err = s.Compile(); err != nil {
		return err
	}
	if err = use(plan); err == nil {
		idlePlans.Put(plan)
	}
	return err
}
