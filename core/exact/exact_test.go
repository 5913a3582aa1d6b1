package exact

import (
	"math"
	"testing"
)

// A case compares a function with the standard library's on arguments from lo to hi.
var cases = []struct {
	name       string
	ours, want func(float64) float64
	lo, hi     float64
	ulps       float64
}{
	{"Exp", Exp, math.Exp, -700, 700, 3},
	{"Log", Log, math.Log, 1e-300, 1e300, 2},
	{"Log near 1", Log, math.Log, 0.5, 2, 2},
	{"Sin", Sin, math.Sin, -100, 100, 3},
	{"Cos", Cos, math.Cos, -100, 100, 3},
	{"Tan", Tan, math.Tan, -100, 100, 5},
	{"Atan", Atan, math.Atan, -5, 5, 3},
	{"Asin", Asin, math.Asin, -0.9, 0.9, 6},
	{"Acos", Acos, math.Acos, -0.9, 0.7, 6},
	{"Expm1", Expm1, math.Expm1, -3, 3, 4},
	{"Log1p", Log1p, math.Log1p, 1e-20, 10, 4},
	{"Log10", Log10, math.Log10, 10, 1e30, 4},
	{"Log2", Log2, math.Log2, 2, 1e30, 4},
	{"Cbrt", Cbrt, math.Cbrt, -1e9, 1e9, 2},
	{"Sinh", Sinh, math.Sinh, -20, 20, 6},
	{"Cosh", Cosh, math.Cosh, -20, 20, 4},
	{"Tanh", Tanh, math.Tanh, -20, 20, 6},
	{"Pow", func(x float64) float64 { return Pow(x, 1.7) }, func(x float64) float64 { return math.Pow(x, 1.7) }, 0.01, 100, 16},
	{"Atan2", func(x float64) float64 { return Atan2(-0.3, x) }, func(x float64) float64 { return math.Atan2(-0.3, x) }, -5, 5, 3},
	{"Hypot", func(x float64) float64 { return Hypot(x, 3) }, func(x float64) float64 { return math.Hypot(x, 3) }, 1e-300, 1e300, 3},
}

func argument(random *Rand, lo, hi float64) float64 {
	if lo > 0 {
		return LogBetween(lo, hi, random.Float64())
	}
	return random.Between(lo, hi)
}

func ulps(got, want float64) float64 {
	return math.Abs(got-want) / (math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want))
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	for _, c := range cases {
		random, worst := NewRand(1, c.name), 0.0
		for range 50_000 {
			x := argument(&random, c.lo, c.hi)
			worst = max(worst, ulps(c.ours(x), c.want(x)))
		}
		if !(worst <= c.ulps) {
			t.Errorf("%s is up to %v ulps out", c.name, worst)
		}
	}
}

func TestSpecialArguments(t *testing.T) {
	for _, c := range cases {
		for _, x := range []float64{0, 1, -1, 2, -2, math.Inf(1), math.Inf(-1), math.NaN()} {
			got, want := c.ours(x), c.want(x)
			if c.name == "Pow" && math.IsInf(x, -1) {
				continue // no negative number has a fractional power here
			}
			if near := got == want || ulps(got, want) <= c.ulps || math.IsNaN(got) && math.IsNaN(want); !near {
				t.Errorf("%s(%v) = %v, want %v", c.name, x, got, want)
			}
		}
	}
}

func TestHugeAngles(t *testing.T) {
	random := NewRand(1, "huge")
	for range 50_000 {
		x := LogBetween(1e5, 1.7e308, random.Float64())
		if !(math.Abs(Sin(-x)-math.Sin(-x)) < 1e-15 && math.Abs(Cos(x)-math.Cos(x)) < 1e-15) {
			t.Fatalf("at %v: sine %v, cosine %v", x, Sin(x), Cos(x))
		}
	}
	// The classic hard case, from Ng's "Argument reduction for huge arguments".
	if got := Sin(1e22); ulps(got, -0.8522008497671888) > 2 {
		t.Errorf("Sin(1e22) = %v", got)
	}
}

func TestSinPiSquared(t *testing.T) {
	random := NewRand(1, "turns")
	for range 50_000 {
		x := random.Between(-1, 1)
		if want := (1 - math.Cos(2*math.Pi*x)) / 2; math.Abs(SinPiSquared(x)-want) > 2e-15 {
			t.Fatalf("SinPiSquared(%v) = %v, want %v", x, SinPiSquared(x), want)
		}
	}
}

func TestExactValues(t *testing.T) {
	for i, pair := range [][2]float64{
		{Cos(0), 1}, {Cos(math.Pi), -1}, {Sin(math.Pi / 2), 1}, {SinPiSquared(7), 0}, {Log10(1000), 3}, {Log10(0.001), -3},
		{Log2(1024), 10}, {Cbrt(-27), -3}, {Hypot(3, 4), 5}, {Pow(-2, 3), -8}, {Exp(0), 1}, {Log(1), 0},
	} {
		if pair[0] != pair[1] {
			t.Errorf("case %d: got %v, want %v", i, pair[0], pair[1])
		}
	}
}

func TestRandomMoments(t *testing.T) {
	const n = 200_000
	random := NewRand(1, "moments")
	var uniform, normal, squares float64
	for range n {
		z := random.Normal()
		uniform, normal, squares = uniform+random.Float64()/n, normal+z/n, squares+z*z/n
	}
	if math.Abs(uniform-0.5) > 0.003 || math.Abs(normal) > 0.01 || math.Abs(squares-1) > 0.015 {
		t.Errorf("uniform mean %v, normal mean %v and variance %v", uniform, normal, squares)
	}
}

func TestGoldenBits(t *testing.T) {
	var hash Hash
	random := NewRand(1, "golden")
	for range 5000 {
		for _, c := range cases {
			// Adding to a result shows whether its last product can fuse with the caller's sum.
			hash = hash.Float(c.ours(argument(&random, c.lo, c.hi)) + 0.1)
		}
		x := random.Normal()
		hash = hash.Float(SinPiSquared(x) + x).Float(Sin(x * 1e30)).Float(Cosh(x) + x).Float(Log2(x) + x)
	}
	if got, want := hash.String(), "eec50c960203"; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func TestDrawContinuesTheSameSequence(t *testing.T) {
	random := NewRand(3, "draws")
	for range 100 {
		bits, next := random.Draw()
		if random.Uint64() != bits || random != next {
			t.Fatal("Draw and Uint64 part ways")
		}
	}
}
