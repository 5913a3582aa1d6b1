package e2e_test

import (
	_ "embed"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/web/e2e"
	"github.com/kiln/kiln/web/site"
)

//go:embed testdata/keyboard.js
var keyboardChecks string

// mostTabs is more than any screen has stops.
const mostTabs = 200

// A typist has no pointer.
type typist struct {
	*e2e.Page
	t *testing.T
}

func newTypist(t *testing.T, fragment string) typist {
	p := typist{e2e.Open(t, fragment, e2e.Still), t}
	p.Run(keyboardChecks)
	return p
}

// tab does not wait for a render, as Press does.
func (p typist) tab() { p.Do(chromedp.KeyEvent(kb.Tab)) }

// reach presses Tab until the focus is on the target, or within it.
func (p typist) reach(target string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`find(%q)?.matches(":not(:disabled)")`, target))
	for range mostTabs {
		if e2e.Eval[bool](p.Page, fmt.Sprintf(`!!find(%q)?.contains(document.activeElement)`, target)) {
			return
		}
		p.tab()
	}
	p.t.Fatalf("Tab never reaches %s", target)
}

// use reaches a control and presses keys there. The focus must survive them.
func (p typist) use(target string, keys ...string) {
	p.t.Helper()
	p.reach(target)
	for _, key := range keys {
		p.Press(key)
	}
	p.complain("after "+target, e2e.Eval[[]string](p.Page, "keyboard.focus()"))
}

// on waits until the focus is on the target.
func (p typist) on(target string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf(`find(%q) == document.activeElement`, target))
}

// walk presses Tab right round the page, or its dialog.
func (p typist) walk(where string) {
	p.t.Helper()
	p.Run("globalThis.controls = keyboard.controls()")
	for range mostTabs {
		p.tab()
		complaints := e2e.Eval[*[]string](p.Page, "keyboard.visit()")
		if complaints == nil {
			break
		}
		p.complain(where, *complaints)
	}
	p.complain(where, e2e.Eval[[]string](p.Page, "keyboard.missed(controls)"))
}

// enter types over a field's text, which Tab has selected.
func (p typist) enter(target, text string) {
	p.t.Helper()
	p.use(target, text, "Enter")
}

// save presses a button, and returns the file that the page saves.
func (p typist) save(target string) e2e.File {
	p.t.Helper()
	p.use(target, "Enter")
	return p.Saved()
}

// choose opens a file button's chooser, and picks a file there.
func (p typist) choose(target string, file e2e.File) {
	p.t.Helper()
	p.reach(target)
	p.ChooseBy(chromedp.KeyEvent(kb.Enter), file)
}

func (p typist) complain(where string, complaints []string) {
	p.t.Helper()
	for _, complaint := range complaints {
		p.t.Errorf("%s: %s", where, complaint)
	}
}

func TestKeyboardWalksEveryScreen(t *testing.T) {
	p := newTypist(t, "#lessons")
	for _, s := range tour(t) {
		p.Run(fmt.Sprintf("history.replaceState(null, '', %q)", s.fragment))
		p.Reload() // which is much quicker than a new tab
		p.Run(keyboardChecks)
		for _, target := range s.clicks {
			switch target {
			case "text=Cancel": // the work might end before Tab got there
				p.Click(target)
			case ".option":
				p.use(target, "Space")
			default:
				p.use(target, "Enter")
			}
		}
		p.Wait(s.shows)
		p.walk(s.name)
		if slices.Contains([]string{"formula", "pins", "race", "challenge"}, s.name) { // one of each layout
			p.Set(e2e.Size(900, 700), e2e.Still)
			p.walk(s.name + ", narrow")
			p.Set(e2e.Still)
		}
		if p.Has("dialog") {
			p.Press("Escape")
			p.WaitGone("dialog")
			p.on(s.clicks[len(s.clicks)-1])
		}
	}
}

