// Command bench times Kiln and its peers side by side in one Chromium, and prints each figure by its target.
//
// With arguments, it runs only the parts named: engine, latency, frames, lab, endurance, leaks.
package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/kiln/kiln/web/e2e"
)

func main() {
	parts := []struct {
		name string
		run  func(e2e.T)
	}{{"engine", engine}, {"latency", latency}, {"frames", frames}, {"lab", largeRace}, {"endurance", endurance}, {"leaks", leaks}}

	e2e.Script(func(t e2e.T) {
		for _, part := range parts {
			if len(os.Args) == 1 || slices.Contains(os.Args[1:], part.name) {
				fmt.Printf("\n%s\n", part.name)
				part.run(t)
			}
		}
	})
}

// A target judges a figure.
type target func(figure float64) string

func atLeast(goal float64) target {
	return func(figure float64) string { return verdict(figure >= goal, "at least", goal) }
}

func atMost(goal float64) target {
	return func(figure float64) string { return verdict(figure <= goal, "at most", goal) }
}

func none(float64) string { return "" }

func verdict(met bool, relation string, goal float64) string {
	if met {
		return fmt.Sprintf("%s %g", relation, goal)
	}
	return fmt.Sprintf("%s %g: MISSED", relation, goal)
}

func report(what string, figure float64, unit string, goal target) {
	fmt.Printf("  %-72s %8.2f %-6s %s\n", what, figure, unit, goal(figure))
}

func must[V any](t e2e.T) func(V, error) V {
	return func(value V, err error) V {
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}
