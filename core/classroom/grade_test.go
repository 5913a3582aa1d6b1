package classroom

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/work"
)

func TestMarksComeFromReplayAlone(t *testing.T) {
	forged := doneBy("Cy", 2, Settings{Values: param.Values{"method.t0": {0.5}, StartPath: {0, 0}}})
	forged.Answers["valley"] = Answer{Settings: forged.Answers["valley"].Settings, Checked: &Score{Passed: false}}
	other := doneBy("Di", 2, good)
	other.Assignment = "another"
	handIns := append(received(doneBy("Ana", 2, good), doneBy("Bo", 1, poor), other, doneBy("Ed", 2, Settings{Values: param.Values{"method.t0": {-1}}})),
		readHandIn("cy.json", bytes.Replace(forged.JSON(), []byte(`"passed": false`), []byte(`"passed": true, "points": 4`), 1)),
		readHandIn("cut.json", forged.JSON()[:200]))

	report := must(lab().Grade(t.Context(), pool, handIns, nil))
	var got []string
	for _, s := range report.Students {
		total, _ := s.Total()
		got = append(got, fmt.Sprint(s.Name, " ", total, s.Flags))
	}
	for _, h := range report.Broken {
		got = append(got, h.Source+": "+h.Fault)
	}
	want := []string{
		"Ana 5 []", "Bo 0 []",
		"Cy 1 [Edited: the checksum does not match Goal 1: changes to locked settings were ignored (problem.start)]",
		"Ed 1 [Goal 1: the settings cannot run (method.t0: must be above 0, not -1)]",
		`2.json: Di did another assignment, "Cooling"`,
		"cut.json: the file is damaged or cut off (unexpected end of JSON input)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	slices.Reverse(handIns)
	again := must(lab().Grade(t.Context(), work.Goroutines(1), handIns, nil))
	if slices.Reverse(again.Broken); !bytes.Equal(again.Gradebook(""), report.Gradebook("")) {
		t.Error("the gradebook depends on the order of the files or on the number of workers")
	}
}

func TestVerdictCountsPlainRuns(t *testing.T) {
	for problem, goal := range map[string]Goal{
		"rastrigin": {Kind: Reach, Target: 1, Rate: 0.5, Budget: 500},
		"twopeaks":  {Kind: Reach, Target: 4, Rate: 0.5, Budget: 500}, // maximised
	} {
		s := must(scenario.Read(`{"problem": {"kind": "function", "name": "` + problem + `"}, "method": {"kind": "geometric"}, "stop": {"iterations": 500}}`))
		want := 0
		for s.Seed = 1; s.Seed <= 40; s.Seed++ {
			if best := *must(s.Solve(t.Context(), nil)).Best; best <= goal.Target == (problem == "rastrigin") {
				want++
			}
		}
		a := Assignment{Scenario: s, Seeds: 40}
		if got := must(a.Try(t.Context(), pool, goal, Settings{}, nil)); got.Successes != want || want%40 == 0 || got.Passed != (want >= 20) {
			t.Errorf("%s: %+v, want %d successes", problem, got, want)
		}
	}
}

func TestNoSettingsBuyMoreBudget(t *testing.T) {
	a := lab().Assignment
	a.Controls = Controls{MethodPath: Open}
	goal := Goal{Kind: Reach, Rate: 1, Budget: 300}
	rapid.Check(t, func(t *rapid.T) {
		s := a.Scenario
		s.Method = scenario.Method{Kind: rapid.SampledFrom(s.Methods()).Draw(t, "method").Name}
		choices := Settings{Method: s.Method.Kind, Values: param.Values{}}
		for _, setting := range s.Settings() {
			extremes := []param.Value{nil, {setting.Valid.Min}, {setting.Valid.Max}, {setting.Usual.Max}}
			choices.Values[setting.Path] = rapid.SampledFrom(extremes).Draw(t, setting.Path)
		}
		s, _ = a.Apply(choices)
		run := must(goal.Judge(t.Context(), pool, []scenario.Scenario{s}, study.Seeds(1, 2), nil))[0]
		// A schedule may also sample 200 moves to find its scale, but none of those can be the answer.
		if run.Typical.Iterations > goal.Budget || run.Typical.Evaluations > goal.Budget+201 || strings.Contains(run.Fault, "internal") {
			t.Fatalf("%+v", run)
		}
	})
}

// The chance must be calibrated: of the checks that promise about p, about p should pass on fresh seeds.
func TestChanceMatchesSimulation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	count := func(rate float64) (successes int) {
		for range 100 {
			if random.Float64() < rate {
				successes++
			}
		}
		return successes
	}
	mean := func(centre float64) Score {
		values := make([]float64, 50)
		for i := range values {
			values[i] = centre + random.NormFloat64()
		}
		return meanScore(values, 0)
	}
	for name, pair := range map[string]func() (float64, bool){
		"rate": func() (float64, bool) {
			rate := 0.4 + 0.6*random.Float64()
			return chanceOfCount(count(rate), 70, 100), count(rate) >= 70
		},
		"mean": func() (float64, bool) {
			centre := 2*random.Float64() - 1
			return mean(centre).Chance, mean(centre).Passed
		},
	} {
		var checks, promised, passed [5]float64
		for range 20_000 {
			chance, passes := pair()
			bin := min(int(5*chance), 4)
			if checks[bin], promised[bin] = checks[bin]+1, promised[bin]+chance; passes {
				passed[bin]++
			}
		}
		for bin, n := range checks {
			if !(math.Abs(promised[bin]-passed[bin])/n < 0.04) {
				t.Errorf("%s: promised %.2f, passed %.2f", name, promised[bin]/n, passed[bin]/n)
			}
		}
	}
}