func TestKeyboardShapesARun(t *testing.T) {
	p := newTypist(t, "#new")
	p.use("text=Skip the header", "Enter")
	p.on("main")
	p.Press("?")
	p.WaitText("dialog", "Play or pause")
	p.Press("Escape")
	p.on("main")

	// A setting leaves "More settings" once it is set, and takes the focus along.
	p.use("text=More settings", "Enter")
	p.enter(".more input[name=decay]", "0.99")
	p.on(".schedule > .slider input[name=decay]")

	// The curve: choose the middle point, raise it, move it, add another and remove that.
	p.Wait(`.curve > [tabindex="0"]`)
	p.WaitText(".stamp", "run")
	p.use(".curve > .picture", "ArrowRight", "ArrowRight", "ArrowUp", "Shift+ArrowRight", "Enter")
	drawn := func(percentages string) {
		p.WaitFor(fmt.Sprintf(`[...document.querySelectorAll("[name^=point]")].map(e => e.labels[0].innerText.match(/\d+/)[0]).join(" ") == %q`, percentages))
	}
	drawn("0 55 78 100")
	p.Press("Delete")
	drawn("0 55 100")

	// Keys stay with the control that needs them.
	p.use("text=Edit formula", "Enter")
	p.use("textarea.formula", "End", " + 0*sin(x)")
	p.WaitText("textarea.formula", " + 0*sin(x)")
	p.WaitText(".stamp", "seed 1 ")
	p.use(".constraints > summary", "Space")
	p.use("text=Add a constraint", "Enter")
	p.on("text=Constraint 1")
	p.use("text=Remove constraint 1", "Enter")

	// A menu of examples opens, rather than leaping to the first.
	p.use(".landscape select", "ArrowDown")
	p.Wait(".landscape select:open")
	p.Press("Escape")
	p.WaitText("textarea.formula", " + 0*sin(x)")

	// The start of a whole-number variable moves by a whole number.
	p.Go(link.Pack("run", []byte(`{"problem": {"kind": "function", "formula": "x^2 + y^2", "bounds": [[0, 4], [0, 4]], "start": [2, 2], "whole": ["x", "y"]}}`)).String())
	p.WaitText("textarea.formula", "x^2 + y^2")
	p.WaitText(".stamp", "run")
	if start := afterChange(t, p.Page, func() { p.use(".stage .picture", "d") }).Problem.Function.Start; !slices.Equal(start, []float64{3, 2}) {
		t.Errorf("the start is %v", start)
	}
	p.Press("+")
	p.use("text=Whole view", "Enter")
	p.on("text=Rivals")

	// A dialog that ends itself gives the focus back too.
	p.Press("Enter")
	p.use(".figure-row button", "Enter")
	p.WaitGone("dialog")
	p.on("text=Rivals")
}

func TestKeyboardTakesALesson(t *testing.T) {
	p := newTypist(t, "#new")
	p.use("text=Lessons", "Enter")
	p.on("main")
	p.use(`a[href="#lesson=cooling"]`, "Enter")
	p.use(".option", "Space", "ArrowDown")
	p.Wait(".option:nth-child(2) :checked")
	p.use("text=Next: Run", "Enter")
	p.use(".try", "Enter")
	p.use(".transport .play", "Home")
	p.use(".try", "ArrowRight")
	p.WaitText(".count", "step 1 of")
	p.use("text=Next: Explain", "Enter")
	p.use("text=Next: Challenge", "Enter")
	for p.Has("text=Show hint") {
		p.use("text=Show hint", "Enter")
	}
	p.on("a.onward")
	p.enter("input[name=t0]", "8")
	p.enter("input[name=t1]", "2")
	p.use("text=Check my settings", "Enter")
	p.WaitText(".said", "Goal met")
	p.use("a.onward", "Enter")
	p.WaitText(".lesson > header", "Lesson 6")
	p.on(".lesson > header > a")
}

