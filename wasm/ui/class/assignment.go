//go:build js

package class

import (
	"errors"
	"maps"
	"time"
	"unicode/utf16"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// assignmentPage is an assignment beside the playground.
type assignmentPage struct {
	Assignment
	unwatch func()
}

func (p *assignmentPage) Build(*vugu.BuildIn) *vugu.BuildOut { return show(p.playground) }

var assignments = ui.Opener(classroom.Page, classroom.ReadAssignment)

func (p *assignmentPage) Open(f link.Fragment) error {
	if f.Value == "" {
		return errors.New("the link is cut off; ask your teacher for the whole of it")
	}
	a, err := assignments(f.Value)
	if err != nil {
		return err
	}
	browser.ProbeStorage()
	p.Assignment = Assignment{playground: p.playground, assignment: a, tasks: map[string]classroom.Task{}}
	for _, task := range a.Tasks() {
		p.tasks[task.ID] = task
	}
	p.begin()
	p.unwatch = browser.OnSavedElsewhere(func() {
		if p.work.Origin != "" && load(p.key("origin")) == "" { // the other tab cleared the computer
			p.begin()
		}
		p.recall()
		p.attempt.follow()
	})
	return nil
}

func (p *assignmentPage) Close() {
	p.unwatch()
	p.checks.stop()
	p.playground.Close()
}

// Assignment is the panel in which a student works.
type Assignment struct {
	playground *play.Playground
	assignment classroom.Assignment
	tasks      map[string]classroom.Task // by part
	attempt    attempt
	checks     checks
	work       classroom.Work
	receipt    *Receipt // while its dialog is open
}

// A savedAnswer notes the edition that it was given to, since a check says nothing of a changed goal.
type savedAnswer struct {
	classroom.Answer
	Edition string `json:"edition"`
}

func (c *Assignment) key(name string) string { return workFolder + c.assignment.ID + "/" + name }

func (c *Assignment) begin() {
	c.checks.stop()
	c.checks, c.receipt = checks{}, nil
	for id, task := range c.tasks {
		if task.Kind == classroom.Challenge {
			c.checks[id] = &Check{playground: c.playground, assignment: c.assignment, goal: *task.Goal,
				judged: func(choices classroom.Settings, outcome classroom.Outcome) classroom.HTML {
					c.keepBetter(id, choices, outcome)
					return ""
				}}
		}
	}
	c.recall()
	c.attempt = attempt{playground: c.playground, assignment: c.assignment, key: c.key("settings"), changed: c.touch}
	c.attempt.open(c)
}

// recall reads the work from storage, which is its only home.
func (c *Assignment) recall() {
	c.work = c.assignment.Begin(load(c.key("origin")))
	c.work.Name, c.work.StudentID = load(c.key("name")), load(c.key("id"))
	for id := range c.tasks {
		var saved savedAnswer
		if loadJSON(c.key("answer/"+id), &saved) {
			if saved.Edition != c.work.Edition {
				saved.Checked = nil
			}
			c.work.Answers[id] = saved.Answer
		}
	}
}

// touch marks the work as begun.
func (c *Assignment) touch() {
	if c.work.Origin = load(c.key("origin")); c.work.Origin == "" {
		c.work.Origin = classroom.Token()
		save(c.key("origin"), c.work.Origin)
	}
}

func (c *Assignment) answer(part string, answer classroom.Answer) {
	c.touch()
	saveJSON(c.key("answer/"+part), savedAnswer{answer, c.work.Edition})
	c.work.Answers[part] = answer
}

// full reports whether a written answer has reached the limit, which the browser counts in UTF-16.
func (c *Assignment) full(part classroom.Part) bool {
	return len(utf16.Encode([]rune(c.work.Answers[part.ID].Text))) >= classroom.MaxWriting
}

func (c *Assignment) sign(field *string, name string, event vugu.DOMEvent) {
	*field = browser.Value(event)
	c.touch()
	save(c.key(name), *field)
}

// keepBetter makes an attempt the one to hand in, unless an earlier one, in any tab, did better.
func (c *Assignment) keepBetter(part string, choices classroom.Settings, outcome classroom.Outcome) {
	c.recall()
	if kept := c.work.Answers[part].Checked; outcome.Fault == "" && (kept == nil || outcome.Beats(*kept)) {
		c.answer(part, classroom.Answer{Settings: &choices, Checked: &outcome.Score})
	}
}

func (c *Assignment) kept(part classroom.Part) string {
	score := c.work.Answers[part.ID].Checked
	if score.Passed {
		return "✓ Your best attempt (" + part.Goal.Figure(score.Measured) + ") meets the goal, and is kept for the hand-in."
	}
	return "Your best attempt so far (" + part.Goal.Figure(score.Measured) + ") is kept for the hand-in."
}

func (c *Assignment) restore(choices classroom.Settings) {
	if s, _ := c.assignment.Apply(choices); s.Check() == nil {
		c.playground.Restart(untitled(s))
	}
}

func (c *Assignment) clear() {
	if forgetStudent() {
		c.begin()
	}
}

func (c *Assignment) handIn() {
	c.touch()
	c.recall()
	c.receipt = &Receipt{assignment: c.assignment, work: c.work, owner: c}
	c.receipt.work.Made, c.receipt.work.Answers = time.Now().Unix(), maps.Clone(c.work.Answers)
	for id := range c.checks {
		if c.work.Answers[id].Settings == nil {
			c.receipt.work.Answers[id] = classroom.Answer{Settings: new(c.assignment.Choices(c.playground.Scenario))}
		}
	}
}
