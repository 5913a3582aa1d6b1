//go:build js

package lab

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/study/paper"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/draw/plots"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/job"
	"github.com/kiln/kiln/wasm/ui/lab/chart"
)

// Paper repeats the paper's experiments.
type Paper struct {
	quick   bool
	pool    work.Pool
	changed func()

	job     job.Job
	ran     paper.Options
	results paper.Results
}

// open starts the experiments, unless they have been seen through already.
func (c *Paper) open(pool work.Pool) {
	if c.pool = pool; !c.finished() || c.ran.Quick != c.quick {
		c.run()
	}
}

func (c *Paper) run() {
	options, pool := paper.Options{Seed: 1, Quick: c.quick}, c.pool
	c.ran, c.results = options, options.Plan()
	c.job.Start(0, func(ctx context.Context, post func(func())) error {
		var shown time.Time
		results, err := paper.Reproduce(ctx, pool, options, func(results paper.Results) {
			if time.Since(shown) > 40*time.Millisecond {
				shown = time.Now()
				post(func() { c.results = results })
			}
		})
		post(func() { c.results = results })
		return err
	})
}

func (c *Paper) setQuick(quick bool) {
	c.quick = quick
	c.run()
	c.changed()
}

type paperEdition struct{ quick bool }

func (e paperEdition) Link() link.Fragment {
	if e.quick {
		return link.Fragment{Page: paperPage, Value: "quick"}
	}
	return link.Fragment{Page: paperPage}
}

func (c *Paper) finished() bool { return c.results.Agent.Measured != nil }

func (c *Paper) headline() string {
	switch {
	case c.job.Err != nil:
		return ui.Sentence(c.job.Err)
	case !c.finished():
		return "Stopped."
	case c.ran.Quick:
		return c.results.Verdict() + " A quick look may misjudge some."
	}
	return c.results.Verdict()
}

func (c *Paper) cards() (cards []*chart.Content) {
	for _, figure := range c.results.Figures {
		shown := &chart.Content{Title: figure.Title, Hint: text.Plural(figure.Trials, "trial") + " a point", Area: "figure-" + figure.Title[7:8]}
		if len(figure.Curves[0].Points) > 0 {
			shown.Chart, shown.Account = plots.Figure(figure), "Enter watches a run."
			shown.Pick = func(spot plots.Spot) { ui.Go(figure.Curves[spot.Row].Points[spot.Index].Scenario) }
		}
		cards = append(cards, shown)
	}
	return cards
}

// meanAndInterval returns the two parts of an estimate as the paper writes it.
func meanAndInterval(written string) []string { return strings.SplitN(written, " ", 2) }

func outcomeClass(outcome paper.Outcome) string { return fmt.Sprintf("outcome %.4s", outcome) }

var outcomeSigns = map[paper.Outcome]string{paper.Reproduces: "✓ ", paper.Nearly: "≈ ", paper.Fails: "✗ "}
