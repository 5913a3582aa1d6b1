//go:build js

package routing

import (
	"context"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
)

// Readout is the card with the leading figures.
type Readout struct{ *Screen }

// Compute is called by Vugu before each render.
func (c *Readout) Compute() { c.follow() }

func (c *Readout) tracks() string {
	if c.loaded == nil && c.scene.Best == nil {
		return "–"
	}
	return text.Count(c.shown().Tracks)
}

func (c *Readout) leftEdgeTracks() string {
	if c.channel == nil {
		return "–"
	}
	if c.problem == nil || c.problem.Path == nil && len(c.problem.Graph.Subnets) > 0 {
		return "fails"
	}
	return text.Count(c.problem.LeftEdgeTracks())
}

func (c *Readout) bound() (figure, reason string) {
	if c.problem == nil {
		return "–", ""
	}
	bound := c.problem.Bound(c.doglegs())
	if c.loaded != nil || bound == c.problem.Density {
		return text.Count(c.problem.Density), "No routing has fewer tracks than the nets that cross the densest column."
	}
	if c.doglegs() == channel.Free {
		return text.Count(bound), "With the one extra column that this channel needs, its cycles cannot be broken in fewer tracks."
	}
	return text.Count(bound), "In this dogleg mode, each link in the longest chain of constraints needs a track of its own."
}

func (c *Readout) boundFigure() string {
	figure, _ := c.bound()
	return figure
}

func (c *Readout) boundReason() string {
	_, reason := c.bound()
	return reason
}

func (c *Readout) lines() [2]string {
	switch r := c.report(); {
	case r == nil && c.cycle != nil:
		return [2]string{"✕ No routing in this dogleg mode."}
	case r == nil && c.checking.Awaited():
		return [2]string{"Checking the wires…"}
	case r == nil && c.scene.Best != nil:
		return [2]string{"Pause to have the wires checked."}
	case r == nil:
		return [2]string{}
	case c.loaded == nil && len(r.faults) > 0:
		return [2]string{"✕ " + text.Plural(len(r.faults), "short") + " still to melt away.", "Best legal so far: " + text.Plural(c.scene.Best.Tracks, "track") + "."}
	default:
		return [2]string{r.verdict(), r.costs()}
	}
}

// saveWires downloads the best routing up to the playhead.
func (c *Readout) saveWires() {
	c.saving.Ask(wiring{c.channel, *c.scene.Best}, func(file []byte) { browser.Download("wires.txt", file) })
}

var writeWires = work.Define("write wires", func(_ context.Context, w wiring) ([]byte, error) {
	return []byte(netlist.WriteWires(w.channel, w.routing)), nil
})
