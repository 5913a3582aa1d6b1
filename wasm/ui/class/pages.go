//go:build js

// Package class is the classroom's pages: lessons, writing an assignment, doing one, and grading.
package class

import (
	"context"
	"encoding/json"
	"strings"
	"syscall/js"
	"unicode"

	"github.com/vugu/vugu"
	vugujs "github.com/vugu/vugu/js"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// Pages returns the package's pages, by the first word of their links.
func Pages(playground *play.Playground) map[string]ui.Page {
	showProjector()
	lessons := &lessonPage{Lesson: Lesson{playground: playground}}
	return map[string]ui.Page{
		"lessons": lessons, "lesson": lessons,
		classroom.Page: &assignmentPage{Assignment: Assignment{playground: playground}},
		"teach":        &teachPage{editor: Editor{playground: playground}},
		"grade":        &Grade{},
	}
}

// show builds a page that is just one other component.
func show(component vugu.Builder) *vugu.BuildOut {
	return &vugu.BuildOut{Out: []*vugu.VGNode{{Component: component}}, Components: []vugu.Builder{component}}
}

// access tells the playground what an assignment leaves open.
func access(controls classroom.Controls) func(path string) play.Access {
	return func(path string) play.Access {
		switch granted := controls.Access(path); {
		case path == "seed" || granted == classroom.Open:
			return play.Free
		case granted == classroom.Locked:
			return play.Locked
		}
		return play.Hidden
	}
}

// untitled keeps the playground from showing a scenario's own note beside a panel that says what to do.
func untitled(s scenario.Scenario) scenario.Scenario {
	s.Title, s.Note = "", ""
	return s
}

// fileName joins words into a name that every system accepts.
func fileName(words, ending string) string {
	parts := strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return r < 128 && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(parts, "-"))
	return string(letters[:min(len(letters), 60)]) + ending
}

// toTop takes the eye and the keyboard back to the tab of a step, in the panel that an event came from.
func toTop(event vugu.DOMEvent, step int) {
	panel := event.JSEventCurrentTarget().Call("closest", ".panel")
	panel.Call("querySelector", ".steps").Get("children").Index(step).Call("focus")
	panel.Call("scrollIntoView", map[string]any{"block": "start"})
}

func confirm(question string) bool { return js.Global().Call("confirm", question).Bool() }

// Projector is the button that turns large type on and off, for the whole site.
type Projector struct{}

const projectorKey = "projector"

func projecting() bool { return load(projectorKey) != "" }

func (*Projector) toggle() {
	if projecting() {
		save(projectorKey, "")
	} else {
		save(projectorKey, "on")
	}
	showProjector()
}

func showProjector() {
	js.Global().Get("document").Get("documentElement").Get("classList").Call("toggle", "projector", projecting())
}

// Warning says so when the browser has refused to save. Otherwise is what the user can do about it.
type Warning struct{ Otherwise string }

// course is the lessons and ready assignments, once they have arrived.
var course struct {
	classroom.Course
	err error
}

// withCourse calls then when the course has loaded or failed to.
func withCourse(job *effort, then func()) {
	if course.Lessons != nil {
		then()
		return
	}
	course.err = nil
	var loaded classroom.Course
	job.start(func(context.Context, study.Progress) error {
		content, err := browser.Content("lessons.json")
		if err == nil {
			err = json.Unmarshal([]byte(content), &loaded)
		}
		return err
	}, func(err error) {
		course.Course, course.err = loaded, err
		then()
	})
}

// reveal scrolls just enough to show an element that has appeared.
func reveal(element vugujs.Value) { element.Call("scrollIntoView", map[string]any{"block": "nearest"}) }

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return text.Number(points) + " points"
}
