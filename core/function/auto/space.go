package auto

import (
	"math"
	"slices"

	"github.com/kiln/kiln/core/function"
)

// A space is the variables that are free to move. Points keep the user's own coordinates, since a unit cube
// would lose all precision within bounds such as ±1e25; steps and distances are in shares of each width.
type space struct {
	n         int
	variables []function.Variable
	width     []float64 // the unit of steps along each: its range, unless that is vast
	vast      bool      // whether any variable is
	smooth    bool      // whether any is not a whole number

	problem *function.Problem
	index   []int     // of each among all the problem's variables
	start   []float64 // supplies the fixed ones
}

func newSpace(p *function.Problem, start []float64) *space {
	s := &space{problem: p, index: p.Free(), start: start}
	s.n = len(s.index)
	for _, i := range s.index {
		v := p.Variables[i]
		s.variables, s.width = append(s.variables, v), append(s.width, v.Range())
		s.vast = s.vast || vast(v)
		s.smooth = s.smooth || !v.Whole
	}
	return s
}

// vast reports whether a variable's bounds are so wide that they say nothing of its scale.
func vast(v function.Variable) bool { return v.Range() > 1e6 }

// unitless reports whether 1 is no natural size for the variables: a fit's coefficients depend on the data's units.
func (s *space) unitless() bool { return s.problem.Fitted != nil }

// scaledTo returns a space whose vast variables have widths in proportion to x: s itself, if it will do.
func (s *space) scaledTo(x []float64) *space {
	if !s.vast {
		return s
	}
	scaled, fits := *s, true
	scaled.width = slices.Clone(s.width)
	for i, v := range s.variables {
		if vast(v) {
			least := 1.0
			if s.unitless() {
				least = 1 / v.Range()
			}
			scaled.width[i] = min(10*max(least, math.Abs(x[i])), v.Range())
			fits = fits && scaled.width[i] < 10*s.width[i] && s.width[i] < 10*scaled.width[i]
		}
	}
	if fits {
		return s
	}
	return &scaled
}

// narrow returns the free coordinates of a point of the problem.
func (s *space) narrow(all []float64) []float64 {
	x := make([]float64, s.n)
	for i, at := range s.index {
		x[i] = s.clamp(i, all[at])
	}
	return x
}

// widen is the inverse of narrow. It returns x itself if no variable is fixed.
func (s *space) widen(x []float64) []float64 {
	if s.n == len(s.start) {
		return x
	}
	all := slices.Clone(s.start)
	for i, at := range s.index {
		all[at] = x[i]
	}
	return all
}

// clamp returns the value nearest to x that variable i may take.
func (s *space) clamp(i int, x float64) float64 { return s.variables[i].Nearest(x) }

// reflect is like clamp, but bounces off the bounds, so that random steps do not pile up on them.
func (s *space) reflect(i int, x float64) float64 {
	v := &s.variables[i]
	if x < v.Lo || x > v.Hi {
		share := math.Abs(x-v.Lo) / v.Range()
		x = s.at(i, math.Abs(share-float64(2*math.Floor(float64(share/2)+0.5))))
	}
	return s.clamp(i, x)
}

// at returns the number that lies a share of the way through the range of variable i.
func (s *space) at(i int, share float64) float64 {
	return float64((1-share)*s.variables[i].Lo) + float64(share*s.variables[i].Hi)
}

// shift returns x moved by a share of the range of variable i.
func (s *space) shift(i int, x, share float64) float64 { return x + float64(share*s.width[i]) }

// holdWhole marks the whole-number variables, and no others.
func (s *space) holdWhole(held []bool) {
	for i, v := range s.variables {
		held[i] = v.Whole
	}
}

// distance is the length of the step from a to b.
func (s *space) distance(a, b []float64) float64 {
	sum := 0.0
	for i, width := range s.width {
		d := (a[i] - b[i]) / width
		sum += float64(d * d)
	}
	return math.Sqrt(sum)
}
