package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sort"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/formula"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/study"
)

// A limit is a command line, in which - stands for an input that is as large as Kiln allows, or larger by some.
type limit struct {
	name, command, refusal string
	input                  func(by int) string
}

// joined returns item(0), item(1) and so on.
func joined(count int, separator string, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

func padded(content string, size int) string { return content + strings.Repeat(" ", size-len(content)) }

func functionWith(fields string, values ...any) string {
	return `{"stop": {"evaluations": 20000}, "problem": {"kind": "function", ` + fmt.Sprintf(fields, values...) + `}}`
}

// briefStudy has very short runs, since only their number matters.
func briefStudy(kind study.Kind, seeds int, rest string) string {
	return fmt.Sprintf(`{"kind": %q, "seeds": %d, %s, "scenario": {"problem": {"kind": "function", "name": "rastrigin"},
		"method": {"kind": "geometric", "t0": 3, "t1": 1}, "stop": {"iterations": 30}}}`, kind, seeds, rest)
}

// axes gives each setting the most values.
func axes(paths ...string) string {
	return `"vary": [` + joined(len(paths), ", ", func(i int) string {
		return fmt.Sprintf(`{"path": %q, "values": [%s]}`, paths[i], joined(study.MaxValues, ", ", func(v int) string { return fmt.Sprint(v + 1) }))
	}) + "]"
}

func largestTuning(by int) string {
	return briefStudy(study.Tune, study.MaxTrials/(study.MaxValues+1)+by,
		axes("method.plateau", "method.t0", "method.t1", "problem.step", "stop.stall", "stop.iterations"))
}

func pins(columns, density int) string {
	return netlist.Write(channel.Generator{Columns: columns, Density: density, Seed: 2}.Channel())
}

var limits = []limit{
	{"document", "run -", "limit of 1 MB", func(by int) string { return padded(functionWith(`"name": "ackley"`), link.MaxDocument+by) }},
	{"variables", "run -", "limit of 1,000", func(by int) string {
		return functionWith(`"name": "ackley", "dimensions": %d`, function.MaxVariables+by)
	}},
	{"formula", "run -", "limit of 64 KB", func(by int) string {
		return functionWith(`"formula": %q`, padded(strings.Repeat("sin(x*y)+", formula.MaxLength/9-1)+"x", formula.MaxLength-1+by)+"y")
	}},
	{"nesting", "run -", "limit of 200", func(by int) string {
		return functionWith(`"formula": "%sx%s"`, strings.Repeat("(", formula.MaxDepth+by), strings.Repeat(")", formula.MaxDepth+by))
	}},
	{"operations", "run -", "250,000", func(by int) string {
		sum := func(terms int) string { return fmt.Sprintf("sum(sin(k x), k, 1, %d)", terms) }
		tooMany := sort.Search(formula.MaxOperations, func(terms int) bool {
			_, err := formula.Objective(sum(terms+1), 0)
			return err != nil
		}) + 1
		return functionWith(`"formula": %q`, sum(tooMany-1+by))
	}},
	{"constraints", "run -", "100", func(by int) string {
		return functionWith(`"name": "ackley", "dimensions": %d, "constraints": [%s]`, function.MaxVariables,
			joined(function.MaxConstraints+by, ", ", func(i int) string { return fmt.Sprintf(`{"formula": "x%d >= -30"}`, i+1) }))
	}},
	{"data", "run -", "10,000", func(by int) string {
		return functionWith(`"formula": "y = a + b sin(c x)", "data": %q`,
			"x,y\n"+joined(formula.MaxRows+by, "\n", func(i int) string { return fmt.Sprint(i, ",", i%17) }))
	}},
	{"budget", "run -", "1e15", func(by int) string {
		return fmt.Sprintf(`{"problem": {"kind": "function", "name": "ackley"}, "stop": {"target": 1, "iterations": %d}}`, int(1e15)+by)
	}},
	{"cities", "run -", "1000", func(by int) string { return fmt.Sprintf(`{"problem": {"kind": "tour", "cities": %d}}`, 1000+by) }},
	{"columns", "route -", "limit of 20,000", func(by int) string {
		return strings.ReplaceAll(pins(channel.MaxColumns, 30), "\n", strings.Repeat(" 0", by)+"\n")
	}},
	{"netlist", "route -", "4 MB", func(by int) string { return padded(pins(100, 10), netlist.MaxBytes+by) }},
	{"wires", "check deutsch -", "1,000,000", func(by int) string {
		return ".begin 1\n" + joined(netlist.MaxWires+by, "\n", func(i int) string { return fmt.Sprint(".H 0 ", 1+i%netlist.MaxCoordinate, " 100") }) + "\n.end\n"
	}},
	{"race", "study - --trials-csv", "100,000", func(by int) string {
		return briefStudy(study.Race, study.MaxSeeds+by, `"methods": [{"kind": "lam"}, {"kind": "greedy"}]`)
	}},
	{"sweep", "study - --trials-csv", "200,000", func(by int) string {
		return briefStudy(study.Sweep, study.MaxTrials/study.MaxValues/study.MaxValues+by, axes("method.t0", "problem.step"))
	}},
	{"tuning", "study - --trials-csv", "200,000", largestTuning},
}

// The caps on one command.
const (
	mostKilobytes = 1 << 20
	mostTime      = 5 * time.Minute
)

// BenchmarkLimits runs the command at each limit and just past it, and fails if it passes a cap.
func BenchmarkLimits(b *testing.B) {
	for _, l := range limits {
		b.Run(l.name, func(b *testing.B) {
			complaint, took, state := capped(b, l.command, l.input(0))
			if strings.Contains(complaint, l.refusal) || !state.Success() && !strings.Contains(complaint, "not a legal routing") {
				b.Errorf("at the limit, %v: %.300s", state, complaint)
			}
			b.ReportMetric(took.Seconds(), "s")
			b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss>>10), "MB")

			if complaint, took, state = capped(b, l.command, l.input(1)); state.ExitCode() != 1 || !strings.Contains(complaint, l.refusal) {
				b.Errorf("past the limit, %v: %.300s", state, complaint)
			}
			b.ReportMetric(took.Seconds(), "s-to-refuse")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func capped(b *testing.B, command, input string) (complaint string, took time.Duration, state *os.ProcessState) {
	file := filepath.Join(b.TempDir(), "input")
	if err := os.WriteFile(file, []byte(input), 0o600); err != nil {
		b.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(b.Context(), mostTime)
	defer cancel()
	var stderr strings.Builder
	process := exec.CommandContext(ctx, "sh", "-c", fmt.Sprintf(`ulimit -d %d && exec anneal %s < "$0"`, mostKilobytes, command), file)
	process.Stdout, process.Stderr = io.Discard, &stderr
	began := time.Now()
	if err := process.Run(); process.ProcessState == nil {
		b.Fatal(err)
	}
	return stderr.String(), time.Since(began), process.ProcessState
}
