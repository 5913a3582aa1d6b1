//go:build js

package learn

import (
	"fmt"
	"math"
	"slices"

	"github.com/kiln/kiln/core/agent"
	"github.com/kiln/kiln/core/agent/train"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/plots"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/lab/chart"
)

// cards are kept until one of the things that they are made from changes.
type cards struct {
	from  cardSources
	cards []*chart.Content
}

type cardSources struct {
	session     *session
	checkpoints int
	runs        int
	shownMap    string
}

func (c *Training) shownCards() []*chart.Content {
	if from := (cardSources{c.session, len(c.session.curve), c.runs, c.shownMap}); from != c.cards.from {
		c.cards = cards{from, []*chart.Content{c.curveCard(), c.scheduleCard(), c.stopCard(), c.mapCard()}}
	}
	return c.cards.cards
}

func (c *Training) curveCard() *chart.Content {
	made := &chart.Content{Area: "learn-curve", Title: "How it learns", Hint: "mean and 90% interval"}
	if !c.session.ready() {
		return made
	}
	curve, last := c.session.curve, c.session.latest()
	lines := plots.Lines{XLabel: "training runs", YLabel: "net utility", XScale: param.Log, YFormat: format(last), Series: []plots.Series{{Dots: true}}}
	for runs := max(curve[0].Runs, 1); runs <= last.Runs || runs <= c.runs && !c.given(); runs *= 2 {
		lines.Across = append(lines.Across, float64(runs))
	}
	rows := [][]string{{"training runs", "mean net utility", "low", "high", "mean steps"}}
	for _, a := range curve {
		u := a.Utility
		lines.Series[0].Points = append(lines.Series[0].Points, plots.Point{X: float64(max(a.Runs, 1)), Y: u.Mean, Low: u.Low, High: u.High})
		rows = append(rows, []string{fmt.Sprint(a.Runs), text.Exact(u.Mean), text.Exact(u.Low), text.Exact(u.High), fmt.Sprint(a.MeanLength())})
	}
	made.Chart, made.Table = lines, func() [][]string { return rows }
	made.Account = fmt.Sprintf("From %s after %s to %s after %s.", interval(curve[0]), text.Plural(curve[0].Runs, "run"), interval(last), text.Count(last.Runs))
	return made
}

func (c *Training) scheduleCard() *chart.Content {
	made := &chart.Content{Area: "learn-schedule", Title: "Its schedule now", Hint: "click a run to watch it"}
	if !c.session.ready() {
		return made
	}
	samples := c.session.latest().Samples
	lines := plots.Lines{XLabel: "step", YLabel: "temperature", YScale: plots.Log, Across: stepTicks(c.session.latest().Length(0.91))}
	rows := [][]string{{"seed", "step", "temperature"}}
	for _, sample := range samples {
		series := plots.Series{Label: fmt.Sprint("seed ", sample.Seed)}
		for _, turn := range sample.Turns {
			series.Points = append(series.Points, plots.Point{X: float64(turn.Step), Y: turn.Temperature})
			rows = append(rows, []string{fmt.Sprint(sample.Seed), fmt.Sprint(turn.Step), text.Exact(turn.Temperature)})
		}
		if n := len(series.Points); n > 0 {
			series.Points[n-1].Note = "stop"
			made.Account += fmt.Sprintf("Seed %d starts at a temperature of %s, and stops at step %s. ",
				sample.Seed, text.Number(sample.Turns[0].Temperature), text.Count(sample.Turns[n-1].Step))
		}
		lines.Series = append(lines.Series, series)
	}
	if c.session.learned.Method.Policy.Paper != nil && len(samples[0].Turns) > 0 {
		lines.Floor = new(samples[0].Turns[0].Temperature * agent.PaperTemperatures.Min)
		for i := range lines.Series {
			lines.Series[i].Points = landed(lines.Series[i].Points, *lines.Floor)
		}
	}
	made.Chart, made.Table = lines, func() [][]string { return rows }
	made.Pick = func(spot plots.Spot) { c.watch(samples[spot.Row].Seed) }
	return made
}

func stepTicks(last int) []float64 { return draw.Axis{Max: float64(max(last, 5))}.Ticks(6) }

// landed adds the point at which a falling temperature meets the floor of the chart, so that the slope is true.
func landed(points []plots.Point, floor float64) []plots.Point {
	i := slices.IndexFunc(points, func(p plots.Point) bool { return p.Y < floor })
	if i < 1 {
		return points
	}
	from, to := points[i-1], points[i]
	share := math.Log(floor/from.Y) / math.Log(to.Y/from.Y)
	return slices.Insert(points, i, plots.Point{X: math.Round(from.X + share*(to.X-from.X)), Y: floor / 2})
}

