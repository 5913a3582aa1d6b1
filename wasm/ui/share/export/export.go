// Package export writes a run as files for other programs.
package export

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// FileName names a scenario's files, without an extension.
func FileName(s scenario.Scenario) string {
	return "kiln-" + cmp.Or(text.Slug(s.Title), fmt.Sprint("seed-", s.Seed))
}

// A trace has a row for every step, or for every few if it would otherwise pass these limits.
const (
	maxRows  = 100_000
	maxCells = 1_200_000
)

// Trace runs a scenario again and writes it as CSV. Values are in the user's sign.
var Trace = work.Define("export.trace", func(_ context.Context, s scenario.Scenario) ([]byte, error) {
	plan, err := s.Compile()
	if err != nil {
		return nil, err
	}
	run, err := plan.Start(s.Seed)
	if err != nil {
		return nil, err
	}
	header := []string{"step", "temperature", "energy", "value", "best", "proposed energy", "accepted"}
	if _, walks := run.(function.Run); walks {
		header = append(header, plan.Function().Names()...)
	}

	// The run's length may not be known. Whenever the table is full, every other row goes and the stride doubles.
	rows, stride, most := [][]string{row(run, plan.Sign())}, 1, min(maxRows, maxCells/len(header))&^1
	for !run.Status().Done() {
		if len(rows) > most {
			for i := range most/2 + 1 {
				rows[i] = rows[2*i]
			}
			rows, stride = rows[:most/2+1], 2*stride
		}
		before := run.Status().Iterations
		if run.Advance(stride); run.Status().Iterations > before {
			rows = append(rows, row(run, plan.Sign()))
		}
	}
	return text.CSV(append([][]string{header}, rows...)), nil
})

func row(run anneal.Run, sign float64) []string {
	status, move := run.Status(), run.Last()
	cells := []string{strconv.Itoa(status.Iterations), "", cell(sign * status.Energy), cell(sign * status.Score), cell(sign * status.Best), "", ""}
	if status.Iterations > 0 {
		cells[1], cells[5], cells[6] = cell(status.Temperature), cell(sign*move.To), "0"
		if move.Accepted {
			cells[6] = "1"
		}
	}
	if walker, walks := run.(function.Run); walks {
		for _, x := range walker.Scene().At {
			cells = append(cells, cell(x))
		}
	}
	return cells
}

// cell leaves empty what a spreadsheet has no number for.
func cell(v float64) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return ""
	}
	return text.Exact(v + 0) // adding 0 drops the sign of a negative zero
}

// GoProgram writes a program that repeats the run with the library. The fingerprint is empty if the run has not ended.
func GoProgram(s scenario.Scenario, fingerprint string) []byte {
	expected := ""
	if fingerprint != "" {
		expected = "\n// It should print the fingerprint " + fingerprint + "."
	}
	// JSON has escapes for the characters that a raw string cannot hold.
	document := strings.NewReplacer("`", `\u0060`, "\ufeff", `\ufeff`).Replace(string(s.JSON()))
	return fmt.Appendf(nil, program, expected, "`"+document+"`")
}

const program = `//go:build ignore

// This program repeats a run from Kiln. Give its path to "go run" inside a checkout of Kiln.%s
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/kiln/kiln/core/scenario"
)

const document = %s

func main() {
	s, err := scenario.Read(document)
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	if result.Best != nil {
		fmt.Println("best:", *result.Best)
	}
	fmt.Println("iterations:", result.Iterations)
	fmt.Println("stopped by:", result.Stop)
	fmt.Println("fingerprint:", result.Fingerprint)
}
`
