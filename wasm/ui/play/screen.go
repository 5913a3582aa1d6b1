//go:build js

package play

import (
	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/player"
)

// A Screen shows one kind of problem.
type Screen interface {
	// Name is the screen's word in the header, in links and in style sheets.
	Name() string
	// Demo is the scenario that the screen opens on. The screen shows every problem of the same kind.
	Demo() scenario.Scenario
	// Changed is called when the playground's scenario has changed, and Repaint when its frame has.
	Changed()
	Repaint()
	Parts() Parts
	// Verdict says in a sentence how a finished run went.
	Verdict(*player.Outcome) string
	// Export returns the present picture and its size.
	Export() (draw.Painter, draw.Rect)
}

// Parts are a screen's places in the playground. Any but Picture may be nil.
type Parts struct {
	Controls vugu.Builder // the problem, above the schedule
	Tools    vugu.Builder // guided actions, below the schedule
	Picture  vugu.Builder
	Readout  vugu.Builder // the leading figures, in place of the temperature and the scores
	Details  vugu.Builder // further cards, below the latest move
}
