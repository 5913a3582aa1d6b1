//go:build js

package play

import (
	"slices"
	"strconv"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
)

// Pages returns the playground's pages, by the first word of their links: a scenario, each screen's name,
// and the first screen's demo as the home page and as a fresh start.
func (c *Playground) Pages() map[string]ui.Page {
	p := &page{Playground: c, left: map[string]scenario.Scenario{}}
	pages := map[string]ui.Page{"": p, "new": p, scenario.Page: p}
	for _, screen := range c.Screens {
		pages[screen.Name()] = p
	}
	return pages
}

// A page is the playground by itself, with its scenario in the address bar.
type page struct {
	*Playground
	left map[string]scenario.Scenario // what each screen showed when the user left it
}

func (p *page) Open(f link.Fragment) error {
	if f.Page == scenario.Page {
		s, err := ui.Scenarios(f.Value)
		if err != nil {
			return err
		}
		step, _ := strconv.Atoi(f.Options["step"]) // a damaged step is the start
		p.Playground.Open(s, Options{Step: step, Paused: f.Has("step"), Loop: f.Has("embed") && !f.Has("step") && !browser.ReducedMotion()})
		return nil
	}

	screen := p.Screens[max(slices.IndexFunc(p.Screens, func(s Screen) bool { return s.Name() == f.Page }), 0)]
	s, visited := p.left[f.Page]
	if !visited {
		s = screen.Demo()
	}
	p.Playground.Open(s, Options{Loop: f.Page == "" && !browser.ReducedMotion()})
	p.address.Write(p.Scenario, false)
	return nil
}

func (p *page) Close() {
	if p.screen != nil {
		p.left[p.screen.Name()] = p.Scenario
	}
	p.Playground.Close()
}
