//go:build js

package class

import (
	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/ui/play"
)

// An attempt is a student's settings in the playground. They are saved as they change, and every tab follows
// them, so that none writes stale ones back.
type attempt struct {
	playground *play.Playground
	assignment classroom.Assignment
	key        string
	changed    func() // if set, is called before the student's change is saved

	held      string // what storage held when this tab last read or wrote it
	following bool
}

func (a *attempt) open(panel vugu.Builder) {
	a.playground.Open(a.saved(), play.Options{Panel: panel, Access: access(a.assignment.Controls), Paused: true, OnChange: a.save})
}

// saved returns the assignment's scenario with the saved settings, if they still fit it.
func (a *attempt) saved() scenario.Scenario {
	var choices classroom.Settings
	a.held = load(a.key)
	loadJSON(a.key, &choices)
	if s, _ := a.assignment.Apply(choices); s.Check() == nil {
		return untitled(s)
	}
	return untitled(a.assignment.Scenario)
}

func (a *attempt) save(s scenario.Scenario) {
	if a.following {
		return
	}
	if a.changed != nil {
		a.changed()
	}
	saveJSON(a.key, a.assignment.Choices(s))
	a.held = load(a.key)
}

// follow takes up what another tab has saved. This one keeps its seed, its view and its playhead.
func (a *attempt) follow() {
	if load(a.key) == a.held {
		return
	}
	s, shown := a.saved(), a.playground.Scenario
	s.Seed, s.View, a.following = shown.Seed, shown.View, true
	a.playground.Amend(s)
	a.following = false
}
