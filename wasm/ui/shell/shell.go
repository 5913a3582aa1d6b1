//go:build js

// Package shell is the frame of the page: the header, and whichever page the address asks for.
package shell

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/tour"
	"github.com/kiln/kiln/wasm/browser"
	drawtour "github.com/kiln/kiln/wasm/draw/tour"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/class"
	"github.com/kiln/kiln/wasm/ui/lab"
	"github.com/kiln/kiln/wasm/ui/plain"
	"github.com/kiln/kiln/wasm/ui/play"
	"github.com/kiln/kiln/wasm/ui/routing"
	"github.com/kiln/kiln/wasm/ui/share"
	"github.com/kiln/kiln/wasm/ui/surface"
)

// A section is an entry of the header, and the pages that belong to it. It links to the first.
type section struct {
	label string
	pages []string
}

// screens lists the playground's screens, one for each kind of problem. The first is the home page.
func screens(playground *play.Playground) []play.Screen {
	return []play.Screen{
		surface.New(playground),
		routing.New(playground),
		plain.New(playground, tour.Kind, drawtour.Paint),
	}
}

// otherSections follow those of the screens.
var otherSections = []section{
	{"Lab", []string{"lab", "study", "train", "paper"}},
	{"Lessons", []string{"lessons", "lesson", "assignment"}},
	{"Teach", []string{"teach", "grade"}},
	{"Gallery", []string{"gallery"}},
}

// Shell is the root component.
type Shell struct {
	playground *play.Playground
	pages      map[string]ui.Page
	sections   []section
	bar        vugu.Builder
	keys       Keys

	page  ui.Page // nil if the link did not open
	err   error   // why not
	fault error   // an internal error, until the user closes its notice
}

// New returns the shell, showing no page yet.
func New() *Shell {
	playground := play.New()
	playground.Screens = screens(playground)
	c := &Shell{playground: playground, pages: playground.Pages(), bar: share.NewBar(playground)}
	for _, pages := range []map[string]ui.Page{lab.Pages(), class.Pages(playground), share.Pages()} {
		maps.Copy(c.pages, pages)
	}
	for _, screen := range playground.Screens {
		name := screen.Name()
		c.sections = append(c.sections, section{strings.ToUpper(name[:1]) + name[1:], []string{name}})
	}
	c.sections = append(c.sections, otherSections...)
	return c
}

// Open shows the page that a link asks for.
func (c *Shell) Open(f link.Fragment) {
	if c.page != nil {
		c.page.Close()
	}
	js.Global().Call("scrollTo", 0, 0) // Back and Forward restore their own place afterwards
	c.open(f)
}

func (c *Shell) opening() bool { return errors.Is(c.err, ui.ErrOpening) }

func (c *Shell) open(f link.Fragment) {
	c.page, c.err = nil, errors.New("the link is damaged, or is for a page that Kiln does not have")
	if page := c.pages[f.Page]; page != nil {
		if c.err = page.Open(f); c.err == nil {
			c.page = page
		}
	}
}

// Fault reports an internal error. If they keep coming, the page that causes them is taken away.
func (c *Shell) Fault(err error) {
	if c.fault != nil && c.page != nil {
		c.playground.Close()
		c.page, c.err = nil, err
	}
	c.fault = err
	browser.Refresh()
}

// Compute is called by Vugu before each render.
func (c *Shell) Compute() {
	if c.opening() {
		c.open(browser.Address())
	}
	title := "Kiln: a simulated annealing playground"
	if c.playground.Screen() != nil && c.playground.Scenario.Title != "" {
		title = c.playground.Scenario.Title + " · Kiln"
	} else if i := slices.IndexFunc(c.sections, c.within); i > 0 {
		title = c.sections[i].label + " · Kiln"
	}
	browser.SetTitle(title)
}

func (c *Shell) within(s section) bool {
	page := browser.Address().Page
	if screen := c.playground.Screen(); screen != nil && c.page == c.pages[""] {
		page = screen.Name()
	}
	return slices.Contains(s.pages, page)
}
