//go:build js

package surface

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/kiln/kiln/core/formula"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/simann"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
)

// A spot is a point of a problem, and an inspection is what its formulas say there.
type (
	spot struct {
		spec *function.Spec
		x    []float64
	}
	inspection struct {
		Constraints []function.ConstraintAnswer
		Fitted      *formula.Fitted
	}
)

var inspect = work.Define("inspect", func(_ context.Context, at spot) (found inspection, err error) {
	s := scenario.Of(scenario.Problem{Function: at.spec})
	err = study.WithPlan(s, func(plan *scenario.Plan) error {
		if found.Constraints = plan.Function().Standing(at.x); plan.Function().Fitted != nil {
			found.Fitted = new(plan.Function().Fitted(at.x))
		}
		return nil
	})
	return found, err
})

// Details is the card for what only some runs have: adapting steps, constraints and a fit.
type Details struct {
	*Screen
	fit browser.Stage
}

// Compute is called by Vugu before each render.
func (c *Details) Compute() {
	if scene := c.scene(); scene != nil && (len(c.problem.Constraints) > 0 || c.spec.Data != "") {
		c.inspection.Want(spot{c.spec, scene.Best})
	}
}

func (c *Details) shows() bool { return c.isSimann() || len(c.constraints()) > 0 || c.fitted() != nil }

func (c *Screen) isSimann() bool {
	return c.problem != nil && c.Scenario.Method.Kind == simann.Method.Name
}

func (c *Details) constraints() []function.ConstraintAnswer {
	if c.problem == nil || len(c.problem.Constraints) == 0 || c.inspection.Value == nil {
		return nil
	}
	return c.inspection.Value.Constraints
}

func (c *Details) fitted() *formula.Fitted {
	if c.problem == nil || c.spec.Data == "" || c.inspection.Value == nil {
		return nil
	}
	return c.inspection.Value.Fitted
}

func (c *Details) paintFit(canvas draw.Canvas) {
	if fitted := c.fitted(); fitted != nil {
		drawn.PaintFit(canvas, *fitted)
	}
}

func (c *Details) coefficients() string {
	scene := c.scene()
	switch {
	case scene == nil:
		return ""
	case c.fitted().Across == "":
		return "observed against predicted"
	}
	return c.problem.Describe(scene.Best)
}

type stepRow struct{ name, size, style string }

// steps lists the step sizes of the variables in view, and of a few more. A bar spans six powers of ten.
func (c *Details) steps() (rows []stepRow) {
	steps, axes := c.Settings().Get("method.vm"), c.slice().Axes
	if scene := c.scene(); scene != nil && scene.Reach != nil {
		steps = scene.Reach
	}
	for i, v := range c.problem.Variables {
		if len(steps) == 0 || len(c.problem.Variables) > 4 && !slices.Contains(axes[:], i) {
			continue
		}
		row, step := stepRow{name: v.Name, size: "fixed", style: "width:0"}, steps[i%len(steps)]
		if !v.Fixed() {
			row.size, row.style = text.Digits(step, 2), fmt.Sprintf("width:%.1f%%", min(max(100+100*math.Log10(step/c.problem.Span(i))/6, 1), 100))
		}
		rows = append(rows, row)
	}
	return rows
}
