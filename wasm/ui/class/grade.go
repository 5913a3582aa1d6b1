//go:build js

package class

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/pool"
)

// Grade is the page that takes a teacher's copy and hand-ins, in any order. Hand-ins are never stored; they
// stay while the tab is open, so that the teacher can watch a replay and come back.
type Grade struct {
	master  *classroom.Master
	handIns []classroom.HandIn
	drafts  []classroom.Master
	pasted  string
	err     error

	waiting []browser.File // given, but not yet read
	job     effort
	results *Results
}

// Open implements ui.Page. The link may name one of this browser's drafts.
func (c *Grade) Open(f link.Fragment) error {
	c.drafts, c.err = slices.DeleteFunc(drafts(), func(m classroom.Master) bool { return m.Check() != nil }), nil
	for _, draft := range c.drafts {
		if draft.Assignment.ID == f.Value && (c.master == nil || !same(*c.master, draft)) {
			if c.master != nil && c.master.Assignment.ID != f.Value {
				c.handIns = nil // they were for the assignment before
			}
			c.master, c.results = &draft, nil
		}
	}
	if c.results == nil {
		c.advance()
	}
	return nil
}

// Close implements ui.Page.
func (c *Grade) Close() { c.job.Stop() }

// A haul is what was found in some files.
type haul struct {
	Master  *classroom.Master
	HandIns []classroom.HandIn
}

var readFiles = work.Define("class.read", func(_ context.Context, files []browser.File) (h haul, err error) {
	for _, file := range files {
		if classroom.IsMaster(file.Data) {
			master, err := classroom.ReadMaster(text.Decode(file.Data))
			if err != nil {
				return h, fmt.Errorf("%s: %w", file.Name, err)
			}
			h.Master = &master
			continue
		}
		h.HandIns = append(h.HandIns, classroom.Collect(file.Name, file.Data)...)
		if err := classroom.CheckCount(h.HandIns); err != nil {
			return h, err
		}
	}
	return h, nil
})

func (c *Grade) take(files []browser.File, err error) {
	if c.err = err; err == nil {
		c.waiting = append(c.waiting, files...)
		c.advance()
	}
}

func (c *Grade) takePasted() {
	c.take([]browser.File{{Name: "Pasted", Data: []byte(c.pasted)}}, nil)
	c.pasted = ""
}

func (c *Grade) use(m classroom.Master) {
	c.master, c.results, c.err = &m, nil, nil
	c.advance()
}

// advance reads the files that wait, and then grades if there is anything to grade.
func (c *Grade) advance() {
	if len(c.waiting) == 0 {
		c.grade()
		return
	}
	files, found := c.waiting, haul{}
	c.job.start(func(ctx context.Context, _ study.Progress) (err error) {
		found, err = readFiles.Do(ctx, pool.Shared, files)
		return err
	}, func(err error) {
		if c.waiting, c.err = nil, err; err == nil {
			c.err = c.admit(found)
		}
		if c.results == nil {
			c.grade()
		}
	})
}

// admit adds what was found, passing over files that were given before.
func (c *Grade) admit(found haul) error {
	known := map[string]bool{}
	for _, h := range c.handIns {
		known[h.Source+h.Checksum] = true
	}
	fresh := slices.DeleteFunc(found.HandIns, func(h classroom.HandIn) bool { return known[h.Source+h.Checksum] })
	all := slices.Concat(c.handIns, fresh)
	if err := classroom.CheckCount(all); err != nil {
		return err
	}
	if found.Master != nil && c.master != nil && !same(*found.Master, *c.master) &&
		!confirm("One of these files is a different teacher's copy, of “"+found.Master.Assignment.Title+"”. Grade with it from now on?") {
		found.Master = nil
	}
	if c.handIns, c.results = all, nil; found.Master != nil {
		c.master = found.Master
	}
	return nil
}

func (c *Grade) grade() {
	if c.master == nil || len(c.handIns) == 0 {
		return
	}
	master, handIns := *c.master, c.handIns
	var report *classroom.Report
	c.job.start(func(ctx context.Context, progress study.Progress) (err error) {
		report, err = master.Grade(ctx, pool.Shared, handIns, progress)
		return err
	}, func(err error) {
		if c.err = errors.Join(c.err, err); err == nil {
			c.results = newResults(master, report)
		}
	})
}

func (c *Grade) ready() bool { return strings.TrimSpace(c.pasted) != "" }

func (c *Grade) reset() {
	c.job.Stop()
	*c = Grade{drafts: c.drafts}
	browser.Record(link.Fragment{Page: "grade"}, false)
}

func (c *Grade) clear() {
	if confirm("Remove all drafts, answer keys and marks from this computer? Save your teacher's copies and gradebooks first.") {
		forget(draftFolder, marksFolder)
		c.drafts = nil
		c.reset()
	}
}
