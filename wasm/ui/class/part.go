//go:build js

package class

import (
	"slices"
	"strconv"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
)

// PartEditor edits one of an assignment's parts.
type PartEditor struct {
	Editor *Editor
	Index  int
}

func (c *PartEditor) assignment() *classroom.Assignment { return &c.Editor.master.Assignment }
func (c *PartEditor) part() *classroom.Part             { return &c.assignment().Parts[c.Index] }
func (c *PartEditor) key() classroom.Key                { return c.Editor.master.Keys[c.part().ID] }

func (c *PartEditor) name() string {
	for _, task := range c.assignment().Tasks() {
		if task.ID == c.part().ID {
			return task.Name
		}
	}
	return "Text"
}

func (c *PartEditor) setKey(choice int, notes string) {
	c.Editor.master.Keys[c.part().ID] = classroom.Key{Choice: choice, Notes: notes}
	c.Editor.changed()
}

func (c *PartEditor) move(by int) {
	parts := c.assignment().Parts
	parts[c.Index], parts[c.Index+by] = parts[c.Index+by], parts[c.Index]
	c.Editor.changed()
	// The focus stays on the arrow or, at the end of the list, goes to the other one.
	arrow := "h3 > button:enabled"
	if by > 0 && c.Index+by < len(parts)-1 {
		arrow = "h3 > button:nth-of-type(2)"
	}
	browser.Focus(inPart(c.Index+by, arrow))
}

// inPart narrows a selector to the editor of one part.
func inPart(index int, selector string) string {
	return ".edited:nth-of-type(" + strconv.Itoa(index+1) + ") " + selector
}

func (c *PartEditor) remove() {
	if c.part().Text == "" || confirm("Remove "+c.name()+"?") {
		delete(c.Editor.master.Keys, c.part().ID)
		c.assignment().Parts = slices.Delete(c.assignment().Parts, c.Index, c.Index+1)
		c.Editor.changed()
	}
}

func (c *PartEditor) addOption() {
	c.part().Options = append(c.part().Options, "")
	c.Editor.changed()
	browser.Focus(inPart(c.Index, ":nth-last-child(1 of .offer) > [type=text]"))
}

func (c *PartEditor) removeOption(i int) {
	c.part().Options = slices.Delete(c.part().Options, i, i+1)
	right := c.key().Choice
	if right == i+1 {
		right = 0
	} else if right > i {
		right--
	}
	c.setKey(right, "")
}

func (c *PartEditor) goalKinds() []ui.Option {
	measure := "a value"
	if c.assignment().Scenario.Problem.Channel != nil {
		measure = "a track count"
	}
	return []ui.Option{
		{Value: string(classroom.Reach), Label: "Reach " + measure},
		{Value: string(classroom.Finish), Label: "End the run at " + measure},
		{Value: string(classroom.Utility), Label: "Earn a mean utility"},
		{Value: string(classroom.Acceptance), Label: "Accept a share of the moves"},
	}
}

func (c *PartEditor) setGoalKind(kind string) {
	goal := c.part().Goal
	if goal.Kind = classroom.GoalKind(kind); goal.Kind == classroom.Acceptance {
		goal.Target = 0.44
	}
	if goal.Rate == 0 {
		goal.Rate = 0.7
	}
	c.Editor.changed()
}

var percentage = param.Range{Min: 1, Max: 100}

// fields holds the part's numbers.
func (c *PartEditor) fields() (fields []*ui.Slider) {
	add := func(p param.Param, value float64, set func(float64)) {
		fields = append(fields, &ui.Slider{Param: p, Value: param.Value{text.Round(value, 12)}, Set: func(typed ...float64) {
			if len(typed) > 0 {
				set(typed[0])
				c.Editor.changed()
			}
		}})
	}
	part := c.part()
	if goal := part.Goal; goal != nil {
		if goal.Kind == classroom.Acceptance {
			add(param.Param{Name: "target", Label: "Moves accepted, %", Help: "A run succeeds within five points of this.", Valid: percentage},
				100*goal.Target, func(v float64) { goal.Target = v / 100 })
		} else {
			add(param.Param{Name: "target", Label: "Target to meet", Help: "This, or anything better, succeeds.", Valid: param.Any},
				goal.Target, func(v float64) { goal.Target = v })
		}
		if goal.Kind == classroom.Utility {
			s := &c.assignment().Scenario
			cost, _ := s.Setting("timeCost")
			add(cost.Param, s.Saved().TimeCost[0], func(v float64) {
				*s = s.With(cost.Path, v)
				c.Editor.playground.Amend(c.Editor.playground.Scenario.With(cost.Path, v))
			})
		} else {
			add(param.Param{Name: "rate", Label: "Success rate, %", Help: "The share of seeds that must succeed. At 50, a typical run must.", Valid: percentage},
				100*goal.Rate, func(v float64) { goal.Rate = v / 100 })
		}
		add(classroom.Budget, float64(goal.Budget), func(v float64) { goal.Budget = int(v) })
	}
	if part.Kind != classroom.Reading {
		add(classroom.Points, part.Points, func(v float64) { part.Points = v })
	}
	return fields
}
