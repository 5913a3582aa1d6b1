//go:build js

package surface

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/player"
)

// Verdict implements play.Screen.
func (c *Screen) Verdict(o *player.Outcome) string {
	if o.Result.Warning != "" {
		return o.Result.Warning
	} else if o.Result.Best == nil {
		return "It found no feasible point with a value."
	}
	v, best := o.Verdict, "f = "+text.Number(*o.Result.Best)
	if o.End.Stop == anneal.Converged || o.Settings.Method.Kind == scenario.Auto {
		v.Hot = false // these still climb, but by next to nothing
	} else if c.isSimann() && o.End.Stop != anneal.ReachedTarget {
		return "Stopped before it converged. Its best was " + best + "."
	}
	optimum, valley := "minimum", "valley"
	if o.Sign < 0 {
		optimum, valley = "maximum", "hill"
	}
	switch {
	case o.End.Stop == anneal.ReachedTarget:
		return "Reached the target: " + best + " after " + text.Plural(o.End.Iterations, "step") + "."
	case v.Hot && v.Found:
		return "Still hot when it stopped: it passed through the global " + optimum + "’s " + valley + " (" + best + ") but did not settle."
	case v.Hot:
		return "Still hot when it stopped, so it never settled. Its best was " + best + "."
	case v.Found:
		return "Found it: " + best + ", in the " + valley + " of the global " + optimum + ", which is " + text.Number(v.Known.Value) + "."
	case v.Known != nil && o.Settings.Method.Scheduled():
		return "Froze too early, in a local " + optimum + ": " + best + ", where the best is " + text.Number(v.Known.Value) + "."
	case v.Known != nil:
		return "Stopped short of the global " + optimum + ": " + best + ", where the best is " + text.Number(v.Known.Value) + "."
	case c.problem == nil || len(o.Result.X) != len(c.problem.Variables): // the run was quicker than the outline
		return "Settled at " + best + "."
	}
	return "Settled at " + best + ", where " + c.problem.Describe(o.Result.X) + ". Try other seeds to see whether they agree."
}
