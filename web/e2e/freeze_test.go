package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/formula"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/web/e2e"
)

// longestTask returns the milliseconds of processor time in the page's longest task while act runs.
func longestTask(b *testing.B, p *e2e.Page, act func()) (longest float64) {
	type thread struct{ Pid, Tid int }
	tasks, pages, complete := map[thread]float64{}, map[thread]bool{}, make(chan struct{})
	listening, stop := context.WithCancel(p.Ctx)
	defer stop()
	err := chromedp.Listen(listening, func(event any) {
		switch event := event.(type) {
		case *tracing.EventTracingComplete:
			close(complete)
		case *tracing.EventDataCollected:
			for _, data := range event.Value {
				var entry struct {
					thread
					Tdur float64 // microseconds
					Args struct{ Name string }
				}
				_ = json.Unmarshal(data, &entry) // entries of other shapes are not wanted
				tasks[entry.thread] = max(tasks[entry.thread], entry.Tdur/1000)
				if entry.Args.Name == "CrRendererMain" {
					pages[entry.thread] = true
				}
			}
		}
	})
	if err != nil {
		b.Fatal(err)
	}
	e2e.Call(p, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"toplevel"}}})
	act()
	p.Run("await new Promise(done => setTimeout(done, 1000))") // for the address bar, which follows later
	e2e.Call(p, tracing.End, cdp.Empty{})
	<-complete
	for page := range pages {
		longest = max(longest, tasks[page])
	}
	return longest
}

// BenchmarkLongestTask reports how long the page is ever deaf while a user works on the largest channel.
func BenchmarkLongestTask(b *testing.B) {
	c := channel.Generator{Columns: channel.MaxColumns, Density: 30, Seed: 2}.Channel()
	graph := c.Constraints(channel.Restricted)
	pins := e2e.File{Name: "pins.txt", Data: []byte(netlist.Write(c))}
	wires := e2e.File{Name: "wires.txt", Data: []byte(netlist.WriteWires(c, graph.Routing(graph.LeftEdge())))}

	p := e2e.Open(b, `#channel`, e2e.Still)
	p.Select(".which-channel select", "random")
	p.Select(".schedule select", "greedy")
	p.Type(`input[name="iterations"]`, "2000")
	p.Press("Enter")
	enter := func(target, text string) {
		p.Type(target, text)
		p.Press("Enter")
	}
	checked := func() {
		p.Wait(".verdict")
		p.WaitText(channelReadout, "No shorts")
	}
	for _, step := range []struct {
		name string
		act  func()
	}{
		{"random", func() {
			enter(`input[name="columns"]`, "20000")
			p.WaitText(".which-channel", "20,000")
			checked()
		}},
		{"graph", func() { p.Click("text=Constraint graph"); p.Wait(`[aria-label*="Longest chain"]`) }},
		{"left-edge", func() { p.Click("text=Beside left-edge"); p.Click("text=Wires") }},
		{"save", func() { p.Download("text=Save wires") }},
		{"netlist", func() {
			p.Drop(channelPicture, pins)
			p.Wait(".reading")
			p.Press("Home")
			p.WaitText(channelReadout, "No shorts")
		}},
		{"wires", func() {
			p.Drop(channelPicture, wires)
			p.Wait("text=Anneal from here")
			p.Click("text=Back to the run")
		}},
		{"dialog", func() {
			p.Click("text=Your netlist…")
			p.WaitText(".bring .account", "20,000")
			p.Press("Escape")
		}},
		{"pin", func() {
			p.Click("text=Edit pins")
			p.Click("text=Delete column")
			p.WaitText(".which-channel", "19,999")
		}},
		{"setting", func() { p.Select(".schedule select", "greedy"); enter(`input[name="iterations"]`, "2000"); checked() }},
		{"link", func() { p.Go(p.Fragment() + "&step=2000"); checked() }},
		{"hand", func() {
			p.Go(channelLink(route.Spec{Name: route.Random, Columns: param.Value{6000}, Density: param.Value{30}}) + "&step=0")
			p.WaitText(".which-channel", "6,000")
			p.WaitText(channelReadout, "No shorts")
			p.Run(`find("` + channelPicture + `").focus()`)
			for _, key := range []string{"Enter", "ArrowUp", "ArrowUp", "Enter"} {
				p.Press(key)
			}
			p.WaitText(channelCaption, "llowed")
		}},
	} {
		b.ReportMetric(longestTask(b, p, step.act), "ms/"+step.name)
	}
}

// fitOf returns a brief fit to so many rows of data, which hardly compress.
func fitOf(rows int) scenario.Scenario {
	var table strings.Builder
	random := exact.NewRand(1, "table")
	for row := range rows {
		fmt.Fprintf(&table, "%d,%.17g,%.17g\n", row, random.Float64(), random.Float64())
	}
	return scenario.Of(scenario.Problem{Function: &function.Spec{Formula: "y = a x1 + b x2", Data: table.String()}}).With("stop.evaluations", 100)
}

func TestBulkyLinksOpenThroughAWorker(t *testing.T) {
	fit := fitOf(1500)
	fit.Title = "A bulky fit"
	p := e2e.Open(t, fit.Link().String(), e2e.Still)
	p.WaitText(".note", fit.Title)

	race := study.Study{Kind: study.Race, Scenario: fit, Seeds: 2}
	p.Go(race.Link().With("workers", "1").String())
	p.Wait(".lab-verdict h2")
	p.Click("text=Reproduce the paper")
	p.WaitFor(`location.hash == "#paper&workers=1"`)
	p.Click("text=Race")
	p.WaitFor(`location.hash.startsWith("#study=")`)
	if written, err := study.Read(p.Fragment()); err != nil || !written.Scenario.Problem.Same(fit.Problem) || !strings.HasSuffix(p.Fragment(), "&workers=1") {
		t.Errorf("the address bar has lost the study: %v", err)
	}

	assignment := classMaster(t).Assignment
	assignment.Scenario.Note = fit.Problem.Function.Data
	p.Go(assignment.Link().String())
	p.WaitText("main", "What does heat allow?")

	whole := fit.Link().String()
	p.Go(whole[:len(whole)-100])
	p.WaitText(".trouble", "damaged or cut off")

	// The user may leave while a link is being opened, and come back.
	p.Run(fmt.Sprintf(`location.hash = %q; location.hash = "#gallery"`, whole))
	p.Wait("main img")
	p.Run("history.back()")
	p.WaitText(".note", fit.Title)
}

