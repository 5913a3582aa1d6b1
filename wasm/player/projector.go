package player

import (
	"context"
	"errors"
	"time"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/replay"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

const (
	// A short run is worked out whole in the first reply. Later replies keep pace with the screen.
	firstSlice = 30 * time.Millisecond
	laterSlice = 10 * time.Millisecond
	// lookahead is the time that a long run is worked out unasked, for its charts.
	lookahead = 5 * time.Second
	// outcomeInterval spaces out the outcomes of a run that is still being worked out.
	outcomeInterval = 60 * time.Millisecond
)

type request struct {
	// Scenario is set when it has changed, or the worker is new.
	Scenario *scenario.Scenario
	Step     int
}

type reply struct {
	Frame   *Frame   // nil while the playhead is on its way, or has not moved
	Outcome *Outcome // nil if there is nothing new
	Pending bool     // the step asked for is not reached yet
	Ahead   bool     // there is more to work out beyond it
}

var errNoScenario = errors.New("the worker has lost its run")

// current is this worker's projector.
var current *projector

var project = work.Define("frame", func(_ context.Context, r request) (answer reply, err error) {
	slice := laterSlice
	if r.Scenario != nil {
		if current, err = newProjector(*r.Scenario); err != nil {
			return answer, err
		}
		slice = firstSlice
	} else if current == nil {
		return answer, errNoScenario
	}
	return current.show(r.Step, slice), nil
})

// A projector turns steps into frames, a slice of time at a call.
type projector struct {
	plan     *scenario.Plan
	settings scenario.Scenario
	timeline *replay.Timeline

	scouting, seeking anneal.Pace
	spent             time.Duration // on scouting
	framing           time.Duration // spent on the latest reply's frames
	reported          time.Time     // when the latest outcome was sent
	shown             int           // the step of the latest frame
}

func newProjector(s scenario.Scenario) (*projector, error) {
	plan, err := s.Compile()
	if err != nil {
		return nil, err
	}
	run, settings, err := plan.Launch(s.Seed)
	if err != nil {
		return nil, err
	}
	p := &projector{plan: plan, settings: settings, shown: -1}
	p.timeline = replay.New(run, p.place)
	return p, nil
}

func (p *projector) show(step int, slice time.Duration) (answer reply) {
	// A large problem's frames are dear, and must not take most of the time.
	moved := p.scout(step, time.Now().Add(max(slice, min(4*p.framing, 10*slice))))
	began := time.Now()
	end := p.timeline.Scout().Status()
	answer.Pending, answer.Ahead = step > end.Iterations && !end.Done(), p.looksAhead()

	if step = min(step, end.Iterations); step != p.shown {
		if answer.Frame = p.frameAt(step, time.Now().Add(laterSlice)); answer.Frame != nil {
			p.shown = step
		} else {
			answer.Pending = true
		}
	}
	if last := !answer.Pending && !answer.Ahead || end.Done(); p.reported.IsZero() || moved && (last || time.Since(p.reported) > outcomeInterval) {
		answer.Outcome, p.reported = p.outcome(), time.Now()
	}
	p.framing = time.Since(began)
	return answer
}

func (p *projector) looksAhead() bool {
	return p.spent < lookahead && !p.timeline.Scout().Status().Done()
}

// scout works the run out to step, and beyond while it may, and reports whether it did anything.
func (p *projector) scout(step int, deadline time.Time) (moved bool) {
	for now := time.Now(); now.Before(deadline); {
		if end := p.timeline.Scout().Status(); end.Done() || end.Iterations >= step && !p.looksAhead() {
			break
		}
		p.scouting.Slice(2*time.Millisecond, p.timeline.Extend)
		took := time.Since(now)
		p.spent, now, moved = p.spent+took, now.Add(took), true
	}
	return moved
}

// frameAt returns the frame at a scouted step, or nil if the playhead does not get there in time.
func (p *projector) frameAt(step int, deadline time.Time) *Frame {
	scout := p.timeline.Scout()
	scouted := scout.Status()
	tail := min(step, p.tail())
	if step == scouted.Iterations && (tail == 0 || !scouted.Done() && step > p.shown+100*trailSteps) {
		return new(p.frameOf(scout)) // flat out, nobody could follow a trail
	}

	var run anneal.Run
	for run == nil || run.Status().Iterations < step-tail {
		if run != nil && time.Now().After(deadline) {
			return nil
		}
		p.seeking.Slice(2*time.Millisecond, func(limit int) { run = p.timeline.Seek(step-tail, limit) })
	}
	if tail == 0 {
		return new(p.frameOf(run))
	}

	return p.walk(run.Clone(), tail)
}

func (p *projector) frameOf(run anneal.Run) Frame {
	return Frame{Status: run.Status(), Last: run.Last(), Scene: p.plan.Scene(run)}
}

func (p *projector) outcome() *Outcome {
	scout := p.timeline.Scout()
	o := &Outcome{Settings: p.settings, Sign: p.plan.Sign(), Budget: p.plan.Rules().Budget(), Trace: p.timeline.Trace(), End: p.frameOf(scout)}
	if o.End.Done() {
		o.Result = p.plan.Result(scout)
		o.Verdict = judge(p.plan, o)
	}
	return o
}
