package main

import (
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/kiln/kiln/web/e2e"
	"github.com/kiln/kiln/web/site"
)

//go:embed engine.js
var engineScript string

func engine(t e2e.T) {
	folder, read := t.TempDir(), must[[]byte](t)
	if err := site.BuildWasm(e2e.Root(), "./wasm/bench", filepath.Join(folder, "engine.wasm")); err != nil {
		t.Fatalf("%v", err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin") // an isolated page gets a finer clock
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}))
	defer server.Close()
	goroot := strings.TrimSpace(string(read(exec.Command("go", "env", "GOROOT").Output())))

	p := e2e.NewPage(t)
	defer p.Close()
	p.Patience = 5 * time.Minute
	p.Allow("404") // the bare page has no icon
	p.Navigate(server.URL)
	p.Inject("mathjs@15.3.0", "lib/browser/math.js")
	for _, script := range []string{
		string(read(os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")))),
		"globalThis.module = {}", // for the package below to export itself to
		engineScript,
	} {
		e2e.Eval[bool](p, script+"\n;true")
	}
	p.Inject("simulated-annealing@1.0.2", "index.js")
	p.Run(`const go = new Go(); go.run((await WebAssembly.instantiateStreaming(fetch("engine.wasm"), go.importObject)).instance)`)
	ns := e2e.Eval[map[string]float64](p, "raceEngines()")

	report("a step of a plain JavaScript loop", ns["loop"], "ns", none)
	report("a step of npm simulated-annealing", ns["npm"], "ns", none)
	report("a step of that loop with mathjs, given {x, y}", ns["mathjsUsual"], "ns", none)
	report("a step of that loop with mathjs, given one Map again and again", ns["mathjs"], "ns", none)
	report("a step of Kiln, built-in function", ns["builtIn"], "ns", none)
	report("a step of Kiln, typed formula", ns["typed"], "ns", none)
	report("an iteration of Kiln, the paper's channel model", ns["channel"], "ns", none)
	report("built in, speed against npm simulated-annealing", ns["npm"]/ns["builtIn"], "times", atLeast(2))
	report("built in, speed against the plain loop", ns["loop"]/ns["builtIn"], "times", atLeast(2))
	report("typed, speed against mathjs with {x, y}", ns["mathjsUsual"]/ns["typed"], "times", atLeast(10))
	report("typed, speed against mathjs with a Map", ns["mathjs"]/ns["typed"], "times", atLeast(10))
	report("typed, time against built in", ns["typed"]/ns["builtIn"], "times", atMost(2))
	report("a channel iteration, in steps of the plain loop", ns["channel"]/ns["loop"], "steps", atMost(4))

	for _, other := range []struct {
		key, work string
		aim       float64
	}{
		{"himmelblau", "Himmelblau, against the plain loop", 2},
		{"ackley", "Ackley, against the plain loop", 2},
		{"rosenbrock", "Rosenbrock in 100 variables, against the plain loop", 2},
		{"griewank", "Griewank in 100 variables, against the plain loop", 2},
		{"schwefel", "Schwefel in 100 variables, against the plain loop", 2},
		{"long", "a formula of 40 terms, against mathjs with a Map", 10},
	} {
		own, peer := ns[other.key], ns[other.key+"Peer"]
		report(fmt.Sprintf("%s (%.0f and %.0f ns)", other.work, own, peer), peer/own, "times", atLeast(other.aim))
	}
}
