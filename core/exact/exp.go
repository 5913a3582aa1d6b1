package exact

import "math"

// ln 2 in two parts. The first has 32 significant bits, so its product with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if x < -746 {
		return 0
	} else if !(x <= 710) {
		return x + math.Inf(1) // or NaN
	}
	k := math.RoundToEven(x * math.Log2E)
	r := x - float64(k*ln2High) - float64(k*ln2Low)

	// Taylor's series to r^13, in even and odd halves that a processor can work on side by side.
	s := float64(r * r)
	even := 1.0/2 + float64(s*(1.0/24+float64(s*(1.0/720+float64(s*(1.0/40320+float64(s*(1.0/3628800+float64(s*(1.0/479001600))))))))))
	odd := 1.0/6 + float64(s*(1.0/120+float64(s*(1.0/5040+float64(s*(1.0/362880+float64(s*(1.0/39916800+float64(s*(1.0/6227020800))))))))))
	y := 1 + (r + float64(s*(even+float64(r*odd))))

	if math.Abs(k) > 1000 {
		half := int64(k) >> 1
		return float64(y * twoTo(half) * twoTo(int64(k)-half))
	}
	return float64(y * twoTo(int64(k)))
}

func twoTo(k int64) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	exponent := 0
	if !(x >= 0x1p-1022 && x <= math.MaxFloat64) {
		switch {
		case x == 0:
			return math.Inf(-1)
		case x > math.MaxFloat64:
			return x
		case !(x > 0):
			return math.NaN()
		}
		x, exponent = x*0x1p52, -52
	}
	// x is m·2^exponent, with m from √½ to √2.
	const halfRootTwo = 0x3fe6a09e667f3bcd
	bits := math.Float64bits(x)
	shift := int64(bits-halfRootTwo) >> 52
	m := math.Float64frombits(bits - uint64(shift)<<52)
	exponent += int(shift)

	// ln m = 2 atanh(s), arranged so that the exact f = m - 1 carries most of the value.
	f := m - 1
	s := f / (2 + f)
	z := float64(s * s)
	tail := 2.0/13 + float64(z*(2.0/15+float64(z*(2.0/17+float64(z*(2.0/19+float64(z*(2.0/21))))))))
	series := float64(z * (2.0/3 + float64(z*(2.0/5+float64(z*(2.0/7+float64(z*(2.0/9+float64(z*(2.0/11+float64(z*tail)))))))))))
	k := float64(exponent)
	return float64(k*ln2High) + (f - (float64(s*(f-series)) - float64(k*ln2Low)))
}

// Pow returns x to the power y. Small whole powers are plain products, so Pow(x, 2) is exactly x*x.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case whole && y >= 0 && y <= 64:
		return wholePower(x, int(y))
	case whole && y < 0 && y >= -64:
		return 1 / wholePower(x, int(-y))
	case x == 1:
		return 1
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && whole && math.Mod(y, 2) == 0:
		return Pow(-x, y)
	case x < 0 && whole:
		return -Pow(-x, y)
	}
	return Exp(float64(y * Log(x)))
}

func wholePower(x float64, n int) float64 {
	product := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			product = float64(product * x)
		}
		x = float64(x * x)
	}
	return product
}

// LogBetween returns the number that lies a share of the way from a to b on a logarithmic scale.
func LogBetween(a, b, share float64) float64 {
	return Exp(float64((1-share)*Log(a)) + float64(share*Log(b)))
}
