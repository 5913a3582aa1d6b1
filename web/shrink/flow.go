package shrink

import "slices"

// So that a goroutine can resume in the middle of a function, Go cuts the function into pieces, and makes every
// jump by setting a place and going round one loop to a br_table:
//
//	block (unwind)  loop  block block block  br_table  end PIECE end PIECE end PIECE  end  unreachable  end
//
// A function that never unwinds lacks the outer block, and one that never jumps lacks the loop.

// In a piece, these stand for the branches that leave it. The n of a jump is its target piece.
const opJump, opJumpIf, opUnwind, opUnwindIf = 0xf0, 0xf1, 0xf2, 0xf3

// A flow is a function taken apart at its jumps.
type flow struct {
	before, after []instruction
	pieces        []piece
	pieceAt       []int // by place
}

type piece struct {
	code    []instruction
	place   int   // the first that leads to it
	resumed bool  // the runtime may enter the function here
	sources []int // the pieces that jump to it
}

// readFlow reports false for a function of another shape, such as one written in assembly.
func readFlow(code []instruction) (f flow, ok bool) {
	at := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	if at < 0 || !endsWith(code[:at], opBlock, opLocalGet) || code[at-1].n != placeLocal {
		return f, false
	}
	f.pieceAt = code[at].table
	count := len(slices.Compact(slices.Clone(f.pieceAt)))
	if count == 0 || count > at-2 || !slices.IsSorted(f.pieceAt) || f.pieceAt[0] != 0 || slices.Max(f.pieceAt) != count-1 {
		return f, false
	}
	f.before, f.after, f.pieces = code[:at-1-count], code[at+1:], make([]piece, count)
	for p := range f.pieces {
		if !f.readPiece(p) {
			return f, false
		}
	}
	if endsWith(f.before, opLoop) {
		f.before, f.after = f.before[:len(f.before)-1], f.after[1:]
	}
	return f, true
}

// readPiece takes a piece off the front of f.after, from one unmatched end to the next.
func (f *flow) readPiece(p int) bool {
	var code []instruction
	for i, depth := 1, 0; i < len(f.after); i++ {
		in, last := f.after[i], len(code)-1
		switch {
		case in.opens():
			depth++
		case in.op == opEnd && depth == 0:
			f.after, f.pieces[p].code = f.after[i:], code
			f.pieces[p].place, _ = slices.BinarySearch(f.pieceAt, p)
			// A goroutine resumes after a call, or, once it has recovered, at the call that runs its deferred functions.
			f.pieces[p].resumed = p == 0 || endsWith(f.pieces[p-1].code, opUnwindIf) || endsWith(code[:min(len(code), 3)], opLocalGet, opI32Const, opI32Sub)
			return true
		case in.op == opEnd:
			if depth--; endsWith(code, opIf, opJump) {
				code, in = code[:last-1], instruction{op: opJumpIf, n: code[last].n}
			} else if endsWith(code, opUnwindIf) {
				code[last].op = opUnwind // the calls within an if, to panic and to grow the stack, never return
			}
		case in.op == opBrIf && in.n >= depth:
			in.op = opUnwindIf
		case in.op == opBr && in.n >= depth:
			if !endsWith(code, opI32Const, opLocalSet) || uint(code[last-1].n) >= uint(len(f.pieceAt)) {
				return false
			}
			code, in = code[:last-1], instruction{op: opJump, n: f.pieceAt[code[last-1].n]}
			f.pieces[in.n].sources = append(f.pieces[in.n].sources, p)
		}
		code = append(code, in)
	}
	return false
}
