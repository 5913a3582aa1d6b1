//go:build js

// Package lab is the Lab: races, sweeps and tuning, the training of an agent, and the paper's experiments.
package lab

import (
	"sync"
	"time"

	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/job"
	"github.com/kiln/kiln/wasm/ui/learn"
)

// The Lab's pages, besides that of a study.
const (
	homePage  = "lab"
	trainPage = learn.Page
	paperPage = "paper"
)

// Pages returns the package's pages, by the first word of their links.
func Pages() map[string]ui.Page {
	c := &Lab{left: map[study.Kind]study.Study{}, pools: map[int]work.Pool{}}
	c.training.Changed, c.paper.changed = c.record, c.record
	return map[string]ui.Page{homePage: c, study.Page: c, trainPage: c, paperPage: c}
}

// Lab is the page. Every change to its study runs at once, and goes into the address bar.
type Lab struct {
	tab   string // a kind of study, trainPage or paperPage
	study study.Study
	left  map[study.Kind]study.Study // what each kind's tab last showed

	workers  int // if not 0, the size of pool that the link asks for
	pools    map[int]work.Pool
	notebook study.Notebook
	turn     sync.Mutex // at the notebook

	job      job.Job
	results  results
	paper    Paper
	training learn.Training

	otherEngine bool // whether the link may have given other numbers when it was made
	edited      time.Time
	address     ui.Address
	file        ui.Latest[[]byte, find]
}

var tabs = []ui.Option{
	{Value: string(study.Race), Label: "Race"},
	{Value: string(study.Sweep), Label: "Sweep"},
	{Value: string(study.Tune), Label: "Tune"},
	{Value: trainPage, Label: "Train an agent"},
	{Value: paperPage, Label: "Reproduce the paper"},
}

var questions = map[string]string{
	string(study.Race):  "Which schedule is better? Each runs on the same seeds, with the same budget.",
	string(study.Sweep): "What does a setting do? Each of its values runs on the same seeds.",
	string(study.Tune):  "Which settings are best? They are swept in turn, then checked on fresh seeds.",
	trainPage:           "Can a schedule be learned? An agent anneals, and keeps what pays.",
	paperPage:           "Neller and Hettlinger's experiments on Deutsch's difficult example, run here and now.",
}

// Close implements ui.Page.
func (c *Lab) Close() {
	c.job.Stop()
	c.paper.job.Stop()
	c.training.Leave()
	c.address.Forget()
	c.file.Forget()
}

// begin starts the work of the present tab; that of a study after a delay.
func (c *Lab) begin(delay time.Duration) {
	switch c.left[c.study.Kind] = c.study; c.tab {
	case trainPage:
		c.training.Show(c.study.Scenario, c.pool())
	case paperPage:
		c.paper.open(c.pool())
	default:
		c.run(delay)
	}
}

const mostWorkers = 16

func (c *Lab) pool() work.Pool {
	if c.workers == 0 {
		return pool.Shared
	}
	if c.pools[c.workers] == nil {
		c.pools[c.workers] = pool.New(c.workers)
	}
	return c.pools[c.workers]
}

func (c *Lab) studying() bool { return c.tab == string(c.study.Kind) }

func (c *Lab) show(tab string) {
	if tab == c.tab {
		return
	}
	c.Close()
	if kind := study.Kind(tab); tab != trainPage && tab != paperPage && kind != c.study.Kind {
		c.study, c.results = c.as(kind), results{}
	}
	c.tab = tab
	c.begin(0)
	c.write(false)
}

// as returns the study of another kind about the present problem: the one that its tab last showed, if that
// still fits, or else a new one.
func (c *Lab) as(kind study.Kind) study.Study {
	s := c.study.Scenario
	if c.study.Kind == study.Race {
		s = c.study.Entrant(0)
	}
	if before, shown := c.left[kind]; shown && before.Scenario.Problem.Same(s.Problem) && (kind == study.Race || before.Scenario.Method.Kind == s.Method.Kind) {
		before.Scenario.TimeCost, before.Scenario.Threshold = s.TimeCost, s.Threshold
		return before
	}
	if kind == study.Race {
		return study.AgainstRivals(s)
	}
	return study.New(kind, s)
}

// settle is how long a change waits for the next before it runs.
const settle = 150 * time.Millisecond

// edit makes a user's change to the study.
func (c *Lab) edit(s study.Study) {
	c.study, c.otherEngine = s.Saved(), false
	c.begin(settle)
	c.record()
}
