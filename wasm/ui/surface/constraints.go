//go:build js

package surface

import (
	"slices"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui/surface/draft"
)

// addConstraint begins with one that cuts through the middle of the picture, to show what a constraint does.
func (c *Editor) addConstraint() {
	axis := c.slice().Axes[len(c.draft.Constraints)%2]
	view := c.problem.View[axis]
	limit := text.RoundWithin(view[0]+0.6*(view[1]-view[0]), 100*(view[1]-view[0]))
	added := function.ConstraintSpec{Formula: c.problem.Variables[axis].Name + " >= " + text.Exact(limit)}
	c.change(func(s *function.Spec) { s.Constraints = append(s.Constraints, added) })
	browser.Focus(".constraint:last-of-type > .formula")
}

func (c *Editor) removeConstraint(i int) {
	c.change(func(s *function.Spec) { s.Constraints = slices.Delete(s.Constraints, i, i+1) })
}

func (c *Editor) setConstraint(i int, typed string) {
	c.change(func(s *function.Spec) { s.Constraints[i].Formula = typed })
}

func (c *Editor) setActive(i int, active bool) {
	c.change(func(s *function.Spec) { s.Constraints[i].Active = &active })
}

// setWeight waits for no worker if it need not: a student's next click may have the weight checked, or handed in.
func (c *Editor) setWeight(event vugu.DOMEvent, i int) {
	weight, ok := number(event, param.Param{Label: "The weight", Valid: param.Positive})
	if !ok {
		return
	}
	c.draft.Change(func(s *function.Spec) { s.Constraints[i].Weight = weight })
	if c.draft.Fault == nil && !c.settling.Awaited() {
		c.submit()
	} else {
		c.check()
	}
}

func (c *Editor) setTolerance(event vugu.DOMEvent, i int) {
	if tolerance, ok := number(event, param.Param{Label: "The tolerance", Valid: param.NonNegative}); ok {
		c.change(func(s *function.Spec) { s.Constraints[i].Tolerance = tolerance })
	}
}

func (c *Editor) constraintFault(i int) *draft.Fault { return c.fault(draft.ConstraintField(i)) }

// inForce finds a constraint of the draft among those that are running, or gives −1.
func (c *Editor) inForce(i int) int {
	if c.problem == nil {
		return -1
	}
	return slices.IndexFunc(c.problem.Constraints, func(k function.Constraint) bool { return k.Formula == c.draft.Constraints[i].Formula })
}

func (c *Editor) derivedWeight(i int) string {
	if k, found := c.inForce(i), c.inspection.Value; k >= 0 && found != nil && k < len(found.Constraints) {
		return text.Exact(found.Constraints[k].Weight)
	}
	return "auto"
}

func (c *Editor) derivedTolerance(i int) string {
	if k := c.inForce(i); k >= 0 {
		return text.Exact(c.problem.Constraints[k].Tolerance)
	}
	return ""
}

func optional(v *float64) string {
	if v == nil {
		return ""
	}
	return text.Exact(*v)
}
