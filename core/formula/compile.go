package formula

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/text"
)

// A compiler walks a script and emits its program, with sums written out term by term.
type compiler struct {
	emitter
	*script
	table   *Table
	cells   map[string]cell // of the variables, columns, definitions and indexes met so far
	defined []string        // the definitions still to come
	element float64         // the index that a bare x stands for within sum(x^2); NaN outside
	vector  string          // what that x is called
	ranged  bool            // the term of that sum has used its index
}

func newCompiler(s *script, size int, table *Table) *compiler {
	c := &compiler{emitter: emitter{&Program{}}, script: s, table: table, cells: map[string]cell{}, element: math.NaN(), vector: "x"}
	if s.counts {
		if size == 0 {
			size = max(s.highest+1-c.firstIndex(), 2)
		}
		c.program.Size, c.cells["n"] = size, fixed(float64(size))
	}
	if len(s.declared) == 1 && (s.counts || s.highest > 0 || s.zeroBased) && !strings.ContainsFunc(s.declared[0], isDigit) {
		c.vector, s.declared = s.declared[0], nil // the x of f(x) is the whole point
	}
	for _, name := range s.declared {
		if slices.Contains(c.program.Names, name) {
			span{}.fail("%s is listed twice", name)
		}
		c.variable(span{}, name)
	}
	c.program.Declared = s.declared != nil

	for _, d := range s.definitions {
		c.defined = append(c.defined, d.args[0].text)
	}
	for _, d := range s.definitions {
		c.cells[c.defined[0]] = c.cell(c.value(d.args[1]))
		c.defined = c.defined[1:]
	}
	return c
}

func (c *compiler) firstIndex() int {
	if c.zeroBased {
		return 0
	}
	return 1
}

func (c *compiler) finish(result operand) *Program {
	c.program.result = c.cell(result).at
	if !c.program.Noisy { // its random numbers must keep their order
		interleave(c.program.code)
	}
	return c.program
}

// leftChain returns n's leftmost operand and the two-sided operations above it, innermost first. A long
// sum is then a loop and not a recursion, which a browser's stack could not hold.
func leftChain(n *node, within func(*node) bool) (first *node, chain []*node) {
	for ; within(n); n = n.args[0] {
		chain = append(chain, n)
	}
	slices.Reverse(chain)
	return n, chain
}

func isInfix(n *node) bool { return n.kind == operationNode && len(n.args) == 2 && !isFunction(n.text) }

func (c *compiler) value(n *node) operand {
	first, chain := leftChain(n, isInfix)
	if c.program.Operations += 1 + len(chain); c.program.Operations > MaxOperations {
		n.fail("with its sums written out, the formula passes the limit of %s operations", text.Count(MaxOperations))
	}
	var v operand
	switch first.kind {
	case numberNode:
		v = literal(first.number)
	case nameNode:
		v = just(c.name(first))
	case indexNode:
		v = just(c.indexed(first, first.text, c.whole(first.args[0], "an index")))
	case seriesNode:
		v = c.series(first)
	case wholeNode:
		v = c.overAll(first)
	default:
		v = c.call(first)
	}
	for _, link := range chain {
		v = c.infix(link.text, v, c.value(link.args[1]))
	}
	return v
}

func (c *compiler) infix(operator string, a, b operand) operand {
	switch operator {
	case "+":
		return c.add(a, b)
	case "-":
		return c.subtract(a, b)
	case "*":
		return c.multiply(a, b)
	case "^":
		return c.power(a, b)
	case "and":
		return c.choose(a, c.infix("!=", b, literal(0)), literal(0))
	case "or":
		return c.choose(a, literal(1), c.infix("!=", b, literal(0)))
	}
	return c.apply(operators[operator], a, b)
}

