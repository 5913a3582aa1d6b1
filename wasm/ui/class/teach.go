//go:build js

package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sort"
	"strings"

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

// teachPage is the editor of one of this browser's drafts, or else the ways to begin one.
type teachPage struct {
	editor  Editor
	start   Teach
	unwatch func() // set while the editor is open
}

func (p *teachPage) Build(*vugu.BuildIn) *vugu.BuildOut {
	if p.unwatch != nil {
		return show(p.editor.playground)
	}
	return show(&p.start)
}

func (p *teachPage) Open(f link.Fragment) error {
	browser.ProbeStorage()
	p.start.playground, p.start.err, p.start.file.Err = p.editor.playground, nil, nil
	if master, err := loadDraft(f.Value); err == nil {
		p.editor.begin(master)
		p.unwatch = browser.OnSavedElsewhere(p.editor.recall)
		return nil
	}
	if f.Value != "" {
		p.start.err = errors.New("that draft is not in this browser. Open its teacher's copy or, if you are a student, ask for the students' link")
	}
	p.start.drafts = drafts()
	return courseFile.Load()
}

func (p *teachPage) Close() {
	p.start.file.Forget()
	if p.unwatch != nil {
		p.unwatch()
		p.editor.stop()
		p.editor.playground.Close()
		p.unwatch = nil
	}
}

// drafts returns the teacher's copies that this browser holds, in order of title.
func drafts() (masters []classroom.Master) {
	for _, key := range keys(draftFolder) {
		if master, err := classroom.ReadDraft(load(key)); err == nil {
			masters = append(masters, master)
		}
	}
	sort.Slice(masters, func(i, j int) bool {
		return masters[i].Assignment.Title+masters[i].Assignment.ID < masters[j].Assignment.Title+masters[j].Assignment.ID
	})
	return masters
}

func loadDraft(id string) (classroom.Master, error) {
	return classroom.ReadDraft(load(draftFolder + id))
}

// same compares two teacher's copies as this release would save them.
func same(a, b classroom.Master) bool { return string(a.JSON()) == string(b.JSON()) }

func saveDraft(m classroom.Master) { save(draftFolder+m.Assignment.ID, string(m.JSON())) }

// Teach offers the ways to begin an assignment.
type Teach struct {
	playground *play.Playground
	drafts     []classroom.Master
	pasted     string
	file       ui.Latest[browser.File, find]
	err        error
}

func (c *Teach) edit(m classroom.Master) {
	saveDraft(m)
	browser.Go(link.Fragment{Page: "teach", Value: m.Assignment.ID})
}

func (c *Teach) lessons() []ui.Option {
	options := []ui.Option{{Label: "Choose a lesson…"}}
	for _, lesson := range course.Lessons {
		options = append(options, ui.Option{Value: lesson.Name, Label: lesson.Title})
	}
	return options
}

func (c *Teach) fromLesson(name string) {
	for _, lesson := range course.Lessons {
		if lesson.Name == name {
			c.edit(lesson.Master.Renewed())
		}
	}
}

// fromRun begins with the pasted link or, if there is none, with what the playground last showed.
func (c *Teach) fromRun() {
	s := c.playground.Scenario
	if strings.TrimSpace(c.pasted) != "" {
		s, c.err = scenario.Read(c.pasted)
	} else if c.err = nil; s.Check() != nil {
		s = c.playground.Screens[0].Demo()
	}
	if c.err == nil {
		c.edit(classroom.NewMaster(s))
	}
}

// A find is what a file holds: the link to a students' assignment, or else something to edit.
type find struct {
	link   link.Fragment
	master classroom.Master
}

var readFile = work.Define("teach.file", func(_ context.Context, file browser.File) (find, error) {
	supplied := text.Decode(file.Data)
	if a, err := classroom.ReadAssignment(supplied); err == nil {
		return find{link: a.Link()}, nil
	}
	if s, err := scenario.Read(supplied); err == nil {
		return find{master: classroom.NewMaster(s)}, nil
	}
	master, err := classroom.ReadDraft(supplied)
	if err != nil {
		return find{}, fmt.Errorf("%s: %w", file.Name, err)
	}
	return find{master: master}, nil
})

// open takes a teacher's copy to edit, a students' file to do, or a scenario to build on.
func (c *Teach) open(files []browser.File, err error) {
	if c.file.Task, c.file.Err, c.err = readFile, nil, err; err != nil {
		return
	}
	c.file.Ask(files[0], func(found find) {
		if found.link.Page != "" {
			browser.Go(found.link)
		} else {
			c.adopt(found.master)
		}
	})
}

func (c *Teach) fault() error { return cmp.Or(c.err, c.file.Err) }

func (c *Teach) adopt(master classroom.Master) {
	if master.Secret == "" || master.Assignment.ID == "" {
		master = master.Renewed()
	}
	if held, err := loadDraft(master.Assignment.ID); err != nil || same(held, master) || confirm("This browser has a different draft of this assignment. Replace it with the file?") {
		c.edit(master)
	}
}

func (c *Teach) remove(m classroom.Master) {
	if confirm("Remove this draft, its answer key and your marks for it from this computer? Without a saved teacher's copy, its hand-ins cannot be graded.") {
		save(draftFolder+m.Assignment.ID, "")
		forget(marksFolder + m.Assignment.ID + "/")
		c.drafts = drafts()
	}
}

func outline(m classroom.Master) string {
	goals := len(m.Assignment.Goals())
	questions := len(m.Assignment.Tasks()) - goals
	return text.Plural(goals, "goal") + " and " + text.Plural(questions, "question") + ", for " + pointsText(m.Assignment.Points())
}
