package compare

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// Globalness is the outcome of Goffe's test: whether runs from other starts and seeds give the same answer.
type Globalness struct {
	Verdict string `json:"verdict"`
	Agree   bool   `json:"agree"`
	Goal    Goal   `json:"goal"`
	// Ends groups the runs by the value that they ended with, best first.
	Ends []End `json:"ends"`
	// Tracks begins with that of the scenario itself.
	Tracks []Track `json:"-"`
	// EndOf gives each track's place in Ends.
	EndOf []int `json:"-"`
}

// An End is a value that some runs ended with.
type End struct {
	Best *float64  `json:"best"`
	X    []float64 `json:"x"`
	Runs int       `json:"runs"`
	// Scenario replays the best of them.
	Scenario scenario.Scenario `json:"-"`
}

// TestGlobalness runs s, and then again from other random starts with other seeds, for the given runs in all.
func TestGlobalness(ctx context.Context, pool work.Pool, s scenario.Scenario, runs int, progress study.Progress) (Globalness, error) {
	problem, err := Outline(s)
	if err != nil {
		return Globalness{}, err
	}
	if runs < 2 || runs > 1000 {
		return Globalness{}, fmt.Errorf("the test takes from 2 to 1,000 runs, not %d", runs)
	}
	scenarios, random := []scenario.Scenario{s}, exact.NewRand(s.Seed, "globalness")
	for i := 1; i < runs; i++ {
		other := s.With("method.seeds")
		other.Seed, other.Problem = s.Seed+int64(i), s.Problem.Edit()
		other.Problem.Function.Start = problem.RandomInView(&random)
		scenarios = append(scenarios, other)
	}
	g, results, done := Globalness{Tracks: make([]Track, runs)}, make([]scenario.Result, runs), 0
	err = Follow.Each(ctx, pool, scenarios, func(i int, track Track) {
		g.Tracks[i], results[i], done = track, track.Result, done+1
		progress.Tell(done, runs)
	})
	if err != nil {
		return Globalness{}, err
	}
	g.Goal = NewGoal(s, results)
	g.group(scenarios)
	g.Agree = len(g.Ends) == 1 && g.Ends[0].Best != nil
	g.Verdict = g.verdict(problem)
	return g, nil
}

func (g *Globalness) group(scenarios []scenario.Scenario) {
	score := func(run int) float64 { return g.Goal.Score(g.Tracks[run].Result) }
	order := exact.Order(len(g.Tracks), score)
	first := math.Inf(-1)
	g.EndOf = make([]int, len(order))
	for _, run := range order {
		if score(run) > first+g.Goal.Tolerance {
			first = score(run)
			g.Ends = append(g.Ends, End{Best: g.Tracks[run].Best, X: g.Tracks[run].X, Scenario: scenarios[run]})
		}
		g.Ends[len(g.Ends)-1].Runs++
		g.EndOf[run] = len(g.Ends) - 1
	}
}

func (g *Globalness) verdict(problem *function.Problem) string {
	best, runs := g.Ends[0], len(g.Tracks)
	if best.Best == nil {
		return "No run found a feasible point with a value."
	}
	value := "f = " + text.Digits(*best.Best, 6)
	elsewhere := slices.ContainsFunc(g.Tracks, func(t Track) bool {
		for i, x := range t.X {
			if math.Abs(x-best.X[i]) > problem.Span(i)/50 {
				return true
			}
		}
		return false
	})
	switch {
	case !g.Agree:
		return fmt.Sprintf("The runs disagree: %d of %d reached the best value, %s. One run of these settings cannot be trusted.", best.Runs, runs, value)
	case g.Goal.Proven && g.Goal.Reached(g.Tracks[0].Result) == 0:
		return fmt.Sprintf("All %d runs agree on %s, and all are wrong: the true optimum is %s.", runs, value, text.Digits(g.Goal.Value, 6))
	case elsewhere:
		return fmt.Sprintf("All %d runs agree on %s, but at different points: there seem to be several optima as good.", runs, value)
	}
	return fmt.Sprintf("All %d runs agree on %s. That is good evidence of a global optimum, though no proof.", runs, value)
}

// Table writes the ends for people to read, under a row of headings.
func (g Globalness) Table() [][]string {
	table := [][]string{{"Runs", "f", "At"}}
	for _, end := range g.Ends {
		table = append(table, []string{text.Count(end.Runs), function.WriteValue(end.Best, 6), function.WritePoint(end.X)})
	}
	return table
}
