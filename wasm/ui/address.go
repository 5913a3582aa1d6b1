//go:build js

package ui

import (
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/wasm/browser"
)

// Gesture is the longest pause within one gesture, such as the drag of a slider. A gesture makes one entry in the history.
const Gesture = 700 * time.Millisecond

// An Address keeps a page's document in the address bar.
type Address struct {
	waiting  Document
	cancel   func() // of the write that is waiting
	packing  Packer
	newEntry bool // whether the next link begins an entry in the history
}

// Write records a document, as a new entry in the history or over the present one.
func (a *Address) Write(d Document, newEntry bool) {
	newEntry = newEntry || a.newEntry
	a.Forget()
	a.newEntry = newEntry
	a.packing.Pack(d, func(packed link.Fragment) {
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
