package anneal_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
)

// ring is a chain of states in a circle, each with its own energy.
type ring struct {
	energies []float64
	at, from int
	best     int
}

func (r *ring) Value() anneal.Value {
	return anneal.Value{Energy: r.energies[r.at], Score: r.energies[r.at]}
}

func (r *ring) Move(random *exact.Rand) anneal.Value {
	r.from, r.at = r.at, (r.at+len(r.energies)+2*random.IntN(2)-1)%len(r.energies)
	return r.Value()
}

func (r *ring) Undo()                 { r.at = r.from }
func (r *ring) Keep()                 { r.best = r.at }
func (r *ring) Clone() anneal.Problem { return new(*r) }

// repeated is a schedule of one stage, over and over.
type repeated anneal.Stage

func (s repeated) Next(*anneal.Progress) anneal.Stage { return anneal.Stage(s) }
func (s repeated) Clone() anneal.Schedule             { return s }

func at(temperature float64) repeated { return repeated(anneal.Hold(temperature, anneal.Forever)) }

func TestVisitsFollowTheBoltzmannDistribution(t *testing.T) {
	const steps = 1_000_000
	energies := []float64{0, 1.5, 0.4, 2.5, 1, 0.7}
	for _, temperature := range []float64{0.7, 2, 20} {
		chain := &ring{energies: energies}
		run := anneal.New(chain, at(temperature), anneal.Rules{Iterations: steps}, 1)
		visits := make([]float64, len(energies))
		for !run.Done() {
			run.Advance(1)
			visits[chain.at]++
		}
		partition := 0.0
		for _, energy := range energies {
			partition += math.Exp(-energy / temperature)
		}
		for state, energy := range energies {
			if got, want := visits[state]/steps, math.Exp(-energy/temperature)/partition; math.Abs(got-want) > 0.03*want {
				t.Errorf("T = %v: state %d has %.4f of the visits, want %.4f", temperature, state, got, want)
			}
		}
	}
}

func TestAcceptsAgreesWithTheExponential(t *testing.T) {
	random := exact.NewRand(1, "test")
	for range 200_000 {
		rise, temperature, draw := exact.LogBetween(1e-6, 1e3, random.Float64()), exact.LogBetween(1e-3, 1e3, random.Float64()), random.Float64()
		if got, want := anneal.Accepts(0, rise, temperature, draw), draw < math.Exp(-rise/temperature); got != want {
			t.Fatalf("Accepts(0, %v, %v, %v) = %v", rise, temperature, draw, got)
		}
	}
}

func TestAcceptsAtTheExtremes(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, c := range []struct {
		name                        string
		from, to, temperature, draw float64
		want                        bool
	}{
		{"a level move at T = 0", 3, 3, 0, 0.99, true},
		{"an uphill move at T = 0, even with a draw of 0", 3, 4, 0, 0, false},
		{"an uphill move at the smallest T", 0, 1, 5e-324, 0, false},
		{"a gain far larger than T", 1e300, -1e300, 5e-324, 0.99, true},
		{"any finite rise at infinite T", 0, 1e300, inf, 0.99, true},
		{"into undefined ground", 0, nan, inf, 0, false},
		{"out of undefined ground", nan, 1e300, 0, 0.99, true},
		{"across undefined ground", nan, nan, 0, 0.99, true},
		{"up to infinity", 0, inf, 1e300, 0, false},
	} {
		if got := anneal.Accepts(c.from, c.to, c.temperature, c.draw); got != c.want {
			t.Errorf("%s: accepted = %v", c.name, got)
		}
		if chance := (anneal.Move{From: c.from, To: c.to, Temperature: c.temperature}).Chance(); (chance == 1) != c.want || chance != chance {
			t.Errorf("%s: chance = %v", c.name, chance)
		}
	}
}

func TestTheLoopJudgesAsAcceptsDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]float64{1, 1, 5e-324, 1e-299, 1e307}).Draw(t, "unit")
		scaled := rapid.Map(rapid.OneOf(rapid.Float64Range(0, 9), rapid.SampledFrom([]float64{0, 1, math.Inf(1)})), func(v float64) float64 { return v * unit })
		energies := rapid.SliceOfN(rapid.OneOf(scaled, scaled, rapid.Just(math.NaN())), 2, 9).Draw(t, "energies")
		run := anneal.New(&ring{energies: energies}, repeated(anneal.Hold(scaled.Draw(t, "T"), 1)), anneal.Rules{}, rapid.Int64().Draw(t, "seed"))
		for range 3000 {
			run.Advance(1)
			if m := run.Last(); m.Accepted != anneal.Accepts(m.From, m.To, m.Temperature, m.Draw) {
				t.Fatalf("the loop gave %+v", m)
			}
		}
	})
}

