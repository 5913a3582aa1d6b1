package study

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
)

const (
	// Version is the format that this release writes.
	Version = 1
	// Page is the first word of a study's link.
	Page = "study"
)

// The limits of one study.
const (
	MaxSeeds   = 100_000
	MaxMethods = 8
	MaxValues  = 25      // along one axis
	MaxTrials  = 200_000 // at one time: methods or cells, times seeds
)

// Kind is the question that a study asks.
type Kind string

// The kinds of study.
const (
	Race  Kind = "race"  // which of these methods is better?
	Sweep Kind = "sweep" // what do one or two settings do?
	Tune  Kind = "tune"  // which settings are best?
)

// A Study describes an experiment. Treat it as a value, like a scenario.
type Study struct {
	Version int  `json:"version"`
	Kind    Kind `json:"kind"`
	// Scenario gives the problem, the stop rules, the utility and the first seed; and the method, unless Methods does.
	Scenario scenario.Scenario `json:"scenario"`
	Methods  []scenario.Method `json:"methods,omitempty"` // for a race
	Vary     []Axis            `json:"vary,omitempty"`    // for a sweep or tuning
	Seeds    int               `json:"seeds"`
	Measure  Measure           `json:"measure,omitempty"`
	// Goal is the best value that counts as a success. If it is unset, a report says which it chose.
	Goal param.Value `json:"goal,omitempty"`
}

// New returns the usual study of a kind for a scenario. A race has its method alone.
func New(kind Kind, s scenario.Scenario) Study {
	return Study{Kind: kind, Scenario: s, Seeds: kind.UsualSeeds()}.Saved()
}

// UsualSeeds is the number of seeds that a study of this kind takes unless told otherwise.
func (k Kind) UsualSeeds() int {
	if k == Race {
		return 200
	}
	return 50
}

// MostAxes is the number of settings that a study of this kind can vary.
func (k Kind) MostAxes() int { return map[Kind]int{Sweep: 2, Tune: 6}[k] }

// AgainstRivals returns the race that asks whether a scenario's method is any good: against no heat at all, and
// two standard schedules. A method that runs for as long as it likes has no budget to share, and runs alone.
func AgainstRivals(s scenario.Scenario) Study {
	race := Study{Kind: Race, Scenario: s, Methods: []scenario.Method{s.Method}, Seeds: RivalSeeds(s)}
	if s.Method.Scheduled() && len(s.Stop) == 0 || s.Stop.Has("iterations") || s.Stop.Has("evaluations") {
		for _, rival := range []schedule.Kind{schedule.Geometric, schedule.Lam, schedule.Greedy} {
			if rival.Name != s.Method.Kind {
				race.Methods = append(race.Methods, scenario.Method{Kind: rival.Name})
			}
		}
	}
	return race.Saved()
}

// RivalSeeds is the number of seeds in the race against rivals. Long runs get fewer, so that its verdict
// comes within seconds.
func RivalSeeds(s scenario.Scenario) int {
	const stepsEach, fewest = 10e6, 20
	steps := slices.Max(slices.Concat(s.Stop["iterations"], s.Stop["evaluations"], param.Value{1}))
	return min(max(int(text.Round(stepsEach/steps, 1)), fewest), Race.UsualSeeds())
}

// Read opens a study from the text of a file or from a link.
func Read(supplied string) (Study, error) {
	document, err := link.Read(supplied, Page)
	if err != nil {
		return Study{}, err
	}
	header := struct {
		Version int
		Kind    Kind
		Problem json.RawMessage
	}{Kind: Race}
	_ = json.Unmarshal(document, &header) // anything amiss shows in the strict reading
	if header.Version > Version {
		return Study{}, fmt.Errorf("version: this study is in format %d, and needs a newer Kiln", header.Version)
	}
	if header.Problem != nil {
		return Study{}, errors.New(`this is a scenario, not a study, which holds one under "scenario"`)
	}
	s := Study{Kind: Race, Seeds: header.Kind.UsualSeeds()}
	if err := text.ReadJSON(document, &s); err != nil {
		return Study{}, err
	}
	return s, s.Check()
}

