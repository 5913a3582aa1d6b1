//go:build js

package lab

import (
	"strconv"
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/wasm/ui"
)

var studies = ui.Opener(study.Page, study.Read)

// Open implements ui.Page.
func (c *Lab) Open(f link.Fragment) (err error) {
	s := c.study
	switch {
	case f.Page == study.Page:
		s, err = studies(f.Value)
	case f.Page != paperPage && f.Value != "":
		s, err = raceOfLink(f)
	case s.Kind == "":
		s = demo()
	}
	if err == nil && f.Page == trainPage {
		err = c.training.Open(f)
	}
	if err != nil {
		return err
	}
	c.workers, _ = strconv.Atoi(f.Options["workers"]) // a damaged number is none
	c.workers = min(max(c.workers, 0), mostWorkers)
	c.study, c.tab, c.paper.quick = s.Saved(), string(s.Kind), f.Value == "quick"
	if f.Page == trainPage || f.Page == paperPage {
		c.tab = f.Page
	}
	c.results, c.otherEngine = results{}, s.OtherEngine()
	c.begin(0)
	c.address.Write(c.document(), false)
	return nil
}

func raceOfLink(f link.Fragment) (study.Study, error) {
	s, err := ui.Scenarios(f.Value)
	if err != nil {
		return study.Study{}, err
	}
	if f.Page == trainPage && s.Method.Policy == nil { // its method means nothing
		s.Method = scenario.Method{Kind: schedule.Geometric.Name}
	}
	return study.AgainstRivals(s), nil
}

// record puts a user's change in the address bar.
func (c *Lab) record() {
	c.write(time.Since(c.edited) < ui.Gesture)
	c.edited = time.Now()
}

// write begins an entry in the history, unless a gesture is continued. It passes over a study that could not be opened again.
func (c *Lab) write(continued bool) {
	if !c.studying() || c.study.Check() == nil {
		c.address.Record(c.document(), continued)
	}
}

// A document is what one of the tabs shows, and the size of pool that its link asks for.
type document struct {
	shown   ui.Document
	workers int
}

func (c *Lab) document() document {
	switch c.tab {
	case paperPage:
		return document{paperEdition{c.paper.quick}, c.workers}
	case trainPage:
		return document{c.training.Document(), c.workers}
	}
	return document{c.study, c.workers}
}

func (d document) Link() link.Fragment {
	if d.workers == 0 {
		return d.shown.Link()
	}
	return d.shown.Link().With("workers", strconv.Itoa(d.workers))
}
