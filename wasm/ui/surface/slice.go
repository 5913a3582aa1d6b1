//go:build js

package surface

import (
	"slices"
	"strings"

	"github.com/kiln/kiln/core/function"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/ui"
)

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
