package function

import (
	"bytes"
	"math"
	"os/exec"
	"testing"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/schedule"
)

// A symmetric move, always taken, visits every part of the range equally often.
func TestTheMoveIsSymmetricAtTheBounds(t *testing.T) {
	for _, step := range []float64{1.3, 4, 7, 1e30} {
		spec := Spec{Formula: "x + y", Bounds: Bounds{{0, 5}, {0, 4}}, Whole: []string{"y"}, Step: param.Value{step}}
		walker, random := compile(t, spec).Walker(1), exact.NewRand(1, "")
		const moves = 200_000
		var visits [2][5]float64
		for range moves {
			walker.Move(&random)
			visits[0][int(walker.At()[0])]++
			visits[1][int(walker.At()[1])]++
		}
		for _, count := range append(visits[0][:], visits[1][:]...) {
			if math.Abs(count/moves-0.2) > 0.01 {
				t.Fatalf("step %v: visits %v", step, visits)
			}
		}
	}
}

func TestLandscapesAgreeWithTheirFormulas(t *testing.T) {
	for _, spec := range everyLandscape(2, 5) {
		builtIn, random := compile(t, spec), exact.NewRand(1, spec.Name)
		copied, exists := spec.AsFormula()
		if !exists {
			if spec.Name != "corana" {
				t.Errorf("%s has no formula", spec.Name)
			}
			continue
		}
		typed := compile(t, copied)
		for range 500 {
			x := builtIn.RandomPoint(&random)
			if got, want := typed.Objective(x), builtIn.Objective(x); !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
				t.Fatalf("%+v at %v: typed %v, built in %v", spec, x, got, want)
			}
		}
		if typed.Maximize != builtIn.Maximize || typed.Variables[0].Hi != builtIn.Variables[0].Hi {
			t.Errorf("%s is framed differently when typed", spec.Name)
		}
	}
}

func annealing(t testing.TB, spec Spec) anneal.Run {
	run, err := schedule.Start(compile(t, spec).Walker(1), schedule.Constant.With(param.Values{"t0": {2}}), anneal.Rules{Iterations: 1e15}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

var rastrigins = map[string]Spec{
	"built-in": {Name: "rastrigin"},
	"typed":    {Formula: "20 + x^2 - 10cos(2pi x) + y^2 - 10cos(2pi y)", Bounds: within(5.12)},
}

func TestTheInlinedLoopTakesTheUsualPath(t *testing.T) {
	specs := []Spec{{Name: "rastrigin"}, {Name: "rastrigin", Maximize: true}, {Formula: "sqrt(x) + y", Bounds: within(2)}, {Formula: "x + y z", Bounds: within(2)}}
	for _, spec := range specs {
		walk := func(problem anneal.Problem) anneal.Status {
			run, err := schedule.Start(problem, schedule.Lam.With(param.Values{"t0": {2}}), anneal.Rules{Iterations: 5000}, 1)
			if err != nil {
				t.Fatal(err)
			}
			run.Advance(5000)
			return run.Status()
		}
		problem := compile(t, spec)
		if inlined, usual := walk(problem.Walker(1)), walk(struct{ anneal.Problem }{problem.Walker(1)}); inlined != usual {
			t.Errorf("%+v: inlined %+v, usual %+v", spec, inlined, usual)
		}
	}
}

// Go inlines a closure only up to a size, and a step takes twice as long in the page once the loop outgrows it.
func TestTheCompilerInlinesTheLoop(t *testing.T) {
	notes, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil || bytes.Count(notes, []byte("inlining call to (*Walker).Walk.(*Metropolis).Loop.func")) < 2 {
		t.Errorf("the loop is not compiled into Walk (%v)", err)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	for name, spec := range rastrigins {
		run := annealing(t, spec)
		if allocations := testing.AllocsPerRun(10, func() { run.Advance(1000) }); allocations > 0 {
			t.Errorf("%s: %v allocations in 1,000 steps", name, allocations)
		}
	}
}

func BenchmarkMetropolis(b *testing.B) {
	for name, spec := range rastrigins {
		b.Run(name, func(b *testing.B) {
			run := annealing(b, spec)
			b.ReportAllocs()
			b.ResetTimer()
			run.Advance(b.N)
		})
	}
}
