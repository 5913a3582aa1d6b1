package classroom

import (
	"fmt"
	"math"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// GoalKind says what a goal measures.
type GoalKind string

// The kinds of goal.
const (
	Reach      GoalKind = "reach"      // the best value, or track count, is as good as the target
	Finish     GoalKind = "finish"     // the state in which the run ends is as good as the target
	Acceptance GoalKind = "acceptance" // the share of moves accepted is within AcceptanceBand of the target
	Utility    GoalKind = "utility"    // the mean utility is at least the target
)

// AcceptanceBand is how far a run's share of accepted moves may lie from an Acceptance goal's target.
const AcceptanceBand = 0.05

// Budget declares the limit on a goal's steps.
var Budget = param.Param{
	Name: "budget", Label: "Budget in steps", Help: "No run may be longer, whatever the student sets.",
	Valid: param.Range{Min: 1, Max: 1e7}, Whole: true,
}

// A Goal is something that a student's settings must achieve over many seeds.
type Goal struct {
	Kind   GoalKind `json:"kind"`
	Target float64  `json:"target"`
	Rate   float64  `json:"rate,omitempty"` // the share of seeds that must succeed; Utility has none
	Budget int      `json:"budget"`         // the most steps of one run
}

func (g Goal) check() error {
	if err := Budget.Check(float64(g.Budget)); err != nil {
		return fmt.Errorf("the budget %w", err)
	}
	switch {
	case g.Kind != Reach && g.Kind != Finish && g.Kind != Acceptance && g.Kind != Utility:
		return fmt.Errorf("the goal's kind must be reach, finish, acceptance or utility, not %q", g.Kind)
	case g.Kind != Utility && (g.Rate <= 0 || g.Rate > 1):
		return fmt.Errorf("the share of seeds must be above 0%% and at most 100%%, not %s%%", text.Number(100*g.Rate))
	case g.Kind == Acceptance && (g.Target < 0 || g.Target > 1):
		return fmt.Errorf("the share of moves must be from 0%% to 100%%, not %s%%", text.Number(100*g.Target))
	}
	return nil
}

// Confine returns s as the goal runs it: within the budget, and steered by nothing but the run's seed.
func (g Goal) Confine(s scenario.Scenario) scenario.Scenario {
	if steps := s.Get("stop.iterations"); len(steps) != 1 || steps[0] > float64(g.Budget) {
		s = s.With("stop.iterations", float64(g.Budget))
	}
	return s.With(ownSeedsPath)
}

// Describe states the goal on the problem of s, for a verdict from the given number of seeds.
func (g Goal) Describe(s scenario.Scenario, seeds int) string {
	budget, share := text.Plural(g.Budget, "step"), fmt.Sprintf("on at least %d of %s", g.needed(seeds), text.Plural(seeds, "seed"))
	switch g.Kind {
	case Utility:
		return fmt.Sprintf("Earn a mean utility of %s or more over %s, in at most %s each.", exactly(g.Target), text.Plural(seeds, "seed"), budget)
	case Acceptance:
		return fmt.Sprintf("Accept between %s and %s of the moves in a run of up to %s, %s.",
			text.Percent(max(g.Target-AcceptanceBand, 0)), text.Percent(min(g.Target+AcceptanceBand, 1)), budget, share)
	case Finish:
		return fmt.Sprintf("End a run of up to %s at %s, %s.", budget, g.level(s), share)
	}
	return fmt.Sprintf("Reach %s within %s, %s.", g.level(s), budget, share)
}

func (g Goal) level(s scenario.Scenario) string {
	return s.Problem.Score().AsGoodAs(exactly(g.Target), s.Problem.Sign())
}

// needed is the fewest successes that meet the rate. The slack keeps 7% of 100 from rounding up to 8.
func (g Goal) needed(seeds int) int {
	return max(int(math.Ceil(float64(g.Rate*float64(seeds))-1e-9)), 1)
}

func exactly(v float64) string { return text.Digits(v, 12) }