func TestThePathDoesNotDependOnHowItIsWalked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		energies := rapid.SliceOfN(rapid.Float64Range(-5, 5), 2, 9).Draw(t, "energies")
		schedule := repeated{Temperature: 2, Decay: 0.9, Steps: rapid.IntRange(1, 50).Draw(t, "stage")}
		rules := anneal.Rules{Iterations: 300, Stall: rapid.IntRange(0, 200).Draw(t, "stall")}
		seed := rapid.Int64().Draw(t, "seed")

		whole := anneal.New(&ring{energies: energies}, schedule, rules, seed)
		whole.Advance(1000)
		var pieces anneal.Run = anneal.New(&ring{energies: energies}, schedule, rules, seed)
		for !pieces.Status().Done() {
			discarded := pieces
			pieces = pieces.Clone()
			discarded.Advance(7)
			pieces.Advance(rapid.IntRange(1, 40).Draw(t, "steps"))
		}
		if whole.Status() != pieces.Status() || whole.Last() != pieces.Last() {
			t.Fatalf("whole %+v, in pieces %+v", whole.Status(), pieces.Status())
		}
		if best := whole.Problem().(*ring).best; energies[best] != whole.Status().Best {
			t.Fatalf("the kept state has energy %v, not the best, %v", energies[best], whole.Status().Best)
		}
	})
}

func TestEachStopRuleGivesItsReason(t *testing.T) {
	nan, slope := math.NaN(), []float64{3, 2, 1, 0, 1, 2}
	for _, c := range []struct {
		energies []float64
		schedule repeated
		rules    anneal.Rules
		want     anneal.Reason
		holds    func(anneal.Status) bool
	}{
		{slope, at(1), anneal.Rules{Iterations: 50}, anneal.OutOfIterations, func(s anneal.Status) bool { return s.Iterations == 50 }},
		{slope, at(1), anneal.Rules{Iterations: 50, Evaluations: 20}, anneal.OutOfEvaluations, func(s anneal.Status) bool { return s.Evaluations == 20 }},
		{slope, at(1), anneal.Rules{Evaluations: 1}, anneal.OutOfEvaluations, func(s anneal.Status) bool { return s.Evaluations == 1 }},
		{slope, at(0), anneal.Rules{Target: new(1.0)}, anneal.ReachedTarget, func(s anneal.Status) bool { return s.Best == 1 && s.BestAt == s.Iterations }},
		{slope, at(0), anneal.Rules{Target: new(3.0)}, anneal.ReachedTarget, func(s anneal.Status) bool { return s.Iterations == 0 }},
		{slope, at(0), anneal.Rules{Stall: 30}, anneal.Stalled, func(s anneal.Status) bool { return s.Iterations == s.BestAt+30 }},
		{slope, at(0), anneal.Rules{Target: new(-1.0)}, anneal.Frozen, func(s anneal.Status) bool { return s.Best == 0 }},
		{slope, repeated(anneal.Hold(0, 1)), anneal.Rules{}, anneal.Frozen, func(s anneal.Status) bool { return s.Best == 0 }},
		{slope, repeated{}, anneal.Rules{}, anneal.ScheduleEnded, func(s anneal.Status) bool { return s.Iterations == 0 }},
		{[]float64{0, math.Inf(-1)}, at(1), anneal.Rules{}, anneal.Unbounded, func(s anneal.Status) bool { return s.Best == -math.MaxFloat64 }},
		{[]float64{nan, nan}, at(1), anneal.Rules{}, anneal.Undefined, func(s anneal.Status) bool { return math.IsInf(s.Best, 1) }},
	} {
		run := anneal.New(&ring{energies: c.energies}, c.schedule, c.rules, 1)
		run.Advance(1_000_000)
		if status := run.Status(); status.Stop != c.want || !c.holds(status) || c.want.Sentence() == "" {
			t.Errorf("want %s, got %+v", c.want, status)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	run := anneal.New(&ring{energies: []float64{0, 1, 2}}, repeated(anneal.Hold(1, 3)), anneal.Rules{Iterations: 1e9}, 1)
	if allocations := testing.AllocsPerRun(20, func() { run.Advance(1000) }); allocations != 0 {
		t.Errorf("%v allocations in 1,000 steps", allocations)
	}
}

func TestFinishCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	run := anneal.New(&ring{energies: []float64{0, 1}}, at(1), anneal.Rules{Iterations: 1e15}, 1)
	if err := anneal.Finish(ctx, run, func(anneal.Status) { cancel() }); !errors.Is(err, context.Canceled) || run.Status().Iterations == 0 {
		t.Errorf("got %v after %d steps", err, run.Status().Iterations)
	}
}

func TestASampleScalesWithTheProblem(t *testing.T) {
	for _, scale := range []float64{1e-9, 1, 1e12} {
		sample := anneal.Walk(&ring{energies: []float64{1e3 * scale, 1e3*scale + 2*scale}}, 200, 1)
		if math.Abs(sample.Change/scale-2) > 1e-6 || math.Abs(sample.Sigma/scale-1) > 1e-6 {
			t.Errorf("at a scale of %v: %+v", scale, sample)
		}
	}
	if sample := anneal.Walk(&ring{energies: []float64{7, 7}}, 200, 1); sample != (anneal.Sample{Sigma: 1, Change: 1}) {
		t.Errorf("on level ground: %+v", sample)
	}
}

func TestUtilityIsGainLessTime(t *testing.T) {
	status := anneal.Status{Start: 72, Best: 33, Iterations: 6000}
	for want, utility := range map[float64]anneal.Utility{36: {TimeCost: 0.0005}, -3: {TimeCost: 0.0005, Threshold: new(32.0)}, 39: {Threshold: new(33.0)}} {
		if got := utility.Net(status); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
