package classroom

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// A Preview tells a teacher how hard a goal is.
type Preview struct {
	Start Outcome // of the starting settings
	// Best is the outcome of Solution: the teacher's own, or the best that a short search found.
	Best     Outcome
	Solution Settings
	// Lucky is the share of random settings that passed a short trial.
	Lucky float64
	// Shortcut names a method that passes with nothing set, if students may choose one.
	Shortcut string
	// OpenStart is set if students may drag the start point.
	OpenStart bool
}

// The size of the search for a solution. Each round after the first stays closer to the best settings so far.
const (
	searchRounds  = 4
	searchGuesses = 24
	searchSeeds   = 20
)

// Preview tries a goal as students would: untouched, with random settings, and with a short search.
func (m Master) Preview(ctx context.Context, pool work.Pool, task Task, progress study.Progress) (Preview, error) {
	a, goal := m.Assignment, *task.Goal
	preview := Preview{OpenStart: a.Scenario.Problem.Function != nil && a.Controls.Access(StartPath) == Open}
	start, methods := a.Choices(a.Scenario), a.otherMethods()
	random := exact.NewRand(0, "preview")
	judge := func(round int, entries []entry, seeds []int64) error {
		scenarios := make([]scenario.Scenario, len(entries))
		for i, e := range entries {
			scenarios[i], _ = a.Apply(e.choices)
		}
		outcomes, err := goal.Judge(ctx, pool, scenarios, seeds, progress.Part(round, searchRounds+1))
		for i, outcome := range outcomes {
			entries[i].Outcome = outcome
		}
		return err
	}

	ranked := []entry{{choices: start}}
	for round := range searchRounds {
		entries := make([]entry, searchGuesses)
		for i := range entries {
			entries[i].choices = a.guess(goal, ranked[i%min(3, len(ranked))].choices, round, &random)
		}
		if round == 0 {
			entries, ranked = append(entries, methods...), nil
		}
		if err := judge(round, entries, study.Seeds(int64(1+round*searchSeeds), searchSeeds)); err != nil {
			return preview, err
		}
		if round == 0 {
			preview.Lucky = sharePassing(entries[:searchGuesses])
		}
		ranked = goal.rank(append(ranked, entries...))
	}

	// The finalists are judged as hand-ins are, on seeds that the search has not seen.
	finalists := append([]entry{{choices: start}}, ranked[:4]...)
	if solution := m.Keys[task.ID].Solution; solution != nil {
		finalists = append(finalists, entry{choices: *solution})
	}
	for _, e := range ranked[4:] {
		if e.method != "" && e.Passed {
			finalists = append(finalists, e)
		}
	}
	err := judge(searchRounds, finalists, m.privateSeeds())
	preview.Start = finalists[0].Outcome
	for _, e := range finalists {
		if e.method != "" && e.Passed && preview.Shortcut == "" {
			preview.Shortcut = e.method
		}
	}
	best := goal.rank(finalists)[0]
	preview.Best, preview.Solution = best.Outcome, best.choices
	return preview, err
}

// An entry is settings that the search tries.
type entry struct {
	choices Settings
	method  string // its label, if the entry is another method with nothing set
	Outcome
}

func (a Assignment) otherMethods() (entries []entry) {
	for _, method := range a.Scenario.Methods() {
		if a.Controls.Access(MethodPath) == Open && method.Name != a.Scenario.Method.Kind {
			entries = append(entries, entry{choices: Settings{Method: method.Name}, method: method.Label})
		}
	}
	return entries
}

func sharePassing(entries []entry) float64 {
	passed := 0
	for _, e := range entries {
		if e.Passed {
			passed++
		}
	}
	return float64(passed) / float64(len(entries))
}

// rank puts the best first. Among those that never succeed, that is the one whose typical run came closest.
func (g Goal) rank(entries []entry) []entry {
	sort.SliceStable(entries, func(i, j int) bool {
		switch x, y := &entries[i], &entries[j]; {
		case (x.Fault == "") != (y.Fault == ""):
			return x.Fault == ""
		case x.Measured != y.Measured:
			return x.Measured > y.Measured
		default:
			return x.shortfall < y.shortfall
		}
	})
	return entries
}

