package classroom

import (
	"context"
	"fmt"
	"sort"
	"strings"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// A Report is the marks of a class.
type Report struct {
	Assignment Assignment
	Students   []Student // in order of name
	Broken     []HandIn

	keys map[string]Key
}

// A Student is one graded hand-in.
type Student struct {
	HandIn
	Marks []Mark // one for each of the assignment's tasks
	Flags []string
}

// A Mark is what a student earned for one task.
type Mark struct {
	Points float64
	// Pending is set on a written answer until the teacher marks it.
	Pending bool
	// Outcome is nil except for a goal that was attempted.
	Outcome *Outcome
}

// Total is the student's points so far, and whether any are still to be given.
func (s Student) Total() (points float64, pending bool) {
	for _, mark := range s.Marks {
		points, pending = points+mark.Points, pending || mark.Pending
	}
	return points, pending
}

// AnswerID identifies a student's answer to a question, and changes if its words do.
func (s Student) AnswerID(task Task) string {
	return exact.Hash(0).Text(s.person()).Text(task.ID).Text(task.Says(s.Answers[task.ID])).String()
}

// Grade marks hand-ins. Each goal is run again from the student's settings, on the private seeds.
func (m Master) Grade(ctx context.Context, pool work.Pool, handIns []HandIn, progress study.Progress) (*Report, error) {
	if err := CheckCount(handIns); err != nil {
		return nil, err
	}
	a := m.Assignment
	if _, err := a.Scenario.Compile(); err != nil {
		return nil, fmt.Errorf("the assignment's own scenario cannot run: %w", err)
	}
	report := a.roll(handIns)
	report.keys = m.Keys
	goals, graded := len(a.Goals()), 0
	for t, task := range a.Tasks() {
		for i := range report.Students {
			student := &report.Students[i]
			student.Marks = append(student.Marks, m.markQuestion(task, student.Answers[task.ID]))
		}
		if task.Kind == Challenge {
			if err := m.markGoal(ctx, pool, report.Students, t, progress.Part(graded, goals)); err != nil {
				return nil, err
			}
			graded++
		}
	}
	report.flagTwins()
	return report, nil
}

// roll sorts hand-ins into students and those that cannot be graded.
func (a Assignment) roll(handIns []HandIn) *Report {
	report := &Report{Assignment: a}
	var sound []HandIn
	for _, h := range handIns {
		if h.Fault == "" && h.Assignment != a.ID {
			h = HandIn{Source: h.Source, Fault: fmt.Sprintf("%s did another assignment, %q", h.Label(), h.Title)}
		}
		if h.Fault == "" {
			sound = append(sound, h)
		} else {
			report.Broken = append(report.Broken, h)
		}
	}
	report.Students = a.latest(sound)
	sort.SliceStable(report.Students, func(i, j int) bool {
		x, y := &report.Students[i], &report.Students[j]
		if order := strings.Compare(x.person(), y.person()); order != 0 {
			return order < 0
		}
		return x.Checksum < y.Checksum
	})
	return report
}

func (m Master) markQuestion(task Task, answer Answer) Mark {
	if task.Kind == Choice && answer.Choice == m.Keys[task.ID].Choice {
		return Mark{Points: task.Points}
	}
	return Mark{Pending: task.Kind == Written && strings.TrimSpace(answer.Text) != ""}
}

// heldRuns bounds the results that are held at once, and the time that the page's thread spends on one lot.
const heldRuns = 6000

// markGoal fills in every student's mark number t. Settings that several students share run once.
func (m Master) markGoal(ctx context.Context, pool work.Pool, students []Student, t int, progress study.Progress) error {
	task, seeds := m.Assignment.Tasks()[t], m.privateSeeds()
	groups := bySettings(students, task)
	size := max(heldRuns/len(seeds), 1)
	for first := 0; first < len(groups); first += size {
		lot := groups[first:min(first+size, len(groups))]
		scenarios, refused := make([]scenario.Scenario, len(lot)), make([][]string, len(lot))
		for i, group := range lot {
			scenarios[i], refused[i] = m.Assignment.Apply(*group[0].Answers[task.ID].Settings)
		}
		outcomes, err := task.Goal.Judge(ctx, pool, scenarios, seeds, progress.Part(first/size, (len(groups)-1)/size+1))
		if err != nil {
			return err
		}
		for i, group := range lot {
			for _, student := range group {
				student.Marks[t] = student.markOutcome(task, &outcomes[i], refused[i])
			}
		}
	}
	return nil
}

// bySettings groups the students who attempted a goal.
func bySettings(students []Student, task Task) (groups [][]*Student) {
	places := map[string]int{}
	for i := range students {
		if choices := students[i].Answers[task.ID].Settings; choices != nil {
			key := string(text.CompactJSON(choices))
			if _, seen := places[key]; !seen {
				places[key], groups = len(groups), append(groups, nil)
			}
			groups[places[key]] = append(groups[places[key]], &students[i])
		}
	}
	return groups
}

func (s *Student) markOutcome(task Task, outcome *Outcome, refused []string) Mark {
	if refused != nil {
		s.flag("%s: changes to locked settings were ignored (%s)", task.Name, strings.Join(refused, ", "))
	}
	if outcome.Fault != "" {
		s.flag("%s: the settings cannot run (%s)", task.Name, oneLine(outcome.Fault))
	}
	if outcome.Passed {
		return Mark{Points: task.Points, Outcome: outcome}
	}
	return Mark{Outcome: outcome}
}

// Replay returns a run of the settings with which a student attempted a goal, as they were graded. It has
// the assignment's own seed, so that passing it on gives no private seed away.
func (a Assignment) Replay(student Student, task Task) (s scenario.Scenario, attempted bool) {
	choices := student.Answers[task.ID].Settings
	if task.Kind != Challenge || choices == nil {
		return s, false
	}
	s, _ = a.Apply(*choices)
	s.Title, s.Note = student.Label()+": "+task.Name, ""
	return task.Goal.Confine(s), true
}
