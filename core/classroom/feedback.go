package classroom

import (
	"fmt"
	"math"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// Figure writes a score's measure, or the line that it must reach, briefly.
func (g Goal) Figure(measured float64) string {
	if g.Kind == Utility {
		return text.Number(measured)
	}
	return text.Digits(100*measured, 3) + "%"
}

// Line is the measure that passes.
func (g Goal) Line() float64 {
	if g.Kind == Utility {
		return g.Target
	}
	return g.Rate
}

// Summary says what was measured and what was needed.
func (g Goal) Summary(o Outcome) string {
	switch {
	case o.Fault != "":
		return "These settings cannot run: " + o.Fault + "."
	case g.Kind == Utility:
		return fmt.Sprintf("The mean utility was %s; the goal is %s.", text.Digits(o.Measured, 5), exactly(g.Target))
	}
	return fmt.Sprintf("%d of %s succeeded; the goal is %d.", o.Successes, text.Plural(o.Seeds, "seed"), g.needed(o.Seeds))
}

// Margin says how safe the verdict is.
func (s Score) Margin() string {
	odds := fmt.Sprintf("on other seeds, these settings would pass about %d times in 100.", int(math.Round(100*s.Chance)))
	switch {
	case s.Passed && s.Close():
		return "A narrow margin: " + odds
	case s.Close():
		return "A near miss: " + odds
	case s.Passed:
		return "A safe margin: other seeds would almost surely agree."
	}
	return "This is not bad luck: other seeds would almost surely agree."
}

// Why explains a failure: what a typical failed run of s did, and what that suggests.
func (g Goal) Why(s scenario.Scenario, o Outcome) (evidence, diagnosis string) {
	run := o.Typical
	switch {
	case o.Passed || o.Fault != "":
		return "", ""
	case g.Kind == Acceptance:
		return fmt.Sprintf("A typical failed run accepted %s of its moves.", text.Percent(accepted(run))),
			"More heat or shorter moves raise that share; less heat or longer moves lower it."
	case math.IsInf(run.Best, 1):
		return "A typical failed run never stood on a feasible point.", "So it had no answer at all, however low its energy."
	case g.Kind == Utility:
		return whyUtility(s, run)
	case g.Kind == Finish && run.Best <= s.Problem.Sign()*g.Target:
		return fmt.Sprintf("A typical failed run did reach %s, but ended at %s.", value(s, run.Best), value(s, run.Score)),
			"It was still warm enough to wander off, and had too little time in the cold to come back."
	}
	return fmt.Sprintf("A typical failed run got to %s at step %s of %s, and accepted %s of its moves.",
		value(s, run.Best), text.Count(run.BestAt), text.Count(run.Iterations), text.Percent(accepted(run))), g.diagnosis(s, run)
}

func (g Goal) diagnosis(s scenario.Scenario, run anneal.Status) string {
	short := run.Best - float64(s.Problem.Sign()*g.Target)
	switch {
	case run.Stop == anneal.Converged || run.Stop == anneal.Stalled || run.Stop == anneal.ReachedTarget:
		return "It stopped by its own rule, content with an answer that is not good enough."
	case run.Iterations < g.Budget/2:
		return fmt.Sprintf("It left most of the budget of %s unused.", text.Plural(g.Budget, "step"))
	case accepted(run) > 0.8:
		return "That is nearly a random walk: either it is too hot, or its energy cannot tell good moves from bad."
	case run.BestAt > run.Iterations*9/10 && accepted(run) > 0.2:
		return "It was still improving when its steps ran out: either it was polishing a poor valley, or it reached the right one too late."
	case !(run.Score-run.Best <= short):
		return "It ended well away from its own best, still wandering: it may be too hot to be drawn downhill."
	case accepted(run) < 0.15:
		return "It was stuck for most of the run, too cold to climb out of its valley and with no move that jumps out."
	}
	return "It settled, but not low enough: it needs more of its steps at the temperatures where it can still just change its mind."
}

func whyUtility(s scenario.Scenario, run anneal.Status) (evidence, diagnosis string) {
	evidence = fmt.Sprintf("A typical run gained %s, made its last gain at step %s, and paid %s for its %s.", text.Number(run.Start-run.Best),
		text.Count(run.BestAt), text.Number(s.Saved().TimeCost[0]*float64(run.Iterations)), text.Plural(run.Iterations, "step"))
	if run.BestAt < run.Iterations*6/10 {
		return evidence, "Every step after that gain was paid for, and earned nothing."
	}
	return evidence, "Its gains must come sooner, or it must stop at a better moment."
}

func value(s scenario.Scenario, score float64) string {
	if !(score < math.Inf(1)) {
		return "an infeasible point"
	}
	return s.Problem.Score().Is(text.Number(s.Problem.Sign() * score))
}
