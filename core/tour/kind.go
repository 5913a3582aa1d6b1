package tour

import (
	"math"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
)

// Kind is the tour of random cities.
var Kind = problem.Kind{
	Table: param.Table{
		Name: "tour", Label: "Travelling salesman",
		Help: "Visit every city and come home by the shortest way. A move cuts two roads and joins their ends the other way round.",
		Params: []param.Param{
			{
				Name: "cities", Label: "Cities", Help: "How many there are to visit. The map grows with them.", Default: 60,
				Valid: param.Range{Min: 4, Max: 1000}, Usual: param.Range{Min: 5, Max: 300}, Whole: true, Scale: param.Log,
			},
			{
				Name: "map", Label: "Map", Help: "Each number scatters the cities another way.", Default: 1,
				Valid: param.Range{Max: 1e15}, Usual: param.Range{Min: 1, Max: 100}, Whole: true,
			},
		},
	},
	Score:   problem.Score{Name: "length"},
	Cooling: param.Values{"t0": {Spacing}, "t1": {Spacing / 20.0}},
	Steps:   func(values param.Values) int { return 25 * values.Int("cities") * values.Int("cities") },
	New: func(values param.Values, seed int64) problem.Problem {
		return New(Scatter(values.Int("cities"), int64(values.Number("map"))), seed)
	},
}

// Spacing is the side of the square that each scattered city has to itself, on average. It is the same on
// every map, and so are the temperatures that suit it.
const Spacing = 10

// Scatter places cities at random on a map of four by three, to the nearest hundredth.
func Scatter(count int, seed int64) []City {
	random, height := exact.NewRand(seed, "cities"), Spacing*math.Sqrt(float64(count)*3/4)
	upTo := func(most float64) float64 { return float64(random.IntN(int(100*most))) / 100 }
	cities := make([]City, count)
	for i := range cities {
		cities[i] = City{upTo(height * 4 / 3), upTo(height)}
	}
	return cities
}
