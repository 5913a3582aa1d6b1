package function

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
)

// A Walker is a function as an anneal.Problem. Its move is uniform within the step size along every
// variable, and reflects at the bounds, which keeps it symmetric.
type Walker struct {
	axes      []axis
	evaluator Evaluator
	plain     func([]float64) float64 // the objective, if that is all there is to the energy
	points    [2][]float64            // the present point, and the other end of the latest move
	present   int
	best      []float64
}

// An axis is what the move needs to know of a variable.
type axis struct {
	lo, hi float64 // the walls
	reach  float64 // at most the distance between them, so that one reflection is enough
	// A value that lies less than clear from the middle needs neither reflecting nor rounding.
	middle, clear float64
	variable      Variable
}

// newAxis gives each value of a whole-number variable a cell one wide, so that the ends are as likely as the rest.
func newAxis(v Variable, step float64) axis {
	a := axis{lo: v.Lo, hi: v.Hi, reach: step, middle: (v.Lo + v.Hi) / 2, variable: v}
	if v.Whole && !v.Fixed() {
		a.lo, a.hi, a.reach = v.Lo-0.5, v.Hi+0.5, max(math.Round(step), 1)+0.5
	} else {
		a.clear = min(a.middle-v.Lo, v.Hi-a.middle)
	}
	a.reach = min(a.reach, a.hi-a.lo)
	return a
}

// Walker returns the walker at the start point for this seed.
func (p *Problem) Walker(seed int64) *Walker {
	x := p.StartPoint(seed)
	w := &Walker{axes: make([]axis, len(x)), evaluator: p.Evaluator(seed), points: [2][]float64{x, slices.Clone(x)}, best: slices.Clone(x)}
	if !p.Maximize && p.Noisy == nil && len(p.Constraints) == 0 {
		w.plain = p.Objective
	}
	for i, v := range p.Variables {
		w.axes[i] = newAxis(v, p.Step[i])
	}
	return w
}

// At returns the present point.
func (w *Walker) At() []float64 { return w.points[w.present&1] }

// Value implements anneal.Problem.
func (w *Walker) Value() anneal.Value { return w.evaluator.Evaluate(w.At()) }

// Move implements anneal.Problem.
func (w *Walker) Move(random *exact.Rand) anneal.Value {
	axes, from := w.axes, w.At()
	w.present ^= 1
	from, to := from[:len(axes)], w.At()[:len(axes)]
	next := *random // the loop makes no calls, so all that it needs stays in registers
	for i, x := range from {
		var bits uint64
		bits, next = next.Draw()
		a := &axes[i]
		x += a.stride(bits)
		if !a.isClear(x) {
			x = a.variable.Nearest(a.reflect(x))
		}
		to[i] = x
	}
	*random = next
	if w.plain == nil {
		return w.evaluator.Evaluate(to)
	}
	f := w.plain(to)
	return anneal.Value{Energy: f, Score: f}
}

// Walk implements anneal.Inliner. A plain function of two variables, the usual case, has its move written out.
func (w *Walker) Walk(m *anneal.Metropolis) {
	if len(w.axes) != 2 || w.plain == nil {
		m.Loop()(func(random *exact.Rand) anneal.Value { return w.Move(random) }, func() { w.Undo() })
		return
	}
	axes, points := (*[2]axis)(w.axes), [2]*[2]float64{(*[2]float64)(w.points[0]), (*[2]float64)(w.points[1])}
	m.Loop()(func(random *exact.Rand) anneal.Value {
		from, to := points[w.present&1], points[^w.present&1]
		w.present ^= 1
		x, y := from[0]+axes[0].stride(random.Uint64()), from[1]+axes[1].stride(random.Uint64())
		if to[0], to[1] = x, y; !axes[0].isClear(x) || !axes[1].isClear(y) {
			to[0], to[1] = axes[0].variable.Nearest(axes[0].reflect(x)), axes[1].variable.Nearest(axes[1].reflect(y))
		}
		f := w.plain(to[:])
		return anneal.Value{Energy: f, Score: f}
	}, func() { w.Undo() })
}

func (a *axis) stride(bits uint64) float64 {
	return float64(a.reach * (float64(int64(bits)>>11) * 0x1p-52))
}

func (a *axis) isClear(x float64) bool { return math.Abs(x-a.middle) < a.clear }

func (a *axis) reflect(x float64) float64 {
	switch {
	case x < a.lo:
		return a.lo + (a.lo - x)
	case x > a.hi:
		return a.hi - (x - a.hi)
	}
	return x
}

// Undo implements anneal.Problem.
func (w *Walker) Undo() { w.present ^= 1 }

// Keep implements anneal.Problem.
func (w *Walker) Keep() { copy(w.best, w.At()) }

// Clone implements anneal.Problem.
func (w *Walker) Clone() anneal.Problem {
	clone := *w
	clone.points, clone.best = [2][]float64{slices.Clone(w.points[0]), slices.Clone(w.points[1])}, slices.Clone(w.best)
	return &clone
}

// Annealing is the Run of a Walker under the Metropolis loop.
type Annealing struct{ *anneal.Metropolis }

// Annealing wraps a Metropolis loop that has just been started on the problem's Walker.
func (p *Problem) Annealing(loop *anneal.Metropolis) Annealing {
	loop.Spend(p.Spent)
	if len(p.Free()) == 0 {
		loop.Stop(anneal.NoMoves)
	}
	return Annealing{loop}
}

// Clone implements anneal.Run.
func (a Annealing) Clone() anneal.Run { return Annealing{a.Copy()} }

// Searched returns the problem, with the weights in force.
func (a Annealing) Searched() *Problem { return a.Problem().(*Walker).evaluator.problem }

// Scene implements Run.
func (a Annealing) Scene() Scene {
	w := a.Problem().(*Walker)
	scene := SceneOf(a, w.At(), w.points[1-w.present])
	if scene.Best = w.evaluator.answer(w.best, a.Status()); scene.From != nil {
		scene.Reach = w.evaluator.problem.Step
	}
	return scene
}
