//go:build js

// Package plain is the screen of any problem that brings only its declaration and a painter.
package plain

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/play"
)

// A Painter draws a frame, whose scene is of the painter's own kind.
type Painter func(draw.Canvas, *player.Frame)

// Screen implements play.Screen. Its template holds the problem's controls.
type Screen struct {
	playground *play.Playground
	kind       problem.Kind
	stage      browser.Stage
	picture    ui.Picture
}

// New returns the screen for one of scenario.PlainKinds.
func New(playground *play.Playground, kind problem.Kind, paint Painter) *Screen {
	c := &Screen{playground: playground, kind: kind}
	c.picture.Stage = &c.stage
	c.stage.Paint = func(canvas draw.Canvas) {
		if frame := playground.Player.Frame; frame != nil {
			paint(canvas, frame)
		}
	}
	return c
}

// Name implements play.Screen.
func (c *Screen) Name() string { return c.kind.Name }

// Demo implements play.Screen.
func (c *Screen) Demo() scenario.Scenario {
	s := scenario.Of(scenario.Problem{Plain: &scenario.PlainSpec{Kind: c.kind.Name}})
	s.Method = scenario.Method{Kind: schedule.Geometric.Name, Values: c.kind.Cooling}
	return s
}

// Changed implements play.Screen. All that the screen shows comes with the frames.
func (c *Screen) Changed() {}

// Repaint implements play.Screen.
func (c *Screen) Repaint() { c.stage.Repaint() }

// Parts implements play.Screen.
func (c *Screen) Parts() play.Parts {
	if c.picture.Label = c.kind.Label; c.playground.Player.Frame != nil {
		c.picture.Label = c.playground.Player.Frame.Scene.Account()
	}
	return play.Parts{Controls: c, Picture: &c.picture}
}

// Export implements play.Screen.
func (c *Screen) Export() (draw.Painter, draw.Rect) { return c.stage.Paint, c.stage.Bounds() }

// Verdict implements play.Screen.
func (c *Screen) Verdict(o *player.Outcome) string {
	if o.Result.Best == nil {
		return "It found no answer."
	}
	best := c.kind.Score.Is(text.Number(*o.Result.Best))
	switch {
	case o.End.Stop == anneal.ReachedTarget:
		return "Reached the target: " + best + " after " + text.Plural(o.End.Iterations, "step") + "."
	case o.Verdict.Hot:
		return "Still hot when it stopped, so it never settled. Its best was " + best + "."
	}
	return "Settled at " + best + ", down from " + text.Number(o.End.Start) + ". Try other seeds to see whether they agree."
}

func (c *Screen) sliders() (sliders []*ui.Slider) {
	for _, p := range c.kind.Params {
		if setting := (scenario.Setting{Path: "problem." + p.Name, Param: p}); !p.Hidden && c.playground.Shown(setting.Path) {
			sliders = append(sliders, c.playground.Slider(setting))
		}
	}
	return sliders
}
