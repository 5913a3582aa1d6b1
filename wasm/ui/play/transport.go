//go:build js

package play

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/player"
	"github.com/kiln/kiln/wasm/ui"
)

// Transport is the bar that plays, steps and scrubs.
type Transport struct{ *Playground }

// speeds are in steps a second. 0 is the easy pace.
var speeds = []float64{0, 1, 3, 10, 30, 100, 1000, 10_000, 100_000, player.FlatOut}

var speedOptions = func() (options []ui.Option) {
	for i, speed := range speeds {
		label := text.Count(int(min(speed, 1e9))) + " a second"
		switch speed {
		case 0:
			label = "Easy pace"
		case player.FlatOut:
			label = "Flat out"
		}
		options = append(options, ui.Option{Value: strconv.Itoa(i), Label: label})
	}
	return options
}()

func (c *Transport) speedChoice() string { return strconv.Itoa(slices.Index(speeds, c.speed)) }

func (c *Transport) setSpeed(choice string) {
	i, _ := strconv.Atoi(choice)
	c.changeSpeed(i - slices.Index(speeds, c.speed))
}

func (c *Playground) changeSpeed(by int) {
	c.speed = speeds[min(max(slices.Index(speeds, c.speed)+by, 0), len(speeds)-1)]
	if c.Player.Playing { // come back from wherever flat out was heading
		c.Player.Pause()
		c.Player.Playing = true
	}
}

// running reports whether the big button should offer to pause.
func (c *Playground) running() bool {
	return c.Player.Err == nil && (c.Player.Playing || c.Player.Current() && c.Player.Working())
}

func (c *Playground) toggle() {
	if c.running() {
		c.Player.Pause()
	} else {
		c.Player.Play()
	}
}

func (c *Playground) at() (step, length int) {
	if c.Player.Frame == nil {
		return 0, 0
	}
	return c.Player.Frame.Iterations, c.Player.Outcome.Length()
}

func (c *Playground) seek(step int) {
	c.Player.Playing, c.options.Loop = false, false
	c.Player.Seek(step)
	c.hurry()
}

// position is the step on show or, when paused, the one asked for: keys and drags come faster than frames.
func (c *Playground) position() int {
	step, length := c.at()
	if !c.Player.Playing && c.Player.Step() <= length {
		return c.Player.Step()
	}
	return step
}

func (c *Playground) stepBy(steps int) { c.seek(c.position() + steps) }

func (c *Playground) replay() {
	c.Player.Seek(0)
	c.Player.Playing = true
}

func (c *Playground) newSeed() {
	if c.Locked("seed") {
		return
	}
	s := c.Scenario
	for s.Seed == c.Scenario.Seed {
		s.Seed = 1 + rand.Int64N(9999)
	}
	if c.Player.Playing {
		c.Restart(s)
	} else {
		c.Edit(s)
	}
}

func (c *Transport) length() int {
	_, length := c.at()
	return length
}

func (c *Transport) scrub(event vugu.DOMEvent) {
	step, _ := strconv.ParseFloat(browser.Value(event), 64)
	c.seek(int(step))
}

func (c *Transport) count() string {
	step, length := c.at()
	if o := c.Player.Outcome; o == nil || o.Budget == 0 && !o.End.Done() {
		return "step " + text.Count(step)
	}
	return "step " + text.Count(step) + " of " + text.Count(length)
}

func (c *Transport) stamp() string {
	stamp := "seed " + strconv.FormatInt(c.Scenario.Seed, 10)
	if c.Player.Current() && c.Player.Outcome.End.Done() && c.Player.Outcome.End.Iterations > 0 {
		stamp += " · run " + c.Player.Outcome.Result.Fingerprint
	}
	return stamp
}
