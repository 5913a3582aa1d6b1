//go:build js

package share

import (
	"cmp"
	"html"
	"strconv"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/share/export"
)

// Dialog shares the playground's run or, on any other page, the page's own link.
type Dialog struct {
	bar      *Bar
	fragment link.Fragment
	packing  ui.Packer

	run    *scenario.Scenario // nil on other pages
	step   int
	atStep bool
}

func newDialog(bar *Bar) *Dialog {
	c := &Dialog{bar: bar, fragment: browser.Address()}
	if p := bar.playground; p.Screen() != nil && c.fragment.Page == scenario.Page {
		p.Player.Pause()
		c.run = new(p.Scenario)
		if p.Player.Frame != nil {
			c.step = p.Player.Frame.Iterations
		}
		c.relink()
	}
	return c
}

func (c *Dialog) title() string {
	if c.run == nil {
		return "Share this page"
	}
	return "Share this run"
}

func (c *Dialog) relink() {
	c.packing.Pack(*c.run, func(packed link.Fragment) {
		if c.fragment = packed; c.atStep {
			c.fragment = packed.With("step", strconv.Itoa(c.step))
		}
	})
}

// close keeps the title and note with the run, so that they are there the next time.
func (c *Dialog) close() {
	c.bar.close()
	if p := c.bar.playground; c.run != nil && p.Screen() != nil && (c.run.Title != p.Scenario.Title || c.run.Note != p.Scenario.Note) {
		s := p.Scenario
		s.Title, s.Note = c.run.Title, c.run.Note
		p.Amend(s)
	}
}

func (c *Dialog) iframe() string {
	return `<iframe src="` + html.EscapeString(Address()+c.fragment.With("embed", "").String()) +
		`" title="` + html.EscapeString(cmp.Or(c.run.Title, "Simulated annealing in Kiln")) +
		`" width="760" height="440" loading="lazy" style="max-width: 100%; border: 0"></iframe>`
}

func (c *Dialog) save() { browser.Download(export.FileName(*c.run)+".json", c.run.JSON()) }
