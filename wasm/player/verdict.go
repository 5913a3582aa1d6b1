package player

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/replay"
	"github.com/kiln/kiln/core/scenario"
)

// A Verdict holds the facts from which a screen says how a run went.
type Verdict struct {
	// Hot is whether the run was still climbing freely when it stopped.
	Hot bool
	// Known is a function's true optimum, if there is one.
	Known *function.Known
	// Found is whether the best point lies in a valley whose floor is that optimum.
	Found bool
}

func judge(plan *scenario.Plan, o *Outcome) (v Verdict) {
	if spans := o.Trace.Spans; len(spans) > 0 {
		ending := replay.Join(spans[len(spans)*19/20:]...)
		v.Hot = ending.Uphill*25 > ending.Steps
	}
	if problem := plan.Function(); problem != nil && o.Result.Best != nil {
		if v.Known = plan.Scenario.Problem.Function.Known(); v.Known != nil {
			optimum := o.Sign * v.Known.Value
			v.Found = valleyFloor(problem, o.End.Walker().Best, optimum+1e-4*max(1, math.Abs(optimum)))
		}
	}
	return v
}

// valleyFloor reports whether sliding downhill from a point gets as low as the goal. Steps start tiny and
// grow only while they gain, so they stay within the valley.
func valleyFloor(problem *function.Problem, from []float64, goal float64) bool {
	x, evaluator := slices.Clone(from), problem.Evaluator(0)
	height := evaluator.Evaluate(x).Energy
	steps := make([]float64, len(x))
	for i := range steps {
		steps[i] = 1e-6 * max(1, math.Abs(x[i]))
	}
	for trial := 0; height > goal && trial < min(40_000, 2_000_000/len(x)); trial++ {
		i := trial % len(x)
		before, v := x[i], problem.Variables[i]
		x[i] = min(max(before+steps[i], v.Lo), v.Hi)
		if energy := evaluator.Evaluate(x).Energy; energy < height {
			height, steps[i] = energy, 1.5*steps[i]
		} else {
			x[i], steps[i] = before, math.Copysign(max(math.Abs(steps[i])/2, 1e-9), -steps[i])
		}
	}
	return height <= goal
}
