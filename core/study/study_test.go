package study

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
)

func TestALinkOfTheFirstFormatStillOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/v1.link")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Read(string(stored))
	if err != nil {
		t.Fatal(err)
	}
	want := []Axis{{"method.decay", []float64{0.9, 0.99}}, {"stop.iterations", []float64{100, 1000}}}
	if s.Kind != Sweep || s.Seeds != 20 || s.Measure != Utility || s.Goal[0] != 1 || s.Scenario.Seed != 7 || !cmp.Equal(s.Vary, want) {
		t.Errorf("got %s", s.JSON())
	}
}

const problem = `"scenario": {"problem": {"kind": "function", "name": "rastrigin"}, "method": {"kind": "geometric"}}`

var refusals = map[string]string{
	`{}`:                                "scenario.problem: missing",
	`{"version": 2}`:                    "needs a newer Kiln",
	`{` + problem + `, "sedes": 3}`:     `unknown field "sedes"`,
	`{` + problem + `, "kind": "duel"}`: "kind: must be race, sweep or tune",
	`{` + problem + `, "seeds": 0}`:     "seeds: must be from 1 to 100,000",
	`{` + problem + `, "measure": "x"}`: "measure: must be",
	`{` + problem + `, "goal": [1, 2]}`: "goal: must be one number",

	`{` + problem + `, "methods": [{"kind": "lam"}, {"kind": "lam", "t0": -1}]}`:                   "method 2 of the race: method.t0",
	`{` + problem + `, "methods": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}`:                           "at most 8",
	`{` + problem + `, "vary": [{"path": "method.t0"}]}`:                                           "a race varies nothing",
	`{` + problem + `, "kind": "sweep", "vary": [{"path": "timeCost"}]}`:                           "choose from method.t0",
	`{` + problem + `, "kind": "sweep", "vary": [{"path": "method.t0", "values": [2, 1]}]}`:        "must rise",
	`{` + problem + `, "kind": "sweep", "vary": [{"path": "method.t0", "values": [null, 1]}]}`:     "values: must be a number",
	`{` + problem + `, "kind": "sweep", "vary": [{"path": "method.decay", "values": [2]}]}`:        "method.decay: must be at most 1",
	`{` + problem + `, "kind": "tune", "vary": [{"path": "method.t1"}, {"path": "method.decay"}]}`: "vary only one",
	`{` + problem + `, "kind": "tune", "vary": [{"path": "method.t0"}, {"path": "method.t0"}]}`:    "vary only one",
	`{` + problem + `, "kind": "sweep", "seeds": 50000}`:                                           "the limit is 200,000",
}

func TestReadRefusesWithTheCause(t *testing.T) {
	for document, want := range refusals {
		if _, err := Read(document); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", document, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for document := range refusals {
		f.Add(document)
	}
	f.Add(`{` + problem + `, "kind": "tune"}`)
	f.Fuzz(func(t *testing.T, document string) {
		if s, err := Read(document); err == nil {
			if again, err := Read(s.Link().String()); err != nil || string(again.JSON()) != string(s.JSON()) {
				t.Errorf("its link does not give it back: %v", err)
			}
		}
	})
}

func TestEverySettingOfEveryMethodCanBeSwept(t *testing.T) {
	for _, document := range []string{
		`{"problem": {"kind": "function", "name": "rastrigin"}, "stop": {"evaluations": 50}}`,
		`{"problem": {"kind": "channel", "name": "textbook"}, "stop": {"evaluations": 50}}`,
	} {
		s := read(t, document)
		for _, table := range s.Methods() {
			if s.Method.Kind = table.Name; table.Name == "learned" {
				continue
			}
			studies := []Study{{Kind: Tune, Scenario: s, Seeds: 1}}
			for _, setting := range Variable(s) {
				studies = append(studies, Study{Kind: Sweep, Scenario: s, Seeds: 1, Vary: []Axis{{Path: setting.Path}}})
			}
			for _, study := range studies {
				if _, err := Read(run(t, study, 1).Study.Link().String()); err != nil {
					t.Errorf("%s: %v", table.Name, err)
				}
			}
		}
	}
}

