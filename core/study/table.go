package study

import (
	"math"
	"slices"
	"strconv"

	"github.com/kiln/kiln/core/text"
)

// SummaryTable returns a heading and a row for each arm of each round, ready for text.CSV.
func (f Findings) SummaryTable() [][]string {
	rows := [][]string{append(f.heading(), "trials", "measure", "mean", "low90", "high90",
		"min", "q1", "median", "q3", "max", "goal", "success", "iterations", "evaluations", "unanswered", "standing")}
	for i, round := range f.Rounds {
		for arm, s := range round.Summaries {
			if s.Trials == 0 {
				continue
			}
			row := append(f.place(i, arm), strconv.Itoa(s.Trials), string(round.Yardstick.Measure))
			for _, v := range []float64{
				s.Score.Mean, s.Score.Low, s.Score.High, s.Spread[0], s.Spread[1], s.Spread[2], s.Spread[3], s.Spread[4],
				round.Goal, s.Success.Mean, s.Iterations, s.Evaluations,
			} {
				row = append(row, text.Exact(v))
			}
			rows = append(rows, append(row, strconv.Itoa(s.Unanswered), round.Standing(arm)))
		}
	}
	return rows
}

// TrialTable returns a heading and a row for each trial, ready for text.CSV.
func (f Findings) TrialTable() [][]string { return slices.Collect(f.TrialRows) }

// TrialRows yields the rows of TrialTable one by one for text.WriteCSV, since there may be very many.
func (f Findings) TrialRows(yield func([]string) bool) {
	if !yield(append(f.heading(), "seed", "best", "utility", "iterations", "evaluations", "accepted", "stop", "fingerprint")) {
		return
	}
	for i, round := range f.Rounds {
		for arm := range round.Arms {
			place := slices.Clip(f.place(i, arm))
			for _, t := range round.Trials(arm) {
				best := ""
				if t.Best != nil {
					best = text.Exact(*t.Best)
				}
				if !yield(append(place, strconv.FormatInt(t.Seed, 10), best, text.Exact(t.Utility),
					strconv.Itoa(t.Iterations), strconv.Itoa(t.Evaluations), strconv.Itoa(t.Accepted), string(t.Stop), t.Fingerprint)) {
					return
				}
			}
		}
	}
}

// CourseTable returns a heading and a row for each moment of each arm of a race, ready for text.CSV.
func (r Round) CourseTable() [][]string {
	rows := [][]string{{"label", "step", "best10", "bestMedian", "best90", "success", "quality", "utility"}}
	for _, s := range r.Summaries {
		for _, m := range s.Course {
			row := []string{s.Label, strconv.Itoa(m.Step)}
			for _, v := range []float64{m.Low, m.Median, m.High, m.Success, m.Quality, m.Net(r.Yardstick.Utility.TimeCost)} {
				if row = append(row, ""); !math.IsInf(v, 0) {
					row[len(row)-1] = text.Exact(v)
				}
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// Standing says in a word how an arm compares with the leader.
func (r Round) Standing(arm int) string {
	switch gap := r.Summaries[arm].Gap; {
	case len(r.Arms) == 1:
		return ""
	case arm == r.Leader:
		return "leads"
	case gap.Seeds < FewestSeeds:
		return "unclear"
	case gap.Real:
		return "behind"
	}
	return "ties"
}

func (f Findings) heading() []string {
	heading := []string{"round", "label"}
	for _, axis := range f.Study.Vary {
		heading = append(heading, axis.Path)
	}
	return heading
}

// place returns the cells that say which arm a row is about.
func (f Findings) place(round, arm int) []string {
	a := f.Rounds[round].Arms[arm]
	cells := []string{strconv.Itoa(round + 1), a.Label}
	for _, axis := range f.Study.Vary {
		cell := ""
		if value := a.Scenario.Get(axis.Path); len(value) == 1 {
			cell = text.Exact(value[0])
		}
		cells = append(cells, cell)
	}
	return cells
}
