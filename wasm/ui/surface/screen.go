//go:build js

// Package surface is the screen for functions.
package surface

import (
	"context"
	"slices"
	"strings"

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
	case spec == c.spec && c.editor.key != "":
	case spec == c.editor.submitted && c.editor.draft.Outline != nil:
		c.editor.submitted = nil
		c.adopt(spec, c.editor.draft)
	case spec.Formula == "" && spec.Data == "" && len(spec.Constraints) == 0:
		c.adopt(spec, draft.Open(*spec))
	default:
		if c.Scenario.Problem.Key() != c.editor.key {
			c.editor.discard()
			c.editor.open = false
		}
		c.opening.Task = openDraft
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
	if frame := c.Player.Frame; frame != nil && c.problem != nil && len(frame.Walker().At) == len(c.problem.Variables) {
		return frame.Walker()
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

func (c *Screen) setWindow(window [][2]float64) {
	view := c.Scenario.View
	view.Window = window
	c.SetView(view)
}

// closeUp is the window that shows a landscape's character, or nil if the whole view does.
func (c *Screen) closeUp() (window [][2]float64) {
	landscape := function.FindLandscape(c.spec.Name)
	if landscape == nil || landscape.Detail == nil {
		return nil
	}
	for _, i := range c.Scenario.View.Plane(len(c.problem.Variables)) {
		near, view := landscape.Detail[i%len(landscape.Detail)], c.problem.View[i]
		if near[0] < view[0] || near[1] > view[1] || 2*(near[1]-near[0]) > view[1]-view[0] {
			return nil
		}
		window = append(window, near)
	}
	return window
}

// mostAxes is the most variables that are offered in a menu. Beyond it, an axis is typed.
const mostAxes = 50

func (c *Screen) axisOptions() (options []ui.Option) {
	for _, name := range c.problem.Names() {
		options = append(options, ui.Option{Value: name, Label: name})
	}
	return options
}

func (c *Screen) axisName(axis int) string { return c.problem.Variables[c.slice().Axes[axis]].Name }

// axisSetter returns the function that puts a variable on an axis. If it is on the other one, the two swap.
func (c *Screen) axisSetter(axis int) func(name string) {
	return func(name string) {
		axes, view := c.slice().Axes, c.Scenario.View
		if i := slices.Index(c.problem.Names(), strings.ToLower(strings.TrimSpace(name))); i >= 0 {
			if axes[1-axis] == i {
				axes[1-axis] = axes[axis]
			}
			axes[axis] = i
			view.Axes, view.Window = axes[:], nil
			c.SetView(view)
		}
	}
}

// start is the point at which the present run starts.
func (c *Screen) start() []float64 {
	if spec := c.Scenario.Problem.Function; spec != nil && len(spec.Start) == len(c.problem.Variables) {
		return slices.Clone(spec.Start) // while it is dragged, the outline lags
	}
	return c.problem.StartPoint(c.Scenario.Seed)
}

// slice is the part of the function that is in view.
func (c *Screen) slice() drawn.Slice {
	view, n := c.Scenario.View, len(c.problem.Variables)
	s := drawn.Slice{Spec: *c.spec, Axes: view.Plane(n)}
	s.Spec.Start, s.Spec.Step = nil, nil // they do not change the picture
	for axis, variable := range s.Axes {
		if s.Window[axis] = c.problem.View[variable]; axis < len(view.Window) && view.Window[axis][0] < view.Window[axis][1] {
			s.Window[axis] = view.Window[axis]
		}
	}
	if n > 2 {
		if scene := c.scene(); scene != nil {
			s.Through = slices.Clone(scene.At)
		} else {
			s.Through = c.start()
		}
		s.Through[s.Axes[0]], s.Through[s.Axes[1]] = 0, 0
	}
	return s
}
