//go:build js

package surface

import (
	"slices"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/ui"
)

// Map is the Mode that shows a contour map, or a curve for one variable.
type Map struct {
	screen   *Screen
	stage    browser.Stage
	terrain  ui.Latest[drawn.Order, drawn.Terrain]
	dragging bool // the start, rather than the view
}

func newMap(screen *Screen) *Map {
	c := &Map{screen: screen}
	c.terrain.Task = drawn.Survey
	c.stage.Paint = c.paint
	c.stage.Gestures = browser.Gestures{Hover: c.hover, Press: c.press, Drag: c.drag, Zoom: c.zoom, Key: c.key}
	return c
}

// Show implements Mode.
func (c *Map) Show(*function.Problem, *function.Known, drawn.Slice) {}

// Repaint implements Mode.
func (c *Map) Repaint() { c.stage.Repaint() }

// Usable implements Mode.
func (c *Map) Usable(drawn.Slice) bool { return true }

// Export implements Mode.
func (c *Map) Export() (draw.Painter, draw.Rect) { return c.picture().Paint, c.stage.Bounds() }

func (c *Map) paint(canvas draw.Canvas) {
	picture := c.picture()
	c.terrain.Want(drawn.OrderFor(canvas, picture.Slice, browser.Density()))
	picture.Paint(canvas)
}

func (c *Map) picture() drawn.Picture {
	screen, p := c.screen, c.screen.Player
	picture := drawn.Picture{
		Slice: screen.slice(), Problem: screen.problem, Terrain: c.terrain.Value, Known: screen.known,
		Start: screen.start(), Draggable: !screen.Locked("problem.start"),
		Frame: p.Frame, Phase: p.Phase(), Ghost: p.Ghost,
	}
	if p.Frame != nil && p.Frame.Done() {
		picture.Whole = p.Outcome
	}
	return picture
}

func (c *Map) onStart(at draw.Point) bool {
	picture := c.picture()
	return picture.Draggable && picture.Place(picture.Plot(c.stage.Bounds()), picture.Start).Distance(at) < 22
}

func (c *Map) hover(at draw.Point) string {
	if c.onStart(at) {
		return "grab"
	}
	return ""
}

func (c *Map) press(at draw.Point) { c.dragging = c.onStart(at) }

func (c *Map) drag(from, to draw.Point) {
	if c.dragging {
		c.setStart(c.startAt(to))
		return
	}
	c.look(func(p draw.Point) draw.Point { return draw.Pt(p.X+from.X-to.X, p.Y+from.Y-to.Y) })
}

func (c *Map) zoom(about draw.Point, factor float64) {
	c.look(func(p draw.Point) draw.Point { return about.Toward(p, 1/factor) })
}

// look moves the corners of the window, and keeps it within the bounds.
func (c *Map) look(move func(draw.Point) draw.Point) {
	picture := c.picture()
	plot := picture.Plot(c.stage.Bounds())
	var window [2][2]float64
	window[0][0], window[1][0] = plot.Values(move(draw.Pt(plot.Area.X, plot.Area.Bottom())))
	window[0][1], window[1][1] = plot.Values(move(draw.Pt(plot.Area.Right(), plot.Area.Y)))

	whole := true
	for axis, variable := range picture.Axes {
		v, usual := picture.Problem.Variables[variable], picture.Problem.View[variable]
		lo, hi := min(v.Lo, usual[0]), max(v.Hi, usual[1])
		width := min(window[axis][1]-window[axis][0], hi-lo)
		from := max(min(window[axis][0], hi-width), lo)
		if picture.Curve() && axis == 1 {
			window[1] = window[0]
		} else if width < 1e-9*max(from, -from, 1e-200) {
			return // the numbers have no more digits to show
		} else {
			window[axis] = [2]float64{from, from + width}
			whole = whole && width == hi-lo && usual == [2]float64{lo, hi}
		}
	}
	if whole {
		c.screen.setWindow(nil)
	} else {
		c.screen.setWindow(window[:])
	}
}

// startAt returns the start as it would be at a place in the picture.
func (c *Map) startAt(to draw.Point) []float64 {
	picture := c.picture()
	plot, start := picture.Plot(c.stage.Bounds()), slices.Clone(picture.Start)
	x, y := plot.Values(to)
	for axis, value := range []float64{y, x} { // x last, since a curve has no other
		variable := picture.Axes[1-axis]
		start[variable] = picture.Problem.Variables[variable].Nearest(text.RoundWithin(value, picture.Window[1-axis][1]-picture.Window[1-axis][0]))
	}
	return start
}

func (c *Map) setStart(start []float64) {
	s := c.screen.Scenario
	s.Problem = s.Problem.Edit()
	s.Problem.Function.Start = start
	c.screen.Edit(s)
}

// key moves the start with W, A, S and D, and pans with the same keys and shift.
func (c *Map) key(key string, shift bool) bool {
	const stride = 16
	way, known := map[string]draw.Point{"w": {Y: -stride}, "a": {X: -stride}, "s": {Y: stride}, "d": {X: stride}}[string(key[0]|0x20)+key[1:]]
	switch picture := c.picture(); {
	case key == "0":
		c.screen.setWindow(nil)
		return true
	case known && shift:
		c.look(func(p draw.Point) draw.Point { return draw.Pt(p.X+3*way.X, p.Y+3*way.Y) })
	case known && picture.Draggable:
		// A whole-number variable may need many strides to reach its next value.
		at := picture.Place(picture.Plot(c.stage.Bounds()), picture.Start)
		for strides := 1.0; strides < 100; strides++ {
			if start := c.startAt(draw.Pt(at.X+strides*way.X, at.Y+strides*way.Y)); !slices.Equal(start, c.startAt(at)) {
				c.setStart(start)
				break
			}
		}
	}
	return known
}

func (c *Map) keys() string {
	const looking = "+ − zoom · Shift with W A S D pans · 0 shows all"
	if c.screen.Locked("problem.start") {
		return looking
	}
	return "W A S D move the start · " + looking
}

func (c *Map) account() string {
	account := "The function, dark where it is best."
	if frame := c.screen.Player.Frame; frame != nil {
		account += " " + frame.Scene.Account()
	}
	return account
}
