package auto

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
)

// hopping is the search from valley to valley.
type hopping struct {
	home    point       // where the walker returns if the new valley is refused
	found   int         // the count of valleys when the hop began
	fitted  [shapes]int // when each was last fitted
	guesses [][]float64 // of the trend, still to try; never changed once made
}

func (h hopping) clone() hopping {
	h.home = h.home.clone()
	return h
}

// hopTurn jumps, finds the bottom of the valley there, and lets the Metropolis rule judge that.
// A polish that was cut short comes first.
func hopTurn(r *Run) {
	if r.plan.unfinished {
		r.plan.unfinished = false
		r.returnTo(r.valleys[0].point)
		r.then(polish, keepValley)
		return
	}
	r.leaveHome()
	spread := r.reach() / math.Sqrt(float64(r.n))
	for i, x := range r.walker.x {
		step := float64(spread * r.random.Normal())
		if r.variables[i].Whole && r.random.IntN(r.n) == 0 { // or rounding would undo every short step
			step += math.Copysign(0.5/r.width[i], step)
		}
		r.trial.x[i] = r.reflect(i, r.shift(i, x, step))
	}
	if r.vast && (r.random.IntN(3) == 0 || r.unitless() && r.random.IntN(2) == 0) {
		r.drawMagnitudes()
	}
	defined := finite(r.evaluate())
	if r.decide(Hop, defined); defined {
		r.then(polish, keepValley, judge, followTrend)
	}
}

// drawMagnitudes gives the trial point's vast variables values of some random order of magnitude, most often a
// modest one. Bounds such as ±1e25 stand for no bounds, and a uniform draw would never come near the answer.
func (r *Run) drawMagnitudes() {
	share := r.random.Float64()
	for i, v := range r.variables {
		if vast(v) {
			size := exact.LogBetween(1, v.Range(), share*share*share)
			if r.unitless() && r.random.IntN(2) == 0 { // as likely below 1, by a measure of its own
				own := r.random.Float64()
				size = 1 / exact.LogBetween(1, v.Range(), own*own)
			}
			r.trial.x[i] = r.reflect(i, r.clamp(i, 0)+float64(size*r.random.Normal()))
		}
	}
}

func (r *Run) leaveHome() {
	r.hop.home.set(r.walker)
	r.hop.found = r.plan.found
}

// judge applies the Metropolis rule to a whole hop, from the bottom of one valley to that of the next.
func judge(r *Run) {
	if !anneal.Accepts(r.hop.home.f, r.walker.f, r.temperature, r.random.Float64()) {
		r.returnTo(r.hop.home)
	}
}

// followTrend fits bowls to the valleys if there is a new one, and polishes the best of their bottoms.
func followTrend(r *Run) {
	h := &r.hop
	if h.found == r.plan.found || r.plan.omitted[byTrend] {
		return
	}
	h.guesses = nil
	for shape := range shapes {
		// A fit takes about k^3 operations. Pacing the fits keeps that small beside the evaluations.
		k := shape.terms(r.n)
		if r.plan.clock < h.fitted[shape]+k*k*k/(100*r.n) {
			continue
		}
		if x := r.valleys.bottom(r.space, shape); x != nil {
			h.guesses = append(h.guesses, x)
		}
		if len(r.valleys) > k {
			h.fitted[shape] = r.plan.clock
		}
	}
	if len(h.guesses) > 0 {
		r.leaveHome()
		r.then(guess, polish, keepValley, judge)
	}
}

// guess moves to the next of the trend's points, unless the walker is on a better one of them already.
func guess(r *Run) {
	h := &r.hop
	atHome := slices.Equal(r.walker.x, h.home.x)
	copy(r.trial.x, h.guesses[0])
	f := r.evaluate()
	r.decide(Trend, finite(f) && (atHome || f < r.walker.f))
	if h.guesses = h.guesses[1:]; len(h.guesses) > 0 {
		r.then(guess)
	}
}
