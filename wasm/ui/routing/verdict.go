//go:build js

package routing

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/player"
)

// Verdict implements play.Screen.
func (s *Screen) Verdict(o *player.Outcome) string {
	r := o.Result.ChannelResult
	if r == nil || s.problem == nil {
		return ""
	}
	tracks := text.Plural(r.Tracks, "track")
	if r.ExtraColumns > 0 {
		return "Routed in " + tracks + ", with " + text.Plural(r.ExtraColumns, "column") + " beyond the end: no routing exists without it."
	}
	against := ""
	if r.LeftEdge > r.Tracks {
		against = ", " + text.Count(r.LeftEdge-r.Tracks) + " fewer than left-edge"
	}
	switch behind := r.LeftEdge > 0 && r.Tracks > r.LeftEdge; {
	case r.Optimal && r.Bound == r.Density:
		return "Optimal: " + tracks + against + ". As many nets cross the densest column, so no routing has fewer."
	case r.Optimal:
		return "Optimal in this dogleg mode: " + tracks + against + ", as many as the longest chain of constraints."
	case behind && s.spec.Model == group.Paper:
		return "Stuck at " + tracks + ", where left-edge needs " + text.Count(r.LeftEdge) + ": counting tracks gives no hint of which moves help."
	case behind && o.End.Score > o.End.Best+1:
		return "Still hot when it stopped, at " + tracks + " at best. Try a lower end temperature."
	case behind && o.End.Stop != anneal.Converged:
		return "It got to " + tracks + ", where left-edge needs " + text.Count(r.LeftEdge) + ". Try more steps, or other temperatures."
	case r.Doglegs != channel.Free:
		return "Routed in " + tracks + against + ". The densest column needs " + text.Count(r.Density) + ": freer doglegs may close the gap."
	}
	return "Routed in " + tracks + against + ". The lower bound is " + text.Count(r.Bound) + ", but it may be out of reach."
}
