//go:build js

package class

import (
	"context"
	"math"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// The steps of writing an assignment.
const (
	setUpStep = iota
	tasksStep
	previewStep
	handOutStep
)

var editorSteps = []string{"Set up", "Tasks", "Preview", "Hand out"}

// Editor is the panel in which a teacher writes an assignment.
type Editor struct {
	playground *play.Playground
	master     classroom.Master
	step       int

	fault    error         // why the assignment cannot be handed out
	link     link.Fragment // the students', at the last step
	saved    bool          // whether the teacher's copy has been saved since the last change
	job      effort
	previews []goalPreview
	checks   checks
}

type goalPreview struct {
	classroom.Task
	classroom.Preview
}

func (c *Editor) begin(m classroom.Master) {
	if m.Assignment.ID != c.master.Assignment.ID {
		*c = Editor{playground: c.playground}
	}
	c.master = m
	c.stop()
	c.stage()
	c.review()
}

// stage gives the playground its role. While setting up, it holds the starting settings. After that it is the
// students' own, so that trying a goal cannot leave its solution in their link.
func (c *Editor) stage() {
	a := &c.master.Assignment
	options := play.Options{Panel: c, Paused: true, Access: access(a.Controls), OnChange: func(scenario.Scenario) {}}
	if c.step == setUpStep {
		options.Access, options.OnChange = nil, func(s scenario.Scenario) {
			a.Scenario = s
			a.Controls.Prune(s)
			c.changed()
		}
	}
	c.playground.Open(untitled(a.Scenario), options)
}

// check returns the means of trying a goal. Settings that pass become the teacher's solution.
func (c *Editor) check(part classroom.Part) *Check {
	if c.checks[part.ID] == nil {
		c.checks[part.ID] = &Check{playground: c.playground, assignment: c.master.Assignment, goal: *part.Goal,
			judged: func(choices classroom.Settings, outcome classroom.Outcome) classroom.HTML {
				if outcome.Passed {
					c.master.Keys[part.ID], c.previews = classroom.Key{Solution: &choices}, nil
					saveDraft(c.master)
				}
				return ""
			}}
	}
	return c.checks[part.ID]
}

// stop ends the work under way, which a change has made pointless.
func (c *Editor) stop() {
	c.job.Stop()
	c.checks.stop()
	c.checks = checks{}
}

// recall takes in what another tab has done to the same draft.
func (c *Editor) recall() {
	if master, err := loadDraft(c.master.Assignment.ID); err == nil && !same(master, c.master) {
		c.previews, c.saved = nil, false
		c.begin(master)
	}
}

func (c *Editor) changed() {
	saveDraft(c.master)
	c.stop()
	c.previews, c.saved = nil, false
	c.review()
}

func (c *Editor) review() {
	if c.fault = c.master.Check(); c.fault == nil && c.step == handOutStep {
		c.link = c.master.Assignment.Link()
	}
}

// problem says what stands in the way of a preview or a hand-out, if anything.
func (c *Editor) problem() error {
	if c.fault != nil {
		return c.fault
	}
	return c.playground.Player.Err
}

func (c *Editor) write(field *string, event vugu.DOMEvent) {
	*field = browser.Value(event)
	c.changed()
}

func (c *Editor) turn(event vugu.DOMEvent, step int) {
	c.step = step
	c.stage()
	if c.review(); step == previewStep && c.problem() == nil && c.previews == nil {
		c.preview()
	}
	toTop(event, step)
}

var accessOptions = []ui.Option{
	{Value: string(classroom.Open), Label: "Open"}, {Value: string(classroom.Locked), Label: "Locked"}, {Value: string(classroom.Hidden), Label: "Hidden"},
}

func (c *Editor) grant(path string) func(string) {
	return func(granted string) {
		c.master.Assignment.Controls[path] = classroom.Access(granted)
		c.changed()
	}
}

func (c *Editor) setSeeds(value ...float64) {
	if len(value) > 0 {
		c.master.Assignment.Seeds = int(value[0])
		c.changed()
	}
}

var partKinds = []ui.Option{
	{Value: string(classroom.Reading), Label: "Text"}, {Value: string(classroom.Choice), Label: "Choice"},
	{Value: string(classroom.Written), Label: "Written"}, {Value: string(classroom.Challenge), Label: "Goal"},
}

func (c *Editor) add(kind classroom.PartKind) {
	part := classroom.Part{ID: classroom.Token()[:6], Kind: kind, Points: classroom.Points.Default}
	switch kind {
	case classroom.Reading:
		part.Points = 0
	case classroom.Choice:
		part.Options = make([]string, 3)
	case classroom.Challenge:
		part.Goal = c.suggestGoal()
	}
	c.master.Assignment.Parts = append(c.master.Assignment.Parts, part)
	c.changed()
	browser.Focus(inPart(len(c.master.Assignment.Parts)-1, "textarea"))
}

// suggestGoal starts a goal from the length of the playground's run and the best that is known or that it found.
func (c *Editor) suggestGoal() *classroom.Goal {
	s := c.playground.Settings()
	goal := classroom.Goal{Kind: classroom.Reach, Rate: 0.7, Budget: 5000}
	if steps := s.Get("stop.iterations"); len(steps) > 0 {
		goal.Budget = int(min(steps[0], classroom.Budget.Valid.Max))
	}
	if spec := s.Problem.Function; spec != nil && spec.Known() != nil {
		goal.Target = text.Round(spec.Known().Value+0.5*s.Problem.Sign(), 3)
	} else if outcome := c.playground.Player.Outcome; outcome != nil && math.Abs(outcome.End.Best) < 1e300 {
		goal.Target = outcome.Sign * text.Round(outcome.End.Best+0.05*math.Abs(outcome.End.Best), 2)
	}
	return &goal
}

func (c *Editor) preview() {
	master := c.master.Copy()
	tasks := master.Assignment.Goals()
	previews := make([]goalPreview, len(tasks))
	c.job.start(func(ctx context.Context, progress study.Progress) (err error) {
		for i := 0; i < len(tasks) && err == nil; i++ {
			previews[i].Task = tasks[i]
			previews[i].Preview, err = master.Preview(ctx, pool.Shared, tasks[i], progress.Part(i, len(tasks)))
		}
		return err
	}, func(err error) {
		if c.fault = err; err == nil {
			c.previews = previews
		}
	})
}

func (c *Editor) watch(p goalPreview) {
	s, _ := c.master.Assignment.Apply(p.Solution)
	s.Title, s.Note = p.Name+": the best settings found", "Go back to return to your assignment."
	ui.Go(p.Goal.Confine(s))
}

func (c *Editor) saveMaster() {
	browser.Download(text.Slug("teacher only "+c.master.Assignment.Title)+".json", c.master.JSON())
	c.saved = true
}

func (c *Editor) saveAssignment() {
	browser.Download(text.Slug(c.master.Assignment.Title)+".assignment.json", c.master.Assignment.JSON())
}
