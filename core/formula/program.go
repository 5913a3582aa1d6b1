package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/exact"
)

type opcode int

const (
	sine opcode = iota // these two count the quarter turns to add
	cosine
	add
	callOne
	divide
	absolute
	root
	callTwo
	choose
	uniform
	normal
)

// An instruction applies its opcode to a·b + c·d, or to the two products if it takes two arguments. Multiplying by 1
// and adding −0 change nothing, so this one shape covers most of a formula in few instructions.
type instruction struct {
	a, b, c, d, to *float64

	op  opcode
	one func(float64) float64
	two func(float64, float64) float64
}

// An input is a cell that is loaded from a point or a row of data.
type input struct {
	cell *float64
	from int
}

// A Program is a compiled formula. It works in its own cells, so use it from one goroutine at a time.
type Program struct {
	// Names are its variables, in the order of the header if Declared.
	Names    []string
	Declared bool
	// Size is the n of its sums, or 0 if it has none over the variables.
	Size int
	// Operations is its length with sums written out, as MaxOperations counts it.
	Operations int
	// Noisy is set if it draws random numbers, and Steep if it might have a pole.
	Noisy, Steep bool
	// Curved is set for a fit whose model is not linear in its coefficients.
	Curved bool

	inputs  []input // one for each name
	code    []instruction
	result  *float64
	machine func([]float64) float64
	random  *exact.Rand // of the present Draw

	// The rest is for a fit.
	columns             []input
	rows                [][]float64
	observed, predicted *float64
	across              string // the model's one input column, which is its second; empty if it has more
}

// Bind gives the order of the coordinates in the points to come. Until then it is that of Names.
func (p *Program) Bind(names []string) error {
	for i, name := range p.Names {
		if p.inputs[i].from = slices.Index(names, name); p.inputs[i].from < 0 {
			return fmt.Errorf("there is no variable %s; the function has %s", name, strings.Join(names[:min(len(names), 12)], ", "))
		}
	}
	return nil
}

// Value works the formula out at x, with any noise at its mean.
func (p *Program) Value(x []float64) float64 { return p.Draw(x, nil) }

// Function returns Value in the form that is quickest to call. Bind comes first.
func (p *Program) Function() func(x []float64) float64 {
	if len(p.inputs) == 0 || len(p.inputs) > 2 || p.rows != nil {
		return p.Value
	}
	return machine(p.code, p.inputs[0], p.inputs[len(p.inputs)-1], p.result, new(*exact.Rand))
}

// Draw works the formula out at x, drawing its noise from random.
func (p *Program) Draw(x []float64, random *exact.Rand) float64 {
	for _, in := range p.inputs {
		*in.cell = x[in.from]
	}
	if p.random = random; p.rows == nil {
		return p.run()
	}
	total := 0.0
	for _, row := range p.rows {
		residual := p.runOn(row)
		total += float64(residual * residual)
	}
	return total
}

// run works the code on the cells as they stand.
func (p *Program) run() float64 {
	if p.machine == nil {
		unused := input{cell: new(float64)}
		p.machine = machine(p.code, unused, unused, p.result, &p.random)
	}
	return p.machine(origin)
}

var origin = []float64{0}

// machine returns the function that loads two cells from a point and works the code. The loop is in the
// closure itself, so that the usual formula, in one or two variables, costs a single call.
//
//go:noinline
func machine(code []instruction, a, b input, result *float64, random **exact.Rand) func(x []float64) float64 {
	return func(x []float64) float64 {
		*a.cell, *b.cell = x[a.from], x[b.from]
		for i := range code {
			in := &code[i]
			p, q := float64(*in.a**in.b), float64(*in.c**in.d)
			v := p + q
			switch op := in.op; {
			case op == add:
			case op <= cosine:
				v = exact.Sine()(v, uint64(op))
			case op == callOne:
				v = in.one(v)
			case op == divide:
				v = p / q
			case op == absolute:
				v = math.Abs(v)
			case op == root:
				v = math.Sqrt(v)
			case op == callTwo:
				v = in.two(p, q)
			case op == choose:
				v = pick(*in.a, *in.b, *in.c)
			default:
				v = noise(op, *random)
			}
			*in.to = v
		}
		return *result
	}
}

func pick(condition, then, otherwise float64) float64 {
	switch {
	case condition != condition:
		return condition
	case condition != 0:
		return then
	}
	return otherwise
}

func noise(op opcode, random *exact.Rand) float64 {
	switch {
	case op == uniform && random == nil:
		return 0.5
	case op == uniform:
		return random.Float64()
	case random == nil:
		return 0
	}
	return random.Normal()
}
