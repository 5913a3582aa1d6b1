// Package exact holds the random generator and the maths that give the same bits on every platform.
//
// The standard library's Exp and Pow differ between amd64 and wasm, and Go may fuse a*b + c into one
// rounding. Whatever steers a run therefore uses this package, and writes each product that feeds a
// sum as float64(a*b), which forbids the fusing.
package exact

import "math"

const golden = 0x9e3779b97f4a7c15

// Rand is the SplitMix64 generator of Steele, Lea and Flood. A copy continues the same sequence.
type Rand struct{ state uint64 }

// NewRand returns the generator for one purpose under a seed. Different purposes are independent, so
// drawing a start point does not shift the moves that follow.
func NewRand(seed int64, purpose string) Rand {
	return Rand{state: mix(uint64(Hash(mix(uint64(seed) + golden)).Text(purpose)))}
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += golden
	return mix(r.state)
}

// Draw is Uint64 for an inner loop: it returns the generator that follows, which can so stay in a register.
func (r Rand) Draw() (uint64, Rand) { return mix(r.state + golden), Rand{r.state + golden} }

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 {
	r.state += golden
	return Fraction(mix(r.state))
}

// Fraction turns the top 53 of 64 bits into a number in [0, 1).
func Fraction(bits uint64) float64 { return float64(float64(int64(bits>>11)) * 0x1p-53) }

// Between returns a number from lo to hi.
func (r *Rand) Between(lo, hi float64) float64 {
	u := r.Float64()
	return min(hi, max(lo, float64((1-u)*lo)+float64(u*hi)))
}

// IntN returns a whole number in [0, n), for n below 2^32.
func (r *Rand) IntN(n int) int {
	return int((r.Uint64() >> 32) * uint64(n) >> 32)
}

// Normal returns a standard normal number, by Marsaglia's polar method.
func (r *Rand) Normal() float64 {
	for {
		u, v := r.Between(-1, 1), r.Between(-1, 1)
		if s := float64(u*u) + float64(v*v); s > 0 && s < 1 {
			return float64(u * math.Sqrt(-2*Log(s)/s))
		}
	}
}
