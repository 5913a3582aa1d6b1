package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/function/rival"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// A Contest sets a scenario's method against its rivals, from the same starts and with the same budget.
type Contest struct {
	// Budget is the evaluations that the scenario's own run made. A rival that converges uses fewer.
	Budget   int       `json:"budget"`
	Goal     Goal      `json:"goal"`
	Entrants []Entrant `json:"entrants"` // the scenario's own method first
}

// An Entrant is one method in a contest.
type Entrant struct {
	Label    string            `json:"method"`
	Scenario scenario.Scenario `json:"-"`
	Track    Track             `json:"run"` // under the scenario's seed
	Summary                    // of that seed and those after it
}

var rivals = []param.Table{schedule.Greedy.Table, rival.MultiStart.Table, rival.AdaptiveRandom.Table, rival.NelderMead.Table}

// Rivals holds the contest over the given number of seeds.
func Rivals(ctx context.Context, pool work.Pool, s scenario.Scenario, seeds int, progress study.Progress) (Contest, error) {
	if _, err := Outline(s); err != nil {
		return Contest{}, err
	}
	if seeds < 1 || seeds > 1000 {
		return Contest{}, fmt.Errorf("a contest takes from 1 to 1,000 seeds, not %d", seeds)
	}
	own, err := Follow.Do(ctx, pool, s)
	if err != nil {
		return Contest{}, err
	}
	table, _ := s.MethodTable() // it has just run
	contest := Contest{Budget: own.Evaluations, Entrants: []Entrant{{Label: table.Label, Scenario: s, Track: own}}}
	scenarios := []scenario.Scenario{s}
	for _, table := range rivals {
		if table.Name != s.Method.Kind {
			other := s.With("stop.iterations").With("stop.stall").With("stop.evaluations", float64(contest.Budget))
			other.Method, other.Title, other.Note = scenario.Method{Kind: table.Name}, "", ""
			scenarios, contest.Entrants = append(scenarios, other), append(contest.Entrants, Entrant{Label: table.Label, Scenario: other})
		}
	}
	if err := Follow.Each(ctx, pool, scenarios[1:], func(i int, track Track) { contest.Entrants[i+1].Track = track }); err != nil {
		return Contest{}, err
	}

	results, done := make([][]scenario.Result, len(scenarios)), len(scenarios)
	for i, entrant := range contest.Entrants {
		results[i] = append(results[i], entrant.Track.Result)
	}
	err = study.Batch{Scenarios: scenarios, Seeds: study.Seeds(s.Seed+1, seeds-1), Brief: true}.Run(ctx, pool, func(i, _ int, trial study.Trial) {
		results[i], done = append(results[i], trial.Result), done+1
		progress.Tell(done, seeds*len(scenarios))
	})
	if err != nil {
		return Contest{}, err
	}
	contest.Goal = NewGoal(s, slices.Concat(results...))
	for i := range contest.Entrants {
		contest.Entrants[i].Summary = contest.Goal.Summarise(results[i])
	}
	return contest, nil
}

// Terms says what the methods were given, and what they were measured against.
func (c Contest) Terms() string {
	best := "the best value that any run found"
	if c.Goal.Proven {
		best = "the true optimum"
	}
	return fmt.Sprintf("Each rival has the same starts and up to %s. To reach the best is to end within %s of %s.",
		text.Plural(c.Budget, "evaluation"), text.Digits(c.Goal.Tolerance, 2), best)
}

// Table writes the entrants for people to read, under a row of headings.
func (c Contest) Table() [][]string {
	table := [][]string{append([]string{"Method", "f on this seed"}, Headings...)}
	for _, e := range c.Entrants {
		table = append(table, append([]string{e.Label, function.WriteValue(e.Track.Best, 4)}, e.Cells()...))
	}
	return table
}
