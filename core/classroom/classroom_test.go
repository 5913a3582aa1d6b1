package classroom

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

var pool = work.Goroutines(2)

func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

// lab has a choice worth 1 point, a goal worth 4 and a written question worth 2.
func lab() Master { return must(ReadMaster(fixture("teacher-v1.json"))) }

var (
	good = Settings{Values: param.Values{"method.t0": {8}, "method.t1": {2}}}
	poor = Settings{Values: param.Values{"method.t0": {0.5}, "method.t1": {0.01}}}
)

func doneBy(name string, choice int, choices Settings) Work {
	w := lab().Assignment.Begin("origin of " + name)
	w.Name, w.Made = name, 1_800_000_000
	w.Answers["rule"], w.Answers["valley"] = Answer{Choice: choice}, Answer{Settings: &choices}
	return w
}

func received(works ...Work) (handIns []HandIn) {
	for i, w := range works {
		handIns = append(handIns, readHandIn(strconv.Itoa(i)+".json", w.JSON()))
	}
	return handIns
}

func TestFirstFormatsStillOpen(t *testing.T) {
	m := lab()
	a := must(ReadAssignment(fixture("assignment-v1.txt")))
	if a.ID != m.Assignment.ID || a.Edition() != m.Assignment.Edition() || a.Scenario.Get("method.t0")[0] != 1000 {
		t.Errorf("the link opens as %+v", a)
	}
	for _, name := range []string{"handin-v1.json", "code-v1.txt"} {
		report := must(m.Grade(t.Context(), pool, Collect(name, []byte(fixture(name))), nil))
		student := report.Students[0]
		if total, pending := student.Total(); student.Name != "Zoë O'Neil" || total != 5 || !pending || student.Edited || a.mayDiffer(student.Work) {
			t.Errorf("%s is graded as %+v", name, student)
		}
	}
}

// Hand-ins carry the edition, so a later release that worked out another would flag them all.
func TestGoldenEdition(t *testing.T) {
	if got := lab().Assignment.Edition(); got != "08870d2cee6a" {
		t.Error(got)
	}
}

// A teacher's copy must grade on the same seeds on every platform, and in every later release.
func TestGoldenPrivateSeeds(t *testing.T) {
	m := Master{Secret: "3f9hx1c7b2vne", Assignment: Assignment{Seeds: 2}}
	if got := m.privateSeeds(); !slices.Equal(got, []int64{374867842366961, 560764320093870}) {
		t.Error(got)
	}
}

func TestStudentsSeeNothingSecret(t *testing.T) {
	m := lab()
	report := must(m.Grade(t.Context(), pool, received(doneBy("Ana", 2, poor)), nil))
	replay, _ := m.Assignment.Replay(report.Students[0], m.Assignment.Tasks()[1])
	public := string(must(m.Assignment.Link().Document())) + string(m.Assignment.JSON()) + string(replay.JSON()) + string(report.Gradebook(""))
	secrets := []string{m.Secret, m.Keys["why"].Notes, `"keys"`, `"solution"`, `"choice":`}
	for _, seed := range m.privateSeeds() {
		secrets = append(secrets, strconv.FormatInt(seed, 10))
	}
	for _, secret := range secrets {
		if strings.Contains(public, secret) {
			t.Errorf("%s is given away", secret)
		}
	}
	if other := m.Renewed(); other.Assignment.ID == m.Assignment.ID || other.privateSeeds()[0] == m.privateSeeds()[0] {
		t.Error("a renewed copy keeps its ID or its seeds")
	}
}

