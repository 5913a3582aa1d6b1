package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
)

// studyOptions are the flags that all studies take.
type studyOptions struct {
	Seeds   *int     `short:"n" placeholder:"N" help:"How many seeds, from the scenario's own on; by default 200, or 50 in a sweep."`
	Measure string   `placeholder:"NAME" help:"What to judge by: best, utility or success."`
	Goal    *float64 `placeholder:"VALUE" help:"The best value that counts as a success."`
	poolOption

	JSON      bool `xor:"output" help:"Print the results as JSON."`
	CSV       bool `xor:"output" help:"Print the summary as CSV."`
	TrialsCSV bool `xor:"output" name:"trials-csv" help:"Print every trial as CSV."`
	Link      bool `xor:"output" help:"Run nothing; print the link that opens the study in the Lab."`
	baseOption
}

// run carries out a study and prints it. With runs, the JSON is that of the trials command.
func (o studyOptions) run(ctx context.Context, s study.Study, runs bool) error {
	if o.Seeds != nil {
		s.Seeds = *o.Seeds
	}
	if o.Measure != "" {
		s.Measure = study.Measure(o.Measure)
	}
	if o.Goal != nil {
		s.Goal = []float64{*o.Goal}
	}
	if err := s.Check(); err != nil {
		return err
	}
	if o.Link {
		return o.printLink(s.Link())
	}

	bar := progress{label: "trials"}
	notebook := study.Notebook{Pool: o.pool(), Progress: bar.count, Answers: runs && o.JSON}
	findings, err := notebook.Run(ctx, s)
	bar.clear()
	if err != nil {
		return err
	}
	switch {
	case o.JSON && runs:
		return printResult(trialsJSON(findings))
	case o.JSON:
		return printResult(findingsJSON(findings))
	case o.CSV:
		return printResult(text.CSV(findings.SummaryTable()))
	case o.TrialsCSV:
		return text.WriteCSV(os.Stdout, findings.TrialRows)
	}
	return printResult(findingsText(findings))
}

type trialsCommand struct {
	scenarioArgument
	studyOptions
}

func (c trialsCommand) Run(ctx context.Context) error {
	s, err := c.read()
	if err != nil {
		return err
	}
	return c.run(ctx, study.New(study.Race, s), true)
}

type raceCommand struct {
	scenarioArgument
	Rivals []string `arg:"" name:"rival" sep:"none" help:"A method to race the scenario's own against: a kind such as lam, a JSON object, or a scenario whose method is meant."`
	studyOptions
}

func (c raceCommand) Run(ctx context.Context) error {
	s, err := c.read()
	if err != nil {
		return err
	}
	race := study.Study{Kind: study.Race, Scenario: s, Methods: []scenario.Method{s.Method}, Seeds: study.Race.UsualSeeds()}
	for _, rival := range c.Rivals {
		method, err := readMethod(rival)
		if err != nil {
			return fmt.Errorf("%.60s: %w", rival, err)
		}
		race.Methods = append(race.Methods, method)
	}
	return c.run(ctx, race, false)
}

func readMethod(argument string) (method scenario.Method, err error) {
	switch {
	case strings.HasPrefix(argument, "{"):
		return method, text.ReadJSON([]byte(argument), &method)
	case strings.ContainsAny(argument, "./#"):
		s, err := scenarioArgument{argument}.read()
		return s.Method, err
	}
	return scenario.Method{Kind: argument}, nil
}

type sweepCommand struct {
	scenarioArgument
	Vary []string `short:"v" sep:"none" placeholder:"SETTING[=VALUES]" help:"A setting and its values: decay, decay=0.9,0.99 or decay=0.5:0.99:8. Repeat it for a grid."`
	Tune bool     `help:"Tune the settings one at a time, and confirm the winner on fresh seeds."`
	studyOptions
}

func (c sweepCommand) Run(ctx context.Context) error {
	s, err := c.read()
	if err != nil {
		return err
	}
	sweep := study.Study{Kind: study.Sweep, Scenario: s, Seeds: study.Sweep.UsualSeeds()}
	if c.Tune {
		sweep.Kind = study.Tune
	}
	for _, typed := range c.Vary {
		axis, err := study.ParseAxis(s, typed)
		if err != nil {
			return fmt.Errorf("--vary: %w", err)
		}
		sweep.Vary = append(sweep.Vary, axis)
	}
	return c.run(ctx, sweep, false)
}

type studyCommand struct {
	Study string `arg:"" help:"A study: a file, a link, or - for standard input."`
	studyOptions
}

func (c studyCommand) Run(ctx context.Context) error {
	supplied, err := readInput(c.Study)
	if err != nil {
		return err
	}
	s, err := study.Read(supplied)
	if err != nil {
		return err
	}
	if s.OtherEngine() {
		warn("this study was saved by another engine revision, so its numbers may differ")
	}
	return c.run(ctx, s, false)
}
