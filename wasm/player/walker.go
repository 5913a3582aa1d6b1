package player

import (
	"time"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/function"
)

// A search of a function is a walker with a place in the picture, so it gets a trail, and a path in its trace.

const (
	trailSteps  = 400
	trailLength = 40
)

// A Footprint is a place where the walker stood.
type Footprint struct {
	Place  [2]float64
	Energy float64
}

// Walker returns the scene of a function. It is nil for any other problem, and if there is no frame.
func (f *Frame) Walker() (scene *function.Scene) {
	if f != nil {
		scene, _ = f.Scene.(*function.Scene)
	}
	return scene
}

// place is where a walker stands in the picture: its two variables in view, or its one and its energy.
func (p *projector) place(run anneal.Run) [2]float64 {
	walker, walks := run.(function.Run)
	if !walks {
		return [2]float64{}
	}
	x := walker.Scene().At
	if len(x) == 1 {
		return [2]float64{x[0], run.Status().Energy}
	}
	axes := p.settings.View.Plane(len(x))
	return [2]float64{x[axes[0]], x[axes[1]]}
}

// tail is the number of steps that the trail covers. They are walked again for each frame, so a slow objective
// gets few.
func (p *projector) tail() int {
	if p.plan.Function() == nil {
		return 0
	}
	return min(trailSteps, int(float64(p.timeline.Scout().Status().Iterations)*float64(2*time.Millisecond)/float64(p.spent+1)))
}

// walk advances run, and returns its frame with the trail that it has left.
func (p *projector) walk(run anneal.Run, steps int) *Frame {
	trail := []Footprint{{p.place(run), run.Status().Energy}}
	for range steps {
		run.Advance(1)
		if place := p.place(run); place != trail[len(trail)-1].Place {
			trail = append(trail, Footprint{place, run.Status().Energy})
		}
	}
	frame := p.frameOf(run)
	frame.Trail = trail[max(0, len(trail)-trailLength):]
	return &frame
}
