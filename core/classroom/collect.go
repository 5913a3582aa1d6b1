package classroom

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/text"
)

// Limits on one grading.
const (
	MaxHandIns = 1000
	MaxUpload  = 64 << 20 // bytes in one file

	maxUnpacked = 256 << 20 // bytes from one file
	// One student's part of a zip or a form gets limits of its own, so that it cannot crowd out the class.
	maxPart        = 8 << 20
	maxPartHandIns = 5
)

// ErrTooMany refuses a whole grading.
var ErrTooMany = errors.New("there are more hand-ins than the limit of 1,000; grade them in several lots")

var (
	errUnpacked = errors.New("it unpacks to more than the limit of 256 MB, or 8 MB for one student, so the rest of it was not read; unzip it first")
	errFlood    = errors.New("it holds more hand-ins than the limit of 5 for one student; if that is right, add it by itself")
)

// Collect finds the hand-ins in a file: one hand-in, a zip, a form's CSV, or any text with codes in it.
// What cannot be read comes back as a hand-in with a fault.
func Collect(name string, data []byte) []HandIn {
	c := collector{room: maxUnpacked, most: MaxHandIns}
	if c.file(name, data, 0); c.overflowed() {
		return []HandIn{broken(name, ErrTooMany)}
	}
	return c.found
}

// CheckCount refuses more sound hand-ins than one grading takes.
func CheckCount(handIns []HandIn) error {
	sound := 0
	for i := range handIns {
		if handIns[i].Fault == "" {
			sound++
		}
	}
	if sound > MaxHandIns {
		return ErrTooMany
	}
	return nil
}

// IsCode reports whether an argument is itself a hand-in's code.
func IsCode(argument string) bool { return strings.HasPrefix(argument, codeOpen) }

// IsLitter reports whether a file's name is one that operating systems leave in folders.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "Thumbs.db" || name == "desktop.ini"
}

type collector struct {
	found []HandIn
	sound int // how many of those
	most  int // sound ones that it may find
	room  int // bytes that it may still unpack
}

func (c *collector) add(h HandIn) {
	if c.found = append(c.found, h); h.Fault == "" {
		c.sound++
	}
}

// overflowed leaves room for the reports and pictures that students send along.
func (c *collector) overflowed() bool { return c.sound > c.most || len(c.found) > 10*c.most }

// stopped reports whether a limit ends the reading of source. Running out of room is noted as a fault.
func (c *collector) stopped(source string) bool {
	if c.room < 0 {
		c.add(broken(source, errUnpacked))
	}
	return c.room < 0 || c.overflowed()
}

// part reads what one student sent.
func (c *collector) part(source string, read func(*collector)) {
	own := collector{room: maxPart, most: maxPartHandIns}
	read(&own)
	if c.room -= maxPart - own.room; own.overflowed() {
		c.add(broken(source, errFlood))
		return
	}
	c.found, c.sound = append(c.found, own.found...), c.sound+own.sound
}

// file reads data that lies within depth archives.
func (c *collector) file(source string, data []byte, depth int) {
	before := len(c.found)
	switch {
	case len(data) > MaxUpload:
		c.add(broken(source, errors.New("it is larger than the limit of 64 MB")))
	case !isZip(data):
		c.text(source, text.Decode(data))
	case depth < 2:
		c.archive(source, data, depth)
	}
	// Inside a student's own archive, which may be a word processor's file, other files are no fault.
	if len(c.found) == before && depth < 2 {
		c.add(broken(source, errors.New("it holds no Kiln hand-in or code")))
	}
}

func (c *collector) text(source, content string) {
	if content = strings.TrimSpace(content); strings.HasPrefix(content, "{") && !strings.HasPrefix(content, `{\rtf`) {
		c.add(readHandIn(source, []byte(content)))
		return
	}
	responses := readForm(content)
	if responses == nil {
		c.codes(source, content)
	}
	for _, response := range responses {
		if c.stopped(source) {
			return
		}
		from := source + ": " + response.sender
		c.part(from, func(own *collector) {
			if own.codes(from, response.answer); own.found == nil {
				own.add(broken(from, errors.New("the response holds no code")))
			}
		})
	}
}

// codes reads every code in content.
func (c *collector) codes(source, content string) {
	count := strings.Count(content, codeOpen)
	_, content, _ = strings.Cut(content, codeOpen)
	for i := 0; i < count && !c.stopped(source); i++ {
		var code string
		code, content, _ = strings.Cut(content, codeOpen)
		code, _, _ = strings.Cut(code, codeClose)
		from := source
		if count > 1 {
			from = fmt.Sprint(source, ", code ", i+1)
		}
		document, err := link.Fragment{Value: bare(code)}.Document()
		if c.room -= len(document); err != nil {
			c.add(broken(from, errors.New("the code is damaged or cut off; ask for it again")))
		} else {
			c.add(readHandIn(from, document))
		}
	}
}

// bare removes the line breaks and markup that mail and course systems put into a long word.
func bare(code string) string {
	inTag := false
	return strings.Map(func(r rune) rune {
		skip := inTag || r == '<' || r == '>' || r <= ' ' || r > '~'
		if inTag = r == '<' || inTag && r != '>'; skip {
			return -1
		}
		return r
	}, code)
}

// entryCost is charged for opening any file in a zip, so that a great many empty ones still meet the limit.
const entryCost = 4 << 10

func (c *collector) archive(source string, data []byte, depth int) {
	entries, err := zipEntries(data)
	if err != nil {
		c.add(broken(source, err))
	}
	entries = slices.DeleteFunc(entries, func(entry zipEntry) bool {
		base := entry.name[strings.LastIndexAny(entry.name, `/\`)+1:]
		return base == "" || IsLitter(base)
	})
	limit := maxPart
	if len(entries) == 1 && depth == 0 {
		limit = MaxUpload
	}
	for _, entry := range entries {
		if c.stopped(source) {
			return
		}
		from := source + "/" + printable(entry.name)
		content, err := entry.open(limit)
		switch c.room -= entryCost + len(entry.packed) + len(content); {
		case err != nil:
			c.add(broken(from, err))
		case len(entries) == 1: // such as a form's responses, which some services zip
			c.file(from, content, depth+1)
		default:
			c.part(from, func(own *collector) { own.file(from, content, depth+1) })
		}
	}
}

func printable(path string) string {
	names := strings.SplitN(path, "/", 8)
	for i, name := range names {
		names[i] = oneLine(name)
	}
	return strings.Join(names, "/")
}
