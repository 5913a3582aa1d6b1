package study

import (
	"fmt"
	"slices"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// A page holds the trials of one scenario. A tuning may gather millions, so they are kept as plain numbers,
// which the garbage collector need not read. Its lists only grow, so a copy stays valid.
type page struct {
	sample
	endings []ending // one for each record
	reasons []anneal.Reason
	answers []answer // of the trials that came with one

	has   []bool // for each seed of the present round
	study int    // the latest to use it
}

// An ending is the part of a trial that statistics do without.
type ending struct {
	accepted, bestAt           int
	temperature, energy, score float64
	fingerprint                exact.Hash
	stop, verdict              uint8 // among the page's reasons: the run's own, and its result's
}

type answer struct {
	record int
	scenario.Result
}

// prepare readies the page for a round's seeds, which are in a row.
func (p *page) prepare(seeds []int64) {
	p.has = make([]bool, len(seeds))
	missing := len(seeds)
	for _, r := range p.records {
		if i := uint64(r.seed - seeds[0]); i < uint64(len(seeds)) {
			p.has[i] = true
			missing--
		}
	}
	p.records, p.endings = slices.Grow(p.records, missing), slices.Grow(p.endings, missing)
}

// note keeps the trial of one of the round's seeds.
func (p *page) note(seed int, trial Trial) {
	if p.has[seed] { // two arms may be alike
		return
	}
	p.has[seed] = true
	if trial.FunctionResult != nil || trial.ChannelResult != nil || trial.Solution != nil {
		p.answers = append(p.answers, answer{len(p.records), trial.Result})
	}
	p.add(trial)
	s := trial.Status
	p.endings = append(p.endings, ending{s.Accepted, s.BestAt, s.Temperature, s.Energy, s.Score, s.Fingerprint, p.number(s.Stop), p.number(trial.Stop)})
}

func (p *page) number(reason anneal.Reason) uint8 {
	if !slices.Contains(p.reasons, reason) {
		p.reasons = append(p.reasons, reason)
	}
	return uint8(slices.Index(p.reasons, reason))
}

// trials puts the page's trials together again, without their traces.
func (p *page) trials(y Yardstick) []Trial {
	trials := make([]Trial, len(p.records))
	for i, r := range p.records {
		e := p.endings[i]
		status := anneal.Status{
			Iterations: r.steps, Evaluations: r.evaluations, Accepted: e.accepted, Temperature: e.temperature, Energy: e.energy,
			Score: e.score, Start: r.start, Best: r.best, BestAt: e.bestAt, Stop: p.reasons[e.stop], Fingerprint: e.fingerprint,
		}
		trials[i] = Trial{Seed: r.seed, Result: scenario.Totals(status, y.Sign, y.Utility), Status: status}
		trials[i].Stop = p.reasons[e.verdict]
	}
	for _, a := range p.answers {
		a.Utility = trials[a.record].Utility
		trials[a.record].Result = a.Result
	}
	return trials
}

// spareTrials bounds what a notebook keeps of the studies before its latest.
const spareTrials = 10_000

// tidy makes room for another study. The latest is kept whole, since the next is often that one again, unless
// it has gathered more seeds than any study can use.
func (n *Notebook) tidy() {
	if n.pages == nil {
		n.pages = map[pageKey]*page{}
	}
	spare := 0
	for key, p := range n.pages {
		if len(p.records) == 0 || len(p.records) > MaxSeeds {
			delete(n.pages, key)
		} else if p.study < n.studies {
			spare += cap(p.records) // a cancelled study leaves room that it never filled
		}
	}
	for key, p := range n.pages {
		if p.study < n.studies && spare > spareTrials {
			delete(n.pages, key)
		}
	}
	n.studies++
}

// A pageKey is alike for scenarios that make the same runs.
type pageKey struct {
	problem, settings string
	traced            bool
	tracedFrom        int64
}

// open returns the page of each of a batch's scenarios, which differ from one problem in their settings alone.
// The problem, which may be long, is written out only once.
func (n *Notebook) open(problem scenario.Problem, batch Batch) (pages []*page) {
	key := pageKey{problem: string(text.WriteJSON(problem)), traced: batch.Trace}
	if batch.Trace {
		key.tracedFrom = batch.Seeds[0]
	}
	for _, s := range batch.Scenarios {
		settings := text.WriteJSON(s.Method)
		for _, setting := range Variable(s) {
			settings = fmt.Append(settings, s.Get(setting.Path))
		}
		if key.settings = string(fmt.Append(settings, s.Stop)); n.pages[key] == nil {
			n.pages[key] = &page{}
		}
		n.pages[key].study = n.studies
		n.pages[key].prepare(batch.Seeds)
		pages = append(pages, n.pages[key])
	}
	return pages
}
