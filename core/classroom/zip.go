package classroom

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

// This file reads as much of PKWARE's format as course systems write: the central directory, with or without
// Zip64, and stored or deflated files. Importing archive/zip would add 35 KB to the compressed page.

var errZip = errors.New("the zip is damaged or cut off; download it again")

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// A record is a stretch of a zip. Reading past its end gives nothing, and zeros.
type record []byte

func (r record) from(offset uint64) record { return r[min(offset, uint64(len(r))):] }
func (r record) first(size uint64) record  { return r[:min(size, uint64(len(r)))] }
func (r record) is(signature string) bool  { return string(r.first(4)) == signature }

func (r record) number(offset, size uint64) uint64 {
	var word [8]byte
	copy(word[:], r.from(offset).first(size))
	return binary.LittleEndian.Uint64(word[:])
}

type zipEntry struct {
	name               string
	flags, method, crc uint64
	size               uint64 // unpacked
	packed             record
}

func zipEntries(data record) ([]zipEntry, error) {
	end := bytes.LastIndex(data, []byte("PK\x05\x06"))
	if end < 20 {
		return nil, errZip
	}
	start := data[end:].number(16, 4)
	if locator := data[end-20:]; locator.is("PK\x06\x07") {
		start = data.from(locator.number(8, 8)).number(48, 8)
	}

	var entries []zipEntry
	for listed := data.from(start); listed.is("PK\x01\x02"); {
		name, extra, comment := listed.number(28, 2), listed.number(30, 2), listed.number(32, 2)
		// Each of these three that does not fit in 32 bits is next in the Zip64 field.
		wide := zip64Field(listed.from(46 + name).first(extra))
		widen := func(offset uint64) uint64 {
			n := listed.number(offset, 4)
			if n == math.MaxUint32 {
				n, wide = wide.number(0, 8), wide.from(8)
			}
			return n
		}
		size, packed, local := widen(24), widen(20), data.from(widen(42))
		entries = append(entries, zipEntry{
			name:  string(listed.from(46).first(name)),
			flags: listed.number(8, 2), method: listed.number(10, 2), crc: listed.number(16, 4), size: size,
			packed: local.from(30 + local.number(26, 2) + local.number(28, 2)).first(packed),
		})
		listed = listed.from(46 + name + extra + comment)
	}
	if entries == nil {
		return nil, errZip
	}
	return entries, nil
}

func zip64Field(extra record) record {
	for len(extra) > 0 && extra.number(0, 2) != 1 {
		extra = extra.from(4 + extra.number(2, 2))
	}
	return extra.from(4)
}

// open unpacks the entry unless it is larger than limit. With an error, it returns what it unpacked in vain.
func (e zipEntry) open(limit int) ([]byte, error) {
	var reader io.Reader = bytes.NewReader(e.packed)
	switch {
	case e.size > uint64(limit):
		return nil, fmt.Errorf("it is larger than the limit of %d MB for a file in a zip", limit>>20)
	case e.flags&1 != 0:
		return nil, errors.New("it is protected by a password; unzip it first")
	case e.method == 8:
		reader = flate.NewReader(reader)
	case e.method != 0:
		return nil, errors.New("it is packed in an unusual way; unzip it first")
	}
	content, err := io.ReadAll(io.LimitReader(reader, int64(e.size)))
	if err != nil || uint64(crc32.ChecksumIEEE(content)) != e.crc {
		return content, errZip
	}
	return content, nil
}
