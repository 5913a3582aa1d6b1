// Package compare checks a run on a function against others: the same method from other starts, and rival methods.
package compare

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// Outline returns the problem of a scenario, which must be a function. It runs nothing.
func Outline(s scenario.Scenario) (*function.Problem, error) {
	if s.Problem.Function == nil {
		return nil, errors.New(`problem.kind: must be "function" for this`)
	}
	problem, err := s.Problem.Function.Outline()
	if err != nil {
		return nil, fmt.Errorf("problem.%w", err)
	}
	return problem, nil
}

// A Goal is the best value known, and how near a result must come to count as reaching it.
type Goal struct {
	Value     float64 `json:"value"`
	Tolerance float64 `json:"tolerance"`
	Proven    bool    `json:"proven"` // it is the true optimum, not just the best that was seen
	sign      float64
}

// NewGoal sets the goal for some results on a function. The tolerance is 0.001, or less for a function
// so small that no run gained as much as 1.
func NewGoal(s scenario.Scenario, results []scenario.Result) Goal {
	goal, lowest, gain := Goal{sign: s.Problem.Sign()}, math.MaxFloat64, 0.0
	for _, result := range results {
		lowest, gain = min(lowest, goal.Score(result)), max(gain, result.Utility)
	}
	goal.Value = goal.sign * lowest
	if known := s.Problem.Function.Known(); known != nil {
		goal.Value, goal.Proven = known.Value, true
	}
	if gain <= 0 {
		gain = 1
	}
	goal.Tolerance = max(1e-3*min(gain, 1), 1e-9*math.Abs(goal.Value))
	return goal
}

// Score is a result's value with lower as better, and +Inf if it has none.
func (g Goal) Score(result scenario.Result) float64 {
	if result.Best == nil {
		return math.Inf(1)
	}
	return g.sign * *result.Best
}

// Reached counts the results that are as good as the goal.
func (g Goal) Reached(results ...scenario.Result) (count int) {
	for _, result := range results {
		if g.Score(result)-g.sign*g.Value <= g.Tolerance {
			count++
		}
	}
	return count
}

// A Summary sums up one method's results on several seeds.
type Summary struct {
	Runs        int      `json:"runs"`
	Reached     int      `json:"reached"`
	Best        *float64 `json:"medianBest"` // nil if most runs found no value
	Evaluations int      `json:"medianEvaluations"`
}

// Summarise measures results against the goal.
func (g Goal) Summarise(results []scenario.Result) Summary {
	summary := Summary{Runs: len(results), Reached: g.Reached(results...)}
	median := func(of func(scenario.Result) float64) float64 {
		values := make([]float64, len(results))
		for i, result := range results {
			values[i] = of(result)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	if score := median(g.Score); !math.IsInf(score, 1) {
		summary.Best = new(g.sign * score)
	}
	summary.Evaluations = int(median(func(r scenario.Result) float64 { return float64(r.Evaluations) }))
	return summary
}

// Headings name a summary's Cells.
var Headings = []string{"Reached the best", "Median f", "Median evaluations"}

// Cells writes the summary for a table.
func (s Summary) Cells() []string {
	return []string{fmt.Sprintf("%d of %d", s.Reached, s.Runs), function.WriteValue(s.Best, 4), text.Count(s.Evaluations)}
}
