//go:build js

package play

import (
	"context"
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
)

// address keeps the scenario in the address bar.
type address struct {
	cancel   func() // of a write that is waiting
	packing  ui.Latest[scenario.Scenario, link.Fragment]
	newEntry bool // whether the next link begins an entry in the history
}

// bulky is the size in bytes from which a worker packs the link.
const bulky = 20_000

var pack = work.Define("pack link", func(_ context.Context, s scenario.Scenario) (link.Fragment, error) { return s.Link(), nil })

func (a *address) write(s scenario.Scenario, newEntry bool) {
	newEntry = newEntry || a.newEntry
	if a.forget(); work.Size(s) < bulky {
		browser.Record(s.Link(), newEntry)
		return
	}
	a.packing.Task, a.newEntry = pack, newEntry
	a.packing.Ask(s, func(packed link.Fragment) {
		browser.Record(packed, a.newEntry)
		a.newEntry = false
	})
}

// writeSoon writes whatever s holds a moment from now, since browsers limit how often the address may change.
func (a *address) writeSoon(s *scenario.Scenario) {
	if a.cancel == nil {
		a.cancel = browser.After(120*time.Millisecond, func() { a.write(*s, false) })
	}
}

// forget gives up any write that is waiting.
func (a *address) forget() {
	if a.cancel != nil {
		a.cancel()
	}
	a.cancel, a.newEntry = nil, false
	a.packing.Forget()
}
