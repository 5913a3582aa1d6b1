package agent

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
)

// Boyan's chain: from state n a walk goes down one or two at a cost of 3, but from 1 down one at a cost of 2.
// State n is then worth -2n, which features that interpolate between every fourth state can hold exactly.
func TestLSTDFindsTheValuesOfBoyansChain(t *testing.T) {
	features := func(state int) []feature {
		line, on := between(float64(state)/12, 4)
		return []feature{{line, 1 - on}, {line + 1, on}}
	}
	for _, lambda := range []float64{0, 0.5, 1} {
		system, random := newSystem(4), exact.NewRand(1, "chain")
		for range 5000 {
			for state := 12; state > 0; {
				to, reward := state-1-random.IntN(2), -3.0
				if state == 1 {
					to, reward = 0, -2
				}
				if to == 0 {
					system.add(features(state), nil, reward, 0)
				} else {
					system.add(features(state), features(to), reward, lambda)
				}
				state = to
			}
		}
		for i, weight := range system.solve(0.01) {
			if want := -8 * float64(i); math.Abs(weight-want) > 0.15 {
				t.Errorf("λ = %v: state %d is worth %v, want %v", lambda, 4*i, weight, want)
			}
		}
	}
}

func TestSolveAgreesWithGonum(t *testing.T) {
	const n = 30
	system, a, random := newSystem(n), mat.NewDense(n, n, nil), exact.NewRand(1, "matrix")
	for i := range n {
		system.a[i], system.b[i] = make([]float64, n), random.Normal()
		for j := range n {
			system.a[i][j] = random.Normal()
		}
		a.SetRow(i, system.a[i])
		a.Set(i, i, a.At(i, i)+0.5)
	}
	var want mat.VecDense
	if err := want.SolveVec(a, mat.NewVecDense(n, system.b)); err != nil {
		t.Fatal(err)
	}
	if got := mat.NewVecDense(n, system.solve(0.5)); !mat.EqualApprox(got, &want, 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachTilingGivesOneOfItsOwnTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tilings, across := rapid.IntRange(1, 8).Draw(t, "tilings"), rapid.IntRange(2, 6).Draw(t, "across")
		point := [3]float64(rapid.SliceOfN(rapid.Float64Range(0, 1), 3, 3).Draw(t, "point"))
		active := tiles(nil, point, tilings, across)
		if len(active) != tilings {
			t.Fatalf("%d tiles are active", len(active))
		}
		for tiling, f := range active {
			if f.index/(across*across*across) != tiling {
				t.Fatalf("tiling %d gave tile %d", tiling, f.index)
			}
		}
	})
}

func TestNearerStepsShareMoreTiles(t *testing.T) {
	origin := tiles(nil, [3]float64{0, 0.3, 0}, 5, 5)
	for stages, want := range []int{5, 4, 3, 2, 1, 0, 0} {
		shared := 0
		for i, f := range tiles(nil, [3]float64{0, float64(6+stages) / 20, 0}, 5, 5) {
			if f == origin[i] {
				shared++
			}
		}
		if shared != want {
			t.Errorf("states %d stages apart share %d tiles, want %d", stages, shared, want)
		}
	}
}

func TestLandmarksMarkACommonValueOnce(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(1), 20, 22, 23, 72}
	for range 10 {
		values = append(values, 21)
	}
	marks := Mark(values, landmarks)
	if diff := cmp.Diff(Landmarks{20, 21, 22, 23}, marks); diff != "" {
		t.Error(diff)
	}
	for value, want := range map[float64]float64{-5: 0, 20: 0, 21.5: 0.5, 23: 1, math.Inf(1): 1, math.NaN(): 1} {
		if got := marks.rank(value); got != want {
			t.Errorf("%v has rank %v, want %v", value, got, want)
		}
	}
}

func TestThePapersAgentExploresAsThePaperSays(t *testing.T) {
	const choices = 200_000
	var stops, fast, others float64
	greedy, random := Choice{Action: Action{Heat: 1}, Gain: 7}, exact.NewRand(1, "explore")
	paper := &Paper{}
	for range choices {
		switch choice := paper.explore(greedy, 0.1, &random); {
		case choice == greedy:
		case choice.Stop:
			stops++
		case paper.stage(Sight{}, choice.Action).Decay < 0.99:
			fast++
		default:
			others++
		}
	}
	for i, want := range []float64{0.1 * 0.2, 0.1 * 0.8 / 3, 0.1 * 0.8 * 2 / 3} {
		if got := []float64{stops, fast, others}[i] / choices; math.Abs(got-want) > 0.002 {
			t.Errorf("share %d is %v, want %v", i, got, want)
		}
	}
}

