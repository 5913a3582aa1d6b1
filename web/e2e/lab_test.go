package e2e_test

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/study/paper"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/web/e2e"
)

const labScenario = `{"seed": 3, "problem": {"kind": "function", "name": "rastrigin", "step": 0.4}, "method": {"kind": "geometric"}, "stop": {"iterations": 1000}}`

func labStudy(t testing.TB, document string) study.Study {
	t.Helper()
	s, err := study.Read(document)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func labRace(t testing.TB) study.Study {
	return labStudy(t, `{"scenario": `+labScenario+`, "methods": [{"kind": "geometric"}, {"kind": "greedy"}], "seeds": 40}`)
}

func runNatively(t *testing.T, s study.Study) study.Findings {
	t.Helper()
	findings, err := (&study.Notebook{Pool: work.Goroutines(1)}).Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// waitForVerdict waits until the page has finished the study in its address bar, as the library does it.
func waitForVerdict(t *testing.T, p *e2e.Page) study.Findings {
	t.Helper()
	p.WaitFor(`location.hash.startsWith("#study=")`)
	findings := runNatively(t, labStudy(t, p.Fragment()))
	p.WaitFor(fmt.Sprintf(`find(".lab-verdict .detail")?.textContent === %q`, findings.Verdict().Detail))
	if got := p.Text(".lab-verdict h2"); got != findings.Verdict().Headline {
		t.Errorf("the page says %q, the library %q", got, findings.Verdict().Headline)
	}
	return findings
}

// changeStudy does something to the study, and waits for the new verdict.
func changeStudy(t *testing.T, p *e2e.Page, action func()) study.Findings {
	t.Helper()
	before := p.Fragment()
	action()
	p.WaitFor(fmt.Sprintf(`location.hash !== %q`, before))
	return waitForVerdict(t, p)
}

func TestLabGivesTheLibrarysNumbersOnAnyNumberOfWorkers(t *testing.T) {
	s := labRace(t)
	s.Seeds = 300
	want := runNatively(t, s)
	for _, workers := range []string{"1", "3"} {
		p := e2e.Open(t, s.Link().With("workers", workers).String())
		waitForVerdict(t, p)
		for button, table := range map[string][][]string{"text=Summary CSV": want.SummaryTable(), "text=Trials CSV": want.TrialTable()} {
			if got := p.Download(button).Data; !bytes.Equal(got, text.CSV(table)) {
				t.Errorf("%s on %s workers:\n%s\nwant\n%s", button, workers, got, text.CSV(table))
			}
		}
	}
}

func TestLabTakesAScenarioFromThePlaygroundAndSendsATrialBack(t *testing.T) {
	s, _ := scenario.Read(labScenario)
	p := e2e.Open(t, s.Link().String(), e2e.Still)
	p.Click("text=Try it on 200 seeds")
	round := waitForVerdict(t, p).Last()
	if round.Seeds != 200 || round.FirstSeed != 3 || len(round.Arms) < 2 {
		t.Errorf("got %d arms on %d seeds from %d", len(round.Arms), round.Seeds, round.FirstSeed)
	}

	p.ClickAt(p.At(".trials .picture", 0.85, 0.7))
	p.Wait(".playground")
	if watched, err := scenario.Read(p.Fragment()); err != nil || watched.Method.Kind != "greedy" {
		t.Errorf("a click in the last row opened %s: %v", watched.JSON(), err)
	}

	// The keyboard starts at the first row's best trial.
	p.Run("history.back()")
	waitForVerdict(t, p)
	p.Run(`find(".trials .picture").focus()`)
	p.Press("ArrowRight")
	p.Press("Enter")
	p.Wait(".playground")
	watched, _ := scenario.Read(p.Fragment())
	if result, err := watched.Solve(t.Context(), nil); err != nil || *result.Best != slices.Min(round.Summaries[0].Values) {
		t.Errorf("Enter opened %s: %v", watched.JSON(), err)
	}
}

func TestLabGoesOnFromFewSeedsAndOwnsUpToAnotherRelease(t *testing.T) {
	p := e2e.Open(t, link.Pack(study.Page, []byte(`{"seeds": 20, "scenario": {"engine": 999, `+labScenario[1:]+`}`)).String())
	p.Wait("text=Another release of Kiln made this link")
	if seeds := changeStudy(t, p, func() { p.Click("text=Go on to 200 seeds") }).Last().Seeds; seeds != 200 {
		t.Errorf("it ran %d seeds", seeds)
	}
}

func TestLabEditsRunAtOnceAndSurviveAReload(t *testing.T) {
	p := e2e.Open(t, labRace(t).Link().String())
	waitForVerdict(t, p)
	changeStudy(t, p, func() { p.Select(".entrants select", "lam") })
	changeStudy(t, p, func() { p.Click("text=Remove Greedy (T = 0)") })
	findings := changeStudy(t, p, func() {
		p.Type("input[name=timeCost]", "0.01")
		p.Press("Enter")
	})
	round := findings.Last()
	p.Reload()
	waitForVerdict(t, p)
	if arms := round.Arms; len(arms) != 2 || arms[1].Label != "Modified Lam" {
		t.Errorf("got %d arms", len(arms))
	}
	if account := e2e.Eval[string](p, `find(".stopping .picture").ariaLabel`); !strings.Contains(account, round.WhenToStop(round.Leader)) {
		t.Errorf("the chart says %q", account)
	}

	if svg := p.Download("text=Save When to stop as SVG"); !bytes.Contains(svg.Data, []byte("best: stop at step")) {
		t.Errorf("%s marks no moment to stop", svg.Name)
	}
	if _, err := png.Decode(bytes.NewReader(p.Download("text=Save Every trial as PNG").Data)); err != nil {
		t.Error(err)
	}
	if changeStudy(t, p, func() { p.Select(".lab-problem select", "The textbook channel") }).Study.Scenario.Problem.Channel == nil {
		t.Error("the problem did not change")
	}
}

func TestLabChartsAreRepaintedWhenTheyChange(t *testing.T) {
	p := e2e.Open(t, labRace(t).Link().String())
	waitForVerdict(t, p)
	const picture = `find(".trials canvas").toDataURL()`
	for _, change := range []func(){
		func() { p.Hover(p.At(".trials .picture", 0.85, 0.7)) },
		func() { p.Hover(p.At(".lab-verdict", 0.5, 0.5)) },
		func() { p.Run(`find(".trials .picture").focus()`); p.Press("ArrowRight") },
		func() { p.Set(e2e.Dark) },
		func() { p.Click("text=Remove Greedy (T = 0)") },
	} {
		p.Run("globalThis.before = " + picture)
		change()
		p.WaitFor("before != " + picture)
	}
}

func TestLabIgnoresAFieldThatAClickHasJustRemoved(t *testing.T) {
	for _, field := range []string{".axis input", ".axes > .field:last-child select"} {
		p := e2e.Open(t, labStudy(t, `{"kind": "sweep", "seeds": 10, "scenario": `+labScenario+`}`).Link().String())
		waitForVerdict(t, p)
		race := changeStudy(t, p, func() {
			p.Run(`const field = find("` + field + `"); find("text=Race").click(); field.dispatchEvent(new Event("change"))`)
		})
		if race.Study.Kind != study.Race || e2e.Eval[bool](p, `document.body.innerText.includes("internal error")`) {
			t.Errorf("%s: the page shows a %s, or an error", field, race.Study.Kind)
		}
	}
}

func TestLabSweepsAndTunes(t *testing.T) {
	p := e2e.Open(t, labStudy(t, `{"kind": "sweep", "seeds": 10, "scenario": `+labScenario+`}`).Link().String(), e2e.Phone, e2e.Dark)
	waitForVerdict(t, p)
	changeStudy(t, p, func() {
		p.Type("text=Start temperature values", "3")
		p.Press("Enter")
	})
	grid := changeStudy(t, p, func() { p.Select(".axes > .field:last-child select", "problem.step") }).Last()
	if len(grid.Arms) != 3*study.UsualValues {
		t.Errorf("the grid has %d cells", len(grid.Arms))
	}
	p.Run(`find(".sweep .picture").focus()`)
	p.Press("ArrowUp")
	p.Press("ArrowUp")
	p.Press("Enter")
	p.Wait("text=Every trial at " + grid.Arms[3].Label)
	p.CheckAccessible()

	tuning := changeStudy(t, p, func() { p.Click("text=Tune") })
	p.WaitFor(fmt.Sprint(`document.querySelectorAll(".chart-card").length == `, len(tuning.Rounds)))
	checkUpright(t, p, "on a phone")
	p.CheckAccessible()
}

func TestLabStreamsCancelsAndGoesOn(t *testing.T) {
	s := labRace(t)
	s.Seeds, s.Scenario = study.MaxSeeds, s.Scenario.With("stop.iterations", 100_000)
	p := e2e.Open(t, s.Link().String())
	p.Wait(".standings b")
	p.Click("text=Cancel")
	p.Wait("text=Go on")
	p.WaitText(".lab-verdict h2", "Stopped at")
	p.Click("text=Go on")
	p.Wait("text=Cancel")

	// A run that would never end does not hold up the next study.
	s.Scenario = s.Scenario.With("stop.iterations", 1e15)
	p.Go(s.Link().String())
	p.Wait("text=Starting")
	p.Go(labRace(t).Link().String())
	waitForVerdict(t, p)
}

func TestLabOpensFilesAndNamesFaults(t *testing.T) {
	broken := labStudy(t, `{"scenario": {"problem": {"kind": "function", "formula": "x + <b>"}}}`)
	p := e2e.Open(t, broken.Link().String())
	p.WaitText(".lab-verdict .error", "formula")
	p.Drop(".lab-verdict", e2e.File{Name: "study.json", Data: []byte(`{"scenario": ` + labScenario + `, "sedes": 3}`)})
	p.WaitText(".lab .toast", `"sedes"`)
	changeStudy(t, p, func() { p.Drop(".lab-verdict", e2e.File{Name: "study.json", Data: labRace(t).JSON()}) })
	rival := e2e.File{Name: "rival.json", Data: []byte(strings.Replace(labScenario, "geometric", "linear", 1))}
	if arms := changeStudy(t, p, func() { p.Drop(".lab-verdict", rival) }).Last().Arms; len(arms) != 3 {
		t.Errorf("the race has %d arms", len(arms))
	}
	whole := labRace(t).Link().String()
	p.Go(whole[:len(whole)-9])
	p.Wait("text=This link does not open")
}

func TestLabReproducesThePaperAsTheCommandLineDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	p := e2e.Open(t, "#paper=quick")
	want, err := paper.Reproduce(t.Context(), work.Goroutines(1), paper.Options{Seed: 1, Quick: true}, func(paper.Results) {})
	if err != nil {
		t.Fatal(err)
	}
	p.Patience = 3 * time.Minute
	if got := p.Text(".paper-findings h2"); !strings.HasPrefix(got, want.Verdict()) {
		t.Errorf("the page says %q, the library %q", got, want.Verdict())
	}
	if got := p.Download("text=Numbers CSV").Data; !bytes.Equal(got, text.CSV(want.Table())) {
		t.Errorf("got\n%s\nwant\n%s", got, text.CSV(want.Table()))
	}
	p.CheckAccessible()
}

// plainLoop is the yardstick: the nanoseconds of one Metropolis step on Rastrigin's function, in plain JavaScript.
const plainLoop = `(() => {
	const f = (x, y) => 20 + x * x - 10 * Math.cos(2 * Math.PI * x) + y * y - 10 * Math.cos(2 * Math.PI * y)
	const steps = 5e6, decay = Math.pow(1e-3, 1 / steps), began = performance.now()
	let x = 3, y = 3, energy = f(x, y), best = energy, t = 30
	for (let i = 0; i < steps; i++, t *= decay) {
		const u = x + 2 * Math.random() - 1, v = y + 2 * Math.random() - 1, e = f(u, v)
		if (e <= energy || Math.random() < Math.exp((energy - e) / t)) x = u, y = v, energy = e
		if (energy < best) best = energy
	}
	globalThis.best = best
	return (performance.now() - began) * 1e6 / steps
})()`

// BenchmarkLabWorkers times a whole study of the paper's model in the page, from the link to the verdict, on
// one worker and on two. It reports the best of three turns each, which leaves out the workers' start.
func BenchmarkLabWorkers(b *testing.B) {
	s := study.New(study.Race, paper.Scenario())
	s.Seeds = 1000
	p := e2e.Open(b, "#gallery")
	p.Patience = 5 * time.Minute
	step, took := 1e9, map[string]float64{"1": 1e9, "2": 1e9}
	for range 3 {
		step = min(step, e2e.Eval[float64](p, plainLoop))
		for workers := range took {
			s.Scenario.Seed += int64(s.Seeds) // the page remembers its trials
			seconds := e2e.Eval[float64](p, fmt.Sprintf(`new Promise(done => {
				const began = performance.now(), verdict = () => document.querySelector(".lab-verdict h2")
				let cleared = false
				new MutationObserver(() => (cleared ||= !verdict()) && verdict() && done((performance.now() - began) / 1000))
					.observe(document.body, {childList: true, subtree: true})
				location.hash = %q
			})`, s.Link().With("workers", workers).String()))
			took[workers] = min(took[workers], seconds)
		}
	}
	iteration := took["1"] * 1e9 / float64(s.Seeds*s.Scenario.Stop.Int("iterations"))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took["1"]/took["2"], "two-workers/one")
	b.ReportMetric(iteration, "ns/iteration")
	b.ReportMetric(step, "ns/js-step")
	b.ReportMetric(iteration/step, "js-steps/iteration")
}