func TestKeyboardSetsHandsInAndGrades(t *testing.T) {
	p := newTypist(t, "#teach")
	p.Wait("button.tile")
	p.use("select", "ArrowDown")
	p.Wait("select:open")
	for _, key := range []string{"ArrowDown", "ArrowDown", "Enter"} {
		p.Press(key)
	}
	p.WaitText(".editor .title", "From metal to mathematics")
	p.use("text=Next: Tasks", "Enter")
	p.use("text=+ Written", "Enter")
	p.on("text=Wording of Question 2")
	p.Press("Why?")
	p.use("text=Move Question 2 up", "Enter")
	p.on("text=Move Question 2 up")
	p.use("text=Hand out", "Enter")
	master := p.save("text=Save the teacher's copy")

	p.Go(p.Text(".students input[readonly]")[len(e2e.URL(t)):])
	p.use(".assignment textarea", "Heat.")
	p.use("text=Hand in…", "Enter", "Ana")
	handIn := p.save("text=Save the file")
	p.Press("Escape")
	p.on("text=Hand in…")

	p.use("text=Teach", "Enter")
	p.use("text=Grade hand-ins", "Enter")
	p.choose("text=Choose the teacher's copy", master)
	p.on("text=Choose hand-ins")
	p.choose("text=Choose hand-ins", handIn)
	p.Wait(".marks")
	p.walk("in the gradebook")
	p.use("text=Answers to Question 2", "Enter")
	p.enter(".answers input", "1")
	if row := classRows(t, p.save("text=Save the gradebook").Data)[0]; row[0] != "Ana" || row[5] != "1" {
		t.Errorf("the gradebook has %q", row)
	}
}

func TestKeyboardListsItsKeysInAnEmbed(t *testing.T) {
	p := newTypist(t, solveRun(t, 15).atEnd().With("embed", "").String())
	p.Press("?")
	p.WaitText("dialog", "Play or pause")
	p.Press("Escape")
	p.Click("text=New seed")
	p.WaitFor(`!find(".stamp").innerText.includes("seed 15 ")`)
}

// A page that is framed by another site, such as a school's, may not open a menu by script.
func TestKeyboardWorksAMenuInAnotherSitesFrame(t *testing.T) {
	p := e2e.NewPage(t, e2e.Still)
	e2e.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		if (self == top) onmessage = event => globalThis.landscape = event.data;
		else setInterval(() => {
			find(".landscape select")?.focus();
			top.postMessage(document.activeElement?.value, "*");
		}, 50)`})
	p.Visit(e2e.URL(t))
	school := site.Files{"index.html": []byte(`<!doctype html><link rel="icon" href="data:,"><iframe width="1300" height="600" src="` + e2e.URL(t) + `#new"></iframe>`)}
	p.Navigate(newTestHost(t, http.FileServerFS(school.FS())).URL)
	p.WaitFor("globalThis.landscape")
	p.Run("globalThis.first = landscape")
	p.Press("ArrowDown")
	p.WaitFor("landscape != first")
}

func TestKeyboardShortcutsCanBeTurnedOff(t *testing.T) {
	p := newTypist(t, solveRun(t, 15).atEnd().String())
	p.use("text=Keys (?)", "Enter")
	p.use("dialog [type=checkbox]", "Space")
	p.Reload()
	p.Run(keyboardChecks)
	p.WaitText(".stamp", "seed 15 ")
	p.Press("n?")
	p.Press("Home") // which types no character, and so still works
	p.WaitText(".count", "step 0 of")
	if stamp := p.Text(".stamp"); !strings.Contains(stamp, "seed 15") || p.Has("dialog") {
		t.Errorf("N or ? was obeyed; the stamp reads %q", stamp)
	}

	p.use("text=Keys (?)", "Enter")
	p.use("dialog [type=checkbox]:not(:checked)", "Space")
	p.Press("Escape")
	p.WaitGone("dialog")
	p.Press("n")
	p.WaitFor(`!find(".stamp").innerText.includes("seed 15 ")`)
}