func TestUsualValuesFollowTheScaleOfTheProblem(t *testing.T) {
	for formula, change := range map[string]float64{"1e12 x^2": 1e13, "1e-9 x^2": 1e-8} {
		s := read(t, `{"problem": {"kind": "function", "formula": "`+formula+`"}, "method": {"kind": "geometric"}}`)
		values := run(t, Study{Kind: Sweep, Scenario: s, Seeds: 1}, 1).Study.Vary[0].Values
		if values[0] > change/10 || values[len(values)-1] < 10*change {
			t.Errorf("%s: tries start temperatures %v", formula, values)
		}
	}
}

func TestParseAxis(t *testing.T) {
	for typed, want := range map[string][]float64{
		"decay=0.99,0.9":            {0.9, 0.99},
		"decay=0.9:0.9999:4":        {0.9, 0.99, 0.999, 0.9999},
		"decay=0.5:1:3":             {0.5, 0.75, 1},
		"stop.iterations=10:1000:3": {10, 100, 1000},
		"plateau=1:3:9":             {1, 2, 3},
		"t0=3:1":                    nil,
		"t0=1:3:1e9":                nil,
		"t0=hot":                    nil,
		"warmth":                    nil,
	} {
		if axis, err := ParseAxis(rastrigin(t), typed); !cmp.Equal(axis.Values, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %v, %v", typed, axis.Values, err)
		}
	}
}

func TestSpreadRisesFromEndToEnd(t *testing.T) {
	settings := Variable(rastrigin(t))
	rapid.Check(t, func(t *rapid.T) {
		setting := rapid.SampledFrom(settings).Draw(t, "setting")
		low := setting.Tidy(setting.Scale.At(setting.Usual, rapid.Float64Range(0, 0.6).Draw(t, "low")))
		high := setting.Tidy(setting.Scale.At(setting.Usual, rapid.Float64Range(0.61, 1).Draw(t, "high")))
		values := Spread(setting, param.Range{Min: low, Max: high}, rapid.IntRange(2, MaxValues).Draw(t, "count")).Values
		if err := checkValues(setting, values); err != nil || values[0] != low || values[len(values)-1] != high {
			t.Fatalf("%v: %v", values, err)
		}
	})
}

func TestLongRunsRaceTheirRivalsOnFewerSeeds(t *testing.T) {
	s := rastrigin(t).With("stop.iterations")
	for want, given := range map[int]scenario.Scenario{
		200: s, 100: s.With("stop.evaluations", 1e5), 50: s.With("stop.iterations", 2e5), 20: s.With("stop.iterations", 1e15),
	} {
		if got := AgainstRivals(given).Seeds; got != want {
			t.Errorf("%v: %d seeds, want %d", given.Stop, got, want)
		}
	}
}

func TestTheLimitsFromBothSides(t *testing.T) {
	axis := func(path string, count int) Axis {
		return Spread(scenario.Setting{Path: path}, param.Range{Min: 1, Max: 100}, count)
	}
	s := rastrigin(t)
	for limit, exceed := range map[string]func(by int) Study{
		"to 100,000": func(by int) Study { return race(s, MaxSeeds+by, "lam") },
		"at most 8":  func(by int) Study { return race(s, 10, slices.Repeat([]string{"lam"}, MaxMethods+by)...) },
		"at most 25": func(by int) Study {
			return Study{Kind: Sweep, Scenario: s, Seeds: 10, Vary: []Axis{axis("problem.step", MaxValues+by)}}
		},
		"at most 2 settings": func(by int) Study {
			return Study{Kind: Sweep, Scenario: s, Seeds: 10, Vary: []Axis{{Path: "problem.step"}, {Path: "stop.iterations"}, {Path: "stop.stall"}}[:2+by]}
		},
		"the limit is 200,000": func(by int) Study { return race(s, MaxTrials/4+by, "lam", "lam", "lam", "lam") },
	} {
		if at, past := exceed(0).Check(), exceed(1).Check(); at != nil || past == nil || !strings.Contains(past.Error(), limit) {
			t.Errorf("%s: at the limit %v, past it %v", limit, at, past)
		}
	}
}
