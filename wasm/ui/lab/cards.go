//go:build js

package lab

import (
	"slices"
	"strconv"

	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/wasm/draw/plots"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/lab/chart"
)

// cards returns the charts that depend on the findings alone.
func (c *Lab) cards() (cards []*chart.Content) {
	findings := c.results.Findings
	round := findings.Last()
	switch findings.Study.Kind {
	case study.Sweep:
		cell := round.Leader
		if c.results.picked != nil {
			cell = *c.results.picked
		}
		return []*chart.Content{c.sweepCard(round), trialsCard(round, "Every trial at "+round.Arms[cell].Label, cell, cell+1)}
	case study.Tune:
		if round.Axes == nil {
			cards = append(cards, trialsCard(round, "On fresh seeds", 0, len(round.Arms)))
		}
		for i, sweep := range findings.Rounds {
			if sweep.Axes != nil {
				cards = append(cards, tuningCard(sweep, i+1))
			}
		}
		return cards
	}
	return []*chart.Content{trialsCard(round, "Every trial", 0, len(round.Arms)), {
		Title: "Best so far: the median, and 8 runs in 10", Area: "course",
		Chart: plots.BestSoFar(round), Table: round.CourseTable,
	}}
}

// shownCards adds the chart that follows the slider of the time cost, without waiting for a worker.
func (c *Results) shownCards() []*chart.Content {
	if c.results.Rounds == nil || c.results.Study.Kind != study.Race {
		return c.results.cards
	}
	round := c.results.Last()
	if round.Yardstick.Utility.TimeCost = c.study.Scenario.TimeCost[0]; round.Yardstick.Utility.TimeCost == 0 {
		return append(slices.Clip(c.results.cards), &chart.Content{
			Title: "Success so far", Hint: "give time a cost to see when to stop", Area: "stopping",
			Chart: plots.SuccessSoFar(round), Table: round.CourseTable,
		})
	}
	return append(slices.Clip(c.results.cards), &chart.Content{
		Title: "When to stop", Hint: "gain less the cost of the time", Area: "stopping", Account: round.WhenToStop(round.Leader),
		Chart: plots.WhenToStop(round), Table: round.CourseTable,
	})
}

// trialsCard shows the trials of a range of arms.
func trialsCard(round study.Round, title string, from, to int) *chart.Content {
	return &chart.Content{
		Title: title, Hint: "click a dot to watch that run", Area: "trials", Account: "Enter watches a trial.",
		Chart: plots.Trials(round, from, to),
		Pick: func(spot plots.Spot) {
			arm := from + spot.Row
			ui.Go(round.Arms[arm].Watch(round.Summaries[arm].Seeds[spot.Index]))
		},
	}
}

func (c *Lab) sweepCard(round study.Round) *chart.Content {
	sweep := &chart.Content{Title: "Mean " + round.Yardstick.Name(round.Yardstick.Measure), Hint: "with 90% intervals; click a point to see its trials", Area: "sweep", Account: c.results.verdict.Headline}
	if len(round.Axes) == 1 {
		sweep.Chart = plots.Sweep(round)
	} else {
		sweep.Chart, sweep.Hint = plots.HeatMap(round), "click a cell to see its trials"
	}
	sweep.Pick = func(spot plots.Spot) {
		c.results.picked = new(spot.Row*len(round.Axes[0].Values) + spot.Index)
		c.results.cards = c.cards()
	}
	return sweep
}

func tuningCard(round study.Round, number int) *chart.Content {
	step := &chart.Content{Title: "Sweep " + strconv.Itoa(number), Area: "step", Chart: plots.Sweep(round)}
	if round.Complete {
		step.Hint = "no change"
		if step.Account = round.TuningStep(); round.Moved() {
			step.Hint = round.Arms[round.Leader].Label
		}
	}
	return step
}
