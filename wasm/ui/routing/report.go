//go:build js

package routing

import (
	"context"
	"time"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/draw/routing"
)

// A wiring is a channel and wires for it.
type wiring struct {
	channel *channel.Channel
	routing channel.Routing
}

// A report is what the checker makes of a wiring.
type report struct {
	cost   channel.Cost
	faults []channel.Fault
}

func (w wiring) check() report {
	return report{w.routing.Cost(w.channel), channel.Check(w.channel, w.routing)}
}

var checkWires = work.Define("check wires", func(_ context.Context, w wiring) (report, error) { return w.check(), nil })

// ownWires are the user's, and their report.
type ownWires struct {
	channel.Routing
	report
}

// report has the wires on show checked, and returns the latest report that may stand for them, if any.
func (s *Screen) report() *report {
	if s.loaded != nil {
		return &s.loaded.report
	}
	p := s.playground.Player
	busy, many := p.Playing || p.Working(), len(s.scene.Present.Wires) > manyWires
	if s.scene.Best == nil || busy && many {
		return nil
	}
	if s.asked.of != s.scene.Best && (!busy || time.Since(s.asked.at) > time.Second/2) {
		if s.asked.of, s.asked.at = s.scene.Best, time.Now(); many {
			s.checked = nil // this check will take a while
		}
		s.checking.Ask(wiring{s.channel, s.scene.Present}, func(r report) { s.checked = &r })
	}
	return s.checked
}

// mark shows the faults in a picture.
func (r *report) mark(w *routing.Wires) {
	for i, fault := range r.faults[:min(len(r.faults), 2000)] {
		at, _ := fault.Ends()
		switch fault.Kind {
		case channel.Short:
			if len(w.Shorts) < 20_000 {
				w.Shorts = append(w.Shorts, fault.Cells()...)
			}
		case channel.Open:
			w.Opens = append(w.Opens, routing.Pin{Column: at.X, Top: at.Y > 0})
		case channel.Stray:
			w.Marked = append(w.Marked, fault.Wire)
		}
		if i == 0 || fault.Kind != r.faults[i-1].Kind {
			w.Tags = append(w.Tags, routing.Tag{Label: string(fault.Kind), Point: at})
		}
	}
}

func (r *report) verdict() string {
	if len(r.faults) == 0 {
		return "✓ No shorts, every net connected."
	}
	counts := map[channel.FaultKind]int{}
	for _, fault := range r.faults {
		counts[fault.Kind]++
	}
	verdict := "✕ " + text.Plural(counts[channel.Short], "short") + ", " + text.Plural(counts[channel.Open], "open")
	if counts[channel.Stray] > 0 {
		verdict += ", " + text.Count(counts[channel.Stray]) + " stray"
	}
	return verdict + "."
}

func (r *report) costs() string {
	costs := text.Plural(r.cost.Vias, "via") + " · wire length " + text.Count(r.cost.Length)
	if r.cost.ExtraColumns > 0 {
		costs = text.Plural(r.cost.ExtraColumns, "extra column") + " · " + costs
	}
	return costs
}
