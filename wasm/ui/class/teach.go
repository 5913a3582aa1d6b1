//go:build js

package class

import (
	"errors"
	"sort"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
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
	p.start = Teach{playground: p.editor.playground, pasted: p.start.pasted}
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

// open takes a teacher's copy to edit, a students' file to do, or a scenario to build on.
func (c *Teach) open(files []browser.File, err error) {
	if c.err = err; err != nil {
		return
	}
	supplied := text.Decode(files[0].Data)
	if a, err := classroom.ReadAssignment(supplied); err == nil {
		ui.Go(a)
	} else if s, err := scenario.Read(supplied); err == nil {
		c.edit(classroom.NewMaster(s))
	} else if master, err := classroom.ReadDraft(supplied); err == nil {
		c.adopt(master)
	} else {
		c.err = errors.New(files[0].Name + ": " + err.Error())
	}
}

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
