package player

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

// FlatOut is the speed at which a run goes as fast as it can be worked out.
const FlatOut = math.MaxFloat64

// farthest is a step that no run reaches.
const farthest = 1 << 52

// patience is how long a worker may stay busy with a scenario that has been replaced, before it is ended.
const patience = 400 * time.Millisecond

// A Player holds the playhead and the latest frame. Use it from one goroutine.
type Player struct {
	// Frame and Outcome are nil until the first scenario has started. After a change they describe the
	// scenario before, until the worker answers; if it answers with Err, they stay.
	Frame   *Frame
	Outcome *Outcome
	// Ghost is an earlier run on the same problem, kept for comparison.
	Ghost *Outcome
	Err   error

	Playing bool
	Speed   float64 // steps a second

	worker   work.Pool
	post     func(func())
	scenario scenario.Scenario
	position float64

	fresh   bool // the worker has not been sent the scenario
	stale   bool // Frame and Outcome are of an earlier one
	pending bool
	ahead   bool
	resting bool // the user has paused, so nothing is worked out ahead
	asked   int  // the step of the latest request
	retried bool
	cleared bool // the answer under way is not wanted

	cancel context.CancelFunc // of the request under way
	sent   time.Time
}

// New returns a player whose runs live in a pool of one worker. Post must call its argument on the
// player's goroutine.
func New(worker work.Pool, post func(func())) *Player { return &Player{worker: worker, post: post} }

// Load replaces the scenario, and keeps the playhead where it is.
func (p *Player) Load(s scenario.Scenario) {
	p.scenario, p.fresh, p.stale, p.retried, p.resting = s, true, true, false, false
}

// Clear forgets the frames, and all that was said of earlier scenarios. The latest one is worked out afresh.
func (p *Player) Clear() {
	p.Frame, p.Outcome, p.Ghost, p.Err, p.cleared = nil, nil, nil, nil, true
	p.Load(p.scenario)
}

// Current reports whether Frame and Outcome belong to the latest scenario.
func (p *Player) Current() bool { return !p.stale && p.Outcome != nil }

// Working reports whether the playhead is waiting for the worker.
func (p *Player) Working() bool { return p.Err == nil && (p.stale || p.pending) }

// Step is where the playhead is, or is heading.
func (p *Player) Step() int { return int(p.position) }

// Phase is how far the playhead is between its step and the next, from 0 to 1, for easing slow motion.
// It is 1 when paused, or too fast to follow.
func (p *Player) Phase() float64 {
	const slow = 12 // steps a second
	if !p.Playing || p.Speed >= slow || p.Frame == nil {
		return 1
	}
	return min(max(p.position-float64(p.Frame.Iterations), 0), 1)
}

// Ended reports whether the last frame of the run is showing.
func (p *Player) Ended() bool {
	return p.Current() && p.Frame != nil && p.Outcome.End.Done() && p.Frame.Iterations == p.Outcome.End.Iterations && p.Step() >= p.Frame.Iterations
}

// Seek moves the playhead. A step past the end means the end.
func (p *Player) Seek(step int) { p.position = float64(min(max(step, 0), farthest)) }

// SeekEnd moves the playhead to the end of the run, however far that is.
func (p *Player) SeekEnd() { p.Seek(farthest) }

// Play starts playing, from the beginning if the run has ended.
func (p *Player) Play() {
	if p.Playing, p.resting = true, false; p.Ended() {
		p.Seek(0)
	}
}

// Pause stops at the frame that is showing, and gives up any work toward a later one.
func (p *Player) Pause() {
	if p.Playing = false; p.Frame != nil && !p.stale {
		p.Seek(p.Frame.Iterations)
	}
	p.resting = true
}

// Tick moves the playhead on by the time since the last tick, and asks the worker for what is needed. It
// reports whether there is reason to tick again.
func (p *Player) Tick(elapsed time.Duration) bool {
	if p.Ended() {
		p.Playing = false
		p.Seek(p.Frame.Iterations)
	}
	if p.Playing && !p.Working() {
		p.position = min(p.position+p.Speed*max(elapsed.Seconds(), 1e-9), farthest)
	}
	if p.cancel != nil && p.fresh && time.Since(p.sent) > patience {
		p.cancel()
	}
	p.ask()
	return p.Playing && p.Err == nil || p.cancel != nil
}

// busy reports whether the worker has more to do for the latest request.
func (p *Player) busy() bool { return p.pending || p.ahead && !p.resting }

func (p *Player) ask() {
	if p.cancel != nil || !p.fresh && (p.Err != nil || !p.busy() && p.asked == p.Step()) {
		return
	}
	r := request{Step: p.Step()}
	if p.fresh {
		r.Scenario = new(p.scenario)
	}
	ctx, cancel := context.WithCancel(context.Background())
	p.cancel, p.sent, p.fresh, p.cleared, p.asked = cancel, time.Now(), false, false, r.Step
	go func() {
		answer, err := project.Do(ctx, p.worker, r)
		p.post(func() {
			cancel()
			p.cancel = nil
			p.receive(answer, err)
			if p.fresh || p.busy() {
				p.ask() // without waiting for the screen, so that the worker stays busy
			}
		})
	}()
}

func (p *Player) receive(answer reply, err error) {
	switch {
	case p.fresh && (err != nil || p.cleared): // it concerns a scenario that is gone
		return
	case errors.Is(err, work.ErrCrashed) && !p.retried:
		p.fresh, p.retried = true, true
		return
	case err != nil:
		p.Err, p.pending, p.ahead = err, false, false
		return
	}
	p.Err, p.retried, p.pending, p.ahead = nil, p.retried && answer.Pending, answer.Pending, answer.Ahead
	if answer.Outcome != nil {
		p.Outcome = answer.Outcome
	}
	if answer.Frame != nil {
		p.Frame = answer.Frame
	} else if p.stale {
		p.Frame = &p.Outcome.End
	}
	p.stale = p.fresh
}
