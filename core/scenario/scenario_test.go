package scenario_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiln/kiln/core/scenario"
)

const (
	onRastrigin = `"problem": {"kind": "function", "name": "rastrigin"}`
	onTextbook  = `"problem": {"kind": "channel", "name": "random", "columns": 16, "density": 4, "doglegs": "restricted"}`
	onTour      = `"problem": {"kind": "tour", "cities": 9}`
)

func mustRead(t testing.TB, document string) scenario.Scenario {
	t.Helper()
	s, err := scenario.Read(document)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// everyMethod returns a short scenario for each method that needs no policy, on each kind of problem.
func everyMethod(t testing.TB) (all []scenario.Scenario) {
	for _, problem := range []string{onRastrigin, onTextbook, onTour} {
		s := mustRead(t, `{"stop": {"iterations": 500}, `+problem+`}`)
		for _, table := range s.Methods() {
			if s.Method.Kind = table.Name; table.Name != "learned" {
				all = append(all, s)
			}
		}
	}
	return all
}

func TestLinksAndFilesReplayTheSameRun(t *testing.T) {
	for _, s := range everyMethod(t) {
		want, err := s.Solve(t.Context(), nil)
		if err != nil {
			t.Fatal(s.Method.Kind, err)
		}
		for _, stored := range []string{string(s.JSON()), "https://example.org/" + s.Link().String()} {
			if got, _ := mustRead(t, stored).Solve(t.Context(), nil); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, want %+v", s.Method.Kind, got, want)
			}
		}
	}
}

func TestEverySliderRunsAtBothEnds(t *testing.T) {
	for _, s := range everyMethod(t) {
		for _, setting := range s.Settings() {
			if setting.Help == "" || setting.Label == "" {
				t.Errorf("%s: %s does not explain itself", s.Method.Kind, setting.Path)
			}
			if setting.Usual.Min == setting.Usual.Max || setting.Hidden || !strings.HasPrefix(setting.Path, "method.") {
				continue
			}
			for _, v := range []float64{setting.Usual.Min, setting.Usual.Max} {
				changed := s.With(setting.Path, v)
				if _, err := changed.Solve(t.Context(), nil); err != nil || changed.Get(setting.Path)[0] != v || len(s.Get(setting.Path)) > 0 {
					t.Errorf("%s with %s = %v: %v", s.Method.Kind, setting.Path, v, err)
				}
			}
		}
	}
}

func TestSavingSpellsOutConstantDefaultsOnly(t *testing.T) {
	saved := mustRead(t, `{"method": {"kind": "huang"}, `+onRastrigin+`}`).Saved()
	if !saved.Method.Values.Has("lambda") || saved.Method.Values.Has("t0") || saved.Problem.Function.Start != nil || saved.Engine != scenario.Engine {
		t.Errorf("saved as %s", saved.JSON())
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for document, want := range map[string]string{
		`{}`:                              "problem: missing",
		`{"problem": {"kind": "maze"}}`:   "problem: kind must be",
		`{"version": 2, "novelty": true}`: "needs a newer Kiln",
		`{"problem": {"kind": "function", "nmae": "ackley"}}`:            `problem: unknown field "nmae"`,
		`{"problem": {"kind": "tour", "towns": 5}}`:                      "problem: towns: unknown field; tour takes cities, map",
		`{"problem": {"kind": "tour", "cities": "few"}}`:                 "problem: cities: must be a number",
		`{"problem": {"kind": "tour", "cities": 3}}`:                     "problem: cities: must be at least 4, not 3",
		`{"problem": {"kind": "tour", "cities": 1001}}`:                  "problem: cities: must be at most 1000, not 1001",
		`{"sead": 1, ` + onRastrigin + `}`:                               `unknown field "sead"`,
		`{"seed": "lucky", ` + onRastrigin + `}`:                         "seed: must be a whole number",
		`{"stop": {"iterations": 0}, ` + onRastrigin + `}`:               "stop.iterations: must be at least 1, not 0",
		`{"stop": {"evaluations": -5}, ` + onRastrigin + `}`:             "stop.evaluations: must be at least 1, not -5",
		`{"stop": {"iterations": "many"}, ` + onRastrigin + `}`:          "stop.iterations: must be a number",
		`{"stop": {"steps": 5}, ` + onRastrigin + `}`:                    "stop.steps: unknown field",
		`{"timeCost": -1, ` + onRastrigin + `}`:                          "timeCost: must be at least 0",
		`{"timeCost": "dear", ` + onRastrigin + `}`:                      "timeCost: must be a number",
		`{"method": {"kind": "simann"}, ` + onTextbook + `}`:             "method.kind: this problem has no method",
		`{"method": {"kind": "lam", "t0": [1, 2]}, ` + onRastrigin + `}`: "method.t0: must be one number",
		`{"method": {"kind": "lam", "t0": "hot"}, ` + onRastrigin + `}`:  "method.t0: must be a number",
	} {
		if _, err := scenario.Read(document); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", document, err, want)
		}
	}
}

