package scenario

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/dogleg"
	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
)

// ChannelResult is the part of a result that only channels have.
type ChannelResult struct {
	channel.Cost
	Doglegs channel.Doglegs `json:"doglegs"`
	Density int             `json:"density"`
	// Bound is a number of tracks that no routing in this dogleg mode can beat.
	Bound int `json:"bound"`
	// Optimal is set if the routing meets the bound. It never has more extra columns than it must.
	Optimal bool `json:"optimal"`
	// LeftEdge is the tracks that the left-edge algorithm needs, if it can route the channel.
	LeftEdge int `json:"leftEdge,omitempty"`
}

// Channel returns the plan's problem if it is a channel, else nil.
func (p *Plan) Channel() *route.Problem {
	instance, _ := p.instance.(channelInstance)
	return instance.Problem
}

var channels = kind{
	Table: param.Table{Name: "channel", Label: "Channel"}, score: problem.Score{Name: "tracks", Counted: true}, timeCost: 0.0005,
	methods: []param.Table{{
		Name: Auto, Label: "Automatic",
		Help: "Saves tracks until it meets a proven bound or has long found nothing better. Then it tidies the wires.",
	}},
	read: func(data []byte) (Problem, error) {
		spec := &route.Spec{}
		return Problem{Channel: spec}, text.ReadJSON(data, &channelJSON{Spec: spec})
	},
}

type channelJSON struct {
	Kind string `json:"kind"`
	*route.Spec
}

type channelDefinition struct{ *route.Spec }

func (d channelDefinition) kind() kind                  { return channels }
func (d channelDefinition) write() []byte               { return text.WriteJSON(channelJSON{channels.Name, d.Spec}) }
func (d channelDefinition) params(string) []param.Param { return d.Params() }
func (d channelDefinition) get(name string) param.Value { return *d.Value(name) }
func (d channelDefinition) withDefaults() Problem       { return Problem{Channel: d.WithDefaults()} }
func (d channelDefinition) sign() float64               { return 1 }

func (d channelDefinition) with(name string, value param.Value) Problem {
	spec := *d.Spec
	*spec.Value(name) = value
	return Problem{Channel: &spec}
}

func (d channelDefinition) essence() Problem {
	spec := d.WithDefaults()
	spec.Start, spec.Wires = nil, ""
	return Problem{Channel: spec}
}

func (d channelDefinition) compile() (instance, error) {
	compiled, err := d.Compile()
	return channelInstance{compiled}, err
}

type channelInstance struct{ *route.Problem }

func (c channelInstance) steps() int { return c.Steps() }

func (c channelInstance) start(l *launch) (anneal.Run, error) {
	if l.maker == nil {
		return c.Auto(l.rules, l.settings.Seed), nil
	}
	if grouped := c.Grouped(); grouped != nil {
		run, err := l.anneal(grouped)
		return group.Annealing{Metropolis: run}, err
	}
	// Free doglegs have a loop of their own, and borrow the schedule that would have annealed a sample of them.
	var fitted anneal.Schedule
	fit := l.maker
	l.maker = func(setting *schedule.Setting) (made anneal.Schedule, err error) {
		if made, err = fit(setting); err == nil {
			fitted = made.Clone()
		}
		return made, err
	}
	sample, err := l.anneal(dogleg.Problem(c.Channel))
	if err != nil {
		return nil, err
	}
	run := c.Free(fitted, l.rules, l.settings.Seed)
	run.Spend(sample.Status().Evaluations - 1)
	return run, nil
}

func (channelInstance) scene(run anneal.Run) problem.Scene { return new(run.(channel.Run).Scene()) }

func (c channelInstance) report(run anneal.Run, result *Result) {
	best, doglegs := c.Answer(run.(channel.Run))
	cost, bound := best.Cost(c.Channel), c.Bound(doglegs)
	result.ChannelResult = &ChannelResult{
		Cost: cost, Doglegs: doglegs, Density: c.Density, Bound: bound,
		Optimal: cost.Tracks <= bound, LeftEdge: c.LeftEdgeTracks(),
	}
}
