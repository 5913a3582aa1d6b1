package main

import (
	_ "embed"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/performance"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/web/e2e"
)

//go:embed page.js
var pageScript string

func open(t e2e.T, fragment string) *e2e.Page {
	p := e2e.Open(t, fragment)
	p.Patience = 5 * time.Minute
	e2e.Eval[bool](p, pageScript+";true")
	return p
}

func linkTo(t e2e.T, document string) string {
	return must[scenario.Scenario](t)(scenario.Read(document)).Link().String()
}

func rastrigin(t e2e.T, steps int) string {
	return linkTo(t, fmt.Sprintf(`{"problem": {"kind": "function", "name": "rastrigin"}, "method": {"kind": "geometric", "t0": 30}, "stop": {"iterations": %d}}`, steps))
}

func latency(t e2e.T) {
	p := open(t, rastrigin(t, 10_000)+"&step=10000")
	defer p.Close()
	p.Wait(".verdict")
	report("a slider moved, to a run of 10,000 steps redrawn", e2e.Eval[float64](p, `median(21, i => {
		const before = textOf(".stamp");
		return until(() => enter(find("text=Start temperature slider"), 150 + 2 * i), () => textOf(".stamp").includes("run") && textOf(".stamp") != before);
	})`), "ms", atMost(50))

	p.Go(rastrigin(t, 1_000_000) + "&step=1000000")
	p.WaitFor(`textOf(".count").startsWith("step 1,000,000")`)
	report("a scrub anywhere in a million steps", e2e.Eval[float64](p, `median(21, () => {
		const step = Math.floor(1e6 * Math.random());
		return until(() => enter(find(".scrubber"), step), () => textOf(".count").startsWith("step " + step.toLocaleString("en") + " "));
	})`), "ms", atMost(50))

	p.Click("text=Edit formula")
	p.Wait("textarea")
	report("a formula edited, to a new surface", e2e.Eval[float64](p, `median(21, i => {
		let before;
		const formula = "x^2 + y^2 + " + (i + 2) + " sin(3x) cos(2y)";
		return until(() => (before = counts.maps, enter(find("textarea"), formula)), () => counts.maps > before);
	})`), "ms", atMost(100))
}

// busy returns the seconds of processor time that the page's main thread has used.
func busy(p *e2e.Page) (seconds float64) {
	for _, metric := range e2e.Call(p, performance.GetMetrics, struct{}{}).Metrics {
		if metric.Name == "TaskDuration" {
			seconds = metric.Value
		}
	}
	return seconds
}

// watch returns the frames a second, and the milliseconds of main-thread work in each, over a few seconds.
func watch(p *e2e.Page) (rate, work float64) {
	began, used, shown := time.Now(), busy(p), e2e.Eval[float64](p, "counts.frames")
	time.Sleep(4 * time.Second)
	shown = e2e.Eval[float64](p, "counts.frames") - shown
	return shown / time.Since(began).Seconds(), 1000 * (busy(p) - used) / shown
}

func frames(t e2e.T) {
	viewing := func(mode string) string {
		return linkTo(t, `{"problem": {"kind": "function", "name": "rastrigin"}, "method": {"kind": "geometric"}, "view": {"mode": "`+mode+`"}}`)
	}
	for _, screen := range []struct{ name, fragment string }{
		{"Surface", "#surface"}, {"3-D", viewing("3d")}, {"Crowd", viewing("crowd")}, {"Channel", "#channel"}, {"Tour", "#tour"},
		{"a channel of 2,000 columns", linkTo(t, `{"problem": {"kind": "channel", "name": "random", "columns": 2000, "density": 40}}`)},
		{"Lab", "#lab=" + rastrigin(t, 20_000_000)[len("#run="):]},
	} {
		p := open(t, screen.fragment)
		e2e.Call(p, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
		time.Sleep(2 * time.Second)
		rate, work := watch(p)
		report(screen.name+": main-thread work a frame", work, "ms", atMost(8))
		report(screen.name+": frames a second", rate, "", none)
		e2e.Call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
		rate, _ = watch(p)
		report(screen.name+": the same with the processor 4 times slower", rate, "", none)
		p.Close()
	}
}

// largeRace times the Lab's heaviest render: the largest race, while the time cost is dragged.
func largeRace(t e2e.T) {
	s := study.New(study.Race, must[scenario.Scenario](t)(scenario.Read(rastrigin(t, 1000))))
	s.Seeds, s.Methods = 400, nil
	for _, kind := range schedule.All[:study.MaxMethods] {
		s.Methods = append(s.Methods, scenario.Method{Kind: kind.Name})
	}
	p := open(t, s.Link().String())
	defer p.Close()
	p.Wait(".lab-verdict h2")
	e2e.Call(p, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	p.Run(`const slider = find("text=Time cost slider");
		requestAnimationFrame(function drag() { enter(slider, 60 + counts.frames % 40); requestAnimationFrame(drag) })`)
	watch(p) // until the browser has optimised the code
	_, work := watch(p)
	report("8 methods by 400 seeds, the time cost dragged: main-thread work a frame", work, "ms", atMost(8))
}
