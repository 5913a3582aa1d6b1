//go:build js

// Package marble is the Surface screen's 3-D picture.
package marble

import (
	"strings"
	"syscall/js"
	"time"

	vugujs "github.com/vugu/vugu/js"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/marble"
	"github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

const (
	// opening is how long the camera takes to swing down from overhead, where the land looks like the map.
	opening = 1100 * time.Millisecond
	// After a lost context, new ones are asked for this often and this many times.
	retryInterval = 500 * time.Millisecond
	retries       = 20
)

// View is the Surface screen's mode.
type View struct {
	playground *play.Playground
	problem    *function.Problem
	known      *function.Known
	axes       [2]int

	stage    browser.Stage
	land     ui.Latest[surface.Slice, drawn.Land]
	renderer *renderer // nil until the view is first shown
	broken   bool      // whether the browser is giving no WebGL

	camera drawn.Camera
	opened time.Time // when the land was first painted
}

// New returns the view.
func New(playground *play.Playground) *View {
	c := &View{playground: playground, camera: drawn.Home}
	c.land.Task = drawn.Shape
	c.stage.Paint = c.paint
	c.stage.Gestures = browser.Gestures{
		Hover: func(draw.Point) string { return "grab" },
		Drag:  func(from, to draw.Point) { c.move(0.4*(from.X-to.X), 0.3*(to.Y-from.Y), 1) },
		Zoom:  func(_ draw.Point, factor float64) { c.move(0, 0, factor) },
		Key:   c.key,
	}
	return c
}

// Usable implements surface.Mode.
func (c *View) Usable(slice surface.Slice) bool { return !slice.Curve() && !c.broken }

// Show implements surface.Mode.
func (c *View) Show(problem *function.Problem, known *function.Known, slice surface.Slice) {
	if c.renderer == nil {
		c.connect(0)
	}
	c.problem, c.known, c.axes = problem, known, slice.Axes
	c.land.Want(slice)
}

// connect asks for a context. When one is lost, it asks for a new one, since a browser need not restore the old.
func (c *View) connect(retriesLeft int) {
	c.renderer = newRenderer()
	c.broken = c.renderer == nil
	browser.Refresh()
	if !c.broken {
		browser.Listen(c.renderer.canvas, "webglcontextlost", func(js.Value) {
			c.renderer, c.broken = nil, true
			browser.After(retryInterval, func() { c.connect(retries) })
		})
	} else if retriesLeft > 0 {
		browser.After(retryInterval, func() { c.connect(retriesLeft - 1) })
	}
}

func (c *View) mount(element vugujs.Value) {
	if host := js.Value(element); c.renderer != nil && !host.Equal(c.renderer.canvas.Get("parentNode")) {
		host.Call("replaceChildren", c.renderer.canvas)
		c.renderer.shown.camera = drawn.Camera{}
	}
}

// Repaint implements surface.Mode.
func (c *View) Repaint() { c.stage.Repaint() }

// Export implements surface.Mode.
func (c *View) Export() (draw.Painter, draw.Rect) {
	picture := c.picture()
	return func(canvas draw.Canvas) {
		if picture.Land != nil && c.renderer != nil {
			canvas.Image(c.renderer.photograph(shot{picture.Land, picture.Camera, canvas.Bounds(), 2, canvas.Theme()}), canvas.Bounds())
			picture.Paint(canvas)
			c.stage.Repaint()
		}
	}, c.stage.Bounds()
}

func (c *View) picture() drawn.Picture {
	p := c.playground.Player
	return drawn.Picture{Land: c.land.Value, Camera: c.camera, Problem: c.problem, Axes: c.axes, Known: c.known, Frame: p.Frame, Phase: p.Phase()}
}

func (c *View) paint(canvas draw.Canvas) {
	picture := c.picture()
	if picture.Land == nil || c.renderer == nil {
		draw.Message(canvas, "Shaping the land…")
		return
	}
	if c.opened.IsZero() {
		c.opened = time.Now()
	}
	if left := 1 - float64(time.Since(c.opened))/float64(opening); left > 0 && !browser.ReducedMotion() {
		picture.Camera = c.camera.Toward(drawn.Overhead, left*left*(3-2*left))
		c.stage.Repaint()
	}
	c.renderer.show(shot{picture.Land, picture.Camera, canvas.Bounds(), min(browser.Density(), 2), canvas.Theme()})
	picture.Paint(canvas)
}

func (c *View) move(turn, tilt, magnify float64) { c.camera = c.camera.Moved(turn, tilt, magnify) }

func (c *View) reset() { c.camera = drawn.Home }

// key turns and tilts the land with the arrows, or with the keys that move about the map.
func (c *View) key(key string, _ bool) bool {
	switch strings.ToLower(key) {
	case "arrowleft", "a":
		c.move(10, 0, 1)
	case "arrowright", "d":
		c.move(-10, 0, 1)
	case "arrowup", "w":
		c.move(0, -6, 1)
	case "arrowdown", "s":
		c.move(0, 6, 1)
	case "0":
		c.reset()
	default:
		return false
	}
	return true
}

func (c *View) account() string {
	degrees := func(angle float64) string { return text.Count(int(angle)) + "°" }
	account := "The function as a landscape, turned " + degrees(c.camera.Turn) + " and seen from " + degrees(c.camera.Tilt) + " above."
	if walker := c.playground.Player.Frame.Walker(); walker != nil && len(walker.At) == len(c.problem.Variables) {
		at := func(axis int) string {
			return c.problem.Variables[c.axes[axis]].Name + " = " + text.Number(walker.At[c.axes[axis]])
		}
		account += " The marble is at " + at(0) + ", " + at(1) + "."
	}
	return account
}
