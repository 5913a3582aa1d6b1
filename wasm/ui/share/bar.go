//go:build js

package share

import (
	"context"
	"fmt"
	"maps"
	"syscall/js"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// Bar is the buttons at the right of the header. It also opens the files that are dropped on the page.
type Bar struct {
	playground *play.Playground
	dialog     vugu.Builder // nil if none is open
	opening    ui.Latest[[]browser.File, link.Fragment]
}

// NewBar returns the bar for the page's playground.
func NewBar(playground *play.Playground) *Bar {
	c := &Bar{playground: playground}
	c.opening.Task = linkTo
	browser.OnDrop(c.open)
	browser.Listen(js.Global(), "popstate", func(js.Value) { c.close() })
	return c
}

func (c *Bar) close() { c.dialog = nil }

func (c *Bar) share() { c.dialog = newDialog(c) }

func (c *Bar) export() {
	c.playground.Player.Pause()
	c.dialog = &Exports{playground: c.playground, close: c.close}
}

// leaveEmbed points a link at the embed's present run, just before it is followed.
func (c *Bar) leaveEmbed(event vugu.DOMEvent) {
	if c.playground.Screen() != nil {
		event.JSEventCurrentTarget().Set("href", c.playground.Scenario.Link().String())
	}
}

func outsideEmbed() string {
	fragment := browser.Address()
	fragment.Options = maps.Clone(fragment.Options)
	delete(fragment.Options, "embed")
	return fragment.String()
}

func (c *Bar) open(files []browser.File, err error) {
	if browser.Embedded() {
		return
	}
	c.close()
	if c.opening.Err = err; err == nil {
		c.opening.Ask(files, browser.Go)
	}
}

// linkTo returns the link that opens a file, which holds a scenario, an assignment or a link to either.
var linkTo = work.Define("link to file", func(_ context.Context, files []browser.File) (link.Fragment, error) {
	if len(files) > 1 {
		return link.Fragment{}, fmt.Errorf("one file opens at a time here, and these are %d", len(files))
	}
	content := text.Decode(files[0].Data)
	s, err := scenario.Read(content)
	if err == nil {
		document := text.WriteJSON(s) // as it is: s.Link would hide that it came from another release
		return link.Pack(scenario.Page, document), nil
	}
	if assignment, err := classroom.ReadAssignment(content); err == nil {
		return assignment.Link(), nil
	}
	return link.Fragment{}, fmt.Errorf("%s does not open as a scenario: %w", files[0].Name, err)
})
