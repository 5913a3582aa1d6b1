//go:build js

package class

import (
	"context"
	"fmt"
	"strconv"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/share"
)

// pageSize is the most students shown at once, which keeps a render quick.
const pageSize = 60

// Results shows a report, and takes the teacher's marks for written answers.
type Results struct {
	master   classroom.Master
	report   *classroom.Report
	tasks    []classroom.Task
	overview classroom.Overview
	marking  int // the task whose answers are showing, or -1 for the table of marks
	first    int // the first student shown
	export   effort
	err      error
}

func newResults(master classroom.Master, report *classroom.Report) *Results {
	c := &Results{master: master, report: report, tasks: report.Assignment.Tasks(), marking: -1}
	for i := range report.Students {
		for t, task := range c.tasks {
			if student := &report.Students[i]; student.Marks[t].Pending {
				if points, err := strconv.ParseFloat(load(c.key(student, task)), 64); err == nil {
					student.Marks[t] = classroom.Mark{Points: min(points, task.Points)}
				}
			}
		}
	}
	c.overview = report.Overview()
	return c
}

// key follows the student and their words, so that a mark outlasts a later hand-in with the same answer.
func (c *Results) key(student *classroom.Student, task classroom.Task) string {
	return marksFolder + c.master.Assignment.ID + "/" + student.AnswerID(task)
}

func (c *Results) views() []ui.Option {
	views := []ui.Option{{Value: "-1", Label: "Marks"}}
	for t, task := range c.tasks {
		if task.Kind == classroom.Written {
			views = append(views, ui.Option{Value: strconv.Itoa(t), Label: "Answers to " + task.Name})
		}
	}
	return views
}

func (c *Results) setView(view string) {
	c.marking, _ = strconv.Atoi(view)
	c.first = 0
}

func (c *Results) shown() (students []*classroom.Student) {
	for i := c.first; i < min(c.first+pageSize, len(c.report.Students)); i++ {
		students = append(students, &c.report.Students[i])
	}
	return students
}

func (c *Results) written(student *classroom.Student) string {
	task := c.tasks[c.marking]
	return task.Says(student.Answers[task.ID])
}

func (c *Results) given(student *classroom.Student) string {
	if mark := student.Marks[c.marking]; !mark.Pending {
		return text.Exact(mark.Points)
	}
	return ""
}

func (c *Results) give(student *classroom.Student, event vugu.DOMEvent) {
	task, allowed := c.tasks[c.marking], classroom.Points
	allowed.Valid.Max = task.Points
	points, err := allowed.Parse(browser.Value(event))
	if browser.Complain(event, err); err != nil {
		return
	}
	mark, saved := classroom.Mark{Pending: true}, ""
	if len(points) > 0 {
		mark, saved = classroom.Mark{Points: points[0]}, text.Exact(points[0])
	}
	student.Marks[c.marking] = mark
	save(c.key(student, task), saved)
	c.overview = c.report.Overview()
}

func total(student *classroom.Student) string {
	points, pending := student.Total()
	if pending {
		return text.Number(points) + " so far"
	}
	return text.Number(points)
}

func (c *Results) replay(student *classroom.Student, task classroom.Task) {
	s, _ := c.report.Assignment.Replay(*student, task)
	s.Note = "Go back to return to the marks."
	ui.Go(s)
}

func (c *Results) position() string {
	return fmt.Sprint(c.first+1, " to ", min(c.first+pageSize, len(c.report.Students)), " of ", len(c.report.Students))
}

type gradebookOrder struct {
	Report *classroom.Report
	Base   string
}

// Packing a replay link for every student is too slow for the page's own thread.
var writeGradebook = work.Define("class.gradebook", func(_ context.Context, order gradebookOrder) ([]byte, error) {
	return order.Report.Gradebook(order.Base), nil
})

func (c *Results) download() {
	var book []byte
	order := gradebookOrder{c.report, share.Address()}
	c.export.start(func(ctx context.Context, _ study.Progress) (err error) {
		book, err = writeGradebook.Do(ctx, pool.Shared, order)
		return err
	}, func(err error) {
		if c.err = err; err == nil {
			browser.Download(text.Slug(c.master.Assignment.Title+" gradebook")+".csv", book)
		}
	})
}

// Marks is the table of every student's marks.
type Marks struct{ *Results }

func (c *Marks) headings() []string {
	headings := []string{"Student", "Total"}
	for _, task := range c.tasks {
		headings = append(headings, task.Name)
	}
	return append(headings, "Flags")
}
