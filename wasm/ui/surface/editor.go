//go:build js

package surface

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/formula"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/surface/draft"
)

// mostRowsShown is the longest table that a link opens unfolded. A browser is slow to lay out a long one.
const mostRowsShown = 1000

// Editor changes the function. It works on a draft, and hands that to the playground whenever it has no fault,
// so a fault leaves both the typed text and the last good picture.
type Editor struct {
	*Screen
	open      bool
	showsData bool
	draft     draft.Draft
	of        scenario.Problem // that the draft stands for
	settling  ui.Latest[draft.Draft, draft.Draft]
	// submitted is the spec that the playground was last handed.
	submitted *function.Spec
}

var settle = work.Define("settle", func(_ context.Context, d draft.Draft) (draft.Draft, error) { return d.Settle(), nil })

// follow is called when the playground has a new problem. Unfinished edits outlive a mere change of start or step.
func (c *Editor) follow(opened draft.Draft) {
	same := c.Scenario.Problem.Same(c.of)
	if same && (c.draft.Fault != nil || c.settling.Awaited()) {
		return
	}
	if !same {
		c.open = opened.Name == "" || len(opened.Constraints) > 0 || opened.Fault != nil
		c.showsData = opened.Data != "" && (opened.Rows <= mostRowsShown || opened.Fault != nil)
	}
	c.settling.Forget()
	opened.Remember(c.draft)
	c.draft, c.of = opened, c.Scenario.Problem
}

// discard drops the draft when its problem is replaced.
func (c *Editor) discard() {
	c.settling.Forget()
	c.draft, c.of = draft.Draft{}, scenario.Problem{}
}

// check has a worker settle the draft, and then runs it if it can.
func (c *Editor) check() {
	c.settling.Ask(c.draft, func(settled draft.Draft) {
		if c.draft = settled; settled.Fault == nil && c.Playground.Screen() == c.Screen {
			c.submit()
		}
	})
}

// submit runs the draft. Temperatures belong to a function's scale, so leaving a landscape drops them.
func (c *Editor) submit() {
	s, before := c.Scenario, c.Scenario.Problem.Function
	c.submitted = new(c.draft.Spec)
	s.Problem.Function = c.submitted
	if before.Name != c.draft.Name || (before.Data == "") != (c.draft.Data == "") {
		s = s.Rescaled()
	}
	if c.problem == nil || !slices.Equal(c.problem.Variables, c.draft.Outline.Problem().Variables) {
		s.View.Window = nil
	}
	c.of = s.Problem
	c.Edit(s)
}

func (c *Editor) change(edit func(*function.Spec)) {
	c.draft.Change(edit)
	c.check()
}

// toggle shows or hides the editor.
func (c *Editor) toggle() { c.open = !c.open }

func (c *Editor) editable() bool { return c.open && !c.Locked("problem") }

// framed reports whether the draft's variables are known, as they are not if it came faulty from a link.
func (c *Editor) framed() bool { return c.editable() && len(c.draft.Variables) > 0 && c.problem != nil }

func (c *Editor) showsFormula() bool {
	return c.editable() && (c.draft.Text() != "" || c.draft.Name == "") || c.Locked("problem") && c.Shown("problem") && c.draft.Name == ""
}

func (c *Editor) showsWeights() bool {
	return c.Locked("problem") && len(c.draft.Constraints) > 0 && (c.Shown("problem") || c.Shown("problem.weights"))
}

func (c *Editor) shows() bool { return c.editable() || c.showsFormula() || c.showsWeights() }

func (c *Editor) rows() int {
	return min(max(2, 1+len(c.draft.Text())/26+strings.Count(c.draft.Text(), "\n")), 6)
}

// fault returns the draft's fault if it lies in the given field.
func (c *Editor) fault(field string) *draft.Fault {
	if fault := c.draft.Fault; fault != nil && fault.Field == field && c.shows() {
		return fault
	}
	return nil
}

func (c *Editor) setFormula(typed string) {
	c.change(func(s *function.Spec) {
		draft.WriteOut(s)
		s.Formula = typed
	})
}

func (c *Editor) setData(pasted string) {
	c.draft.SetData(pasted)
	c.check()
}

func (c *Editor) readData(files []browser.File, err error) {
	if err == nil {
		table := text.Decode(files[0].Data)
		if len(table) <= formula.MaxTableSize {
			c.setData(table)
			return
		}
		_, err = formula.ReadTable(table) // which names the limit
	}
	c.draft.Fault = &draft.Fault{Field: "data", Message: ui.Sentence(err)}
}

func (c *Editor) formulaHint() string {
	if c.draft.Data != "" {
		return "A model of one column, such as y = a + b x."
	}
	return "Type or paste any formula. Try floor(x), sum(x_i²) or noise(0.1)."
}

func (c *Editor) dataSummary() string {
	if c.draft.Rows == 0 {
		return "Data to fit"
	}
	return "Data to fit (" + text.Plural(c.draft.Rows, "row") + ")"
}

func (c *Editor) dataHint() string {
	if c.draft.Columns == nil {
		return "With data, the formula is a model such as y = a + b x, and the search is for its least squared error."
	}
	names := c.draft.Columns
	return "The columns are " + strings.Join(names[:min(len(names), 12)], ", ") + ". Any other name in the formula is fitted."
}

func counted(label string, n int) string {
	if n == 0 {
		return label
	}
	return label + " (" + strconv.Itoa(n) + ")"
}