// A browser would take seconds to lay such text out in a field.
func TestVeryLongTextStaysOutOfFields(t *testing.T) {
	const data, row = "textarea[name=data]", "1 2\n"
	p := e2e.Open(t, "#new", e2e.Still)
	p.Click("text=Edit formula")
	p.Click("text=Data to fit")
	p.Type(data, "1 2\n2 4\n3 7")
	p.WaitText(".data summary", "3 rows")

	p.Choose("text=Open a file", e2e.File{Name: "big.csv", Data: []byte(strings.Repeat(row, formula.MaxTableSize))})
	p.WaitText(".data", "limit of 512 KB")
	for _, pasted := range []string{strings.Repeat(row, 25_001), strings.Repeat("1", 2<<20+1)} {
		p.Type(data, pasted)
		p.WaitFor(`find("` + data + `").validationMessage.includes("25,000 lines or 2 MB")`)
	}
	if kept := p.Text(data); kept != "1 2\n2 4\n3 7" {
		t.Errorf("the table has become %.40q", kept)
	}
	p.Press("End")
	p.Press("0")
	p.Wait(data + ":valid")

	// A file that is mostly empty rows is read all the same.
	p.Choose("text=Open a file", e2e.File{Name: "sparse.csv", Data: []byte("1,2\n2,4\n3,7\n4,9\n" + strings.Repeat(",\n", 100_000))})
	p.WaitText(".data summary", "4 rows")
	p.Wait(data + `:placeholder-shown[placeholder^="Too long"]`)
	p.Type(data, row)
	p.Wait(data + `[placeholder^="Paste a table"]`)

	p.Go("#channel")
	p.Drop(channelPicture, e2e.File{Name: "pins.txt", Data: []byte(strings.Repeat(row, netlist.MaxBytes))})
	p.WaitText(".bring .account", "limit of 4 MB")
	p.Wait(`.bring :placeholder-shown[placeholder^="Too long"]`)
}

// BenchmarkLongestTaskOfLargeInputs reports the same as BenchmarkLongestTask for the largest fit, and the most hand-ins.
func BenchmarkLongestTaskOfLargeInputs(b *testing.B) {
	fit := fitOf(formula.MaxRows)
	fitFile, race := e2e.File{Name: "fit.json", Data: fit.JSON()}, study.Study{Kind: study.Race, Scenario: fit, Seeds: 2}
	master := classMaster(b)
	class := []e2e.File{{Name: "teacher.json", Data: master.JSON()}}
	for i := range classroom.MaxHandIns {
		w := master.Assignment.Begin(fmt.Sprint(i))
		w.Name = fmt.Sprint("Student ", i)
		w.Answers["valley"] = classroom.Answer{Settings: &classroom.Settings{Values: param.Values{"method.t0": {5 + float64(i%50)}}}}
		w.Answers["why"] = classroom.Answer{Text: strings.Repeat(w.Name+" thinks so. ", 20)}
		class = append(class, e2e.File{Name: w.Name + ".json", Data: w.JSON()})
	}

	p := e2e.Open(b, "#gallery", e2e.Still)
	for _, step := range []struct {
		name string
		act  func()
	}{
		{"data", func() { p.Go(fit.Link().With("step", "100").String()); p.Wait(".verdict") }},
		{"seed", func() { p.Press("n"); p.Wait(".verdict") }},
		{"share", func() { p.Click("text=Share"); p.Wait("text=Save as a file"); p.Press("Escape") }},
		{"lab", func() { p.Click(".second-opinions button"); p.Click("text=Cancel") }},
		{"study-file", func() {
			p.Drop(".lab", e2e.File{Name: "study.json", Data: race.JSON()})
			p.Wait("text=Go on to 200 seeds")
		}},
		{"file", func() {
			p.Go("#gallery")
			p.Drop("h1", fitFile)
			p.Wait(".scrubber")
		}},
		{"study", func() {
			p.Go(race.Link().String())
			p.Wait(".lab-verdict h2")
		}},
		{"policy-file", func() {
			p.Click("text=Train an agent")
			p.Drop(".lab", fitFile)
			p.Wait("text=holds no policy")
		}},
		{"channel-file", func() { p.Go("#channel"); p.Drop(channelPicture, fitFile); p.Wait(".landscape") }},
		{"hand-ins", func() { p.Go("#grade"); p.Drop(".intake", class...); p.WaitText(".totals b", "1,000") }},
		{"teach-file", func() { p.Go("#teach"); p.Drop(".lead", fitFile); p.Wait(".editor") }},
		{"teach-title", func() { p.Type(".editor .title", "A large fit") }},
		{"teach-hand-out", func() {
			p.Click("text=Next: Tasks")
			p.Click("text=+ Written")
			p.Type("text=Wording of Question 1", "Why?")
			p.Click("text=Hand out")
			p.Wait(".students input")
		}},
		{"teach-drafts", func() { p.Go("#teach"); p.Wait(".draft") }},
	} {
		b.ReportMetric(longestTask(b, p, step.act), "ms/"+step.name)
	}
}
