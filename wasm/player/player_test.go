package player

import (
	"context"
	"reflect"
	"testing"
	"time"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

// A rig is a player whose posted calls the test runs itself.
type rig struct {
	*Player
	t      *testing.T
	posted chan func()
}

func newRig(t *testing.T, pool work.Pool) *rig {
	r := &rig{t: t, posted: make(chan func(), 1)}
	r.Player = New(pool, func(call func()) { r.posted <- call })
	return r
}

func (r *rig) load(settings string) scenario.Scenario {
	s, err := scenario.Read(`{"problem": {"kind": "function", "name": "rastrigin", "start": [3.2, 3.1], ` + settings + `}`)
	if err != nil {
		r.t.Fatal(err)
	}
	r.Load(s)
	return s
}

// settle ticks once, and takes replies until the playhead has arrived.
func (r *rig) settle(elapsed time.Duration) {
	for r.Tick(elapsed); r.cancel != nil; {
		(<-r.posted)()
	}
}

const fair = `"step": 1}, "method": {"kind": "geometric", "t0": 30, "t1": 0.05}, "stop": {"iterations": 30000}`

func TestAFrameIsTheRunAtThatStep(t *testing.T) {
	r := newRig(t, work.Goroutines(1))
	s := r.load(fair)
	plan, _ := s.Compile()
	for _, step := range []int{0, 1, 20_000, 19_999, 30_000, 3} {
		r.Seek(step)
		r.settle(0)
		run, _ := plan.Start(s.Seed)
		run.Advance(step)
		if want := (Frame{Status: run.Status(), Scene: plan.Scene(run)}); r.Frame.Status != want.Status || !reflect.DeepEqual(r.Frame.Scene, want.Scene) {
			t.Errorf("step %d: got %+v, want %+v", step, r.Frame, want)
		}
	}
	if want, _ := s.Solve(t.Context(), nil); !reflect.DeepEqual(r.Outcome.Result, want) {
		t.Errorf("got %+v, want %+v", r.Outcome.Result, want)
	}
}

func TestPlayingKeepsTimeAndStopsAtTheEnd(t *testing.T) {
	r := newRig(t, work.Goroutines(1))
	r.load(fair)
	r.settle(0)
	r.Speed = 100
	r.Play()
	if r.settle(2 * time.Second); r.Frame.Iterations != 200 {
		t.Errorf("at step %d after two seconds", r.Frame.Iterations)
	}
	r.Speed = FlatOut
	r.settle(time.Millisecond)
	if r.settle(0); !r.Ended() || r.Playing {
		t.Errorf("flat out, it is at step %d; playing: %v", r.Frame.Iterations, r.Playing)
	}
	if r.Play(); r.Step() != 0 {
		t.Error("play at the end does not start again")
	}
}

func TestVerdicts(t *testing.T) {
	for settings, want := range map[string]Verdict{
		fair: {Found: true},
		`"step": 0.1}, "method": {"kind": "greedy"}`:              {},
		`"step": 0.001}, "method": {"kind": "constant", "t0": 9}`: {Hot: true},
	} {
		r := newRig(t, work.Goroutines(1))
		r.load(settings)
		if r.settle(0); r.Outcome.Verdict.Found != want.Found || r.Outcome.Verdict.Hot != want.Hot {
			t.Errorf("%s: got %+v", settings, r.Outcome.Verdict)
		}
	}
}

func TestAFaultyScenarioLeavesTheLastGoodFrame(t *testing.T) {
	r := newRig(t, work.Goroutines(1))
	r.load(fair)
	r.settle(0)
	good := r.Frame
	r.load(`"bounds": [[5, -5]]}`)
	if r.settle(0); r.Err == nil || r.Frame != good || r.Working() {
		t.Errorf("error %v, working %v", r.Err, r.Working())
	}
	r.load(fair)
	if r.settle(0); r.Err != nil || !r.Current() {
		t.Errorf("it does not recover: %v", r.Err)
	}
}

// fragile is a pool whose worker can be made to crash, losing its run.
type fragile struct {
	work.Pool
	crash bool
}

func (f *fragile) Call(ctx context.Context, task string, input []byte) ([]byte, error) {
	if f.crash {
		f.crash, current = false, nil
		return nil, work.ErrCrashed
	}
	return f.Pool.Call(ctx, task, input)
}

func TestACrashedWorkerIsReplacedUnseen(t *testing.T) {
	pool := &fragile{Pool: work.Goroutines(1)}
	r := newRig(t, pool)
	r.load(fair)
	for _, step := range []int{500, 900, 100} {
		pool.crash = true
		r.Seek(step)
		if r.settle(0); r.Err != nil || r.Frame.Iterations != step {
			t.Fatalf("at step %d, not %d, with error %v", r.Frame.Iterations, step, r.Err)
		}
	}
}