func (c *compiler) call(n *node) operand {
	f := functions[n.text]
	if count := len(n.args); count < f.least && f.most > f.least {
		n.fail("%s takes at least %s", n.text, text.Plural(f.least, "argument"))
	} else if count < f.least || count > f.most {
		n.fail("%s takes %s, not %d", n.text, text.Plural(f.most, "argument"), count)
	}
	if n.text == "len" {
		return literal(float64(c.program.Size))
	}
	args := make([]operand, len(n.args))
	for i, arg := range n.args {
		args[i] = c.value(arg)
	}
	switch {
	case f.op >= uniform:
		draw := just(c.emit(f, nothing, nothing))
		if len(args) == 1 {
			return c.multiply(args[0], draw)
		}
		return draw
	case n.text == "where":
		return c.choose(args[0], args[1], args[2])
	case n.text == "square":
		return c.power(args[0], literal(2))
	case n.text == "pow" || n.text == "power":
		return c.power(args[0], args[1])
	case f.most == 1:
		return just(c.emit(f, args[0].p, args[0].q))
	}
	for _, arg := range args[1:] {
		args[0] = c.apply(f, args[0], arg)
	}
	return args[0]
}

func (c *compiler) whole(n *node, what string) int {
	v := c.cell(c.value(n))
	if !v.fixed {
		n.fail("%s must be a fixed number, or the index of a sum around it", what)
	}
	if *v.at != math.Trunc(*v.at) || math.Abs(*v.at) > 1e9 {
		n.fail("%s must be a whole number below a billion, not %s", what, text.Number(*v.at))
	}
	return int(*v.at)
}

func (c *compiler) name(n *node) cell {
	if n.text == c.vector && c.element == c.element {
		c.ranged = true
		return c.indexed(n, n.text, int(c.element))
	}
	if found, ok := c.cells[n.text]; ok {
		c.ranged = c.ranged || n.text == "i"
		return found
	}
	if v, ok := constants[n.text]; ok && c.table.column(n.text) < 0 && (n.text != "e" || !c.fitsE) {
		return fixed(v)
	}
	if index, ok := c.cells[strings.TrimPrefix(n.text, "x")]; ok && index.fixed && len(n.text) == 2 && strings.Contains("ijk", n.text[1:]) {
		c.ranged = c.ranged || n.text == "xi"
		return c.indexed(n, "x", int(*index.at))
	}
	return c.variable(n.span, n.text)
}

func (c *compiler) indexed(n *node, family string, index int) cell {
	name := family + strconv.Itoa(index)
	if size := c.program.Size; index < 0 || index > MaxIndex {
		n.fail("the index %d is outside the limits of 0 and %d", index, MaxIndex)
	} else if size > 0 && index > size && c.table == nil {
		n.fail("this reaches %s, but n is %d; give the sum its limits, as in sum(term, i, 1, n-1)", name, size)
	}
	if found, ok := c.cells[name]; ok {
		return found
	}
	return c.variable(n.span, name)
}

// variable makes the cell of a name that is met for the first time.
func (c *compiler) variable(at span, name string) cell {
	p, made := c.program, cell{at: new(float64)}
	switch column := c.table.column(name); {
	case slices.Contains(c.defined, name):
		at.fail("%s is used before it is defined; end each definition with a semicolon", name)
	case column >= 0:
		p.columns = append(p.columns, input{made.at, column})
	case c.table.lacks(name):
		at.fail("the data has no column %s; it has %s", name, strings.Join(c.table.Names, ", "))
	case p.Declared:
		at.fail("%s is not one of the function's variables, %s", name, strings.Join(p.Names, ", "))
	case len(p.Names) == MaxIndex:
		at.fail("the formula passes the limit of %s variables", text.Count(MaxIndex))
	default:
		p.inputs, p.Names = append(p.inputs, input{made.at, len(p.Names)}), append(p.Names, name)
	}
	c.cells[name] = made
	return made
}

// excess returns by how much a condition is broken: the worst part of an "and", the best of an "or".
func (c *compiler) excess(n *node) operand {
	n, chain := leftChain(n, func(n *node) bool { return n.is("and") || n.is("or") })
	var v operand
	switch {
	case n.is("<") || n.is("<="):
		v = c.subtract(c.value(n.args[0]), c.value(n.args[1]))
	case n.is(">") || n.is(">="):
		v = c.subtract(c.value(n.args[1]), c.value(n.args[0]))
	case n.is("==") || n.is("!="):
		n.fail("a constraint uses <= or >=, or one == on its own")
	default:
		v = c.value(n)
	}
	for _, link := range chain {
		combine := functions["max"]
		if link.is("or") {
			combine = functions["min"]
		}
		v = c.apply(combine, v, c.excess(link.args[1]))
	}
	return v
}
