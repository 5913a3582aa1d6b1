//go:build js

// Package surface is the screen for functions.
package surface

import (
	"context"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/crowd"
	"github.com/kiln/kiln/wasm/ui/marble"
	"github.com/kiln/kiln/wasm/ui/play"
	"github.com/kiln/kiln/wasm/ui/surface/draft"
)

// A Mode is one way to picture a function.
type Mode interface {
	vugu.Builder
	// Show is called before each render while the mode is on. Its arguments may not have changed.
	Show(*function.Problem, *function.Known, drawn.Slice)
	// Repaint is called when the playground has a new frame.
	Repaint()
	// Usable reports whether the mode can picture this slice in this browser. If not, the map stands in.
	Usable(drawn.Slice) bool
	// Export returns the present picture and its size.
	Export() (draw.Painter, draw.Rect)
}

var modeOptions = []ui.Option{{Value: "", Label: "Map"}, {Value: "3d", Label: "3-D"}, {Value: "crowd", Label: "Crowd"}}

// Screen is the play.Screen for functions, and the frame around its picture.
type Screen struct {
	*play.Playground

	// spec is the latest one that compiled. Its problem is an outline: the page evaluates nothing.
	spec    *function.Spec
	problem *function.Problem
	known   *function.Known
	opening ui.Latest[function.Spec, draft.Draft]

	modes    map[string]Mode
	controls Controls
	editor   Editor
	tools    Tools
	actions  Actions
	details  Details
	// inspection is of the best point so far.
	inspection ui.Latest[spot, inspection]
}

// New returns the screen.
func New(playground *play.Playground) *Screen {
	c := &Screen{Playground: playground}
	c.modes = map[string]Mode{"": newMap(c), "3d": marble.New(playground), "crowd": crowd.New(playground)}
	c.controls.Screen, c.editor.Screen, c.tools.Screen = c, c, c
	c.actions.Screen, c.details.Screen = c, c
	c.opening.Task, c.editor.settling.Task, c.controls.thumbnails.Task = openDraft, settle, thumbnails
	c.inspection.Task, c.details.fit.Paint = inspect, c.details.paintFit
	return c
}

// Name implements play.Screen.
func (c *Screen) Name() string { return "surface" }

// Demo implements play.Screen.
func (c *Screen) Demo() scenario.Scenario {
	return scenario.Scenario{
		Seed:    1,
		Problem: scenario.Problem{Function: &function.Spec{Name: "rastrigin", Start: []float64{3.5, 3.1}, Step: param.Value{1}}},
		Method:  scenario.Method{Kind: "geometric", Values: param.Values{"t0": {30}, "t1": {0.05}}},
		Stop:    param.Values{"iterations": {2000}},
	}
}

var openDraft = work.Define("open draft", func(_ context.Context, spec function.Spec) (draft.Draft, error) { return draft.Open(spec), nil })

// Changed implements play.Screen. Whatever has a formula to compile goes to a worker.
func (c *Screen) Changed() {
	c.tools.close()
	c.opening.Forget()
	switch spec := c.Scenario.Problem.Function; {
	case spec == c.spec && c.editor.of.Function != nil:
	case spec == c.editor.submitted && c.editor.draft.Outline != nil:
		c.editor.submitted = nil
		c.adopt(spec, c.editor.draft)
	case spec.Formula == "" && spec.Data == "" && len(spec.Constraints) == 0:
		c.adopt(spec, draft.Open(*spec))
	default:
		if !c.Scenario.Problem.Same(c.editor.of) {
			c.editor.discard()
			c.editor.open = false
		}
		c.opening.Ask(*spec, func(opened draft.Draft) {
			if c.Scenario.Problem.Function == spec {
				c.adopt(spec, opened)
			}
		})
	}
}

// adopt shows a spec. Only a link can bring one with a fault, which the editor then lets the user mend.
func (c *Screen) adopt(spec *function.Spec, opened draft.Draft) {
	if opened.Outline != nil {
		c.spec, c.problem, c.known = spec, opened.Outline.Problem(), opened.Outline.Known
	}
	c.editor.follow(opened)
}

// scene is that of the present frame, or nil if there is none of this problem yet.
func (c *Screen) scene() *function.Scene {
	if scene := c.Player.Frame.Walker(); scene != nil && c.problem != nil && len(scene.At) == len(c.problem.Variables) {
		return scene
	}
	return nil
}

// Repaint implements play.Screen.
func (c *Screen) Repaint() {
	if c.problem != nil {
		c.mode().Repaint()
	}
}

// Parts implements play.Screen.
func (c *Screen) Parts() play.Parts {
	return play.Parts{Controls: &c.controls, Tools: &c.actions, Picture: c, Details: &c.details}
}

// Export implements play.Screen.
func (c *Screen) Export() (draw.Painter, draw.Rect) {
	if c.problem == nil {
		return func(draw.Canvas) {}, draw.Rect{Width: 1, Height: 1}
	}
	return c.mode().Export()
}

// Compute is called by Vugu before each render.
func (c *Screen) Compute() {
	if c.problem != nil {
		c.mode().Show(c.problem, c.known, c.slice())
	}
}

func (c *Screen) modeName() string {
	if mode := c.modes[c.Scenario.View.Mode]; mode != nil && c.problem != nil && mode.Usable(c.slice()) {
		return c.Scenario.View.Mode
	}
	return ""
}

func (c *Screen) lacksWebGL() bool {
	return c.Scenario.View.Mode == "3d" && c.problem != nil && c.modeName() == "" && !c.slice().Curve()
}

func (c *Screen) mode() Mode { return c.modes[c.modeName()] }

func (c *Screen) usableModes() (options []ui.Option) {
	for _, option := range modeOptions {
		if c.modes[option.Value].Usable(c.slice()) {
			options = append(options, option)
		}
	}
	return options
}

func (c *Screen) setMode(mode string) {
	view := c.Scenario.View
	view.Mode = mode
	c.SetView(view)
}
