//go:build js

package surface

import (
	"context"

	"github.com/kiln/kiln/core/function/compare"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
)

const (
	rivalSeeds     = 20
	globalnessRuns = 12
)

// Comparison shows several runs on one picture, above a table of them.
type Comparison struct {
	screen  *Screen
	line    string
	tracks  []drawn.Track
	table   Table
	near    bool
	stage   browser.Stage
	terrain ui.Latest[drawn.Order, drawn.Terrain]
}

func (c *Tools) compare(line string, tracks []drawn.Track, table Table) {
	shown := &Comparison{screen: c.Screen, line: line, tracks: tracks, table: table}
	shown.terrain.Task, shown.stage.Paint = drawn.Survey, shown.paint
	c.body = shown
}

func (c *Comparison) paint(canvas draw.Canvas) {
	picture := drawn.Picture{Slice: c.screen.slice(), Problem: c.screen.problem, Terrain: c.terrain.Value, Known: c.screen.known}
	if picture.Window = [2][2]float64{picture.Problem.View[picture.Axes[0]], picture.Problem.View[picture.Axes[1]]}; c.near {
		copy(picture.Window[:], c.screen.closeUp())
	}
	if path := c.tracks[0].Path; picture.Through != nil {
		picture.Through = path[len(path)-1]
	}
	c.terrain.Want(drawn.OrderFor(canvas, picture.Slice, browser.Density()))
	picture.PaintTracks(canvas, c.tracks)
}

func (c *Tools) openRivals() {
	c.begin("Rivals, on the same budget", "Running each method on 20 seeds", func(ctx context.Context, s scenario.Scenario, tell func(func())) error {
		contest, err := compare.Rivals(ctx, pool.Shared, s, rivalSeeds, c.counter(tell))
		if err != nil {
			return err
		}
		var tracks []drawn.Track
		for i, entrant := range contest.Entrants {
			tracks = append(tracks, drawn.Track{Label: entrant.Label, Path: entrant.Track.Path, Series: trackColour(i)})
		}
		tell(func() {
			watch := c.watch(func(i int) scenario.Scenario { return contest.Entrants[i].Scenario }, "method", "stop.evaluations")
			c.compare(contest.Terms(), tracks, Table{Label: "The methods", Rows: contest.Table(), Keyed: true, Action: "Watch", Do: watch})
		})
		return nil
	})
}

func (c *Tools) openGlobalness() {
	c.begin("Is the optimum global?", "Running from other starts, with other seeds", func(ctx context.Context, s scenario.Scenario, tell func(func())) error {
		found, err := compare.TestGlobalness(ctx, pool.Shared, s, globalnessRuns, c.counter(tell))
		if err != nil {
			return err
		}
		var tracks []drawn.Track
		for i, track := range found.Tracks {
			tracks = append(tracks, drawn.Track{Path: [][]float64{track.Path[0], track.X}, Series: trackColour(found.EndOf[i])})
		}
		tell(func() {
			watch := c.watch(func(i int) scenario.Scenario { return found.Ends[i].Scenario }, "seed", "problem.start")
			c.compare(found.Verdict, tracks, Table{Label: "Where the runs ended", Rows: found.Table(), Keyed: true, Action: "Watch", Do: watch})
		})
		return nil
	})
}
