package shrink

import (
	"bytes"
	"encoding/binary"
)

// Strip removes what only stack traces read, and no linker flag removes: files, lines, arguments, inlined
// calls and functions' names. Traces still name the packages. The program must have been built by KnownGo.
func Strip(wasm []byte) ([]byte, error) {
	all, data, err := sections(wasm, dataSection)
	if err != nil {
		return nil, err
	}
	memory, err := load(all[data].body)
	if err != nil {
		return nil, err
	}
	tables, err := findTables(memory)
	if err != nil {
		return nil, err
	}
	tables.strip()
	all[data].body = store(memory)
	return appendSections([]byte(magic), all...), nil
}

// load returns the memory that a data section sets up.
func load(data []byte) ([]byte, error) {
	var memory []byte
	r := reader{rest: data}
	for range r.unsigned() {
		r.take(2) // memory 0, i32.const
		at := r.signed()
		r.take(1) // end
		segment := r.take(r.unsigned())
		memory = append(memory, make([]byte, max(at+len(segment)-len(memory), 0))...)
		copy(memory[at:], segment)
	}
	return memory, r.err
}

// store is the inverse of load. The linker starts a segment after every eight zeros, but zeros compress
// to nothing and the segments' addresses do not.
func store(memory []byte) []byte {
	gap := make([]byte, 1024)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		segment, after, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, 0, opI32Const), len(memory)-len(rest))
		segments = appendSized(append(segments, opEnd), segment)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendUnsigned(nil, count), segments...)
}

// tables are the slices of memory that runtime.moduledata points to.
type tables struct {
	names, units, files, values, records, index []byte
	// funcData is where the records' funcdata offsets start.
	funcData []byte
}

func findTables(memory []byte) (tables, error) {
	word := func(at int) int { return int(binary.LittleEndian.Uint64(memory[at:])) }
	header := bytes.Index(memory, []byte("\xf1\xff\xff\xff\x00\x00\x01\x08"))
	if header < 0 {
		return tables{}, errMalformed
	}
	// moduledata opens with the addresses of the header and of the names.
	opening, _ := binary.Append(nil, binary.LittleEndian, []int64{int64(header), int64(header + word(header+32))})
	module := bytes.Index(memory, opening)
	if module < 0 {
		return tables{}, errMalformed
	}
	slice := func(n, size int) []byte { at := module + 8 + 24*n; return memory[word(at):][:word(at+8)*size] }
	return tables{
		names: slice(0, 1), units: slice(1, 1), files: slice(2, 1), values: slice(3, 1), records: slice(4, 1), index: slice(5, 8),
		funcData: memory[word(module+8*40):],
	}, nil
}

// A record is a runtime._func, in 32-bit words. Its pcdata and then its funcdata offsets follow the fixed words.
type record []byte

const (
	nameWord, stackWord, fileWord, lineWord, pcDataCountWord, unitWord, startLineWord, fixedWords = 1, 4, 5, 6, 7, 8, 9, 11

	stackMapPCData, inlinedPCData, boundsPCData = 1, 2, 4
	inlinedFuncData, openDeferFuncData          = 3, 4

	noFuncData      = 1<<32 - 1
	inlinedCallSize = 16
)

func (r record) get(word int) int    { return int(binary.LittleEndian.Uint32(r[4*word:])) }
func (r record) set(word, value int) { binary.LittleEndian.PutUint32(r[4*word:], uint32(value)) }

// strip rewrites the names and the pc-value tables, keeping those that the garbage collector and panics need.
func (t tables) strip() {
	names, values := newPool(), newPool()
	for function := range len(t.index)/8 - 1 {
		r := record(t.records[record(t.index).get(2*function+1):])
		funcData := fixedWords + r.get(pcDataCountWord)
		keepValues := func(word int) {
			table, _ := pcValues(t.values, r.get(word))
			r.set(word, values.add(table))
		}

		for i := range int(r[4*fixedWords-1]) {
			if i == inlinedFuncData && r.get(funcData+i) != noFuncData && funcData > fixedWords+inlinedPCData {
				_, last := pcValues(t.values, r.get(fixedWords+inlinedPCData))
				clear(t.funcData[r.get(funcData+i):][:(last+1)*inlinedCallSize])
			}
			if i == inlinedFuncData || i > openDeferFuncData {
				r.set(funcData+i, noFuncData)
			}
		}
		keepValues(stackWord)
		for i := range r.get(pcDataCountWord) {
			if i == stackMapPCData || i == boundsPCData {
				keepValues(fixedWords + i)
			} else {
				r.set(fixedWords+i, 0)
			}
		}
		name := t.names[r.get(nameWord):]
		r.set(nameWord, names.add(anonymous(name[:bytes.IndexByte(name, 0)])))
		for _, word := range []int{fileWord, lineWord, unitWord, startLineWord} {
			r.set(word, 0)
		}
	}
	clear(t.units)
	clear(t.files)
	clear(t.names[copy(t.names, names.data):])
	clear(t.values[copy(t.values, values.data):])
}

// anonymous keeps only the package of a function's name, and the shape that the runtime expects of a method's.
func anonymous(name []byte) []byte {
	if known := string(name); known == "reflect.makeFuncStub" || known == "reflect.methodValueCall" {
		return []byte(known + "\x00") // the garbage collector looks for these two
	}
	pkg, _, _ := bytes.Cut(name, []byte("["))
	slash := bytes.LastIndexByte(pkg, '/') + 1
	last, _, _ := bytes.Cut(pkg[slash:], []byte("."))
	pkg = bytes.Clone(pkg[:slash+len(last)])
	if bytes.Contains(name, []byte(".(*")) {
		return append(pkg, ".(*T).method\x00"...)
	}
	return append(pkg, ".func\x00"...)
}

// pcValues returns the table at an offset, and its largest value. Offset 0 means no table.
func pcValues(values []byte, offset int) (table []byte, largest int) {
	if offset == 0 {
		return nil, -1
	}
	r := reader{rest: values[offset:]}
	value, largest := -1, -1
	for first := true; ; first = false {
		change := r.unsigned()
		if change == 0 && !first {
			return values[offset : len(values)-len(r.rest)], largest
		}
		value += change>>1 ^ -(change & 1)
		largest = max(largest, value)
		r.unsigned() // for how long it holds
	}
}

// A pool stores each distinct entry once. Offset 0 is kept for the empty one.
type pool struct {
	data    []byte
	offsets map[string]int
}

func newPool() *pool { return &pool{data: []byte{0}, offsets: map[string]int{"": 0}} }

func (p *pool) add(entry []byte) int {
	offset, known := p.offsets[string(entry)]
	if !known {
		offset = len(p.data)
		p.offsets[string(entry)], p.data = offset, append(p.data, entry...)
	}
	return offset
}
