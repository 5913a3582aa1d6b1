package shrink

import (
	"bytes"
	_ "embed"
)

// Unpacker is the JavaScript function unpack(bytes), which undoes Pack.
//
//go:embed unpack.js
var Unpacker string

// The streams of a packed module. Like values are kept together, where they compress best.
const (
	beforeStream = iota // the sections before the code
	afterStream
	mainStream // bytes of code to copy, and commands
	offsetStream
	callStream
	addressStream
	resumeStream
	jumpStream
	tableStream
	localStream
	labelStream
	pairStream // what abbreviate did to the main stream
	streamCount
)

// The commands in the main stream. Go's code is full of numbers that never repeat, but that follow from the
// function's number, the depth of nesting or the last such number. The commands work them out again.
const (
	cmdLiteral = 0xf0 + iota // copy the next byte, with its top bit set
	cmdOpen                  // a block begins: copy the next byte
	cmdClose                 // it ends
	cmdOuter                 // the label of one of the outermost blocks, numbered by the next byte
	cmdResume                // the constant of a return address
	cmdJump                  // set the block at which to go on
	cmdTable                 // a br_table
	cmdOffset                // the offset of a load or store
	cmdSlot                  // the constant of an offset into the stack frame
	cmdLabel                 // these copy a number from its stream
	cmdCall
	cmdAddress
	cmdLocalGet
	cmdLocalSet
	cmdLocalTee
	cmdDone // the function ends
)

// firstFunction is the number that Go's return addresses give to the module's first function.
const firstFunction = 4096

// Pack rearranges a module so that it compresses far better. The result is itself a module, of custom
// sections alone, because hosts decide by a file's type whether to compress it.
func Pack(wasm []byte) ([]byte, error) {
	all, code, err := sections(wasm, codeSection)
	if err != nil {
		return nil, err
	}
	p := packer{id: firstFunction}
	if all[code].body, err = rewriteCode(all[code].body, p.function); err != nil {
		return nil, err
	}
	before := append(appendSections([]byte(magic), all[:code]...), codeSection)
	p.streams[beforeStream] = appendUnsigned(appendUnsigned(before, len(all[code].body)), p.id-firstFunction)
	p.streams[afterStream] = appendSections(nil, all[code+1:]...)

	sizes := appendUnsigned(appendUnsigned([]byte{0}, len(appendSections([]byte(magic), all...))), len(p.streams[mainStream]))
	p.streams[pairStream], p.streams[mainStream] = abbreviate(p.streams[mainStream])
	packed := appendSections([]byte(magic), section{body: sizes}) // each starts with its name, which is empty
	for _, stream := range p.streams {
		packed = appendSections(packed, section{body: append([]byte{0}, stream...)})
	}
	return packed, nil
}

type packer struct {
	streams [streamCount][]byte
	// Within a function: its number, the blocks open, the last point of return and the last large offset.
	id, depth, resume, offset int
}

// function packs a function, and returns it unchanged.
func (p *packer) function(f function) function {
	p.depth, p.resume, p.offset = 0, 0, 0
	p.literal(f.locals)
	for i := 0; i < len(f.code); i++ {
		if in := f.code[i]; in.op == opI32Const && i+1 < len(f.code) && f.code[i+1].is(opLocalSet, placeLocal) {
			p.signed(cmdJump, jumpStream, in.n-p.resume)
			i++
		} else {
			p.instruction(in)
		}
	}
	p.put(cmdDone)
	p.id++
	return f
}

// instruction packs one instruction. What it does not recognise, it copies.
func (p *packer) instruction(in instruction) {
	switch outer := p.depth - in.n; {
	case in.opens():
		p.depth++
		p.put(cmdOpen, in.op)
		p.literal(appendUnsigned(nil, in.n))
	case in.op == opEnd:
		p.depth--
		p.put(cmdClose)
	case in.branches() && outer >= 0 && outer <= 1:
		p.put(in.op, cmdOuter, byte(outer))
	case in.branches():
		p.put(in.op)
		p.unsigned(cmdLabel, labelStream, in.n)
	case in.op == opBrTable:
		p.unsigned(cmdTable, tableStream, len(in.table)-1)
		last := 0
		for _, label := range in.table {
			p.streams[tableStream], last = appendSigned(p.streams[tableStream], label-last), label
		}
	case in.op == opCall:
		p.unsigned(cmdCall, callStream, in.n)
	case in.op >= opLocalGet && in.op <= opLocalTee && in.n > stackLocal: // the first two are part of every idiom
		p.unsigned(cmdLocalGet+in.op-opLocalGet, localStream, in.n)
	case in.accesses() && isLarge(in.n):
		p.literal(append([]byte{in.op}, in.fixed...))
		p.largeOffset(cmdOffset, in.n)
	case in.op == opI64Const && in.n>>16 == p.id:
		p.signed(cmdResume, resumeStream, in.n&0xffff-p.resume)
		p.resume = in.n & 0xffff
	case in.op == opI64Const && in.n >= 1<<16 && in.n < 1<<24:
		p.signed(cmdAddress, addressStream, in.n)
	case in.op == opI64Const && isLarge(in.n) && bytes.HasSuffix(p.streams[mainStream], []byte{opLocalGet, stackLocal, opI64Extend}):
		p.largeOffset(cmdSlot, in.n)
	default:
		p.literal(in.appendTo(make([]byte, 0, 16)))
	}
}

// signed puts a command into the main stream, and its operand into another. So does unsigned.
func (p *packer) signed(command byte, stream, operand int) {
	p.put(command)
	p.streams[stream] = appendSigned(p.streams[stream], operand)
}

func (p *packer) unsigned(command byte, stream, operand int) {
	p.put(command)
	p.streams[stream] = appendUnsigned(p.streams[stream], operand)
}

// isLarge reports whether an offset is worth a command. Small ones repeat as they are.
func isLarge(offset int) bool { return offset >= 64 && offset < 1<<24 }

// largeOffset packs an offset by its distance from the last, which is mostly a few words.
func (p *packer) largeOffset(command byte, offset int) {
	change := offset - p.offset
	code := 2*change + 1
	if p.offset = offset; change%8 == 0 {
		code = 2 * change / 8
	}
	p.signed(command, offsetStream, code)
}

func (p *packer) put(data ...byte) {
	p.streams[mainStream] = append(p.streams[mainStream], data...)
}

func (p *packer) literal(code []byte) {
	for _, b := range code {
		if b >= firstPair {
			p.put(cmdLiteral, b&0x7f)
		} else {
			p.put(b)
		}
	}
}
