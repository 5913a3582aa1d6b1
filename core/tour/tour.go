// Package tour is the travelling salesman's problem, with the 2-opt move.
package tour

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/text"
)

// A City is a place on the map: its x and y.
type City [2]float64

// grain is the number of parts into which a unit of length is cut. Sums of whole parts never drift.
const grain = 1000

func distance(a, b City) int {
	dx, dy := a[0]-b[0], a[1]-b[1]
	return int(math.Round(grain * math.Sqrt(float64(dx*dx)+float64(dy*dy))))
}

// A Tour is a round trip through cities.
type Tour struct {
	order, best []City
	length      int // of order, in parts

	// The latest move reverses order[from:to]. Most are undone, so that waits until the next.
	from, to int
	change   int
	pending  bool
}

// New returns a tour of at least four cities, in a random order.
func New(cities []City, seed int64) *Tour {
	t, random := &Tour{order: slices.Clone(cities)}, exact.NewRand(seed, "start")
	for i := range t.order {
		j := random.IntN(i + 1)
		t.order[i], t.order[j] = t.order[j], t.order[i]
	}
	for i, city := range t.order {
		t.length += distance(city, t.order[(i+1)%len(t.order)])
	}
	return t
}

// Value implements anneal.Problem.
func (t *Tour) Value() anneal.Value {
	length := float64(t.length+t.change) / grain
	return anneal.Value{Energy: length, Score: length}
}

// Move implements anneal.Problem. It picks two roads that do not meet, and reverses the stretch between them.
func (t *Tour) Move(random *exact.Rand) anneal.Value {
	t.follow(t.order)
	t.length += t.change

	n := len(t.order)
	first := random.IntN(n)
	second := (first + 2 + random.IntN(n-3)) % n
	t.from, t.to, t.pending = min(first, second)+1, max(first, second)+1, true
	a, b, c, d := t.ends()
	t.change = distance(a, c) + distance(b, d) - distance(a, b) - distance(c, d)
	return t.Value()
}

// ends returns the cities of the latest move, which cuts the roads a-b and c-d, and lays a-c and b-d.
func (t *Tour) ends() (a, b, c, d City) {
	return t.order[t.from-1], t.order[t.from], t.order[t.to-1], t.order[t.to%len(t.order)]
}

// follow makes the latest move in order, unless it was undone.
func (t *Tour) follow(order []City) []City {
	if t.pending {
		slices.Reverse(order[t.from:t.to])
	}
	return order
}

// Undo implements anneal.Problem.
func (t *Tour) Undo() { t.change, t.pending = 0, false }

// Keep implements anneal.Problem.
func (t *Tour) Keep() { t.best = t.follow(append(t.best[:0], t.order...)) }

// Clone implements anneal.Problem.
func (t *Tour) Clone() anneal.Problem {
	clone := *t
	clone.order, clone.best = slices.Clone(t.order), slices.Clone(t.best)
	return &clone
}

// Solution implements problem.Problem. It lists the cities in the order of the shortest tour.
func (t *Tour) Solution() json.RawMessage { return text.CompactJSON(t.best) }

// A Scene is a tour after its latest move.
type Scene struct {
	Present, Best []City
	Cut, Laid     [][2]City // the roads that the move offered to give up, and those that it offered in return
}

// Scene implements problem.Problem.
func (t *Tour) Scene() problem.Scene {
	scene := &Scene{Present: t.follow(slices.Clone(t.order)), Best: slices.Clone(t.best)}
	if t.to > 0 {
		a, b, c, d := t.ends()
		scene.Cut, scene.Laid = [][2]City{{a, b}, {c, d}}, [][2]City{{a, c}, {b, d}}
	}
	return scene
}

// Account implements problem.Scene.
func (s *Scene) Account() string {
	return "A round trip through " + text.Count(len(s.Present)) + " cities on a map."
}
