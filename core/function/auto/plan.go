package auto

import (
	"math"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
)

// The parts of the method. The first three take turns.
const (
	byLines = iota
	byHops
	byCloud
	byTrend
	byHeat
	parts

	searches = byCloud + 1
)

const (
	// mostScouts is the number of undefined points in a row that ends the run.
	mostScouts = 20_000
	// restartStall is the least time without a record, for each variable, that leads to a fresh start.
	restartStall = 600
)

// A plan shares out the evaluations, and knows when to start afresh and when to stop. Times are evaluations.
type plan struct {
	clock   int
	omitted [parts]bool // only by the benchmark that measures what each part is worth

	turn   int               // the search that is at work
	turnAt int               // when it began
	spent  [searches]float64 // the time that each has had, over its share

	starts   int
	startAt  int     // of the latest
	record   float64 // the lowest f since then
	recordAt int
	scouts   int // undefined ones in a row

	best     float64 // the lowest f of the whole run, not counting trifling gains
	bestAt   int
	answered bool // whether that point is feasible
	found    int  // distinct valleys

	relief     float64 // the largest change in the objective along the opening lines
	noise      float64 // the largest difference between two evaluations of one point
	unfinished bool    // whether the polish of the record was cut short
	rough      bool    // whether it ended on something other than level ground
}

// begin opens a search from the walker's place, or from a random one if that is undefined. Every other
// opening goes without lines, which would lead each start to the same valley.
func begin(r *Run) {
	p := &r.plan
	if !finite(r.walker.f) {
		r.then(scout, begin)
		return
	}
	p.starts++
	p.startAt, p.recordAt, p.record, p.spent = p.clock, p.clock, math.Inf(1), [searches]float64{}
	r.valleys, r.lines, r.temperature = nil, newLines(r.n), 0
	r.then(polish, keepValley, repeat, takeTurn)
	if p.starts%2 == 1 {
		r.sweep(0, openingProbes)
	}
}

// scout jumps to a random point. Where that keeps failing, it also tries boxes along the diagonal, since a
// sum of many roots or logarithms is defined only in a corner that uniform points never hit.
func scout(r *Run) {
	p := &r.plan
	from, to := 0.0, 1.0
	if p.scouts%2 == 1 {
		from, to = r.random.Float64(), r.random.Float64()
	}
	for i := range r.trial.x {
		r.trial.x[i] = r.clamp(i, r.at(i, r.random.Between(min(from, to), max(from, to))))
	}
	if r.vast && r.unitless() {
		r.drawMagnitudes()
	}
	if p.scouts++; finite(r.evaluate()) {
		p.scouts = 0
	}
	r.decide(Scout, true)
	if p.scouts == mostScouts && p.starts == 0 {
		r.Stop(anneal.Undefined)
	} else if p.scouts == mostScouts {
		r.Stop(anneal.Converged)
	}
}

// repeat evaluates the walker's place again, which measures any noise.
func repeat(r *Run) {
	r.nearby()
	r.evaluate()
	if change := math.Abs(r.trial.objective - r.walker.objective); finite(change) {
		r.plan.noise = max(r.plan.noise, change)
	}
	r.decide(Repeat, false)
}

// takeTurn is the main loop: it gives the next turn to the search that has had least of its share.
func takeTurn(r *Run) {
	p := &r.plan
	stall, longest := p.clock-p.recordAt, max(restartStall*r.n, p.recordAt-p.startAt)
	switch {
	case p.clock-p.bestAt > r.patience():
		r.then(finish)
		return
	case stall > longest:
		r.then(scout, begin)
		return
	}
	if !p.omitted[byHeat] {
		r.temperature = 0.3 * r.valleys.spread(r.n) * (1 - float64(stall)/float64(longest))
	}
	r.space = r.scaledTo(r.valleys[0].x)

	least := math.Inf(1)
	for search, spent := range p.spent {
		if spent < least && !p.omitted[search] {
			p.turn, least = search, spent
		}
	}
	p.turnAt = p.clock
	r.then([searches]action{byLines: lineTurn, byHops: hopTurn, byCloud: cloudTurn}[p.turn], charge, takeTurn)
}

// finish leaves the walker on the answer.
func finish(r *Run) {
	copy(r.trial.x, r.narrow(r.Best()))
	r.evaluate()
	r.Stop(anneal.Converged)
	r.decide(Finish, true)
}

// charge books a turn's time. Lines have a larger share while the variables seem to act apart, the cloud has
// where a polish fails, and any turn that sets a record is cheap.
func charge(r *Run) {
	p, share := &r.plan, 1.0
	switch {
	case p.turn == byLines:
		share = 0.35 + float64(1.5*r.lines.trust)
	case p.turn == byCloud && (p.rough || p.noise > 0):
		share = 2.5
	case p.turn == byCloud:
		share = 0.25
	}
	if p.recordAt > p.turnAt {
		share *= 5
	}
	p.spent[p.turn] += float64(1+p.clock-p.turnAt) / share
}

// patience is how long the run goes on without a gain. It is longer the more valleys the function has shown.
func (r *Run) patience() int {
	rules, p := r.Rules(), &r.plan
	each := min(500+100*p.found, 4000)
	switch {
	case rules.Target != nil && rules.Budget() > 0:
		return math.MaxInt
	case rules.Target != nil:
		each = 20_000
	case p.noise > 0:
		each = 4000
	}
	return max(each*min(r.n, 50)+50*r.n, p.bestAt/2)
}

// grain is the least difference in energy that is more than noise or rounding.
func (r *Run) grain() float64 { return max(r.plan.noise, 4e-16*math.Abs(r.walker.f)) }

// trifle is the largest gain that is not worth staying for.
func (r *Run) trifle() float64 {
	size := min(max(math.Abs(r.walker.f), r.valleys.spread(1)), r.plan.relief)
	return float64(max(r.grain(), 1e-10*size, 1e-12*min(r.plan.relief, 1)))
}

// noteRecord books the walker's f if it is the lowest since the latest start.
func (r *Run) noteRecord() {
	p, f, trifle := &r.plan, r.walker.f, r.trifle()
	if f < p.record-trifle {
		p.recordAt = p.clock
	}
	if first := r.walker.feasible() && !p.answered; first || f < p.best-trifle {
		p.best, p.bestAt, p.answered = f, p.clock, p.answered || first
	}
	p.record = min(p.record, f)
}

// reach draws the length of a jump: mostly a fair share of the box, and sometimes about the way to another
// low valley, which finds the scale of a landscape that is tiny beside its bounds.
func (r *Run) reach() float64 {
	if len(r.valleys) > 1 && r.random.IntN(4) == 0 {
		other := r.valleys[r.random.IntN(min(len(r.valleys), 4))]
		if d := r.distance(r.walker.x, other.x); d > other.blur {
			return d * exact.LogBetween(0.3, 2, r.random.Float64())
		}
	}
	return exact.LogBetween(0.04, 1, r.random.Float64())
}