func TestDocumentsAreNotMistaken(t *testing.T) {
	m := lab()
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"a teacher's copy, not the students' assignment": second(ReadAssignment(string(m.JSON()))),
		"the students' assignment, not a teacher's copy": second(ReadMaster(string(m.Assignment.JSON()))),
		"holds no answer key":                            second(ReadMaster(m.Assignment.Link().String())),
		"needs a newer Kiln":                             second(ReadMaster(`{"kiln": "teacher's copy", "version": 2, "later": 1}`)),
		"line 1, column":                                 second(ReadMaster(`{"kiln" 1}`)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFaultyAssignmentsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Master){
		"needs a title":                     func(m *Master) { m.Assignment.Title = " " },
		"seeds: must be at most 1000":       func(m *Master) { m.Assignment.Seeds = 5000 },
		"Goal 1: the budget must be":        func(m *Master) { m.Assignment.Parts[2].Goal.Budget = 0 },
		"Goal 1: the share of seeds":        func(m *Master) { m.Assignment.Parts[2].Goal.Rate = 80 },
		"Question 1: option 2 is empty":     func(m *Master) { m.Assignment.Parts[1].Options[1] = "" },
		"Question 1: no option is marked":   func(m *Master) { delete(m.Keys, "rule") },
		"Question 2: needs an id":           func(m *Master) { m.Assignment.Parts[3].ID = "rule" },
		`there is no control "method.temp"`: func(m *Master) { m.Assignment.Controls["method.temp"] = Locked },
		"secret: missing":                   func(m *Master) { m.Secret = "" },
	} {
		m := lab()
		spoil(&m)
		if err := m.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLocksHold(t *testing.T) {
	const walk, channel = `"problem": {"kind": "function", "name": "rastrigin", "start": [4, 4]}`, `"problem": {"kind": "channel", "name": "random"}`
	for name, c := range map[string]struct {
		given, want string
		controls    Controls
		choices     Settings
		refused     []string
	}{
		"start and method are locked by default": {
			given:   walk + `, "method": {"kind": "geometric"}`,
			choices: Settings{Method: "auto", Values: param.Values{StartPath: {0, 0}, "method.t0": {3}, "timeCost": {5}}},
			want:    walk + `, "method": {"kind": "geometric", "t0": 3}`, refused: []string{"method", StartPath, "timeCost"},
		},
		"a lock outlasts a change of method": {
			given: walk + `, "method": {"kind": "geometric", "t0": 9}`, controls: Controls{MethodPath: Open, "method.t0": Hidden},
			choices: Settings{Method: "lam"}, want: walk + `, "method": {"kind": "lam", "t0": 9}`,
		},
		"an open alternative does not displace a locked value": {
			given: walk + `, "method": {"kind": "geometric", "t1": 2}`, controls: Controls{"method.t1": Locked},
			choices: Settings{Values: param.Values{"method.decay": {0.5}}}, want: walk + `, "method": {"kind": "geometric", "t1": 2}`,
		},
		"a random channel cannot be shrunk, even where the problem is open": {
			given: channel, controls: Controls{ProblemPath: Open},
			choices: Settings{Model: "paper", Values: param.Values{"problem.columns": {2}}}, want: channel, refused: []string{ModelPath},
		},
	} {
		a := Assignment{Scenario: must(scenario.Read("{" + c.given + "}")), Controls: c.controls}
		got, refused := a.Apply(c.choices)
		if diff := cmp.Diff(string(must(scenario.Read("{"+c.want+"}")).JSON()), string(got.JSON())) + cmp.Diff(c.refused, refused); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestPreviewFindsTheFaultsOfAGoal(t *testing.T) {
	for want, change := range map[string]func(*Master, *Goal){
		"Solvable":            func(*Master, *Goal) {},
		"Not trivial":         func(*Master, *Goal) {},
		"No solution found":   func(_ *Master, g *Goal) { g.Target = -1 },
		"Trivial":             func(_ *Master, g *Goal) { g.Target = 30 },
		"with no tuning":      func(m *Master, _ *Goal) { m.Assignment.Controls[MethodPath] = Open },
		"start point is open": func(m *Master, _ *Goal) { m.Assignment.Controls[StartPath] = Open },
	} {
		m := lab()
		delete(m.Keys, "valley") // the search must find a solution by itself
		task := m.Assignment.Tasks()[1]
		change(&m, task.Goal)
		var said string
		for _, finding := range must(m.Preview(t.Context(), pool, task, nil)).Findings(*task.Goal) {
			said += finding.Text
		}
		if !strings.Contains(said, want) {
			t.Errorf("got %q, want %q", said, want)
		}
	}
}
