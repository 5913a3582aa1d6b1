package main

import (
	_ "embed"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/kiln/kiln/web/e2e"
)

//go:embed memory.js
var memoryScript string

// holdings are what a tab holds. Memory is in megabytes.
type holdings struct {
	Page, Worker     float64 // the memory of the page's Go program, and of the largest worker's so far
	Values           float64 // of JavaScript, callbacks among them, that the page's program holds
	Workers          float64 // that are alive
	Heap             float64 // of JavaScript
	Nodes, Listeners float64
}

// openWatched opens a tab in which held() reports the holdings that JavaScript can see.
func openWatched(t e2e.T, fragment string) *e2e.Page {
	p := e2e.NewPage(t)
	p.Patience = 5 * time.Minute
	e2e.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: memoryScript})
	p.Visit(e2e.URL(t) + fragment)
	return p
}

func endurance(t e2e.T) {
	p := openWatched(t, rastrigin(t, 200_000_000))
	defer p.Close()
	e2e.Eval[bool](p, pageScript+";true")

	began := time.Now()
	p.Select("text=Speed", "Flat out")
	p.WaitFor(`find(".scrubber").value >= 1e8`)
	took := time.Since(began)
	// By now its heap has reached the size at which it is collected.
	early := e2e.Eval[holdings](p, "held()")
	slowest := e2e.Eval[float64](p, `(async () => {
		let slowest = 0;
		while (!find(".verdict")) slowest = Math.max(slowest, await until(() => {}, () => true));
		return slowest;
	})()`)
	late := e2e.Eval[holdings](p, "held()")
	report("100 million steps, flat out", took.Seconds(), "s", none)
	report("the longest wait for a frame meanwhile", slowest, "ms", atMost(100))
	report("the worker's memory after 100 million steps", early.Worker, "MB", none)
	report("and after 200 million", late.Worker, "MB", atMost(1.25*early.Worker))
}
