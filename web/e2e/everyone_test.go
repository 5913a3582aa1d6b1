package e2e_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/web/e2e"
)

// A stop is a state of the page: where to go, what to click there, and what shows that it has been reached.
type stop struct {
	name, fragment string
	clicks         []string
	shows          string
}

func presetLink(t *testing.T, name string) string {
	for _, preset := range scenario.FunctionPresets() {
		if preset.Name == name {
			return preset.Scenario.Link().With("step", "400").String()
		}
	}
	t.Fatalf("there is no preset %q", name)
	return ""
}

func tour(t *testing.T) []stop {
	judge, assignment := presetLink(t, "judge"), classMaster(t).Assignment.Link().String()
	return []stop{
		{"surface", "#new", []string{"text=More settings", "text=Step forward", "text=Algorithm"}, ".algorithm"},
		{"formula", "#new", []string{"text=Edit formula", ".variables summary", "text=Data to fit"}, ".variable-grid"},
		{"constraints", presetLink(t, "constraints"), nil, ".standing"},
		{"fit", presetLink(t, "fit"), nil, ".fit"},
		{"slice", presetLink(t, "corana-4"), nil, ".slice"},
		{"3-D", "#new", []string{"text=3-D"}, ".marble canvas"},
		{"crowd", "#new", []string{"text=Crowd"}, ".crowd canvas"},
		{"rivals", "#new", []string{"text=Rivals"}, ".figure-row"},
		{"globalness", judge, []string{"text=Test globalness"}, ".figure-row"},
		{"SIMANN's tuning", judge, []string{"text=Tune"}, ".tuning .primary"},
		{"SIMANN's report", judge, []string{"text=Report and sensitivities"}, ".figure-row"},
		{"share", "#new", []string{"text=Share"}, ".share-qr svg"},
		{"export", "#new", []string{"text=Export"}, ".share-exports"},
		{"embed", judge + "&embed", nil, ".embed .picture"},
		{"pins", "#channel", []string{"text=Edit pins"}, ".pin-editor"},
		{"constraint graph", "#channel", []string{"text=Constraint graph"}, ".routing canvas"},
		{"netlist", "#channel", []string{"text=Your netlist…"}, ".bring"},
		{"tour", "#tour", nil, ".stage canvas"},
		{"race", "#lab", nil, "text=Watch the leader"},
		{"sweep", "#lab", []string{"text=Sweep"}, "text=Watch the leader"},
		{"tune", "#lab", []string{"text=Tune", "text=Cancel"}, ".axis"},
		{"train", trainingLink(agentScenario(t), 256).String(), nil, "text=Map its choices by"},
		{"paper", "#paper=quick", []string{"text=Cancel"}, ".paper-findings"},
		{"lessons", "#lessons", nil, "a.tile"},
		{"prediction", "#lessons", []string{".tiles li:nth-child(3) a", ".option"}, ".lesson"},
		{"explanation", "#lessons", []string{".tiles li:nth-child(3) a", "text=Explain"}, "math"},
		{"challenge", "#lessons", []string{".tiles li:nth-child(10) a", "text=Challenge"}, ".goal"},
		{"teach", "#teach", nil, "button.tile"},
		{"locks", "#teach", []string{"button.tile"}, ".lock"},
		{"tasks", "#teach", []string{"button.tile", "text=Tasks"}, ".edited"},
		{"assignment", assignment, nil, ".assignment"},
		{"hand-in", assignment, []string{"text=Hand in…"}, ".receipt"},
		{"grade", "#grade", nil, ".intake"},
		{"gallery", "#gallery", nil, ".gallery-cards img"},
		{"damaged link", "#run=x", nil, ".trouble"},
	}
}

// Screens that only a whole story reaches, such as a gradebook, are checked in that story's test.
func TestEveryScreenSuitsEveryone(t *testing.T) {
	for _, s := range tour(t) {
		t.Run(s.name, func(t *testing.T) {
			p := e2e.Open(t, s.fragment, e2e.Still)
			for _, target := range s.clicks {
				p.Click(target)
			}
			p.Wait(s.shows)
			p.CheckAccessible()

			p.Set(e2e.Size(1024, 768), e2e.Still)
			checkUpright(t, p, "on a tablet")
			p.Set(e2e.Size(683, 328), e2e.Still)
			checkUpright(t, p, "at 200% zoom")

			p.Set(e2e.Phone, e2e.Dark, e2e.Still)
			e2e.Call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
			checkUpright(t, p, "on a phone")
			p.CheckAccessible()
		})
	}
}

// checkUpright fails the test if the page or its dialog scrolls sideways.
func checkUpright(t *testing.T, p *e2e.Page, where string) {
	t.Helper()
	if excess := e2e.Eval[int](p, `Math.max(...[...document.querySelectorAll("html, dialog")].map(e => e.scrollWidth - e.clientWidth))`); excess > 0 {
		t.Errorf("%s it scrolls sideways by %d pixels", where, excess)
	}
}

func TestEveryMethodFitsASmallLaptop(t *testing.T) {
	for _, screen := range []string{"#surface", "#channel", "#tour"} {
		p := e2e.Open(t, screen, e2e.Still)
		for _, method := range e2e.Eval[[]string](p, `[...find(".schedule select").options].map(option => option.value)`) {
			p.Select(".schedule select", method)
			if over := e2e.Eval[[]string](p, `["html", ".controls", ".figures"].filter(part => (e => e.scrollHeight > e.clientHeight)(document.querySelector(part)))`); len(over) > 0 {
				t.Errorf("%s under %s: %s scrolls", screen, method, strings.Join(over, " and "))
			}
		}
		p.Close()
	}
}

// On bad wifi, a page that showed before its content would have its buttons pushed from under the user.
func TestAPageWaitsForItsContent(t *testing.T) {
	for fragment, shows := range map[string]string{"#lessons": "a.tile", "#lesson=cooling": ".lesson", "#teach": "button.tile", "#gallery": ".gallery-cards a"} {
		p := e2e.Open(t, "#grade", e2e.Still)
		p.Run(`const content = kiln.content;
			kiln.content = path => new Promise((arrive, fail) => globalThis.download = {arrive: () => arrive(content(path)), fail})`)
		waiting := func() {
			p.WaitFor("globalThis.download")
			p.WaitGone(".intake, [role=alert]")
			if p.Has("main button") {
				t.Fatalf("%s offers a button before its content has come", fragment)
			}
			p.Wait(".opening")
		}
		p.Go(fragment)
		waiting()
		p.Run(`download.fail(new Error("offline")); download = null`)
		p.WaitText("[role=alert]", "could not be downloaded")
		p.Click("text=Try again")
		waiting()
		p.Run("download.arrive()")
		p.Wait(shows)
		p.Close()
	}
}
