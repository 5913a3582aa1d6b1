package crowd

import (
	"math"
	"slices"
	"time"

	"github.com/kiln/kiln/core/function/crowd"
	"github.com/kiln/kiln/core/text"
)

func (s *Scene) shows(w Walker) bool {
	return w.Place[0] >= s.Window[0][0] && w.Place[0] <= s.Window[0][1] && w.Place[1] >= s.Window[1][0] && w.Place[1] <= s.Window[1][1]
}

func (s *Scene) inView() []Walker {
	return slices.DeleteFunc(slices.Clone(s.Walkers), func(w Walker) bool { return !s.shows(w) })
}

// Account describes the scene in a few short lines.
func (s *Scene) Account() []string {
	heading := text.Plural(len(s.Walkers), "walker")
	switch {
	case s.Behind:
		heading += ", catching up: step " + text.Count(s.Step)
	case s.Without == "" && s.Shared:
		heading += " at T = " + text.Digits(s.Temperature, 3)
	case s.Without == "":
		heading += ", median T = " + text.Digits(s.Temperature, 3)
	}
	if s.Without != "" {
		return []string{heading, s.Without}
	}

	lines := []string{heading, "The glow is the Boltzmann density at this T."}
	if s.Shares != nil {
		lines[1] = "The glow and line are the Boltzmann density."
	}
	if inView := s.inView(); len(inView) > 0 {
		count, settled := len(inView), len(slices.DeleteFunc(inView, func(w Walker) bool { return w.Stranded }))
		lines = append(lines, text.Percent(float64(settled)/float64(count))+" are in it; in equilibrium, over "+text.Percent(crowd.Most)+".")
	}
	return lines
}

// A Swarm is where the walkers are drawn. They glide to their places, since the eye cannot follow hundreds of jumps.
type Swarm struct {
	Places, Tails [][2]float64
}

// Follow moves the swarm on by some time, and reports whether it is still on its way.
func (w *Swarm) Follow(s *Scene, elapsed time.Duration) (moving bool) {
	if len(w.Places) != len(s.Walkers) {
		w.Places, w.Tails, elapsed = make([][2]float64, len(s.Walkers)), make([][2]float64, len(s.Walkers)), time.Hour
	}
	lag, tailLag := math.Exp(-elapsed.Seconds()/0.05), math.Exp(-elapsed.Seconds()/0.025)
	for i, walker := range s.Walkers {
		for axis, goal := range walker.Place {
			place, tail := &w.Places[i][axis], &w.Tails[i][axis]
			*place = goal + lag*(*place-goal)
			*tail = *place + tailLag*(*tail-*place)
			moving = moving || math.Abs(*tail-goal) > (s.Window[axis][1]-s.Window[axis][0])/4000
		}
	}
	return moving
}
