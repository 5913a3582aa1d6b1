package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/web/e2e"
)

// labCycle is the number of rounds after which the Lab forgets its earlier studies. Some figures rise until then,
// so a quarter of the rounds is judged by its least, and only if it is at least this long.
const labCycle = 17

// leaks plays for two minutes, or as long as KILN_PLAY says, and compares what the tab holds halfway and at the end.
func leaks(t e2e.T) {
	duration, err := time.ParseDuration(os.Getenv("KILN_PLAY"))
	if err != nil {
		duration = 2 * time.Minute
	}
	p := openWatched(t, "#gallery")
	defer p.Close()
	var rounds []holdings
	for end := time.Now().Add(duration); time.Now().Before(end) || len(rounds) < 4; {
		playRound(t, p, len(rounds))
		rounds = append(rounds, held(p))
		fmt.Fprintf(os.Stderr, "  round %d: %.0f\n", len(rounds), rounds[len(rounds)-1])
	}

	report("rounds of every screen", float64(len(rounds)), "", none)
	for _, figure := range []struct {
		what, unit string
		cycles     bool
		of         func(holdings) float64
	}{
		{"the page's memory", "MB", true, func(h holdings) float64 { return h.Page }},
		{"the largest worker's memory", "MB", true, func(h holdings) float64 { return h.Worker }},
		{"JavaScript's heap", "MB", false, func(h holdings) float64 { return h.Heap }},
		{"JavaScript values and callbacks that Go holds", "", true, func(h holdings) float64 { return h.Values }},
		{"DOM nodes", "", false, func(h holdings) float64 { return h.Nodes }},
		{"event listeners", "", false, func(h holdings) float64 { return h.Listeners }},
		{"live workers", "", false, func(h holdings) float64 { return h.Workers }},
	} {
		var all []float64
		for _, round := range rounds {
			all = append(all, figure.of(round))
		}
		quarter := len(all) / 4
		halfway, last := slices.Min(all[quarter:2*quarter]), slices.Min(all[3*quarter:])
		report(figure.what+" after "+(duration/2).String(), halfway, figure.unit, none)
		goal := atMost(text.Round(1.25*halfway, 3))
		if figure.cycles && quarter < labCycle {
			goal = none
		}
		report("and after as long again", last, figure.unit, goal)
	}
}

// ballast is a link that unpacks to a megabyte, and is then refused.
var ballast = link.Pack("run", make([]byte, link.MaxDocument+1))

// held measures the tab without its garbage. Go cannot be told to collect, so it is given ballast until it
// lets go of some values.
func held(p *e2e.Page) holdings {
	var h holdings
	for i, drops := 0, 0; drops < 2 && i < 100; i++ {
		p.Go(ballast.With("n", strconv.Itoa(i)).String())
		p.Wait(".trouble")
		before := h.Values
		if h = e2e.Eval[holdings](p, "held()"); h.Values < before {
			drops++
		}
	}
	e2e.Call(p, heapprofiler.CollectGarbage, struct{}{})
	counters := e2e.Call(p, memory.GetDOMCounters, struct{}{})
	h.Nodes, h.Listeners = float64(counters.Nodes), float64(counters.JsEventListeners)
	h.Heap = e2e.Call(p, runtime.GetHeapUsage, struct{}{}).UsedSize / (1 << 20)
	return h
}

// playRound uses every screen once. Each round has seeds of its own, so that no result is remembered.
func playRound(t e2e.T, p *e2e.Page, round int) {
	look := func() { time.Sleep(700 * time.Millisecond) }
	click := func(targets ...string) {
		for _, target := range targets {
			p.Click(target)
			look()
		}
	}
	press := func(keys ...string) {
		for _, key := range keys {
			p.Press(key)
			look()
		}
	}
	linkFor := func(page, rest string) string {
		run := linkTo(t, fmt.Sprintf(`{"seed": %d, "problem": {"kind": "function", "name": "rastrigin"}, %s}`, 1000*round, rest))
		return strings.Replace(run, "run", page, 1)
	}

	for _, fragment := range []string{
		"#surface", "#channel", "#tour",
		linkFor("run", `"method": {"kind": "geometric"}, "view": {"mode": "3d"}`),
		linkFor("run", `"method": {"kind": "geometric"}, "view": {"mode": "crowd"}`),
	} {
		p.Go(fragment)
		look()
		press("n", "End")
	}
	for _, dialog := range []string{"text=Share", "text=Export"} {
		click(dialog)
		press("Escape")
	}

	p.Go(linkFor("lab", `"method": {"kind": "geometric"}, "stop": {"iterations": 1000}`))
	p.Wait(".lab-verdict h2")
	look()
	p.Go(linkFor("lab", `"method": {"kind": "geometric"}, "stop": {"iterations": 20000000}`))
	look()
	click("text=Cancel")

	p.Go(linkFor("train", `"timeCost": 0.001`) + "&runs=65536")
	click("text=Link to the policy")
	press("Escape")
	click("text=Pause")

	p.Go("#lessons")
	click(fmt.Sprintf(".tiles li:nth-child(%d) a", 1+round%3), ".option", "text=Next: Run", ".try", "text=Challenge", "text=Check my settings")
	p.Wait(".said .callout")
	p.Go("#gallery")
	look()
}
