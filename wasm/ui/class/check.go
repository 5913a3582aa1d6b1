//go:build js

package class

import (
	"context"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui/play"
)

// Check states a goal, and judges the playground's settings by the grader's rule.
type Check struct {
	playground *play.Playground
	assignment classroom.Assignment
	goal       classroom.Goal
	// judged is told of each verdict, and may return more to say about it.
	judged func(classroom.Settings, classroom.Outcome) classroom.HTML

	job     effort
	tried   scenario.Scenario
	outcome *classroom.Outcome
	remark  classroom.HTML
}

// checks holds the checks of an assignment's goals, by part.
type checks map[string]*Check

func (all checks) stop() {
	for _, check := range all {
		check.job.Stop()
	}
}

func (c *Check) start() {
	a, goal, choices := c.assignment, c.goal, c.assignment.Choices(c.playground.Scenario)
	var outcome classroom.Outcome
	c.job.start(func(ctx context.Context, progress study.Progress) (err error) {
		outcome, err = a.Try(ctx, pool.Shared, goal, choices, progress)
		return err
	}, func(err error) {
		if err != nil {
			outcome.Fault = err.Error()
		}
		c.tried, _ = a.Apply(choices)
		c.outcome, c.remark = &outcome, c.judged(choices, outcome)
	})
}

// watch plays the run that the feedback describes.
func (c *Check) watch() {
	s := untitled(c.goal.Confine(c.tried))
	s.Seed, s.View = c.outcome.Seed, c.playground.Scenario.View
	c.playground.Restart(s)
}

// toSettings takes the eye and the keyboard to the first open control, which on a phone is far below.
func toSettings(event vugu.DOMEvent) {
	controls := event.JSEventTarget().Call("closest", ".playground").Call("querySelectorAll", ".controls :is(select, input[type=range]):enabled")
	for i := range controls.Length() {
		if control := controls.Index(i); control.Get("offsetParent").Truthy() && control.Call("closest", "details:not([open])").IsNull() {
			control.Call("focus")
			return
		}
	}
}

func (c *Check) headline() string {
	if c.outcome.Passed {
		return "✓ Goal met. "
	}
	return "Not yet. "
}

// why gives the general diagnosis only if nothing more particular has been said.
func (c *Check) why() string {
	evidence, diagnosis := c.goal.Why(c.tried, *c.outcome)
	if c.remark != "" {
		return evidence
	}
	return evidence + " " + diagnosis
}

// caveat says where the check will differ from what the playground shows.
func (c *Check) caveat() string {
	shown := c.playground.Scenario
	if c.assignment.Controls.Access(classroom.ProblemPath) == classroom.Open {
		return "The check always uses the problem that you were given."
	}
	if steps := shown.Get("stop.iterations"); len(steps) > 0 && steps[0] > float64(c.goal.Budget) {
		return "Your run is longer than the budget, so the check will shorten it."
	}
	return ""
}

// Meter is a bar for a share, with a mark at the Line if there is one.
type Meter struct{ Share, Line float64 }
