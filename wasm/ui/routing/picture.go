//go:build js

package routing

import (
	"strings"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw/routing"
	"github.com/kiln/kiln/wasm/ui"
)

// Picture is the canvas and the bars around it.
type Picture struct{ *Screen }

// Compute is called by Vugu before each render.
func (c *Picture) Compute() { c.follow() }

func (c *Picture) views() []ui.Option {
	views := []ui.Option{{Value: wiresView, Label: "Wires"}, {Value: graphView, Label: "Constraint graph"}}
	if c.problem != nil && c.problem.LeftEdge != nil {
		views = append(views, ui.Option{Value: leftEdgeView, Label: "Beside left-edge"})
	}
	return views
}

var phases = map[channel.Phase]string{
	channel.Packing:    "Packing subnets onto fewer tracks.",
	channel.Squeezing:  "A track is gone: moving subnets until no short (✕) is left.",
	channel.Doglegging: "Rerouting round shorts (✕). Stubborn places glow and cost more: that, not cooling, does the work.",
	channel.Tidying:    "Tidying: fewer vias, less wire.",
}

func (c *Picture) caption() string {
	switch p := c.playground.Player; {
	case c.note != "":
		return c.note
	case c.loaded != nil:
		return "Your own wires, checked."
	case c.cycle != nil:
		return "This dogleg mode cannot route the channel in any number of tracks: its vertical constraints form a cycle."
	case c.finished && p.Current():
		return c.Verdict(p.Outcome)
	}
	return phases[c.scene.Phase]
}

func (c *Picture) cycleAccount() string {
	return "N" + strings.TrimPrefix(c.cycle.Links(), "n") + "."
}

func (c *Picture) account() string {
	if c.channel == nil {
		return "No channel to show."
	}
	account := "A channel of " + text.Plural(c.channel.Columns(), "column") + " and " + text.Plural(c.channel.Nets(), "net") + ". "
	if c.loaded != nil {
		account += "Your wires use " + text.Plural(c.loaded.Tracks, "track") + ". "
	} else if c.scene.Best != nil {
		account += c.scene.Account() + " "
	}
	if c.view() == graphView {
		account += "Its constraint graph is shown. " + c.graphTitle(0) + ". "
	}
	return strings.TrimSpace(account)
}

func (c *Picture) keys() string {
	const looking = "+ − zoom · Shift with the arrows pans · 0 shows all"
	switch {
	case c.pin != nil:
		return "Arrows choose a pin · Tab goes to its net · Esc is done"
	case c.hand.holding:
		return "← → another wire · ↑ ↓ try a track · Enter drops it · Esc lets go"
	case c.movable():
		return "Enter picks up a wire · " + looking
	}
	return looking
}

// faults lists the first faults of the user's wires.
func (c *Picture) faults() (lines []string) {
	const most = 100
	for _, fault := range c.loaded.faults[:min(len(c.loaded.faults), most)] {
		lines = append(lines, fault.Describe(c.channel))
	}
	if more := len(c.loaded.faults) - most; more > 0 {
		lines = append(lines, "and "+text.Count(more)+" more")
	}
	return lines
}

// improvable reports whether a run may start from the user's wires.
func (c *Picture) improvable() bool {
	return len(c.loaded.faults) == 0 && !c.playground.Locked("problem.start") && !c.playground.Locked("problem.doglegs")
}

func (c *Picture) improve() {
	sc := c.withSpec(c.spec.WithWires(c.channel, c.loaded.Routing))
	c.loaded = nil
	c.playground.Restart(c.automatic(sc))
}

func (c *Picture) showAll() { c.look(routing.Camera{}) }
