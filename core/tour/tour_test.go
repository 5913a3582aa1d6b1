package tour_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/tour"
)

func length(order []tour.City) (sum float64) {
	for i, city := range order {
		next := order[(i+1)%len(order)]
		sum += math.Hypot(next[0]-city[0], next[1]-city[1])
	}
	return sum
}

// near allows for each road's rounding to a thousandth.
func near(got, want float64, roads int) bool { return math.Abs(got-want) <= 0.0005*float64(roads) }

func sameCities(a, b []tour.City) bool {
	byPlace := func(a, b tour.City) int { return slices.Compare(a[:], b[:]) }
	return slices.Equal(slices.SortedFunc(slices.Values(a), byPlace), slices.SortedFunc(slices.Values(b), byPlace))
}

// shortest tries every order of the cities after the first few.
func shortest(order []tour.City, fixed int) float64 {
	best := length(order)
	for i := fixed; i < len(order); i++ {
		order[fixed], order[i] = order[i], order[fixed]
		best = min(best, shortest(order, fixed+1))
		order[fixed], order[i] = order[i], order[fixed]
	}
	return best
}

func solve(t *testing.T, document string) scenario.Result {
	t.Helper()
	s, err := scenario.Read(document)
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Solve(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheAutomaticMethodMatchesBruteForce(t *testing.T) {
	for n := 4; n <= 9; n++ {
		for variant := range int64(10) {
			result := solve(t, fmt.Sprintf(`{"problem": {"kind": "tour", "cities": %d, "map": %d}}`, n, variant))
			var order []tour.City
			if err := json.Unmarshal(result.Solution, &order); err != nil || !sameCities(order, tour.Scatter(n, variant)) {
				t.Fatalf("%s is no tour of map %d: %v", result.Solution, variant, err)
			}
			if want := shortest(tour.Scatter(n, variant), 1); !near(*result.Best, want, n) || !near(length(order), want, n) {
				t.Errorf("%d cities of map %d: claims %v for a tour of %v; the shortest is %v", n, variant, *result.Best, length(order), want)
			}
		}
	}
}

func TestCitiesOnACircleAreVisitedInTurn(t *testing.T) {
	const n, radius = 50, 100
	var cities []tour.City
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / n)
		cities = append(cities, tour.City{radius * cos, radius * sin})
	}
	for seed := range int64(5) {
		run, err := schedule.Start(tour.New(cities, seed), schedule.Geometric.With(nil), anneal.Rules{Iterations: 60_000}, seed)
		if err != nil {
			t.Fatal(err)
		}
		run.Advance(60_000)
		if got, want := run.Status().Best, 2*n*radius*math.Sin(math.Pi/n); !near(got, want, n) {
			t.Errorf("seed %d: got %v, want the polygon's %v", seed, got, want)
		}
	}
}

func TestTheSceneAgreesWithTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, seed := rapid.IntRange(4, 30).Draw(t, "cities"), rapid.Int64().Draw(t, "seed")
		cities, random := tour.Scatter(n, seed), exact.NewRand(seed, "test")
		state := tour.New(cities, seed)
		for _, taken := range rapid.SliceOf(rapid.Bool()).Draw(t, "moves") {
			before := state.Value().Energy
			proposed := state.Move(&random).Energy
			if state.Keep(); !taken {
				state.Undo()
			}
			state.Clone().Move(&random) // which must leave no mark
			scene := state.Scene().(*tour.Scene)
			change := (length(scene.Laid[0][:]) + length(scene.Laid[1][:]) - length(scene.Cut[0][:]) - length(scene.Cut[1][:])) / 2
			if !sameCities(scene.Present, cities) || !near(state.Value().Energy, length(scene.Present), n) ||
				!near(proposed, length(scene.Best), n) || !near(proposed-before, change, 4) {
				t.Fatalf("from %v to %v, now %v: %+v", before, proposed, state.Value(), scene)
			}
		}
	})
}

func TestGoldenTours(t *testing.T) {
	for document, want := range map[string]string{
		`{"problem": {"kind": "tour"}}`: "5956dd43b160",
		`{"seed": 5, "problem": {"kind": "tour", "cities": 25, "map": 7}, "method": {"kind": "lam"}}`: "53c08dd2f0fe",
	} {
		if got := solve(t, document).Fingerprint; got != want {
			t.Errorf("%s: got %s, want %s", document, got, want)
		}
	}
}
