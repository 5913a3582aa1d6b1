package study

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

// A Notebook runs studies and remembers their trials. A study that is changed, widened or resumed runs only
// the trials that are new, and one that is only judged differently runs none. It runs one study at a time.
type Notebook struct {
	Pool work.Pool
	// Progress, if set, hears how many of the present round's trials are done.
	Progress Progress
	// Partial, if set, is given the findings so far a few times a second, with rougher intervals.
	Partial func(Findings)
	// Answers keeps each trial's point or track count, which studies do without.
	Answers bool

	pages   map[pageKey]*page
	studies int // begun so far
}

// Findings are the outcome of a study.
type Findings struct {
	Study Study
	// Rounds holds the one round of a race or a sweep. Tuning has its sweeps, then a race on fresh seeds.
	Rounds []Round
}

// Last returns the latest round.
func (f Findings) Last() Round { return f.Rounds[len(f.Rounds)-1] }

// A Round is a set of arms, all run on the same seeds.
type Round struct {
	Arms []Arm
	// Axes are those of a sweep; a race has none. In tuning, one more arm follows the cells: the settings so far.
	Axes      []Axis
	FirstSeed int64
	Seeds     int
	Yardstick Yardstick
	Report
	// Complete is false for a partial result.
	Complete bool

	pages []page // one for each arm
}

// Trials returns those of one arm, in the order of their seeds and with the round's utility.
func (r Round) Trials(arm int) []Trial {
	trials := make([]Trial, r.Seeds)
	for _, trial := range r.pages[arm].trials(r.Yardstick) {
		if i := uint64(trial.Seed - r.FirstSeed); i < uint64(r.Seeds) {
			trials[i] = trial
		}
	}
	return slices.DeleteFunc(trials, func(t Trial) bool { return t.Stop == "" })
}

var measureBy = work.Define("study.yardstick", func(_ context.Context, s Study) (y Yardstick, err error) {
	err = WithPlan(s.Scenario, func(plan *scenario.Plan) error {
		y = newYardstick(s, plan)
		return nil
	})
	return y, err
})

// Run carries out a study.
func (n *Notebook) Run(ctx context.Context, s Study) (Findings, error) {
	if err := s.Check(); err != nil {
		return Findings{}, err
	}
	s = s.Saved()
	n.tidy()
	yardstick, err := measureBy.Do(ctx, n.Pool, s)
	if err == nil && s.Kind != Race {
		s.Vary, err = fillAxes.Do(ctx, n.Pool, s)
	}
	if err != nil {
		return Findings{}, err
	}
	findings := Findings{Study: s}
	round := Round{FirstSeed: s.Scenario.Seed, Seeds: s.Seeds, Yardstick: yardstick}
	switch s.Kind {
	case Tune:
		return n.tune(ctx, findings, round)
	case Sweep:
		round.Arms, round.Axes = cells(s.Scenario, s.Vary), s.Vary
	default:
		if round.Arms, err = n.entrants(ctx, s); err != nil {
			return Findings{}, err
		}
	}
	return n.play(ctx, findings, round)
}

const (
	roughResamples = 300
	partialEvery   = 200 * time.Millisecond
)

// play runs a round and adds it to the findings.
func (n *Notebook) play(ctx context.Context, findings Findings, round Round) (Findings, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	batch := Batch{Seeds: Seeds(round.FirstSeed, round.Seeds), Trace: round.Axes == nil, Brief: !n.Answers}
	batch.Failed = func(arm int, err error) { fail(fmt.Errorf("%s: %w", round.Arms[arm].Label, err)) }
	for _, arm := range round.Arms {
		batch.Scenarios = append(batch.Scenarios, arm.Scenario)
	}
	pages := n.open(findings.Study.Scenario.Problem, batch)
	done, total := 0, len(round.Arms)*round.Seeds
	batch.Skip = func(arm, seed int) bool {
		has := pages[arm].has[seed]
		if has {
			done++
		}
		return has
	}
	soFar := func(resamples int) (Findings, error) {
		reported, err := n.report(ctx, round, pages, resamples)
		return Findings{findings.Study, append(slices.Clip(findings.Rounds), reported)}, err
	}

	due := time.Now()
	err := batch.Run(ctx, n.Pool, func(arm, seed int, trial Trial) {
		pages[arm].note(seed, trial)
		done++
		n.Progress.Tell(done, total)
		if began := time.Now(); n.Partial != nil && (done == total || !began.Before(due)) {
			if partial, err := soFar(roughResamples); err == nil {
				n.Partial(partial)
			}
			due = time.Now().Add(max(partialEvery, 10*time.Since(began)))
		}
	})
	if err != nil {
		return Findings{}, err
	}
	round.Complete = true
	return soFar(Resamples)
}

func (n *Notebook) report(ctx context.Context, round Round, pages []*page, resamples int) (_ Round, err error) {
	q := inquiry{yardstick: round.Yardstick, first: round.FirstSeed, seeds: round.Seeds, race: round.Axes == nil, resamples: resamples}
	for i, p := range pages {
		q.labels, q.samples = append(q.labels, round.Arms[i].Label), append(q.samples, p.sample)
		round.pages = append(round.pages, *p)
	}
	round.Report, err = writeReport.Do(ctx, n.Pool, q)
	return round, err
}