func (c *Training) stopCard() *chart.Content {
	made := &chart.Content{Area: "learn-stops", Title: "When it stops", Hint: "raise the time cost, and compare"}
	if !c.session.ready() {
		return made
	}
	lines := plots.Lines{XLabel: "step", YLabel: "runs still going", YFormat: text.Percent, Covers: []float64{0, 1}}
	rows, longest := [][]string{{"agent", "steps"}}, 0
	add := func(label string, s *session) {
		lengths := s.latest().Lengths
		series := plots.Series{Label: label + ", cost " + text.Exact(s.learned.TimeCost[0]), Points: []plots.Point{{Y: 1}}}
		for i, steps := range lengths {
			going := float64(len(lengths)-i) / float64(len(lengths))
			if i == 0 || steps != lengths[i-1] {
				series.Points = append(series.Points, plots.Point{X: float64(steps), Y: going}, plots.Point{X: float64(steps)})
			}
			series.Points[len(series.Points)-1].Y = float64(len(lengths)-i-1) / float64(len(lengths))
			rows = append(rows, []string{series.Label, fmt.Sprint(steps)})
		}
		lines.Series, longest = append(lines.Series, series), max(longest, lengths[len(lengths)-1])
	}
	if add("now", c.session); c.before != nil {
		add("before", c.before)
	}
	lines.Across = stepTicks(longest)
	made.Chart, made.Table, made.Account = lines, func() [][]string { return rows }, "It "+habit(c.session.latest())+"."
	return made
}

func (c *Training) maps() []train.Map {
	if !c.session.ready() {
		return nil
	}
	return c.session.latest().Maps
}

func (c *Training) mapOptions() (options []ui.Option) {
	for _, m := range c.maps() {
		options = append(options, ui.Option{Value: m.Label, Label: m.Label})
	}
	return options
}

// heat runs from the coldest choice to the hottest, alike in both themes.
func heat(*draw.Theme) draw.Ramp {
	cool, amber, hot := draw.Light.Cool, draw.Light.Amber, draw.Light.Hot
	return draw.Ramp{cool, cool.Mix(draw.White, 0.3), cool.Mix(draw.White, 0.6), amber.Mix(draw.White, 0.6), amber, amber.Mix(hot, 0.5), hot}
}

const stopMark, untriedMark = "■", "?"

func (c *Training) mapCard() *chart.Content {
	made := &chart.Content{Area: "learn-map", Title: "What it would do", Hint: "↓ cool, → hold, ↑ reheat, ■ stop"}
	all := c.maps()
	if len(all) == 0 {
		return made
	}
	m := all[max(slices.IndexFunc(all, func(m train.Map) bool { return m.Label == c.shownMap }), 0)]
	paper := c.session.learned.Method.Policy.Paper != nil
	grid := plots.Grid{Rows: distinct(m.Rows), XLabel: "step", YLabel: m.Label, Ramp: heat}
	if grid.Key = []plots.Cell{{Text: "cold"}, {Shade: 1, Text: "hot"}}; paper {
		made.Hint, grid.Key, grid.Rows[0] = "the decay it picks; ■ stop, ? untried, • its path", nil, "≤ "+grid.Rows[0]
		for i, decay := range []string{"0.9", "0.99", "0.999", "0.9999"} {
			grid.Key = append(grid.Key, plots.Cell{Shade: float64(i) / 3, Text: decay})
		}
	}
	for _, step := range m.Steps {
		grid.Columns = append(grid.Columns, text.Count(step))
	}
	rows, stops := [][]string{{m.Label, "step", "choice", "expected gain"}}, 0
	for i, cell := range m.Cells {
		row, column := i/len(m.Steps), i%len(m.Steps)
		mark, action := describe(cell, paper)
		if !cell.Met {
			action += " (no scoring run came here)"
		}
		shown := plots.Cell{Shade: cell.Heat, Text: mark, Dotted: paper && cell.Met}
		shown.Tip = fmt.Sprintf("step %s, %s %s: %s", grid.Columns[column], m.Label, grid.Rows[row], action)
		if mark == stopMark || mark == untriedMark {
			shown.Shade = math.NaN()
		}
		if cell.Stop {
			stops++
		}
		grid.Cells = append(grid.Cells, shown)
		rows = append(rows, []string{text.Exact(m.Rows[row]), fmt.Sprint(m.Steps[column]), action, text.Exact(cell.Gain)})
	}
	if len(m.Cells) > 0 {
		made.Chart, made.Table = grid, func() [][]string { return rows }
		made.Account = fmt.Sprintf("Its choice by step and %s. It would stop in %d of %d states.", m.Label, stops, len(m.Cells))
	}
	return made
}

// distinct writes values with as few digits as tell them apart.
func distinct(values []float64) (labels []string) {
	for digits := 2; digits < 10 && len(slices.Compact(slices.Clone(labels))) < len(values); digits++ {
		labels = labels[:0]
		for _, v := range values {
			labels = append(labels, text.Digits(v, digits))
		}
	}
	return labels
}

// describe returns a choice as a mark and in words.
func describe(cell train.Cell, paper bool) (mark, action string) {
	stage := cell.Stage
	to := text.Digits(stage.Temperature, 2) + " for " + text.Plural(stage.Steps, "step")
	switch {
	case cell.Stop:
		return stopMark, "stop"
	case paper && cell.Gain == 0:
		return untriedMark, "untried, so it goes on"
	case paper:
		return []string{"↓", "↘", "→", "="}[int(math.Round(3*cell.Heat))], "decay " + text.Number(stage.Decay)
	case stage.Temperature > 1.1*cell.From:
		return "↑", "reheat to " + to
	case stage.Temperature < cell.From/1.1:
		return "↓", "cool to " + to
	}
	return "→", "hold " + to
}
