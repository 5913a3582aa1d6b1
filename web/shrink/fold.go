package shrink

import "slices"

// firstAddress is where Go's data starts. A smaller constant that is added to something is an offset.
const firstAddress = 4096

// fold drops conversions that cancel out, and moves constants that are added to an address into the offset of
// its load or store. Go does the latter for integers, but not for floats or arguments.
func fold(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for _, in := range code {
		if in.accesses() {
			address := len(out)
			if in.op >= opFirstStore {
				address = lastOperand(out)
			}
			for endsWith(out[:address], opI64Const, opI64Add, opI32Wrap) && uint(out[address-3].n) < firstAddress {
				in.n += out[address-3].n
				from, to := address-3, address-1
				if endsWith(out[:from], opI64Extend) {
					from, to = from-1, address
				}
				out, address = slices.Delete(out, from, to), address-(to-from)
			}
		}
		switch out = append(out, in); {
		case endsWith(out, opNop):
			out = out[:len(out)-1]
		case endsWith(out, opI64Extend, opI32Wrap):
			out = out[:len(out)-2]
		case endsWith(out, opI64Extend, opI64Eqz):
			out = append(out[:len(out)-2], instruction{op: opI32Eqz})
		case endsWith(out, opI32Eqz, opI32Eqz, opIf):
			out = append(out[:len(out)-3], in)
		}
	}
	return out
}

// binaries are the ranges of arithmetic opcodes that take two operands. The others take one.
var binaries = [...][2]byte{{0x46, 0x4f}, {0x51, 0x66}, {0x6a, 0x78}, {0x7c, 0x8a}, {0x92, 0x98}, {0xa0, 0xa6}}

// lastOperand returns where the expression that ends the code starts, or 0 if it is more than loads and arithmetic.
func lastOperand(code []instruction) int {
	values := 0
	for i, in := range slices.Backward(code) {
		switch op := in.op; {
		case op == opLocalGet, op == opGlobalGet, op >= opI32Const && op <= opF64Const:
			values++
		case slices.ContainsFunc(binaries[:], func(r [2]byte) bool { return op >= r[0] && op <= r[1] }):
			values--
		case op == opLocalTee, op >= opFirstLoad && op < opFirstStore, op >= opI32Eqz && op < opExtended:
		default:
			return 0
		}
		if values == 1 {
			return i
		}
	}
	return 0
}