func untrained() []*Policy {
	return []*Policy{
		Policy{Paper: &Paper{Length: 50, Stages: 20, Tilings: 2, Tiles: 2}}.Untrained(),
		Policy{Feedback: &Feedback{Change: 1, Cold: 0.1, Hot: 10, Length: 100, Scores: Landmarks{0, 1, 5}}}.Untrained(),
	}
}

// follow anneals a function of one variable under a policy, and checks that the run ends within its horizon.
func follow(t interface{ Fatalf(string, ...any) }, p *Policy, energy func(float64) float64) {
	problem := anneal.Of(3, energy, func(x float64, r *exact.Rand) float64 { return x + r.Between(-1, 1) })
	run, err := schedule.Start(problem, p.Schedule, anneal.Rules{}, 1)
	if err != nil {
		t.Fatalf("%v", err)
	}
	run.Advance(p.Horizon() + 1)
	if s := run.Status(); !s.Done() || s.Iterations > p.Horizon() || !(s.Temperature >= 0 && s.Temperature <= 1e301) {
		t.Fatalf("with a horizon of %d, the run stands at %+v", p.Horizon(), s)
	}
}

func TestAnyPolicyEndsOnAnyProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(untrained()).Draw(t, "design")
		p.Unit = rapid.SampledFrom([]float64{0, 1e-300, 1, 1e300}).Draw(t, "unit")
		p.Weights = rapid.SliceOfN(rapid.Int16(), len(p.Weights), len(p.Weights)).Draw(t, "weights")
		if p.Feedback != nil {
			p.Feedback.Problem = rapid.SampledFrom([]string{"", "another"}).Draw(t, "problem")
		}
		scale := rapid.SampledFrom([]float64{0, 1e-200, 1, -1, 1e305, math.NaN(), math.Inf(1)}).Draw(t, "scale")
		follow(t, p, func(x float64) float64 { return scale * x * x })
	})
}

func TestAFaultyPolicyIsRefusedByName(t *testing.T) {
	paper, feedback := compact(t, untrained()[0]), compact(t, untrained()[1])
	for _, c := range []struct{ policy, from, to, want string }{
		{paper, `"version":1`, `"version":2,"new":1`, "needs a newer Kiln"},
		{paper, `"version":1,`, ``, "version: must be 1"},
		{paper, `"weights":"0 `, `"weights":"`, "weights: there must be 16, not 15"},
		{paper, `"weights":"0 0`, `"weights":"0 40000`, "weights: number 2"},
		{paper, `"stages":20`, `"stages":1000`, "paper.stages: must be at most 100"},
		{paper, `"length":50`, `"length":0`, "paper.length: must be at least 1"},
		{paper, `"unit":0`, `"unit":-1`, "unit: must be at least 0"},
		{paper, `"runs"`, `"rums"`, `unknown field "rums"`},
		{paper, `"runs"`, `"feedback":{},"runs"`, "exactly one"},
		{feedback, `"hot":10`, `"hot":0.01`, "feedback.hot: must be at least 0.1"},
		{feedback, `[0,1,5]`, `[1,0]`, "rising order"},
	} {
		err := text.ReadJSON([]byte(strings.Replace(c.policy, c.from, c.to, 1)), new(Policy))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %q", c.to, err, c.want)
		}
	}
}

func compact(t testing.TB, p *Policy) string {
	data, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func FuzzPolicy(f *testing.F) {
	for _, p := range untrained() {
		f.Add(compact(f, p))
	}
	f.Fuzz(func(t *testing.T, document string) {
		var p, again Policy
		if text.ReadJSON([]byte(document), &p) != nil || p.Check() != nil {
			return
		}
		if err := text.ReadJSON(text.WriteJSON(p), &again); err != nil || compact(t, &again) != compact(t, &p) {
			t.Fatalf("it does not survive saving: %v", err)
		}
		if p.Horizon() < 10_000 {
			follow(t, &p, math.Abs)
		}
	})
}

func TestTheLargestPolicyOpensAndNoLargerOne(t *testing.T) {
	for want, paper := range map[string]Paper{
		"<nil>":                      {Length: 1e6, Stages: 100, Tilings: 8, Tiles: 6},
		"length: must be at most":    {Length: 1e6 + 1, Stages: 100, Tilings: 8, Tiles: 6},
		"stages: must be at most":    {Length: 1e6, Stages: 101, Tilings: 8, Tiles: 6},
		"tilings: must be at most 8": {Length: 1e6, Stages: 100, Tilings: 9, Tiles: 6},
		"tiles: must be at most 6":   {Length: 1e6, Stages: 100, Tilings: 8, Tiles: 7},
	} {
		if err := (Policy{Paper: &paper}).Untrained().Check(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %q", paper, err, want)
		}
	}
}
