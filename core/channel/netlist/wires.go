package netlist

import (
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/text"
)

const (
	// MaxWires is the most wires in one file.
	MaxWires = 1_000_000
	// MaxCoordinate is the furthest from 0 that a wire may reach.
	MaxCoordinate = 3 * channel.MaxColumns
)

// WriteWires gives a routing in the form that course checkers read: for each net ".begin NET", its wires as
// ".H left y right" and ".V x bottom top", then ".end".
func WriteWires(c *channel.Channel, routing channel.Routing) string {
	blocks := make([][]byte, len(c.Names))
	for _, w := range routing.Wires {
		word, numbers := ".H", [...]int{w.From, w.At, w.To}
		if w.Vertical {
			word, numbers = ".V", [...]int{w.At, w.From, w.To}
		}
		block := append(blocks[w.Net], word...)
		for _, number := range numbers {
			block = strconv.AppendInt(append(block, ' '), int64(number), 10)
		}
		blocks[w.Net] = append(block, '\n')
	}
	var out strings.Builder
	for net := 1; net < len(blocks); net++ {
		out.WriteString(".begin " + c.Names[net] + "\n" + string(blocks[net]) + ".end\n")
	}
	return out.String()
}

// ReadWires opens wires for a channel, in the form of WriteWires. It leaves it to the checker to say whether
// they route it. Any error is an *Error.
func ReadWires(supplied string, c *channel.Channel) (channel.Routing, error) {
	r := wireReader{nets: netsByName(c)}
	switch err := eachLine(supplied, r.read); {
	case err != nil:
		return channel.Routing{}, err
	case r.net != 0:
		return channel.Routing{}, refuse(r.begun, "this .begin has no .end; the file may be cut off")
	case r.begun == 0 && c.Nets() > 0:
		return channel.Routing{}, refuse(0, `no wires were found: each net needs ".begin NET", lines ".H left y right" and ".V x bottom top", then ".end"`)
	}
	return channel.Routing{Tracks: tracks(c, r.wires), Wires: r.wires}, nil
}

type wireReader struct {
	nets  map[string]int
	net   int // the one being read, or 0 between nets
	begun int // the line of the latest .begin
	wires []channel.Wire
}

func (r *wireReader) read(l line) error {
	switch command := strings.ToLower(l.words[0]); {
	case command == ".begin":
		return r.begin(l)
	case command != ".h" && command != ".v" && command != ".end":
		if r.net == 0 && command[0] != '.' && len(command) > 1 {
			return nil // a title, or a summary that the router printed
		}
		return refuse(l.number, "expected .begin, .H, .V or .end, not %s", quote(l.words[0]))
	case r.net == 0:
		return refuse(l.number, "%s stands outside any net: a .begin must come first", quote(l.words[0]))
	case command == ".end":
		if r.net = 0; len(l.words) > 2 {
			return refuse(l.number, "more follows .end; give each command a line of its own")
		}
		return nil
	default:
		return r.wire(l, command == ".v")
	}
}

func (r *wireReader) begin(l line) error {
	if r.net != 0 {
		return refuse(l.number, "the .begin on line %d has no .end before this one", r.begun)
	} else if len(l.words) != 2 {
		return refuse(l.number, ".begin takes the name of one net")
	}
	label, _ := pin{word: l.words[1]}.label() // a bad label is no net's
	if r.net, r.begun = r.nets[label], l.number; r.net == 0 {
		return refuse(l.number, "the channel has no net %s; are these wires for another netlist?", quote(l.words[1]))
	}
	return nil
}

func (r *wireReader) wire(l line, vertical bool) error {
	var v [3]int
	if len(l.words) != 1+len(v) {
		return refuse(l.number, `a wire takes three numbers, as in ".H left y right" or ".V x bottom top"`)
	} else if len(r.wires) == MaxWires {
		return refuse(l.number, "there are more wires than the limit of %s", text.Count(MaxWires))
	}
	for i, word := range l.words[1:] {
		size := strings.TrimLeft(word, "-−")
		n, ok := count(size)
		if !ok {
			return refuse(l.number, "%s is not a whole number", quote(word))
		} else if n > MaxCoordinate {
			return refuse(l.number, "%s is beyond the limit of %s for a coordinate", quote(word), text.Count(MaxCoordinate))
		}
		if v[i] = n; size != word {
			v[i] = -n
		}
	}
	if !vertical {
		v[0], v[1] = v[1], v[0]
	}
	r.wires = append(r.wires, channel.Wire{Net: r.net, Vertical: vertical, At: v[0], From: min(v[1], v[2]), To: max(v[1], v[2])})
	return nil
}

// tracks works out the width, which the format leaves unsaid. The top row lies where the wires of most top
// pins end, so that one stray wire shows as one fault instead of leaving every other pin open.
func tracks(c *channel.Channel, wires []channel.Wire) int {
	highest, ends := 0, make([]int, c.Columns())
	for _, w := range wires {
		if !w.Vertical {
			highest = max(highest, w.At)
		} else if w.At >= 0 && w.At < len(ends) && c.Top[w.At] == w.Net {
			ends[w.At] = max(ends[w.At], w.To)
		}
	}
	row, votes := 0, map[int]int{}
	for _, y := range ends {
		if y > 0 {
			if votes[y]++; votes[y] > votes[row] || votes[y] == votes[row] && y > row {
				row = y
			}
		}
	}
	if row == 0 {
		return highest
	}
	return row - 1
}
