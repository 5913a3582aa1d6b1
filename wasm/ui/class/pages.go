//go:build js

// Package class is the classroom's pages: lessons, writing an assignment, doing one, and grading.
package class

import (
	"syscall/js"

	"github.com/vugu/vugu"
	vugujs "github.com/vugu/vugu/js"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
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

// toTop takes the eye and the keyboard back to the tab of a step, in the panel that an event came from.
func toTop(event vugu.DOMEvent, step int) {
	panel := event.JSEventCurrentTarget().Call("closest", ".panel")
	panel.Call("querySelector", ".steps").Get("children").Index(step).Call("focus")
	panel.Call("scrollIntoView", map[string]any{"block": "start"})
}

func confirm(question string) bool { return js.Global().Call("confirm", question).Bool() }

// reveal scrolls just enough to show an element that has appeared.
func reveal(element vugujs.Value) { element.Call("scrollIntoView", map[string]any{"block": "nearest"}) }

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return text.Number(points) + " points"
}
