package scenario

import (
	"context"
	"fmt"
	"maps"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/schedule"
)

// A Plan is a compiled scenario, from which runs start cheaply under any seed. Use it, and its runs, from
// one goroutine at a time.
type Plan struct {
	Scenario Scenario
	instance instance
	key      string
}

// Compile checks the scenario in full and prepares its problem.
func (s Scenario) Compile() (*Plan, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	s = s.Saved()
	compiled, err := s.Problem.definition().compile()
	if err != nil {
		return nil, fmt.Errorf("problem.%w", err)
	}
	return &Plan{Scenario: s, instance: compiled, key: s.Problem.Key()}, nil
}

// Solve runs the scenario to its end. Progress may be nil.
func (s Scenario) Solve(ctx context.Context, progress func(anneal.Status)) (Result, error) {
	plan, err := s.Compile()
	if err != nil {
		return Result{}, err
	}
	run, err := plan.Start(s.Seed)
	if err != nil {
		return Result{}, err
	}
	err = anneal.Finish(ctx, run, progress)
	return plan.Result(run), err
}

// A launch is what a problem needs to start one run.
type launch struct {
	// settings is the scenario with this run's seed. Starting fills in the values that it derives.
	settings Scenario
	rules    anneal.Rules
	key      string
	// maker is nil unless the method is a schedule.
	maker schedule.Maker
}

// anneal starts the Metropolis loop on state, under the launch's schedule.
func (l *launch) anneal(state anneal.Problem) (*anneal.Metropolis, error) {
	return schedule.Start(state, func(setting *schedule.Setting) (anneal.Schedule, error) {
		setting.Problem = l.key
		made, err := l.maker(setting)
		maps.Copy(l.settings.Method.Values, setting.Values)
		return made, err
	}, l.rules, l.settings.Seed)
}

// Start begins a run with the given seed.
func (p *Plan) Start(seed int64) (anneal.Run, error) {
	run, _, err := p.Launch(seed)
	return run, err
}

// Launch is Start, and also returns the settings in force, with the derived ones filled in for display.
func (p *Plan) Launch(seed int64) (anneal.Run, Scenario, error) {
	return p.launch(seed, p.Scenario.Method.maker(), p.Rules())
}

// StartWith begins annealing the plan's problem under a schedule and rules of the caller's own.
func (p *Plan) StartWith(seed int64, maker schedule.Maker, rules anneal.Rules) (anneal.Run, error) {
	run, _, err := p.launch(seed, maker, rules)
	return run, err
}

func (p *Plan) launch(seed int64, maker schedule.Maker, rules anneal.Rules) (anneal.Run, Scenario, error) {
	l := &launch{settings: p.Scenario, rules: rules, key: p.key, maker: maker}
	l.settings.Seed, l.settings.Method.Values = seed, maps.Clone(p.Scenario.Method.Values)
	if rules.Iterations > 0 {
		l.settings = l.settings.With("stop.iterations", float64(rules.Iterations))
	}
	run, err := p.instance.start(l)
	if err != nil {
		return nil, p.Scenario, fmt.Errorf("method.%w", err)
	}
	return run, l.settings, nil
}

// Rules returns the stop rules in force. With none given, a fixed schedule gets the problem's usual length,
// and the other methods stop by themselves.
func (p *Plan) Rules() anneal.Rules {
	rules := p.Scenario.counts()
	rules.Target = p.score(p.Scenario.Stop["target"])
	if method := p.Scenario.Method; rules == (anneal.Rules{}) && method.Scheduled() && method.Policy == nil {
		rules.Iterations = p.Steps()
	}
	return rules
}

// Budget is the most steps that the scenario's own stop rules allow, or 0 if they set no limit.
func (s Scenario) Budget() int { return s.counts().Budget() }

func (s Scenario) counts() anneal.Rules {
	count := func(name string) int {
		if !s.Stop.Has(name) {
			return 0
		}
		return s.Stop.Int(name)
	}
	return anneal.Rules{Iterations: count("iterations"), Evaluations: count("evaluations"), Stall: count("stall")}
}

// Scene returns what there is to see of a run that the plan started. It may hold only until the run advances.
func (p *Plan) Scene(run anneal.Run) problem.Scene { return p.instance.scene(run) }

// Steps is the usual length of a scheduled run on the plan's problem.
func (p *Plan) Steps() int { return p.instance.steps() }

// Utility returns the scenario's trade between quality and time.
func (p *Plan) Utility() anneal.Utility {
	return anneal.Utility{TimeCost: p.Scenario.TimeCost[0], Threshold: p.score(p.Scenario.Threshold)}
}

// Sign is that of the scenario's problem.
func (p *Plan) Sign() float64 { return p.Scenario.Problem.Sign() }

func (p *Plan) score(value param.Value) *float64 {
	if len(value) == 0 {
		return nil
	}
	return new(p.Sign() * value[0])
}