// Each file in testdata/released holds links as a release wrote them. They must open whole for ever.
func TestReleasedLinksOpenWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/released/version1.json")
	var fixtures []struct {
		Link     string
		Scenario json.RawMessage
	}
	if err != nil || json.Unmarshal(data, &fixtures) != nil || len(fixtures) == 0 {
		t.Fatal("no fixtures: ", err)
	}
	for _, fixture := range fixtures {
		fromLink, fromFile := mustRead(t, fixture.Link), mustRead(t, string(fixture.Scenario))
		if diff := cmp.Diff(string(fromFile.JSON()), string(fromLink.JSON())); diff != "" {
			t.Error(diff)
		}
		if _, err := fromLink.Solve(t.Context(), nil); err != nil || fromLink.OtherEngine() {
			t.Error(err, fromLink.OtherEngine())
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range everyMethod(f) {
		compact, _ := json.Marshal(s.Saved())
		f.Add(string(compact))
	}
	f.Add(mustRead(f, "{"+onRastrigin+"}").Link().String())
	f.Fuzz(func(t *testing.T, supplied string) {
		s, err := scenario.Read(supplied)
		if err != nil {
			return
		}
		if again := mustRead(t, s.Link().String()); string(again.JSON()) != string(s.JSON()) {
			t.Fatalf("%s came back from its link as %s", s.JSON(), again.JSON())
		}
		plan, err := s.Compile()
		if err != nil {
			return
		}
		if run, err := plan.Start(s.Seed); err == nil {
			run.Advance(60)
			if _, err := json.Marshal(plan.Result(run)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestNothingInAProblemIsSilentlyReplaced(t *testing.T) {
	for fields, want := range map[string]string{
		`"name": "levy", "start": [null, 2]`:    "problem: start: must be a number",
		`"name": "levy", "step": [1, null]`:     "problem: step: must be a number",
		`"name": "levy", "dimensions": 2.5`:     "problem: dimensions: must be a whole number",
		`"name": "twopeaks", "maximize": false`: "problem: maximize: twopeaks is always maximised",
	} {
		if _, err := scenario.Read(`{"problem": {"kind": "function", ` + fields + `}}`); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}

func TestProblemsAreTheSameWhenTheirKeysAre(t *testing.T) {
	var problems []scenario.Problem
	for _, fields := range []string{
		`"function", "name": "twopeaks"`, `"function", "name": "twopeaks", "maximize": true, "step": 2, "start": [1, 1]`,
		`"function", "formula": "x"`, `"function", "formula": "x", "bounds": [[-10, 10]]`, `"function", "formula": "x", "bounds": [[0, 10]]`,
		`"channel", "name": "deutsch"`, `"channel", "name": "deutsch", "model": "packing"`, `"channel", "name": "deutsch", "model": "paper"`,
		`"tour"`, `"tour", "cities": 60`, `"tour", "cities": 61`,
	} {
		s, err := scenario.Read(`{"problem": {"kind": ` + fields + `}}`)
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, s.Problem)
	}
	for i, a := range problems {
		for j, b := range problems {
			if a.Same(b) != (a.Key() == b.Key()) || a.Same(scenario.Problem{}) {
				t.Errorf("problems %d and %d: same is %v", i, j, a.Same(b))
			}
		}
	}
}
