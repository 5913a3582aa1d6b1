package formula

import (
	"math"

	"github.com/kiln/kiln/core/exact"
)

var constants = map[string]float64{"pi": math.Pi, "e": math.E, "tau": 2 * math.Pi, "inf": math.Inf(1), "infinity": math.Inf(1), "nan": math.NaN()}

// A function says how many arguments a name takes, and what works it out: an opcode, perhaps with a Go function of
// one or two numbers, or else the compiler itself.
type function struct {
	least, most int
	op          opcode
	one         func(float64) float64
	two         func(float64, float64) float64
	steep       bool // it can be infinite for a finite argument
}

func unary(f func(float64) float64) function { return function{least: 1, most: 1, op: callOne, one: f} }

func binary(f func(a, b float64) float64) function {
	return function{least: 2, most: 2, op: callTwo, two: f}
}

func many(f func(a, b float64) float64) function {
	return function{least: 2, most: MaxOperations, op: callTwo, two: f}
}

func steep(f function) function {
	f.steep = true
	return f
}

func reciprocal(f func(float64) float64) function {
	return steep(unary(func(v float64) float64 { return 1 / f(v) }))
}

var functions = map[string]function{
	"sin": {least: 1, most: 1, op: sine}, "cos": {least: 1, most: 1, op: cosine}, "tan": steep(unary(exact.Tan)),
	"sec": reciprocal(exact.Cos), "csc": reciprocal(exact.Sin), "cot": reciprocal(exact.Tan),
	"asin": unary(exact.Asin), "acos": unary(exact.Acos), "atan": unary(exact.Atan), "atan2": binary(exact.Atan2),
	"arcsin": unary(exact.Asin), "arccos": unary(exact.Acos), "arctan": unary(exact.Atan), "arctan2": binary(exact.Atan2),
	"sinh": unary(exact.Sinh), "cosh": unary(exact.Cosh), "tanh": unary(exact.Tanh),
	"exp": unary(exact.Exp), "expm1": unary(exact.Expm1), "log1p": steep(unary(exact.Log1p)),
	"log": steep(unary(exact.Log)), "ln": steep(unary(exact.Log)), "log2": steep(unary(exact.Log2)), "log10": steep(unary(exact.Log10)),
	"sqrt": {least: 1, most: 1, op: root}, "cbrt": unary(exact.Cbrt), "hypot": many(exact.Hypot),
	"abs": {least: 1, most: 1, op: absolute}, "fabs": {least: 1, most: 1, op: absolute}, "sign": unary(sign), "sgn": unary(sign),
	"floor": unary(math.Floor), "ceil": unary(math.Ceil), "round": unary(math.Round), "trunc": unary(math.Trunc),
	"min": many(math.Min), "max": many(math.Max), "minimum": many(math.Min), "maximum": many(math.Max), "mod": binary(modulo),
	"pow": {least: 2, most: 2}, "power": {least: 2, most: 2}, "square": {least: 1, most: 1}, "where": {least: 3, most: 3},
	"frac": unary(func(v float64) float64 { return v - math.Floor(v) }), "len": {least: 1, most: 1},
	"rand": {op: uniform}, "random": {op: uniform}, "randn": {op: normal}, "noise": {most: 1, op: normal},
}

var operators = map[string]function{
	"/": steep(function{op: divide}), "%": binary(modulo), "//": steep(binary(func(a, b float64) float64 { return math.Floor(a / b) })),
	"<":  binary(func(a, b float64) float64 { return verdict(a < b, a, b) }),
	"<=": binary(func(a, b float64) float64 { return verdict(a <= b, a, b) }),
	">":  binary(func(a, b float64) float64 { return verdict(a > b, a, b) }),
	">=": binary(func(a, b float64) float64 { return verdict(a >= b, a, b) }),
	"==": binary(func(a, b float64) float64 { return verdict(a == b, a, b) }),
	"!=": binary(func(a, b float64) float64 { return verdict(a != b, a, b) }),
}

func isFunction(name string) bool {
	_, found := functions[name]
	return found
}

func isBuiltIn(name string) bool {
	_, isConstant := constants[name]
	return isConstant || isFunction(name) || name == "sum" || name == "prod" || name == "range"
}

// verdict is 1 or 0, or undefined if either side of the comparison is.
func verdict(holds bool, a, b float64) float64 {
	switch {
	case a != a || b != b:
		return math.NaN()
	case holds:
		return 1
	}
	return 0
}

func sign(v float64) float64 {
	if v == 0 || v != v {
		return v
	}
	return math.Copysign(1, v)
}

// modulo has the sign of the divisor, as in mathematics and Python.
func modulo(a, b float64) float64 {
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		return rest + b
	}
	return rest
}
