package function

import (
	"math"

	"github.com/kiln/kiln/core/exact"
)

// The landscapes' objectives. Those that SIMANN's reference runs use keep that program's order of operations.

func square(v float64) float64 { return float64(v * v) }

func rastrigin(x []float64) (sum float64) {
	if len(x) == 2 { // the page's first screen: without the loop, WebAssembly overlaps the two terms
		return (square(x[0]) + float64(20*exact.SinPiSquared(x[0]))) + (square(x[1]) + float64(20*exact.SinPiSquared(x[1])))
	}
	for _, v := range x {
		sum += float64(v*v) + float64(20*exact.SinPiSquared(v))
	}
	return sum
}

func fourValleys(x []float64) float64 { return square(x[0]-6)/10 + exact.Cos(2.5*x[0]) }

func himmelblau(p []float64) float64 {
	x, y := p[0], p[1]
	return square(square(x)+y-11) + square(x+square(y)-7)
}

func rosenbrock(x []float64) (sum float64) {
	v := x[0]
	for _, next := range x[1:] {
		sum += float64(100*square(next-square(v))) + square(1-v)
		v = next
	}
	return sum
}

func ackley(x []float64) float64 {
	var squares, ripples float64
	for _, v := range x {
		squares += square(v)
		ripples += exact.SinPiSquared(v)
	}
	n := float64(len(x))
	return float64(20*(1-exact.Exp(-0.2*math.Sqrt(squares/n)))) + float64(math.E*(1-exact.Exp(-2*ripples/n)))
}

// rootWave is the term that Schwefel's function and the eggholder are made of.
func rootWave(height, phase float64) float64 {
	return float64(height * exact.Sin(math.Sqrt(math.Abs(phase))))
}

func schwefel(x []float64) (sum float64) {
	for _, v := range x {
		sum += 418.9828872724338 - rootWave(v, v)
	}
	return sum
}

func eggholder(p []float64) float64 {
	x, y := p[0], p[1]+47
	return -rootWave(y, y+float64(x/2)) - rootWave(x, x-y)
}

func dropWave(x []float64) float64 {
	rr := square(x[0]) + square(x[1])
	return -(1 + exact.Cos(12*math.Sqrt(rr))) / (float64(rr/2) + 2)
}

func twoPeaks(p []float64) float64 {
	x, y := p[0], p[1]
	return 3/(1+(square(x-2)+square(y-1))) + 5/(1+float64(4*(square(x+3)+square(y+2))))
}

// roots holds the square roots of 1, 2, 3 and so on.
var roots = func() (roots [MaxVariables]float64) {
	for i := range roots {
		roots[i] = math.Sqrt(float64(i + 1))
	}
	return roots
}()

func griewank(x []float64) float64 {
	sum, product, roots := 0.0, 1.0, roots[:len(x)]
	for i, v := range x {
		sum += square(v)
		product = float64(product * exact.Sine()(v/roots[i], 1))
	}
	return 1 - product + sum/4000
}

func levy(x []float64) float64 {
	offset := func(v float64) float64 { return float64((v - 1) / 4) }
	last := offset(x[len(x)-1])
	sum := exact.SinPiSquared(offset(x[0])) + float64(square(last)*(1+exact.SinPiSquared(float64(2*last))))
	for _, v := range x[:len(x)-1] {
		w := offset(v)
		sum += float64(square(w) * (1 + float64(10*exact.SinPiSquared(w+1/math.Pi))))
	}
	return sum
}

func michalewicz(x []float64) (sum float64) {
	for i, v := range x {
		sum += michalewiczTerm(i, v)
	}
	return sum
}

func michalewiczTerm(i int, v float64) float64 {
	return float64(-exact.Sin(v) * exact.Pow(exact.SinPiSquared(float64(i+1)*square(v)/(math.Pi*math.Pi)), 10))
}

func schaffer2(x []float64) float64 {
	a, b := square(x[0]), square(x[1])
	return 0.5 + (square(exact.Sin(a-b))-0.5)/square(1+float64(0.001*(a+b)))
}

func sixHump(p []float64) float64 {
	a, b := square(p[0]), square(p[1])
	return float64((4-float64(2.1*a)+square(a)/3)*a) + float64(p[0]*p[1]) + float64((float64(4*b)-4)*b)
}

// judgeData holds y, x2 and x3 of the example by Judge et al. that SIMANN's tutorial fits.
var judgeData = [...][3]float64{
	{4.284, 0.286, 0.645}, {4.149, 0.973, 0.585}, {3.877, 0.384, 0.310}, {0.533, 0.276, 0.058}, {2.211, 0.973, 0.455},
	{2.389, 0.543, 0.779}, {2.145, 0.957, 0.259}, {3.231, 0.948, 0.202}, {1.998, 0.543, 0.028}, {1.379, 0.797, 0.099},
	{2.106, 0.936, 0.142}, {1.428, 0.889, 0.296}, {1.011, 0.006, 0.175}, {2.179, 0.828, 0.180}, {2.858, 0.399, 0.842},
	{1.388, 0.617, 0.039}, {1.651, 0.939, 0.103}, {1.593, 0.784, 0.620}, {1.046, 0.072, 0.158}, {2.152, 0.889, 0.704},
}

func judge(x []float64) (sum float64) {
	for i := range judgeData {
		row := &judgeData[i]
		sum += square(x[0] + float64(x[1]*row[1]) + float64(square(x[1])*row[2]) - row[0])
	}
	return sum
}

// pockets describes Corana's function: a weighted bowl with a flat pocket around each point of a grid.
type pockets struct {
	spacing, halfWidth float64
	weights            []float64
}

var (
	fewPockets  = pockets{0.2, 0.05, []float64{1, 1000, 10, 100}}
	manyPockets = pockets{0.1, 0.04, []float64{1, 1000, 10, 100, 1, 10, 100, 1000, 1, 10}}
)

func corana(x []float64) float64 {
	p := &fewPockets
	if len(x) > len(p.weights) {
		p = &manyPockets
	}
	var bowl, floor float64
	inside := true
	for i, v := range x {
		weight, a := p.weights[i%len(p.weights)], math.Abs(v)
		centre := float64(math.Floor(a/p.spacing+0.5) * p.spacing)
		inside = inside && math.Abs(a-centre) < p.halfWidth
		bowl += float64(weight * square(a))
		if centre > 0 {
			floor += float64(weight * square(centre-p.halfWidth))
		}
	}
	if inside && floor > 0 {
		return 0.15 * floor
	}
	return bowl
}
