//go:build js

// Package crowd is the Surface screen's picture of hundreds of walkers.
package crowd

import (
	"context"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/function/crowd"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/crowd"
	"github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// patience is how long the worker may stay busy with a setup that has been replaced, before it is ended.
const patience = time.Second

// View is the Surface screen's mode.
type View struct {
	playground *play.Playground
	stage      browser.Stage
	ground     surface.Picture
	terrain    ui.Latest[surface.Order, surface.Terrain]

	worker work.Pool
	setup  *drawn.Setup
	sent   drawn.Request // with the setup that the worker has, whether or not it was sent again
	sentAt time.Time
	cancel context.CancelFunc // of the request under way

	scene   *drawn.Scene
	err     error
	swarm   drawn.Swarm
	painted time.Time
}

// New returns the view.
func New(playground *play.Playground) *View {
	c := &View{playground: playground, worker: pool.New(1)}
	c.terrain.Task = surface.Survey
	c.stage.Paint = c.paint
	return c
}

// Usable implements surface.Mode.
func (c *View) Usable(surface.Slice) bool { return true }

// Repaint implements surface.Mode.
func (c *View) Repaint() { c.stage.Repaint() }

// Export implements surface.Mode.
func (c *View) Export() (draw.Painter, draw.Rect) { return c.picture().Paint, c.stage.Bounds() }

// Show implements surface.Mode.
func (c *View) Show(problem *function.Problem, known *function.Known, slice surface.Slice) {
	c.ground.Problem, c.ground.Known, c.ground.Slice = problem, known, slice
	bounds, player := c.stage.Bounds(), c.playground.Player
	// The run and the slice come from different workers, and either may still be of the problem before.
	if !player.Current() || !c.playground.Scenario.Problem.Same(scenario.Problem{Function: &slice.Spec}) || bounds.Height == 0 {
		return
	}
	setup := &drawn.Setup{
		Scenario: c.playground.Scenario, Size: crowd.Size(len(problem.Variables), player.Outcome.Length()),
		Axes: slice.Axes, Window: slice.Window, Aspect: math.Ceil(4*bounds.Width/bounds.Height) / 4,
	}
	if setup.Scenario.View = (scenario.View{}); !reflect.DeepEqual(setup, c.setup) {
		c.setup = setup
	}
}

// ask requests the scene at the playhead, unless it has that or is waiting for another. Only painting asks, so
// the worker rests while the crowd is not on the page.
func (c *View) ask() {
	player := c.playground.Player
	if c.cancel != nil && c.setup != c.sent.Setup && time.Since(c.sentAt) > patience {
		c.cancel()
	}
	if c.cancel != nil || c.setup == nil || !player.Current() || player.Frame == nil {
		return
	}
	request := drawn.Request{Setup: c.setup, Step: player.Frame.Iterations}
	if c.setup == c.sent.Setup {
		if c.err != nil || request == c.sent && !c.scene.Behind {
			return
		}
		request.Setup = nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.sent, c.sentAt, c.cancel = drawn.Request{Setup: c.setup, Step: request.Step}, time.Now(), cancel
	go func() {
		scene, err := drawn.Show.Do(ctx, c.worker, request)
		browser.Post(func() {
			cancel()
			if c.cancel, c.err = nil, err; err == nil {
				c.scene = &scene
			}
			c.stage.Repaint()
		})
	}()
}

func (c *View) picture() drawn.Picture {
	picture := drawn.Picture{Map: c.ground, Scene: c.scene, Swarm: &c.swarm}
	picture.Map.Terrain = c.terrain.Value
	return picture
}

func (c *View) paint(canvas draw.Canvas) {
	order := surface.OrderFor(canvas, c.ground.Slice, browser.Density())
	order.Dark = true // so that the glow shows
	c.terrain.Want(order)
	if c.ask(); c.setup == nil || c.cancel != nil && c.setup != c.sent.Setup {
		browser.RefreshSoon()
	}

	elapsed := min(time.Since(c.painted), time.Second/20)
	// At speed a walker jumps many times within one glide, and would be drawn between the valleys that it visits.
	player := c.playground.Player
	if c.painted = time.Now(); browser.ReducedMotion() || player.Playing && player.Speed > 15 {
		elapsed = time.Hour
	}
	if c.scene != nil && c.swarm.Follow(c.scene, elapsed) {
		c.stage.Repaint()
	}
	c.picture().Paint(canvas)
}

// fault says why the crowd has stopped, if it has.
func (c *View) fault() string {
	if c.err == nil || c.cancel != nil || c.setup != c.sent.Setup {
		return ""
	}
	return "The crowd cannot run: " + c.err.Error()
}

func (c *View) account() string {
	if c.scene == nil {
		return "A crowd of walkers, gathering."
	}
	lines := c.scene.Account()
	return lines[0] + ". " + strings.Join(lines[1:], " ")
}
