package anneal

import "github.com/kiln/kiln/core/exact"

// A Move records one step: what was proposed, and why it was taken or refused.
type Move struct {
	Kind        string  // for methods with several kinds of move, such as "reflection"
	From, To    float64 // the energy before, and of the proposal; NaN where undefined
	Temperature float64
	Draw        float64 // the random number that decided an uphill move
	Accepted    bool
}

// Delta is the change in energy that the move proposed.
func (m Move) Delta() float64 { return m.To - m.From }

// Chance is the probability that the Metropolis rule gave the move.
func (m Move) Chance() float64 {
	switch {
	case m.To <= m.From || m.From != m.From:
		return 1
	case m.To != m.To || m.Temperature == 0:
		return 0
	}
	return exact.Exp(-m.Delta() / m.Temperature)
}

// Accepts is the Metropolis rule: a move that is not uphill is taken, and an uphill one when draw, from
// [0, 1), falls below exp(-rise/T). An undefined proposal is refused, except from an undefined state,
// which any move may leave.
func Accepts(from, to, temperature, draw float64) bool {
	if to <= from || from != from {
		return true
	}
	// Polynomial bounds on exp(-z) settle nearly every case at a fraction of its cost.
	z := (to - from) / temperature
	if !(float64(draw*(1+z+float64(float64(z*z)*(0.5+float64(z*(1.0/6)))))) < 1) {
		return false
	}
	return draw < 1-z || draw < exact.Exp(-z)
}

// bars settle nearly every move without Accepts. The rule takes a rise below -T·ln(draw), and these bound
// that logarithm for each 256th part of the draws, with room for rounding.
var bars = func() (b [256]struct{ taken, refused float64 }) {
	for i := range b {
		b[i].taken, b[i].refused = -0.999*exact.Log(float64(i+1)/256), -1.001*exact.Log(float64(i)/256)
	}
	return b
}()
