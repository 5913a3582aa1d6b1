//go:build js

// Package routing is the Channel screen of the playground.
package routing

import (
	"context"
	"errors"
	"slices"
	"syscall/js"
	"time"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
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

	// What the scenario describes. If it cannot run, problem is nil, and so is channel if it cannot be read.
	spec      *route.Spec
	compiling ui.Latest[route.Spec, compiled]
	problem   *route.Problem
	channel   *channel.Channel
	cycle     *route.CycleError
	densities []int
	summary   string
	graph     *routing.Graph  // made when first shown
	leftEdge  channel.Routing // likewise

	scene    channel.Scene // of the frame on show
	finished bool          // whether it is the run's last
	followed time.Time     // when it was taken up
	checked  *report       // of the scene or, while the run plays, of a recent one
	loaded   *report       // the user's own wires, shown in place of the run

	netlistDraft, wiresDraft draft
	bringing                 *draft // the one whose dialog is open

	stage      browser.Stage
	camera     routing.Camera
	forgetLook func() // cancels the writing of the camera to the link
	motion     routing.Motion
	painted    time.Time
	lit        int            // the net pointed at
	pointed    *channel.Point // where, if among the wires
	hand       hand
	pin        *routing.Pin // being edited
	note       string       // what came of the user's latest action

	parts play.Parts
}

// New returns the screen for a playground.
func New(playground *play.Playground) *Screen {
	s := &Screen{playground: playground}
	s.parts = play.Parts{Controls: &Controls{s}, Picture: &Picture{s}, Readout: &Readout{s}}
	browser.Listen(js.Global().Get("document"), "paste", s.paste)
	s.stage.Paint = s.paint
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
	if sc.Problem.Channel == s.spec {
		return
	}
	// The pin editor needs its change at once.
	if s.spec = sc.Problem.Channel; len(s.spec.Netlist)+len(s.spec.Wires) > longNetlist && s.pin == nil {
		s.compiling.Task = compiling
		s.compiling.Ask(*s.spec, s.adopt)
	} else {
		s.compiling.Forget()
		s.adopt(compile(*s.spec))
	}
}

// longNetlist is the length in bytes from which a worker compiles the spec, and the picture follows a little later.
const longNetlist = 4000

// A compiled spec has a problem, a cycle or, if it cannot be read, neither.
type compiled struct {
	problem *route.Problem
	cycle   *route.CycleError
}

func compile(spec route.Spec) (c compiled) {
	if problem, err := spec.Compile(); !errors.As(err, &c.cycle) && err == nil {
		c.problem = problem
	}
	return c
}

var compiling = work.Define("compile channel", func(_ context.Context, spec route.Spec) (compiled, error) { return compile(spec), nil })

func (s *Screen) adopt(c compiled) {
	before := s.channel
	s.problem, s.cycle, s.channel, s.graph, s.leftEdge = c.problem, c.cycle, nil, nil, channel.Routing{}
	if s.problem != nil {
		s.channel = s.problem.Channel
	} else if s.cycle != nil {
		s.channel = s.cycle.Graph.Channel
		if s.playground.Screen() == s {
			s.playground.Player.Clear() // the charts of the run before would mislead
		}
	}
	s.hand, s.note = hand{}, ""
	if s.problem == nil || before == nil || !sameChannel(before, s.channel) {
		s.scene, s.checked, s.loaded, s.pin, s.lit, s.finished = channel.Scene{}, nil, nil, nil, 0, false
	}
	if s.summary = ""; s.channel != nil {
		s.densities, s.summary = s.channel.Densities(), describe(s.channel)
	}
}

func sameChannel(a, b *channel.Channel) bool {
	return slices.Equal(a.Top, b.Top) && slices.Equal(a.Bottom, b.Bottom) && slices.Equal(a.Names, b.Names)
}

// Repaint implements play.Screen.
func (s *Screen) Repaint() {
	before := s.scene.Best
	if s.follow(); s.scene.Best != before {
		s.stage.Repaint()
	}
}

// follow takes up the player's frame, if it is new and belongs to this scenario.
func (s *Screen) follow() {
	p := s.playground.Player
	if s.problem == nil || s.compiling.Awaited() || !p.Current() || p.Frame == nil {
		return
	}
	scene, ours := p.Frame.Scene.(*channel.Scene)
	if !ours || scene.Best == s.scene.Best {
		return
	}
	// A fast run is shown in beats, so that the wires come to rest on tracks and can be read.
	const beat, fast = 240 * time.Millisecond, 200
	if p.Playing && p.Speed > fast && !p.Frame.Done() && s.scene.Best != nil && time.Since(s.followed) < beat {
		return
	}
	s.followed = time.Now()
	s.scene, s.finished = *scene, p.Frame.Done()
	if s.finished {
		s.scene = channel.Scene{Phase: s.scene.Phase, Present: *s.scene.Best, Best: s.scene.Best}
	}
	if p.Frame.Iterations > 0 {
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
