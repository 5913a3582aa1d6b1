package formula

import (
	"math"

	"github.com/kiln/kiln/core/exact"
)

// A cell holds one number while a program runs.
type cell struct {
	at    *float64
	fixed bool // its number is known when compiling
}

// A product is two cells that are yet to be multiplied.
type product struct{ a, b cell }

// An operand is p + q, put off so that the instruction that needs it can do the work on the way.
type operand struct{ p, q product }

var (
	one     = fixed(1)
	nothing = product{fixed(math.Copysign(0, -1)), one}
)

func fixed(v float64) cell { return cell{at: &v, fixed: true} }

func just(c cell) operand { return operand{product{c, one}, nothing} }

func literal(v float64) operand { return just(fixed(v)) }

// An emitter writes a program's instructions. What depends on no variable is worked out at once, by the same code.
type emitter struct{ program *Program }

func (e emitter) emit(f function, p, q product) cell {
	result := cell{at: new(float64), fixed: p.a.fixed && p.b.fixed && q.a.fixed && q.b.fixed && f.op < uniform}
	in := instruction{a: p.a.at, b: p.b.at, c: q.a.at, d: q.b.at, to: result.at, op: f.op, one: f.one, two: f.two}
	if result.fixed {
		(&Program{code: []instruction{in}, result: result.at}).run()
		return result
	}
	e.program.code = append(e.program.code, in)
	e.program.Noisy = e.program.Noisy || f.op >= uniform
	e.program.Steep = e.program.Steep || f.steep && (f.op != divide || !q.a.fixed || !q.b.fixed)
	return result
}

func (e emitter) cell(v operand) cell {
	if v.q == nothing && v.p.b == one {
		return v.p.a
	}
	return e.emit(function{op: add}, v.p, v.q)
}

func (e emitter) product(v operand) product {
	if v.q == nothing {
		return v.p
	}
	return product{e.cell(v), one}
}

func (e emitter) add(a, b operand) operand { return operand{e.product(a), e.product(b)} }

func (e emitter) multiply(a, b operand) operand {
	return operand{product{e.cell(a), e.cell(b)}, nothing}
}

// subtract adds the negative, moving the sign onto a constant factor where there is one. That is exact.
func (e emitter) subtract(a, b operand) operand {
	left, right := e.product(a), e.product(b)
	if !right.b.fixed {
		right.a, right.b = right.b, right.a
	}
	if !right.b.fixed {
		right = product{e.cell(operand{right, nothing}), one}
	}
	return operand{left, product{right.a, fixed(-*right.b.at)}}
}

func (e emitter) apply(f function, a, b operand) operand {
	return just(e.emit(f, e.product(a), e.product(b)))
}

func (e emitter) choose(condition, then, otherwise operand) operand {
	return just(e.emit(function{op: choose}, product{e.cell(condition), e.cell(then)}, product{e.cell(otherwise), one}))
}

// power multiplies small whole powers out, in the order that exact.Pow does.
func (e emitter) power(base, exponent operand) operand {
	b, n := e.cell(base), e.cell(exponent)
	switch {
	case b.fixed && *b.at == math.E:
		return just(e.emit(functions["exp"], product{n, one}, nothing))
	case !n.fixed || *n.at < 1 || *n.at > 64 || *n.at != math.Trunc(*n.at):
		f := binary(exact.Pow)
		f.steep = !n.fixed || *n.at < 0
		return e.apply(f, just(b), just(n))
	}
	result, square := just(one), just(b)
	for bits := int(*n.at); bits > 0; bits >>= 1 {
		if bits > 1 {
			square = just(e.cell(square))
		}
		if bits&1 == 1 && result == just(one) {
			result = square
		} else if bits&1 == 1 {
			result = e.multiply(result, square)
		}
		if bits > 1 {
			square = e.multiply(square, square)
		}
	}
	return result
}

// interleave puts instructions that do not wait for each other side by side, so that a processor can overlap
// them. It moves them only within stretches whose cells fit in the cache. Each has a cell of its own, so no result changes.
func interleave(code []instruction) {
	const stretch = 256
	for ; len(code) > 0; code = code[min(stretch, len(code)):] {
		var levels [][]instruction
		ready := map[*float64]int{} // the first level that can use a cell
		for _, in := range code[:min(stretch, len(code))] {
			level := max(ready[in.a], ready[in.b], ready[in.c], ready[in.d])
			if level == len(levels) {
				levels = append(levels, nil)
			}
			levels[level], ready[in.to] = append(levels[level], in), level+1
		}
		sorted := code[:0]
		for _, level := range levels {
			sorted = append(sorted, level...)
		}
	}
}
