//go:build js

package ui

import (
	"context"
	"errors"
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
)

// Gesture is the longest pause within one gesture, such as the drag of a slider. A gesture makes one entry in the history.
const Gesture = 700 * time.Millisecond

// bulky is the size in bytes from which a worker packs or unpacks a link.
const bulky = 20_000

// A Document is what a link opens. It must be plain data, so that it can go to a worker.
type Document interface{ Link() link.Fragment }

var pack = work.Define("pack link", func(_ context.Context, d Document) (link.Fragment, error) { return d.Link(), nil })

// An Address keeps a page's document in the address bar.
type Address struct {
	waiting  Document
	cancel   func() // of the write that is waiting
	packing  Latest[Document, link.Fragment]
	newEntry bool // whether the next link begins an entry in the history
}

// Write records a document, as a new entry in the history or over the present one.
func (a *Address) Write(d Document, newEntry bool) {
	newEntry = newEntry || a.newEntry
	if a.Forget(); work.Size(d) < bulky {
		browser.Record(d.Link(), newEntry)
		return
	}
	a.packing.Task, a.newEntry = pack, newEntry
	a.packing.Ask(d, func(packed link.Fragment) {
		browser.Record(packed, a.newEntry)
		a.newEntry = false
	})
}

// Record writes a user's change. One that continues a gesture waits a moment, since browsers limit how often
// the address may change.
func (a *Address) Record(d Document, continued bool) {
	if !continued {
		a.Write(d, true)
	} else if a.waiting = d; a.cancel == nil {
		a.cancel = browser.After(120*time.Millisecond, func() { a.Write(a.waiting, false) })
	}
}

// Forget gives up any write that is waiting.
func (a *Address) Forget() {
	if a.cancel != nil {
		a.cancel()
	}
	a.cancel, a.newEntry = nil, false
	a.packing.Forget()
}

// ErrOpening says that a worker is still unpacking a link. A Page passes it on, and is then opened again.
var ErrOpening = errors.New("the link is being opened")

// Scenarios opens links to scenarios.
var Scenarios = Opener(scenario.Page, scenario.Read)

// Opener returns a function that reads the value of a link to page, and leaves a bulky one to a worker.
func Opener[T any](page string, read func(link string) (T, error)) func(value string) (T, error) {
	unpacking := Latest[string, T]{Task: work.Define("open "+page, func(_ context.Context, link string) (T, error) { return read(link) })}
	return func(value string) (none T, err error) {
		written := link.Fragment{Page: page, Value: value}.String()
		if len(value) < bulky {
			return read(written)
		}
		switch unpacking.Want(written); {
		case unpacking.Busy():
			return none, ErrOpening
		case unpacking.Err != nil:
			unpacking.wanted = nil // it may have been the worker that failed
			return none, unpacking.Err
		}
		return *unpacking.Value, nil
	}
}
