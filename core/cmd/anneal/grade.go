package main

import (
	"context"
	"fmt"
	"os"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/text"
)

type gradeCommand struct {
	masterArguments
	HandIns []string `arg:"" name:"handin" sep:"none" help:"A hand-in, a folder or zip of them, a form's CSV of codes, a code, or - for standard input."`
	CSV     bool     `help:"Print the gradebook as CSV."`
	Output  string   `short:"o" placeholder:"FILE" help:"Also write the gradebook to this file."`
}

func (c gradeCommand) Run(ctx context.Context) error {
	master, err := c.read()
	if err != nil {
		return err
	}
	var handIns []classroom.HandIn
	for _, argument := range c.HandIns {
		if handIns, err = collect(handIns, argument); err != nil {
			return err
		}
	}
	bar := progress{label: "grading"}
	report, err := master.Grade(ctx, c.pool(), handIns, func(done, total int) { bar.count(100*done/total, 100) })
	if bar.clear(); err != nil {
		return err
	}

	for _, h := range report.Broken {
		warn("not graded: %s: %s", h.Source, h.Fault)
	}
	if len(report.Students) == 0 {
		return fmt.Errorf("no hand-in for %q was found", master.Assignment.Title)
	}
	if c.Output != "" {
		if err := os.WriteFile(c.Output, report.Gradebook(c.address()), 0o600); err != nil {
			return err
		}
	}
	if c.CSV {
		return printResult(report.Gradebook(c.address()))
	}
	return printResult(marksText(report))
}

func marksText(report *classroom.Report) string {
	tasks, headings := report.Assignment.Tasks(), []string{"Name", "ID"}
	for _, task := range tasks {
		headings = append(headings, task.Name)
	}
	rows := [][]string{append(headings, "Total of "+text.Number(report.Assignment.Points()))}
	var flags [][]string
	for _, student := range report.Students {
		row := []string{student.Label(), student.StudentID}
		for i, task := range tasks {
			row = append(row, task.Show(student.Marks[i]))
		}
		total, _ := student.Total()
		rows = append(rows, append(row, text.Number(total)))
		for _, flag := range student.Flags {
			flags = append(flags, []string{student.Label() + ": " + flag})
		}
	}
	if flags == nil {
		return lineUp(rows)
	}
	return lineUp(rows) + "\n" + lineUp(flags)
}
