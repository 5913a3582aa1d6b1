// Package replay lets any run be charted, stepped back and scrubbed, in memory that does not grow with its
// length. The past is not stored: it is worked out again from the nearest checkpoint.
package replay

import (
	"time"

	"github.com/kiln/kiln/core/anneal"
)

const (
	mostCheckpoints   = 64
	fewestCheckpoints = 4
	// heavyClone is the time beyond which a clone is taken to be large, and fewer are kept.
	heavyClone = 2 * time.Millisecond
)

// A Timeline holds a scout, which runs ahead to trace the run and leave checkpoints, and a playhead.
type Timeline struct {
	scout  anneal.Run
	locate func(anneal.Run) [2]float64
	trace  Trace

	energies [256]float64 // scratch

	checkpoints []anneal.Run // at every multiple of the interval
	interval    int
	cloning     time.Duration // the time that the checkpoints took to make

	head anneal.Run
}

// New takes over a run that has not advanced yet. Locate, which may be nil, gives each span's Place.
func New(run anneal.Run, locate func(anneal.Run) [2]float64) *Timeline {
	start := run.Clone()
	return &Timeline{scout: run, locate: locate, trace: Trace{Width: 1}, checkpoints: []anneal.Run{start}, interval: 512, head: start.Clone()}
}

// Scout returns the run that is furthest ahead. The caller must not advance it.
func (t *Timeline) Scout() anneal.Run { return t.scout }

// Trace returns what has been scouted so far. It holds until the next call to Extend.
func (t *Timeline) Trace() Trace { return t.trace }

// Extend scouts the given steps further, or to the end of the run.
func (t *Timeline) Extend(steps int) {
	for status := t.scout.Status(); steps > 0 && !status.Done(); {
		span := t.trace.open()
		for steps > 0 && span.Steps < t.trace.Width && !status.Done() {
			checkpoint := len(t.checkpoints) * t.interval
			count := min(steps, t.trace.Width-span.Steps, checkpoint-status.Iterations)
			steps -= t.follow(span, &status, count)
			if status.Iterations >= checkpoint {
				t.checkpoint()
			}
		}
		span.End, span.Temperature, span.Score, span.Best = status.Iterations, status.Temperature, status.Score, status.Best
		if t.locate != nil {
			span.Place = t.locate(t.scout)
		}
		if span.Steps == 0 {
			t.trace.Spans = t.trace.Spans[:len(t.trace.Spans)-1]
		}
	}
}

// follow advances the scout by one step or more, up to most, and brings span and status up to date. It returns
// the steps that it asked for.
func (t *Timeline) follow(span *Span, status *anneal.Status, most int) int {
	before, accepted, energy := status.Iterations, status.Accepted, status.Energy
	energies := t.energies[:1]
	if tracer, traces := t.scout.(anneal.Tracer); traces {
		energies = t.energies[:min(most, len(t.energies))]
		tracer.Trace(energies)
		*status = t.scout.Status()
	} else {
		t.scout.Advance(1)
		*status = t.scout.Status()
		energies[0] = status.Energy
	}
	span.add(energy, energies[:status.Iterations-before]) // it may have stopped short
	span.Accepted += status.Accepted - accepted
	return len(energies)
}

func (t *Timeline) checkpoint() {
	began := time.Now()
	t.checkpoints = append(t.checkpoints, t.scout.Clone())
	t.cloning += time.Since(began)

	n := len(t.checkpoints)
	if n%2 == 1 && (n > mostCheckpoints || n > fewestCheckpoints && t.cloning > time.Duration(n+16)*heavyClone) {
		for i := range n/2 + 1 {
			t.checkpoints[i] = t.checkpoints[2*i]
		}
		clear(t.checkpoints[n/2+1:])
		t.checkpoints, t.interval, t.cloning = t.checkpoints[:n/2+1], 2*t.interval, t.cloning/2
	}
}

// Seek moves the playhead toward a step that has been scouted, replaying at most limit steps, and returns
// it. The caller must not advance it.
func (t *Timeline) Seek(step, limit int) anneal.Run {
	nearest := t.checkpoints[min(step/t.interval, len(t.checkpoints)-1)]
	if at := t.head.Status().Iterations; at > step || at < nearest.Status().Iterations {
		t.head = nearest.Clone()
	}
	t.head.Advance(min(step-t.head.Status().Iterations, limit))
	return t.head
}
