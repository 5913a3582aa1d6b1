package classroom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// Flags ask the teacher to look. None changes a mark.

func (s *Student) flag(format string, details ...any) {
	s.Flags = append(s.Flags, fmt.Sprintf(format, details...))
}

// Label is the student's name, or where the hand-in came from if it has none.
func (h HandIn) Label() string {
	if h.Name == "" {
		return h.Source
	}
	return h.Name
}

func (h HandIn) person() string { return strings.ToLower(h.Label() + "\n" + h.StudentID) }

// latest keeps the last hand-in of each piece of work. Hand-ins under one name that were begun separately
// all stay, since they may come from two people.
func (a Assignment) latest(handIns []HandIn) []Student {
	var students []Student
	var sources [][]string
	places := map[string]int{}
	for _, h := range handIns {
		key := h.person() + "\n" + h.Origin
		i, seen := places[key]
		if !seen {
			i, places[key] = len(students), len(students)
			students, sources = append(students, Student{HandIn: h}), append(sources, nil)
		}
		sources[i] = append(sources[i], h.Source)
		if kept := students[i]; h.Made > kept.Made || h.Made == kept.Made && h.Checksum > kept.Checksum {
			students[i].HandIn = h
		}
	}

	edition := a.Edition()
	for i := range students {
		s := &students[i]
		if len(sources[i]) > 1 {
			s.flag("Repeated: handed in %d times (%s); the latest counts", len(sources[i]), some(sources[i]))
		}
		if s.Edited {
			s.flag("Edited: the checksum does not match")
		}
		if a.mayDiffer(s.Work) {
			s.flag("Made with engine revision %d, not %d: the student's own check may have differed", s.Engine, scenario.Engine)
		}
		if s.Edition != edition {
			s.flag("Made from another edition of the assignment")
		}
	}
	return students
}

// mayDiffer reports whether the student's release of Kiln may have run their settings otherwise.
func (a Assignment) mayDiffer(w Work) bool {
	return w.Engine != scenario.Engine && slices.ContainsFunc(a.Goals(), func(goal Task) bool {
		s, _ := a.Apply(*cmp.Or(w.Answers[goal.ID].Settings, &Settings{}))
		return s.MayDifferUnder(w.Engine)
	})
}

// shortestTelling is the length from which two equal written answers are unlikely to be chance.
const shortestTelling = 60

// flagTwins flags the students whose hand-ins have something in common that they should not.
func (r *Report) flagTwins() {
	tasks := r.Assignment.Tasks()
	r.flagEqual("Same name as another hand-in, begun separately (%s); both are listed",
		func(s *Student) string { return s.person() }, func(s *Student) string { return s.Source })
	name := func(s *Student) string { return s.Label() }
	r.flagEqual("Begun in the same browser as %s", func(s *Student) string { return s.Origin }, name)

	untouched := string(text.CompactJSON(r.Assignment.Choices(r.Assignment.Scenario)))
	whole := func(s *Student) string {
		key, telling := "", false
		for _, task := range tasks {
			answer := s.Answers[task.ID]
			settings := string(text.CompactJSON(answer.Settings))
			key += fmt.Sprintln(answer.Choice, words(answer.Text), settings)
			telling = telling || words(answer.Text) != "" || answer.Settings != nil && settings != untouched
		}
		if !telling { // anyone may pick the same options, or change nothing
			return ""
		}
		return key
	}
	identical := r.flagEqual("Identical answers and settings to %s", whole, name)
	for _, task := range tasks {
		r.flagEqual(task.Name+": the same words as %s", func(s *Student) string {
			if written := words(s.Answers[task.ID].Text); len(written) >= shortestTelling {
				return written
			}
			return ""
		}, name, identical...)
	}
}

// flagEqual flags the students who share a key that is not empty, naming the others. It spares those whom
// an earlier call reported, and reports whom it flagged.
func (r *Report) flagEqual(format string, key, name func(*Student) string, spared ...bool) []bool {
	keys, places, flagged := make([]string, len(r.Students)), make([]int, len(r.Students)), make([]bool, len(r.Students))
	names := map[string][]string{}
	for i := range r.Students {
		keys[i] = key(&r.Students[i])
		places[i] = len(names[keys[i]])
		names[keys[i]] = append(names[keys[i]], name(&r.Students[i]))
	}
	for i, k := range keys {
		if flagged[i] = k != "" && len(names[k]) > 1 && (spared == nil || !spared[i]); flagged[i] {
			r.Students[i].flag(format, some(slices.Delete(slices.Clone(names[k]), places[i], places[i]+1)))
		}
	}
	return flagged
}

func words(written string) string { return strings.ToLower(strings.Join(strings.Fields(written), " ")) }

// some lists a few names, which may themselves hold commas.
func some(names []string) string { return text.Few(names, 3, "; ") }
