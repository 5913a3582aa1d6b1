//go:build js

package lab

import (
	"context"
	"strings"
	"time"

	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw/plots"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/lab/chart"
)

// results are the latest findings, which stay on show until those of a changed study arrive.
type results struct {
	study.Findings
	verdict study.Verdict
	cards   []*chart.Content
	current bool // whether they are of the study as it now stands
	picked  *int // the cell of a sweep whose trials show, if not the leader
}

// run carries out the study after a delay, and shows its findings as they grow.
func (c *Lab) run(delay time.Duration) {
	s, pool := c.study, c.pool()
	c.results.current = false
	c.job.Start(delay, func(ctx context.Context, post func(func())) error {
		show := func(findings study.Findings) { post(func() { c.present(findings) }) }
		c.turn.Lock() // a cancelled run may still be on its way out
		defer c.turn.Unlock()
		c.notebook.Pool, c.notebook.Partial = pool, show
		findings, err := c.notebook.Run(ctx, s)
		if err == nil {
			show(findings)
		}
		return err
	})
}

func (c *Lab) present(findings study.Findings) {
	picked := c.results.picked
	if picked != nil && *picked >= len(findings.Last().Arms) {
		picked = nil
	}
	c.results = results{Findings: findings, verdict: findings.Verdict(), current: true, picked: picked}
	c.results.cards = c.cards()
}

// Results shows what the study has found.
type Results struct{ *Lab }

func (c *Results) class() string {
	return ui.Class("lab-results", "stale", c.results.Rounds != nil && !c.results.current)
}

// counted returns how many trials of the latest round are done, and how many it has.
func (c *Results) counted() (done, total int) {
	if !c.results.current {
		return 0, 0
	}
	round := c.results.Last()
	for _, summary := range round.Summaries {
		done += summary.Trials
	}
	return done, len(round.Arms) * round.Seeds
}

func (c *Results) done() int {
	done, _ := c.counted()
	return done
}

func (c *Results) total() int {
	_, total := c.counted()
	return total
}

func (c *Results) progress() string {
	done, total := c.counted()
	if total == 0 {
		return "Starting"
	}
	progress := text.Count(done) + " of " + text.Plural(total, "trial")
	switch {
	case c.study.Kind != study.Tune:
		return progress
	case c.results.Last().Axes == nil:
		return "Fresh seeds: " + progress
	}
	return "Sweep " + text.Count(len(c.results.Rounds)) + ": " + progress
}

// headline keeps a verdict back until all the trials are in: one that is watched as it grows will at some
// moment call noise real.
func (c *Results) headline() string {
	switch {
	case c.job.Err != nil:
		return "This study cannot run."
	case c.job.Stopped && c.results.current:
		return "Stopped at " + strings.ToLower(c.progress()) + "."
	case c.job.Stopped:
		return "Stopped."
	}
	return c.results.verdict.Headline
}

func (c *Results) detail() string {
	switch {
	case c.job.Err != nil:
		return ui.Sentence(c.job.Err)
	case !c.results.current:
		return ""
	case c.job.Running() || c.job.Stopped:
		return "So far: " + c.results.verdict.Headline
	case c.otherEngine:
		return c.results.verdict.Detail + " Another release of Kiln made this link, and its numbers may have differed."
	}
	return c.results.verdict.Detail
}

func (c *Results) finished() bool { return c.results.current && !c.job.Running() && !c.job.Stopped }

// fewSeeds reports whether a race has finished on fewer seeds than are usual.
func (c *Results) fewSeeds() bool {
	return c.finished() && c.study.Kind == study.Race && c.study.Seeds < study.Race.UsualSeeds()
}

func (c *Results) widen() {
	s := c.study
	s.Seeds = study.Race.UsualSeeds()
	c.edit(s)
}

func (c *Results) watchWinner() { ui.Go(c.results.Winner()) }

// A standing is a row of a race's table.
type standing struct {
	label, mean, interval, success, evaluations, place string
}

func (c *Results) standings() (rows []standing) {
	round := c.results.Last()
	for i, s := range round.Summaries {
		row := standing{label: s.Label}
		if s.Trials > 0 {
			row.mean, row.interval, _ = strings.Cut(strings.TrimSuffix(round.Score(i), ")"), " (")
			row.success, row.evaluations, row.place = text.Percent(s.Success.Mean), text.Plural(int(s.Evaluations+0.5), "evaluation"), round.Standing(i)
		}
		rows = append(rows, row)
	}
	return rows
}

func (c *Results) racing() bool { return c.results.Rounds != nil && c.results.Last().Axes == nil }

func colorOf(series int) string {
	return "color: " + plots.Style(series).Color(browser.Theme()).String()
}
