//go:build js

// Package routing is the Channel screen of the playground.
package routing

import (
	"slices"
	"syscall/js"
	"time"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw/routing"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// The pictures, as a scenario's view names them.
const (
	wiresView    = ""
	graphView    = "constraints"
	leftEdgeView = "left-edge"
)

// Screen implements play.Screen for channels.
type Screen struct {
	playground *play.Playground

	spec      *route.Spec
	preparing ui.Latest[route.Spec, prepared]
	adopted   *route.Spec      // spec or, while that is being prepared, the one before
	prepared                   // of adopted
	channel   *channel.Channel // nil if it cannot be read
	leftEdge  channel.Routing  // made when first shown

	scene    channel.Scene // of the frame on show
	finished bool          // whether it is the run's last
	followed time.Time     // when it was taken up
	checked  *report       // of the scene or, while the run plays, of a recent one
	checking ui.Latest[wiring, report]
	asked    struct {
		of *channel.Routing // the Best of the scene last sent to be checked, which tells scenes apart
		at time.Time
	}
	loaded *ownWires // shown in place of the run

	netlistDraft, wiresDraft draft
	saving                   ui.Latest[wiring, []byte]
	bringing                 *draft // the one whose dialog is open

	stage      browser.Stage
	camera     routing.Camera
	forgetLook func() // cancels the writing of the camera to the link
	motion     routing.Motion
	painted    time.Time
	lit        int            // the net pointed at
	pointed    *channel.Point // where, if among the wires
	hand       hand
	pin        *routing.Pin     // being edited
	edited     *channel.Channel // the pins as edited, until they have been prepared
	note       string           // what came of the user's latest action

	parts play.Parts
}

// New returns the screen for a playground.
func New(playground *play.Playground) *Screen {
	s := &Screen{playground: playground}
	s.preparing.Task, s.checking.Task, s.saving.Task = prepare, checkWires, writeWires
	s.netlistDraft.reading.Task, s.wiresDraft.reading.Task = readDraft, readDraft
	s.parts = play.Parts{Controls: &Controls{s}, Picture: &Picture{s}, Readout: &Readout{s}}
	browser.Listen(js.Global().Get("document"), "paste", s.paste)
	s.stage.Paint, s.stage.Stale = s.paint, browser.Urgent // between urgent renders, follow asks for a repaint
	s.stage.Gestures = browser.Gestures{
		Hover: s.hover, Leave: func() { s.lit = 0 }, Press: s.press, Drag: s.drag, Release: s.release, Tap: s.tap, Zoom: s.zoom, Key: s.key,
	}
	return s
}

// Name implements play.Screen.
func (s *Screen) Name() string { return "channel" }

// Demo implements play.Screen.
func (s *Screen) Demo() scenario.Scenario {
	return scenario.Scenario{
		Seed:    1,
		Problem: scenario.Problem{Channel: &route.Spec{Name: "deutsch", Doglegs: channel.Restricted}},
		Method:  scenario.Method{Kind: "geometric", Values: param.Values{"t0": {0.05}, "t1": {0.01}}},
		Stop:    param.Values{"iterations": {200_000}},
	}
}

// Parts implements play.Screen.
func (s *Screen) Parts() play.Parts { return s.parts }

// Changed implements play.Screen.
func (s *Screen) Changed() {
	sc := s.playground.Scenario
	s.camera = routing.CameraOn(sc.View.Window)
	if sc.Problem.Channel != s.spec {
		s.spec, s.hand, s.note, s.edited = sc.Problem.Channel, hand{}, "", nil
		s.preparing.Ask(*s.spec, s.adopt)
	}
}

// Repaint implements play.Screen.
func (s *Screen) Repaint() { s.follow() }

// follow takes up the player's frame, if it is new and belongs to this scenario.
func (s *Screen) follow() {
	p := s.playground.Player
	if s.problem == nil || !s.ready() || !p.Current() || p.Frame == nil {
		return
	}
	scene, ours := p.Frame.Scene.(*channel.Scene)
	if !ours || scene.Best == s.scene.Best {
		return
	}
	// A fast or large run is shown in beats, so that the wires come to rest on tracks and can be read.
	const beat, fast = 240 * time.Millisecond, 200
	inBeats := p.Speed > fast || len(scene.Present.Wires) > manyWires
	if p.Playing && inBeats && !p.Frame.Done() && s.scene.Best != nil && time.Since(s.followed) < beat {
		return
	}
	s.followed = time.Now()
	s.stage.Repaint()
	s.scene, s.finished = *scene, p.Frame.Done()
	if s.finished {
		s.scene = channel.Scene{Phase: s.scene.Phase, Present: *s.scene.Best, Best: s.scene.Best}
	}
	if p.Frame.Iterations > 0 && s.pin == nil { // a note about a pin outlasts the frames
		s.hand, s.note = hand{}, ""
	}
}

// withSpec returns the scenario with another channel problem.
func (s *Screen) withSpec(spec route.Spec) scenario.Scenario {
	sc := s.playground.Scenario
	sc.Problem = scenario.Problem{Channel: &spec}
	return sc
}

// revised returns the spec for changing its rules or its pins, which no start made by hand survives.
func (s *Screen) revised() route.Spec {
	spec := *s.spec
	spec.Start, spec.Wires = nil, ""
	return spec
}

// doglegs is the mode in which the run ends.
func (s *Screen) doglegs() channel.Doglegs {
	return s.problem.Doglegs(s.playground.Scenario.Method.Scheduled())
}

func (s *Screen) view() string {
	switch mode := s.playground.Scenario.View.Mode; {
	case s.cycle != nil:
		return graphView
	case mode == graphView, mode == leftEdgeView && s.problem != nil && s.problem.LeftEdge != nil:
		return mode
	}
	return wiresView
}

func (s *Screen) setView(mode string) {
	s.playground.SetView(scenario.View{Mode: mode, Window: s.camera.Window()})
}

// look moves the camera. The link follows once it rests, since packing a long netlist would make it stutter.
func (s *Screen) look(camera routing.Camera) {
	if s.camera = camera; s.forgetLook != nil {
		s.forgetLook()
	}
	s.forgetLook = browser.After(300*time.Millisecond, func() {
		if s.playground.Screen() == s && !slices.Equal(s.camera.Window(), s.playground.Scenario.View.Window) {
			s.setView(s.playground.Scenario.View.Mode)
		}
	})
}
