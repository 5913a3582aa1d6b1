// Package shrink works on the Go linker's WebAssembly. Straighten makes it faster. Strip and then Pack make it
// cheaper to download, and change no instruction that the browser runs.
package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// KnownGo is the Go release whose code Straighten knows, and whose runtime tables Strip knows.
const KnownGo = "go1.26"

const magic = "\x00asm\x01\x00\x00\x00"

// The sections that this package touches.
const (
	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

var errMalformed = errors.New("shrink: not a WebAssembly module from the Go linker")

type section struct {
	id   byte
	body []byte
}

// sections splits a module, leaving out its custom sections: the build's id and the linker's name. It also
// returns the index of the section that is wanted.
func sections(wasm []byte, wanted byte) (all []section, index int, err error) {
	body, isModule := bytes.CutPrefix(wasm, []byte(magic))
	r := reader{rest: body}
	for isModule && len(r.rest) > 0 {
		if s := (section{r.byte(), r.take(r.unsigned())}); s.id != customSection {
			all = append(all, s)
		}
	}
	if index = slices.IndexFunc(all, func(s section) bool { return s.id == wanted }); index < 0 {
		return nil, 0, errMalformed
	}
	return all, index, r.err
}

func appendSections(out []byte, all ...section) []byte {
	for _, s := range all {
		out = appendSized(append(out, s.id), s.body)
	}
	return out
}

// A reader reads WebAssembly's encodings. Past the end it sets err and reads zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.rest, r.err = nil, errMalformed
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// since returns what has been read since the reader stood at start.
func (r *reader) since(start []byte) []byte { return start[:len(start)-len(r.rest)] }

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) unsigned() int {
	value, _ := r.number()
	if value < 0 {
		r.rest, r.err = nil, errMalformed
		return 0
	}
	return value
}

func (r *reader) signed() int {
	value, bits := r.number()
	spare := max(64-bits, 0)
	return value << spare >> spare
}

// number reads a LEB128 number, and says how many bits it had.
func (r *reader) number() (value, bits int) {
	for more := true; more; bits += 7 {
		b := r.byte()
		value, more = value|int(b&0x7f)<<bits, b >= 0x80
	}
	return value, bits
}

func appendUnsigned(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSigned(out []byte, value int) []byte {
	for ; value < -64 || value >= 64; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}

func appendSized(out, data []byte) []byte { return append(appendUnsigned(out, len(data)), data...) }
