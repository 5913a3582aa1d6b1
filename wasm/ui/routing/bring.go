//go:build js

package routing

import (
	"cmp"
	"context"
	"strings"
	"syscall/js"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
)

// A draft is a netlist, or a router's wires, on its way in. It outlasts the dialog, so nothing typed is lost.
type draft struct {
	text    string
	reading ui.Latest[supplied, reading]
	read    reading // the latest
	waiting bool    // for its channel, which is still on its way in
}

// supplied is the text of a netlist or, if it comes with a channel, of wires for that.
type supplied struct {
	text    string
	channel *channel.Channel
}

type reading struct {
	account string // how it reads, or why it does not
	sound   bool
	wires   ownWires
}

var readDraft = work.Define("read channel file", func(_ context.Context, in supplied) (reading, error) {
	if strings.TrimSpace(in.text) == "" {
		return reading{}, nil
	}
	r, err := in.read()
	if r.sound = err == nil; !r.sound {
		r.account = "This cannot be read: " + err.Error() + "."
	}
	return r, nil
})

func (in supplied) read() (r reading, err error) {
	if in.channel == nil {
		c, how, err := netlist.Read(in.text)
		if err == nil {
			r.account = how.String() + " " + describe(c) + "."
		}
		return r, err
	}
	wires, err := netlist.ReadWires(in.text, in.channel)
	if err == nil {
		r.account = "Read " + text.Plural(len(wires.Wires), "wire") + " in " + text.Plural(wires.Tracks, "track") + "."
		r.wires = ownWires{wires, wiring{in.channel, wires}.check()}
	}
	return r, err
}

// Bring is the dialog that takes a netlist or wires.
type Bring struct{ *Screen }

func (s *Screen) bringNetlist() {
	s.bringing = &s.netlistDraft
	s.try(cmp.Or(s.bringing.text, s.spec.Netlist))
}

func (s *Screen) bringWires() {
	s.bringing = &s.wiresDraft
	s.try(s.bringing.text)
}

// try tries the text in the open dialog.
func (s *Screen) try(typed string) {
	s.bringing.text = typed
	s.read(s.bringing, func() {})
}

const readingNote = "Reading…"

// read has a worker read a draft.
func (s *Screen) read(d *draft, then func()) {
	in := supplied{text: d.text}
	if d == &s.wiresDraft {
		in.channel = s.channel
	}
	d.reading.Ask(in, func(r reading) {
		if d.read = r; s.note == readingNote {
			s.note = ""
		}
		if s.playground.Screen() == s && (in.channel == nil || in.channel == s.channel) {
			then()
		}
	})
}

// take routes a draft's netlist, or shows its wires. One that cannot be read opens in the dialog, with the reason.
func (s *Screen) take(d *draft) {
	if d.waiting = d == &s.wiresDraft && (s.netlistDraft.reading.Awaited() || !s.ready()); d.waiting || d == &s.wiresDraft && s.channel == nil {
		return
	}
	s.note = readingNote
	s.read(d, func() {
		switch s.bringing = nil; {
		case !d.read.sound:
			s.bringing = d
		case d == &s.wiresDraft:
			s.playground.Player.Pause()
			s.loaded, s.hand, s.pin = new(d.read.wires), hand{}, nil
		default:
			sc := s.automatic(s.withSpec(route.Spec{Netlist: d.text}))
			d.text, d.read, sc.View.Window = "", reading{}, nil
			s.playground.Edit(sc)
		}
	})
}

// closeDialog also gives up what the dialog was reading.
func (s *Screen) closeDialog() {
	if d := s.bringing; d != nil {
		d.reading.Forget()
	}
	s.bringing, s.note, s.wiresDraft.waiting = nil, "", false
}

// open takes files that were dropped or chosen: a scenario, a netlist, wires, or a netlist and its wires.
func (s *Screen) open(files []browser.File, err error) {
	if err != nil {
		s.bringing, s.note = nil, err.Error()
		return
	}
	var pins, wires []string
	for i, file := range files {
		content := text.Decode(file.Data)
		if sc, err := scenario.Read(content); i == 0 && err == nil {
			s.bringing = nil
			ui.Go(sc)
			return
		}
		if s.bringing == &s.wiresDraft && len(files) == 1 || holdsWires(content) {
			wires = append(wires, content)
		} else if !s.playground.Locked("problem") {
			pins = append(pins, content)
		}
	}
	if pins != nil {
		s.netlistDraft.text = pins[0]
		s.take(&s.netlistDraft)
	}
	if wires != nil {
		s.wiresDraft.text = wires[0]
		s.take(&s.wiresDraft)
	}
}

// holdsWires tells a router's output from a netlist, by its first megabyte.
func holdsWires(content string) bool {
	return strings.Contains(strings.ToLower(content[:min(len(content), 1<<20)]), ".begin")
}

// paste takes text that is pasted anywhere on the screen but into a field.
func (s *Screen) paste(event js.Value) {
	if s.playground.Screen() != s || event.Get("target").Call("closest", "input, textarea, dialog").Truthy() {
		return
	}
	if pasted := event.Get("clipboardData").Call("getData", "text/plain").String(); strings.TrimSpace(pasted) != "" {
		s.open([]browser.File{{Data: []byte(pasted)}}, nil)
	}
}

func (c *Bring) forWires() bool { return c.bringing == &c.wiresDraft }

// words returns the dialog's title, its explanation, an example and its button.
func (c *Bring) words() [4]string {
	if c.forWires() {
		return [4]string{
			"Check your own wires",
			"Paste your router's output for this channel. Columns count from 0; the bottom pins lie at y = 0, and the top pins just above the last track.",
			".begin 1\n.H 0 1 3\n.V 0 0 1\n.V 3 1 3\n.end", "Check them",
		}
	}
	return [4]string{
		"Bring your own channel",
		"Paste a netlist as your course gives it: two rows of pins, a line for each column, or a line for each net. 0 is no pin.",
		"0 1 4 5 1 6 7 0 4\n2 3 5 3 5 2 6 7 0", "Route it",
	}
}
