package e2e_test

import (
	"context"
	"strings"
	"testing"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/web/e2e"
)

const formulaField = "textarea[name=formula]"

func openFunction(t *testing.T, preset string, options ...e2e.Option) *e2e.Page {
	t.Helper()
	p := e2e.Open(t, "", append(options, e2e.Still)...)
	p.Select(".landscape select", "preset:"+preset)
	p.Wait(".verdict")
	return p
}

// awaitWords waits until an element's text holds the given words.
func awaitWords(p *e2e.Page, selector, words string) {
	p.WaitFor("document.querySelector(`" + selector + "`)?.textContent.includes(`" + words + "`)")
}

// linkedFunction waits until the address bar holds a function that passes, and returns its scenario.
func linkedFunction(t *testing.T, p *e2e.Page, passes func(*function.Spec) bool) scenario.Scenario {
	t.Helper()
	for range 100 {
		if s, err := scenario.Read(p.Fragment()); err == nil && passes(s.Problem.Function) {
			return s
		}
		p.Run("await new Promise(resolve => setTimeout(resolve, 100))")
	}
	t.Fatal("the address bar never held the change")
	return scenario.Scenario{}
}

func TestFunctionEditor(t *testing.T) {
	p := e2e.Open(t, "", e2e.Still)
	p.Click("text=Edit formula")
	p.Type(formulaField, "(x − 1)² + (y + 2)² + 5")
	awaitWords(p, ".verdict", "Settled at f = 5")
	good := linkedFunction(t, p, func(s *function.Spec) bool { return s.Name == "" })
	result, _ := good.Solve(context.Background(), nil)
	awaitWords(p, ".stamp", result.Fingerprint)

	// A fault is marked, and leaves the text and the last good run.
	p.Type(formulaField, "x + sine(y)")
	if marked := p.Text(".fault-note mark"); marked != "sine" || !strings.Contains(p.Text(".stamp"), result.Fingerprint) {
		t.Errorf("%q is marked, and the run is %q", marked, p.Text(".stamp"))
	}
	p.CheckAccessible()

	p.Type(formulaField, "(x - 2.4)^2 + y^2 + z^2")
	awaitWords(p, ".variables summary", "x, y, z")
	p.Click(".variables summary")
	p.Click(`[aria-label="x is a whole number"]`)
	awaitWords(p, ".verdict", "x = 2,")
	p.Type(`[aria-label="y from"]`, "9")
	p.Press("Enter")
	awaitWords(p, ".function-editor", "wrong way round")
	p.Type(`[aria-label="y to"]`, "9")
	p.Press("Enter")
	awaitWords(p, ".verdict", "y = 9,")

	p.Select(".slice label:last-child select", "z")
	p.Select(".landscape select", "ackley")
	p.Wait(".thumbnails")
	p.WaitGone(".slice")
}

// A worker compiles each edit, and its answers must not undo the keys typed meanwhile.
func TestFunctionEditorKeepsUpWithTyping(t *testing.T) {
	const typed = "(x - 1)^2 + abs(y + 2) + 7"
	p := e2e.Open(t, "", e2e.Still)
	p.Click("text=Edit formula")
	p.Type(formulaField, typed[:1])
	p.Press(typed[1:])
	linkedFunction(t, p, func(s *function.Spec) bool { return s.Formula == typed })
	if shown := p.Text(formulaField); shown != typed {
		t.Errorf("the field holds %q", shown)
	}
}

func TestFunctionConstraints(t *testing.T) {
	p := openFunction(t, "constraints", e2e.Dark)
	awaitWords(p, ".verdict", "f = 1,")
	awaitWords(p, ".standing", "holds")
	p.Click(`[aria-label="Constraint 1 is active"]`)
	awaitWords(p, ".verdict", "f = 0.5,")
	p.Type(`[aria-label="Constraint 2"]`, "x + y <= -99")
	awaitWords(p, ".verdict", "Infeasible")
	awaitWords(p, ".standing", "broken")
	p.Click(`[aria-label="Remove constraint 2"]`)
	awaitWords(p, ".verdict", "x = 2, y = 1")
}

func TestFunctionFit(t *testing.T) {
	p := e2e.Open(t, "", e2e.Still, e2e.Phone)
	p.Select(".schedule select", "auto")
	p.Click("text=Edit formula")
	p.Click("text=Data to fit")
	p.Choose(".data input[type=file]", e2e.File{Name: "run.csv", Data: []byte("Cooling trial\r\n\r\nTime (s);Heat\r\n0;1,0\r\n1;7,0\r\n2;10,0\r\n3;16,0\r\n")})
	awaitWords(p, ".run-details", "a = 1.3, b = 4.8")
	p.Type("textarea[name=data]", "time,heat\n1,2\n2,oops\n3,4")
	awaitWords(p, ".data .error", "line 3")
}

func TestFunctionSimannTools(t *testing.T) {
	p := openFunction(t, "judge")
	awaitWords(p, ".verdict", "Found it")

	p.Click("text=Test globalness")
	awaitWords(p, ".finding-line", "All 12 runs agree")
	p.Press("Escape")

	p.Click("text=Tune")
	p.Wait(".tuning .primary")
	p.Click(".tuning .primary")
	p.WaitGone("dialog")
	p.WaitFor(`document.querySelector("[name=t0]").value != "5"`)

	p.Click("text=Report and sensitivities")
	if sheet := string(p.Download("text=Save as CSV").Data); !strings.Contains(sheet, "vm1,vm2") {
		t.Errorf("the report begins %.80q", sheet)
	}
	p.Click(`[aria-label="Hold y"]`)
	awaitWords(p, ".run-details", "fixed")
}

func TestFunctionRivals(t *testing.T) {
	p := openFunction(t, "four-valleys")
	p.Click("text=Rivals")
	awaitWords(p, ".figure-row:nth-child(2)", "0 of 20")
	p.Click(`[aria-label="Watch Nelder–Mead"]`)
	awaitWords(p, ".verdict", "Stopped short")
}

func TestFunctionLinkWithAFaultCanBeMended(t *testing.T) {
	s := scenario.Scenario{Problem: scenario.Problem{Function: &function.Spec{Formula: "<b>x</b>^2 +"}}, Method: scenario.Method{Kind: scenario.Auto}}
	p := e2e.Open(t, s.Link().String(), e2e.Still)
	p.Wait(".fault-note mark")
	p.Type(formulaField, "(x - 3)^2 + 1")
	awaitWords(p, ".verdict", "x = 3")
}
