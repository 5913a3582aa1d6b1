package shrink

import "slices"

// A nester writes a flow with real loops and direct branches. A br_table is left only where code is entered in
// the middle, and a loop passes it by unless the place says otherwise.
type nester struct {
	*flow
	loopEnd []int // by piece: the last piece of the loop that starts there, or -1
	out     []instruction
	open    []label // the blocks that have not ended
}

// A label is the block that ends before a piece, or the loop that starts with it.
type label struct {
	op    byte
	piece int
}

func (f *flow) nested() []instruction {
	n := nester{flow: f, loopEnd: make([]int, len(f.pieces)), out: slices.Clone(f.before)}
	for p, piece := range slices.Backward(f.pieces) {
		n.loopEnd[p] = -1
		if count := len(piece.sources); count > 0 && piece.sources[count-1] >= p {
			// Loops must nest, so this one takes in any that starts within it.
			end := piece.sources[count-1]
			n.loopEnd[p] = max(end, slices.Max(n.loopEnd[p:end+1]))
		}
	}
	n.region(0, len(f.pieces)-1)
	return append(n.out, f.after...)
}

// region writes the pieces from first to last: the whole function, or the body of a loop.
func (n *nester) region(first, last int) {
	// Its parts are the loops directly within it, and the pieces outside them.
	var parts [][2]int
	for p := first; p <= last; p = parts[len(parts)-1][1] + 1 {
		if parts = append(parts, [2]int{p, p}); n.startsLoop(p) {
			parts[len(parts)-1][1] = n.loopEnd[p]
		}
	}
	entered := func(p int) bool {
		return p > first && (n.pieces[p].resumed || slices.ContainsFunc(n.pieces[p].sources, func(s int) bool { return s < first || s > last }))
	}
	lastEntry := first
	for _, part := range slices.Backward(parts) {
		reached := part[0] == first && lastEntry > first
		for p := part[0]; p <= part[1]; p++ {
			if entered(p) {
				reached, lastEntry = true, max(lastEntry, p)
			}
			reached = reached || p > first && part[0] > first && len(n.pieces[p].sources) > 0 && n.pieces[p].sources[0] < part[0]
		}
		if reached {
			n.begin(label{opBlock, part[0]})
		}
	}
	if lastEntry > first {
		n.dispatch(first, lastEntry, entered)
	}

	for _, part := range parts {
		p := part[0]
		if n.startsLoop(p) && p > first {
			n.setPlace(p)
		}
		if len(n.open) > 0 && n.open[len(n.open)-1] == (label{opBlock, p}) {
			n.end()
		}
		if n.startsLoop(p) {
			n.begin(label{opLoop, p})
			n.region(p, part[1])
			n.end()
		} else {
			n.piece(p)
		}
	}
}

// startsLoop reports whether a piece starts a loop that has not been opened yet.
func (n *nester) startsLoop(p int) bool {
	return n.loopEnd[p] >= 0 && !slices.Contains(n.open, label{opLoop, p})
}

// dispatch sends the code on to the part of a region in which the place lies.
func (n *nester) dispatch(first, lastEntry int, entered func(piece int) bool) {
	start := n.pieces[first].place
	n.emit(opLocalGet, placeLocal)
	if start > 0 {
		n.emit(opI32Const, start)
		n.emit(opI32Eq, 0)
		n.emit(opBrIf, 0)
		n.emit(opLocalGet, placeLocal)
		n.emit(opI32Const, start)
		n.emit(opI32Sub, 0)
	}
	table, depth := instruction{op: opBrTable}, 0
	for _, p := range n.pieceAt[start : n.pieces[lastEntry].place+1] {
		if entered(p) {
			depth = n.ahead(p)
		}
		table.table = append(table.table, depth)
	}
	n.out = append(n.out, table)
}

func (n *nester) piece(p int) {
	for _, in := range n.pieces[p].code {
		switch in.op {
		case opBlock, opLoop, opIf:
			n.out, n.open = append(n.out, in), append(n.open, label{})
		case opEnd:
			n.end()
		case opUnwind, opUnwindIf:
			n.emit(in.op-opUnwind+opBr, len(n.open))
		case opJump, opJumpIf:
			depth := len(n.open) - 1 - slices.Index(n.open, label{opLoop, in.n})
			if in.n > p {
				depth = n.ahead(in.n)
			}
			if n.loopEnd[n.open[len(n.open)-1-depth].piece] >= 0 {
				n.setPlace(in.n)
			}
			n.emit(in.op-opJump+opBr, depth)
		default:
			n.out = append(n.out, in)
		}
	}
}

// ahead returns the depth of the open block that ends before a piece, or before the loop that holds it.
func (n *nester) ahead(p int) int {
	return len(n.open) - 1 - slices.IndexFunc(n.open, func(l label) bool { return l.op == opBlock && l.piece <= p })
}

func (n *nester) setPlace(p int) {
	n.emit(opI32Const, n.pieces[p].place)
	n.emit(opLocalSet, placeLocal)
}

func (n *nester) begin(l label) {
	n.emit(l.op, noResult)
	n.open = append(n.open, l)
}

func (n *nester) end() {
	n.emit(opEnd, 0)
	n.open = n.open[:len(n.open)-1]
}

func (n *nester) emit(op byte, operand int) { n.out = append(n.out, instruction{op: op, n: operand}) }