func TestFlags(t *testing.T) {
	essay := Answer{Text: strings.Repeat("It freezes too soon. ", 4)}
	first, second := doneBy("Ana", 1, poor), doneBy("ana", 2, good)
	second.Origin, second.Made = first.Origin, first.Made+60
	namesake := doneBy("Ana", 3, poor)
	namesake.Origin = "elsewhere"
	copied := doneBy("Bo", 2, good)
	copied.Origin = first.Origin
	old, parrot := doneBy("Cy", 1, good), doneBy("Di", 3, good)
	old.Engine, old.Edition, old.Answers["why"], parrot.Answers["why"] = 0, "earlier", essay, essay
	idle := lab().Assignment.Choices(lab().Assignment.Scenario)

	got := map[string][]string{}
	for _, s := range must(lab().Grade(t.Context(), pool, received(second, first, namesake, copied, old, parrot, doneBy("Ed", 2, idle), doneBy("Flo", 2, idle)), nil)).Students {
		got[s.Source] = s.Flags
	}
	want := map[string][]string{
		"0.json": {
			"Repeated: handed in 2 times (0.json; 1.json); the latest counts", "Same name as another hand-in, begun separately (2.json); both are listed",
			"Begun in the same browser as Bo", "Identical answers and settings to Bo",
		},
		"2.json": {"Same name as another hand-in, begun separately (0.json); both are listed"},
		"3.json": {"Begun in the same browser as ana", "Identical answers and settings to ana"},
		"4.json": {
			fmt.Sprintf("Made with engine revision 0, not %d: the student's own check may have differed", scenario.Engine),
			"Made from another edition of the assignment", "Question 2: the same words as Di",
		},
		"5.json": {"Question 2: the same words as Cy"},
		"6.json": nil, "7.json": nil,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGradebookKeepsNamesAsText(t *testing.T) {
	for typed, want := range map[string]string{
		"=1+1": "'=1+1", "007": "'007", "-5": "'-5", "1e5": "'1e5", "3-4": "'3-4", "1234567890123456789": "'1234567890123456789",
		"20261234": "20261234", "Lee, \"Jo\"\n李": `Lee, "Jo" 李`, "E": "E",
	} {
		w := doneBy(typed, 2, good)
		w.StudentID, w.Answers["valley"] = typed, Answer{}
		book := must(lab().Grade(t.Context(), pool, received(w), nil)).Gradebook("")
		if row := must(csv.NewReader(bytes.NewReader(book)).ReadAll())[1]; row[0] != want || row[1] != want {
			t.Errorf("%q is written as %q", typed, row[:2])
		}
	}
}

// BenchmarkGrade grades students who all have different settings, on 100 seeds of 6,000 steps.
func BenchmarkGrade(b *testing.B) {
	for _, students := range []int{60, 600} {
		var works []Work
		for i := range students {
			works = append(works, doneBy(fmt.Sprint("Student ", i), 2, Settings{Values: param.Values{"method.t0": {5 + float64(i)/10}}}))
		}
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				must(lab().Grade(b.Context(), pool, received(works...), nil)).Gradebook("")
			}
		})
	}
}

func TestAnOldHandInIsFlaggedOnlyIfItsRunsHaveChanged(t *testing.T) {
	a, w := lab().Assignment, doneBy("Ana", 2, Settings{})
	if w.Engine = 1; a.mayDiffer(w) {
		t.Error("annealing a landscape has not changed")
	}
	a.Scenario = must(scenario.Read(`{"problem": {"kind": "function", "formula": "y = a exp(b x)", "data": "1 2\n2 5\n3 9"}}`))
	if !a.mayDiffer(w) {
		t.Error("an automatic fit has changed")
	}
}
