package shrink

import "slices"

// WebAssembly's opcodes.
const (
	opNop, opBlock, opLoop, opIf, opEnd             = 0x01, 0x02, 0x03, 0x04, 0x0b
	opBr, opBrIf, opBrTable, opCall, opCallIndirect = 0x0c, 0x0d, 0x0e, 0x10, 0x11
	opLocalGet, opLocalSet, opLocalTee              = 0x20, 0x21, 0x22
	opGlobalGet, opGlobalSet                        = 0x23, 0x24
	opFirstLoad, opFirstStore, opLastStore          = 0x28, 0x36, 0x3e
	opMemorySize, opMemoryGrow                      = 0x3f, 0x40
	opI32Const, opI64Const, opF32Const, opF64Const  = 0x41, 0x42, 0x43, 0x44
	opI32Eqz, opI32Eq, opI64Eqz, opI32Sub, opI64Add = 0x45, 0x46, 0x50, 0x6b, 0x7c
	opI32Wrap, opI64Extend, opExtended              = 0xa7, 0xad, 0xfc
)

const (
	noResult               = 0x40   // the type of a block that leaves nothing
	memoryCopy, memoryFill = 10, 11 // after opExtended
)

// The first two locals of a Go function are the place at which it goes on, and the stack pointer.
const placeLocal, stackLocal = 0, 1

// An instruction is an opcode with its operands.
type instruction struct {
	op    byte
	fixed []byte // operands that are only copied, such as an alignment or a float
	n     int    // an index, label, constant or offset, or the type of a block
	table []int  // the labels of a br_table, with the default last
}

func (in instruction) opens() bool    { return in.op >= opBlock && in.op <= opIf }
func (in instruction) branches() bool { return in.op == opBr || in.op == opBrIf }
func (in instruction) accesses() bool { return in.op >= opFirstLoad && in.op <= opLastStore }
func (in instruction) signed() bool   { return in.op == opI32Const || in.op == opI64Const }

func (in instruction) unsigned() bool {
	return in.opens() || in.branches() || in.accesses() || in.op == opCall || in.op >= opLocalGet && in.op <= opGlobalSet
}

func (in instruction) is(op byte, n int) bool { return in.op == op && in.n == n }

// endsWith reports whether the last instructions of code have the given opcodes.
func endsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[len(code)-len(ops):], ops, func(in instruction, op byte) bool { return in.op == op })
}

func (r *reader) instruction() instruction {
	in := instruction{op: r.byte()}
	start := r.rest
	switch {
	case in.accesses(), in.op == opMemorySize, in.op == opMemoryGrow:
		r.unsigned()
	case in.op == opCallIndirect:
		r.unsigned()
		r.unsigned()
	case in.op == opF32Const:
		r.take(4)
	case in.op == opF64Const:
		r.take(8)
	case in.op == opExtended:
		r.take(map[int]int{memoryCopy: 2, memoryFill: 1}[r.unsigned()])
	}
	switch in.fixed = r.since(start); {
	case in.unsigned():
		in.n = r.unsigned()
	case in.signed():
		in.n = r.signed()
	case in.op == opBrTable:
		for range min(r.unsigned()+1, len(r.rest)) {
			in.table = append(in.table, r.unsigned())
		}
	}
	return in
}

func (in instruction) appendTo(out []byte) []byte {
	switch out = append(append(out, in.op), in.fixed...); {
	case in.unsigned():
		out = appendUnsigned(out, in.n)
	case in.signed():
		out = appendSigned(out, in.n)
	case in.op == opBrTable:
		out = appendUnsigned(out, len(in.table)-1)
		for _, label := range in.table {
			out = appendUnsigned(out, label)
		}
	}
	return out
}

// A function is one body of the code section.
type function struct {
	locals []byte // their declarations
	code   []instruction
}

// rewriteCode passes each function of a code section through change, and returns the section that results.
func rewriteCode(section []byte, change func(function) function) ([]byte, error) {
	bodies := reader{rest: section}
	count := bodies.unsigned()
	out := appendUnsigned(nil, count)
	var code []instruction
	for range min(count, len(bodies.rest)) {
		body := bodies.take(bodies.unsigned())
		r := reader{rest: body}
		for range 2 * min(r.unsigned(), len(body)) {
			r.unsigned() // a count of locals, or their type
		}
		locals := r.since(body)
		for code = code[:0]; len(r.rest) > 0; {
			code = append(code, r.instruction())
		}
		if r.err != nil {
			return nil, r.err
		}
		changed := change(function{locals, code})
		body = slices.Clone(changed.locals)
		for _, in := range changed.code {
			body = in.appendTo(body)
		}
		out = appendSized(out, body)
	}
	return out, bodies.err
}
