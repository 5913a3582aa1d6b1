//go:build js

package routing

import (
	"context"
	"errors"
	"slices"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/draw/routing"
)

// A prepared spec is what the screen needs of it. It has a problem, a cycle or, if it cannot be read, neither.
type prepared struct {
	problem   *route.Problem
	cycle     *route.CycleError
	layout    routing.Layout
	densities []int
	summary   string
}

var prepare = work.Define("prepare channel", func(_ context.Context, spec route.Spec) (p prepared, _ error) {
	if problem, err := spec.Compile(); !errors.As(err, &p.cycle) && err == nil {
		p.problem = problem
	}
	if graph := p.graph(); graph != nil {
		p.layout, p.densities, p.summary = routing.LayOut(graph), graph.Channel.Densities(), describe(graph.Channel)
	}
	return p, nil
})

func (p *prepared) graph() *channel.Graph {
	switch {
	case p.problem != nil:
		return p.problem.Graph
	case p.cycle != nil:
		return p.cycle.Graph
	}
	return nil
}

func describe(c *channel.Channel) string {
	return text.Plural(c.Nets(), "net") + " · " + text.Plural(c.Columns(), "column") + " · density " + text.Count(c.Density())
}

// adopt shows the scenario's spec, once a worker has prepared it.
func (s *Screen) adopt(p prepared) {
	before := s.channel
	s.prepared, s.adopted, s.channel, s.leftEdge = p, s.spec, nil, channel.Routing{}
	if graph := p.graph(); graph != nil {
		s.channel = graph.Channel
	}
	if s.cycle != nil && s.playground.Screen() == s {
		s.playground.Player.Clear() // the charts of the run before would mislead
	}
	if s.problem == nil || before == nil || !sameChannel(before, s.channel) {
		s.scene, s.checked, s.loaded, s.lit, s.finished = channel.Scene{}, nil, nil, 0, false
		if s.edited == nil || s.channel == nil {
			s.pin = nil
		}
	}
	s.edited, s.asked.of = nil, nil
	s.checking.Forget()
	if s.wiresDraft.waiting {
		s.take(&s.wiresDraft)
	}
}

// ready reports whether the channel on show is the scenario's.
func (s *Screen) ready() bool { return s.adopted == s.spec }

func sameChannel(a, b *channel.Channel) bool {
	return slices.Equal(a.Top, b.Top) && slices.Equal(a.Bottom, b.Bottom) && slices.Equal(a.Names, b.Names)
}
