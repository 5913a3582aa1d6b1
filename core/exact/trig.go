package exact

import (
	"math"
	"math/bits"
)

// π/2 in three parts. The first two have 33 bits, so their products with a count of quarter turns are exact.
const (
	halfPiHigh = 0x1.921fb544p+0
	halfPiMid  = 0x1.0b4611a6p-34
	halfPiLow  = 0x1.3198a2e037073p-69
)

// A quadrant gives the sine of r plus some quarter turns as lead·(1 + r²·series(r²)), where lead is ±r or ±1.
// Looking it up is faster than a branch that cannot be predicted.
type quadrant struct{ slope, offset, c0, c1, c2, c3, c4, c5, c6, c7 float64 }

var quadrants = [4]quadrant{likeSine(1), likeCosine(1), likeSine(-1), likeCosine(-1)}

func likeSine(sign float64) quadrant {
	return quadrant{sign, 0, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000}
}

func likeCosine(sign float64) quadrant {
	return quadrant{0, sign, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000}
}

// Sin returns the sine of x.
func Sin(x float64) float64 { return Sine()(x, 0) }

// Cos returns the cosine of x.
func Cos(x float64) float64 { return Sine()(x, 1) }

// Tan returns the tangent of x.
func Tan(x float64) float64 { return Sin(x) / Cos(x) }

// Sine returns the function that gives the sine of x plus a number of quarter turns. It is for an inner loop that
// cannot afford a call: Go compiles a closure that is called at once into its caller.
func Sine() func(x float64, quarters uint64) float64 {
	return func(x float64, quarters uint64) float64 {
		const whole = 0x1.8p52 // adding it rounds to a whole number, which is left in the low bits
		shifted := float64(x*(2/math.Pi)) + whole
		k := shifted - whole
		count, rest := math.Float64bits(shifted), x-float64(k*halfPiHigh)-float64(k*halfPiMid)-float64(k*halfPiLow)
		if !(math.Abs(x) < 1<<20) {
			count, rest = reduceHuge(x)
		}
		q, z := &quadrants[(count+quarters)&3], float64(rest*rest)
		w, lead := z*z, float64(q.slope*rest)+q.offset
		series := q.c0 + float64(w*(q.c2+float64(w*(q.c4+float64(w*q.c6))))) + float64(z*(q.c1+float64(w*(q.c3+float64(w*(q.c5+float64(w*q.c7)))))))
		return lead + float64(lead*z*series)
	}
}

// turnsPerRadian holds the binary digits of 1/2π; the first word is its whole part.
var turnsPerRadian = [...]uint64{
	0, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158, 0x6dc91b8e909374b8, 0x01924bba82746487,
	0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e, 0xc7fe25fff7816603,
	0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b, 0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742,
	0x1580cc11bf1edaea,
}

// reduceHuge splits a large angle into quarter turns and a rest, after Payne and Hanek: it multiplies by
// only those digits of 1/2π that bear on the fraction of a turn.
func reduceHuge(x float64) (quarters uint64, rest float64) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, math.NaN()
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	mantissa, skipped := uint64(fraction*(1<<53)), exponent-53+64
	digits := func(word int) uint64 {
		i, shift := skipped/64+word, skipped%64
		return turnsPerRadian[i]<<shift | turnsPerRadian[i+1]>>(64-shift)
	}
	below, _ := bits.Mul64(mantissa, digits(2))
	high, low := bits.Mul64(mantissa, digits(1))
	low, carry := bits.Add64(low, below, 0)
	high += mantissa*digits(0) + carry

	quarters = (high + 1<<61) >> 62
	rest = float64((float64(int64(high-quarters<<62)) + float64(float64(int64(low>>1))*0x1p-63)) * (0x1p-63 * math.Pi))
	if x < 0 {
		return -quarters, -rest
	}
	return quarters, rest
}

// SinPiSquared returns the square of sin(πx), which is (1 − cos 2πx)/2. It has no branch and is small
// enough to be inlined. The polynomial is a Chebyshev fit.
func SinPiSquared(x float64) float64 {
	x -= math.RoundToEven(x)
	z := x * x
	w := z * z
	x *= math.Pi + float64(z*-5.1677127800497855) + float64(w*(2.5501640398618677+float64(z*-0.599264528825224))) +
		float64(w*w*(0.08214587881631043+float64(z*-0.0073703643265304155)+float64(w*(0.0004659870158043378+float64(z*-2.113362735205297e-05)))))
	return float64(x * x)
}

// Atan returns the angle whose tangent is x.
func Atan(x float64) float64 {
	switch {
	case x < 0:
		return -Atan(-x)
	case x > math.Sqrt2+1:
		return math.Pi/2 - smallAtan(1/x)
	case x > math.Sqrt2-1:
		return math.Pi/4 + smallAtan((x-1)/(x+1))
	}
	return smallAtan(x)
}

// smallAtan sums Gregory's series, for x up to tan(π/8).
func smallAtan(x float64) float64 {
	z, tail := float64(x*x), 0.0
	for k := 41.0; k > 1; k -= 2 {
		tail = float64(z * (1/k - tail))
	}
	return x - float64(x*tail)
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	slope := y / x
	if y == 0 && x == 0 {
		slope = y
	}
	if math.Signbit(x) {
		return Atan(slope) + math.Copysign(math.Pi, y)
	}
	return Atan(slope)
}

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }
