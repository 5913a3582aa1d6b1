//go:build js

package class

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui/play"
)

// lessonPage is one lesson beside the playground, or else the list of them.
type lessonPage struct {
	Lesson
	list    Lessons
	open    bool
	unwatch func()
}

// Lessons is the course's contents page.
type Lessons struct {
	err    error
	passed map[string]bool
}

func (p *lessonPage) Build(*vugu.BuildIn) *vugu.BuildOut {
	if p.open {
		return show(p.playground)
	}
	return show(&p.list)
}

func (p *lessonPage) Open(f link.Fragment) error {
	if err := courseFile.Load(); err != nil {
		return err
	}
	p.list.err = nil
	p.unwatch = browser.OnSavedElsewhere(func() {
		if p.list.recall(); p.open && p.part == challengePart {
			p.attempt.follow()
		}
	})
	i := slices.IndexFunc(course.Lessons, func(l classroom.Lesson) bool { return l.Name == f.Value })
	if p.open = i >= 0; p.open {
		p.begin(i, f.Options["part"])
	} else if f.Value != "" && courseFile.Err == nil {
		p.list.err = errors.New("there is no lesson of that name; choose one below")
	}
	p.list.recall()
	return nil
}

func (p *lessonPage) Close() {
	p.unwatch()
	p.check.job.Stop()
	p.playground.Close()
	p.open = false
}

func (c *Lessons) recall() {
	c.passed = map[string]bool{}
	for _, lesson := range course.Lessons {
		c.passed[lesson.Name] = load(lessonFolder+lesson.Name+"/passed") != ""
	}
}

func (c *Lessons) clear() {
	forgetStudent()
	c.recall()
}

// The parts of a lesson.
const (
	predictPart = iota
	runPart
	explainPart
	challengePart
)

var lessonParts = []string{"Predict", "Run", "Explain", "Challenge"}

// Lesson is the panel that leads through one lesson.
type Lesson struct {
	playground *play.Playground
	lesson     *classroom.Lesson
	index      int
	part       int
	prediction int // counted from 1
	hints      int // how many are showing
	passed     bool
	attempt    attempt
	check      Check
}

func (c *Lesson) key(name string) string { return lessonFolder + c.lesson.Name + "/" + name }

func (c *Lesson) begin(index int, part string) {
	c.lesson, c.index, c.hints = &course.Lessons[index], index, 0
	c.prediction, _ = strconv.Atoi(load(c.key("prediction")))
	c.prediction, c.passed = min(c.prediction, len(c.lesson.Options)), load(c.key("passed")) != ""
	c.attempt = attempt{playground: c.playground, assignment: c.lesson.Master.Assignment, key: c.key("settings")}
	c.check = Check{playground: c.playground, assignment: c.lesson.Master.Assignment, goal: *c.lesson.Task().Goal, judged: c.judged}
	c.part = max(slices.IndexFunc(lessonParts, func(name string) bool { return strings.EqualFold(name, part) }), 0)
	c.stage()
}

// stage sets the playground up for the present part. It starts paused, so as to give nothing away.
func (c *Lesson) stage() {
	if c.part == challengePart {
		c.attempt.open(c)
	} else {
		c.explore(c.lesson.Setups["start"], true)
	}
}

func (c *Lesson) explore(s scenario.Scenario, paused bool) {
	c.playground.Open(s, play.Options{Panel: c, Paused: paused, Access: allButTheProblem, OnChange: func(scenario.Scenario) {}})
}

func allButTheProblem(path string) play.Access {
	if path == classroom.ProblemPath {
		return play.Locked
	}
	return play.Free
}

func (c *Lesson) turn(event vugu.DOMEvent, part int) {
	restage := part == predictPart || (part == challengePart) != (c.part == challengePart)
	if c.part = part; restage {
		c.stage()
	}
	browser.Record(link.Fragment{Page: "lesson", Value: c.lesson.Name}.With("part", strings.ToLower(lessonParts[part])), false)
	toTop(event, part)
}

func (c *Lesson) prose() vugu.HTML {
	return vugu.HTML([]classroom.HTML{c.lesson.Predict, c.lesson.Run, c.lesson.Explain, c.lesson.Challenge}[c.part])
}

// press handles the buttons within the lesson's text.
func (c *Lesson) press(event vugu.DOMEvent) {
	button := event.JSEventTarget().Call("closest", ".try")
	if button.IsNull() || !button.Get("isConnected").Bool() { // the text may have just been replaced
		return
	}
	if name := button.Get("dataset").Get("play"); name.Truthy() {
		c.explore(c.lesson.Setups[name.String()], false)
		if !c.playground.Player.Playing { // for those who want no motion, the result
			c.playground.Player.SeekEnd()
		}
	} else {
		c.explore(c.lesson.Setups[button.Get("dataset").Get("load").String()], true)
	}
	reveal(button.Call("closest", ".playground").Call("querySelector", ".stage")) // on a phone it is out of sight
}

func (c *Lesson) predict(option int) {
	c.prediction = option
	save(c.key("prediction"), strconv.Itoa(option))
}

func (c *Lesson) judged(_ classroom.Settings, outcome classroom.Outcome) classroom.HTML {
	if !outcome.Passed {
		return c.lesson.Advise(c.check.tried)
	}
	c.passed = true
	save(c.key("passed"), "yes")
	return c.lesson.Moral
}

// next is the lesson that follows, or nil.
func (c *Lesson) next() *classroom.Lesson {
	if c.index+1 == len(course.Lessons) {
		return nil
	}
	return &course.Lessons[c.index+1]
}