// Saved returns the study as it is stored, with its defaults spelled out. Its scenario must have a problem.
func (s Study) Saved() Study {
	s.Version, s.Scenario = Version, s.Scenario.Saved()
	s.Methods = slices.Clone(s.Methods)
	if s.Kind == Race && len(s.Methods) == 0 {
		s.Methods = []scenario.Method{s.Scenario.Method}
	}
	for i := range s.Methods {
		s.Methods[i] = s.Entrant(i).Saved().Method
	}
	if s.Kind != Race && len(s.Vary) == 0 {
		s.Vary = usualAxes(s.Kind, s.Scenario)
	}
	if s.Measure == "" {
		s.Measure = usualMeasure(s)
	}
	return s
}

// Entrant returns the scenario of one of a race's methods.
func (s Study) Entrant(i int) scenario.Scenario {
	entrant := s.Scenario
	entrant.Method = s.Methods[i]
	return entrant
}

// OtherEngine reports whether the study was saved by a release whose numbers may differ.
func (s Study) OtherEngine() bool {
	for i := range s.Methods {
		if s.Entrant(i).OtherEngine() {
			return true
		}
	}
	return len(s.Methods) == 0 && s.Scenario.OtherEngine()
}

// Check refuses a study that is ill-formed or too large.
func (s Study) Check() error {
	if err := s.Scenario.Check(); err != nil {
		return fmt.Errorf("scenario.%w", err)
	}
	switch {
	case s.Kind != Race && s.Kind != Sweep && s.Kind != Tune:
		return fmt.Errorf("kind: must be race, sweep or tune, not %q", s.Kind)
	case s.Measure != "" && !slices.Contains(Measures, s.Measure):
		return fmt.Errorf("measure: must be best, utility or success, not %q", s.Measure)
	case s.Seeds < 1 || s.Seeds > MaxSeeds:
		return fmt.Errorf("seeds: must be from 1 to %s, not %s", text.Count(MaxSeeds), text.Count(s.Seeds))
	case len(s.Goal) > 1 || len(s.Goal) == 1 && !(math.Abs(s.Goal[0]) <= huge):
		return errors.New("goal: must be one number, no larger than 1e300")
	case s.Kind == Race && len(s.Vary) > 0:
		return errors.New(`vary: a race varies nothing; give "kind": "sweep" or "tune"`)
	case s.Kind != Race && len(s.Methods) > 0:
		return errors.New("methods: only a race has several methods")
	case len(s.Methods) > MaxMethods:
		return fmt.Errorf("methods: a race takes at most %d", MaxMethods)
	case len(s.Vary) > s.Kind.MostAxes():
		return fmt.Errorf("vary: a sweep takes at most %d settings, and tuning %d", Sweep.MostAxes(), Tune.MostAxes())
	}
	for i := range s.Methods {
		if err := s.Entrant(i).Check(); err != nil {
			return fmt.Errorf("method %d of the race: %w", i+1, err)
		}
	}
	s = s.Saved()
	if err := checkAxes(s); err != nil {
		return fmt.Errorf("vary: %w", err)
	}
	if trials := s.widest() * s.Seeds; trials > MaxTrials {
		return fmt.Errorf("seeds: this study needs %s trials at a time, and the limit is %s", text.Count(trials), text.Count(MaxTrials))
	}
	return nil
}

// widest is the most trials that one round needs for each of the study's seeds.
func (s Study) widest() int {
	if s.Kind == Race {
		return len(s.Methods)
	}
	cells, longest := 1, 2*confirming
	for _, axis := range s.Vary {
		count := cmp.Or(len(axis.Values), UsualValues)
		cells, longest = cells*count, max(longest, count+1)
	}
	if s.Kind == Sweep {
		return cells
	}
	return longest
}

// JSON returns the study as a file.
func (s Study) JSON() []byte { return text.WriteJSON(s.Saved()) }

// Link returns the fragment that runs the study.
func (s Study) Link() link.Fragment { return link.Pack(Page, text.CompactJSON(s.Saved())) }