// guess moves the open controls of from at random: anywhere in round 0, and less far in each later round.
func (a Assignment) guess(goal Goal, from Settings, round int, random *exact.Rand) Settings {
	s, _ := a.Apply(from)
	guess := from
	guess.Values = param.Values{}
	maps.Copy(guess.Values, from.Values)
	for _, dial := range a.dials(goal, s) {
		share := random.Float64()
		if old, _ := get(s, dial.Path); round > 0 && len(old) > 0 {
			share = min(max(dial.Scale.Share(dial.Usual, old[0])+(share-0.5)*math.Ldexp(1, -round), 0), 1)
		}
		guess.Values[dial.Path] = param.Value{dial.Tidy(dial.Scale.At(dial.Usual, share))}
	}
	if spec := s.Problem.Channel; spec != nil && round == 0 && a.Controls.Access(ModelPath) == Open {
		guess.Model = []group.Model{group.Packing, group.Paper, group.Weighted}[random.IntN(3)]
	}
	return guess
}

// dials lists the open sliders that a student would try.
func (a Assignment) dials(goal Goal, s scenario.Scenario) []scenario.Setting {
	dials := s.Settings()
	if len(weights(s)) > 0 {
		dials = append(dials, scenario.Setting{Path: WeightsPath, Param: param.Param{Usual: param.Range{Min: 0.01, Max: 1e6}, Scale: param.Log}})
	}
	for i := range dials {
		if dials[i].Path == "stop.iterations" {
			dials[i].Usual = param.Range{Min: max(float64(goal.Budget)/100, 1), Max: float64(max(goal.Budget, 2))}
			if goal.Kind != Utility && len(s.Get(dials[i].Path)) > 0 { // time is free, so the whole budget is the natural choice
				dials[i].Usual.Min = dials[i].Usual.Max * 0.99
			}
		}
	}
	return slices.DeleteFunc(dials, func(dial scenario.Setting) bool {
		unused := len(s.Get(dial.Path)) == 0 && (dial.More || dial.Path == "stop.iterations" && goal.Kind != Utility)
		return unused || dial.Hidden || definesProblem(dial.Path) || dial.Usual == param.Range{} || a.Controls.Access(dial.Path) != Open
	})
}

// A Finding is one thing that a preview shows.
type Finding struct {
	Good bool
	Text string
}

// Findings says whether the goal is solvable, and whether it is trivial.
func (p Preview) Findings(goal Goal) []Finding {
	best, start, line := goal.Figure(p.Best.Measured), goal.Figure(p.Start.Measured), goal.Figure(goal.Line())
	var findings []Finding
	add := func(good bool, format string, details ...any) {
		findings = append(findings, Finding{good, fmt.Sprintf(format, details...)})
	}
	switch {
	case p.Best.Passed && !p.Best.Close():
		add(true, "Solvable: the best settings found score %s, where %s passes.", best, line)
	case p.Best.Passed:
		add(false, "Only just solvable: the best settings found score %s, where %s passes, so luck would decide marks. Ease the goal.", best, line)
	default:
		add(false, "No solution found: the best settings tried score %s, where %s passes. Ease the goal or open more controls.", best, line)
	}
	switch {
	case p.Start.Fault != "":
		add(false, "The starting settings cannot run: %s.", p.Start.Fault)
	case p.Start.Passed || p.Start.Close():
		add(false, "Trivial: the starting settings score %s, so they may pass untouched. Start from worse ones or raise the goal.", start)
	case p.Lucky > 0.5:
		add(false, "Easy: %s of random settings pass. Raise the goal or cut the budget.", text.Percent(p.Lucky))
	default:
		add(true, "Not trivial: the starting settings score %s, and %s of random settings pass.", start, text.Percent(p.Lucky))
	}
	if p.Shortcut != "" {
		add(false, "Choosing the method %q passes with no tuning. Lock the method, unless finding it is the point.", p.Shortcut)
	}
	if p.OpenStart && goal.Kind != Acceptance {
		add(false, "The start point is open, so a student can drag it to wherever wins.")
	}
	return findings
}
