//go:build js

// Package learn is the Lab's screen on which an agent is trained.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/kiln/kiln/core/agent/train"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/job"
)

// Page is the first word of a training's link. Its value is a scenario, and its options are the agent's
// settings. If the scenario holds a policy, the screen shows that policy and trains none.
const Page = "train"

// Training is the screen. Its host chooses the problem and the utility, and tells it through Show.
type Training struct {
	// Changed is called when the user has changed what Document returns.
	Changed func()

	course train.Course
	runs   int
	pool   work.Pool

	job     job.Job
	session *session
	before  *session // the latest one to finish on this problem with other settings

	cards    cards
	shownMap string
	sharing  *link.Fragment
	file     ui.Latest[browser.File, link.Fragment]
}

// Settings is the agent's part of the Lab's column of settings.
type Settings struct{ *Training }

// Open takes the agent's settings, and any policy, from a link. Show must follow.
func (c *Training) Open(f link.Fragment) (err error) {
	course, runs := train.Course{Agent: f.Options["agent"], Values: param.Values{}}, int(train.Runs.Default)
	if f.Value != "" {
		if course.Scenario, err = ui.Scenarios(f.Value); err != nil {
			return err
		}
	}
	table, err := course.Table()
	if err != nil {
		return err
	}
	for _, p := range append([]param.Param{train.Runs}, table.Params...) {
		switch value, err := p.Parse(f.Options[p.Name]); {
		case err != nil:
			return fmt.Errorf("%s: %w", p.Name, err)
		case len(value) == 0:
		case p.Name == train.Runs.Name:
			runs = int(value[0])
		default:
			course.Values[p.Name] = value
		}
	}
	c.course, c.runs, c.file.Err, c.sharing = course, runs, nil, nil
	return nil
}

// Document returns what repeats the training on show.
func (c *Training) Document() ui.Document { return document{c.course, c.runs} }

type document struct {
	course train.Course
	runs   int
}

func (d document) Link() link.Fragment {
	f := d.course.Scenario.Link()
	if f.Page = Page; d.course.Agent != "" {
		f = f.With("agent", d.course.Agent)
	}
	for name, value := range d.course.Values {
		f = f.With(name, text.Exact(value[0]))
	}
	return f.With(train.Runs.Name, fmt.Sprint(d.runs))
}

// Show trains on the problem and the utility of s. Call it when the screen appears, and whenever they change.
func (c *Training) Show(s scenario.Scenario, pool work.Pool) {
	s = s.Saved()
	s.Method, s.Stop = scenario.Method{Kind: scenario.Auto}, nil
	if was := c.course.Scenario; was.Problem != (scenario.Problem{}) {
		was = was.Saved()
		if s.Seed = was.Seed; !reflect.DeepEqual(s.Problem, was.Problem) {
			c.course = train.Course{} // its settings were made for another problem
		} else if c.given() && slices.Equal(s.TimeCost, was.TimeCost) && slices.Equal(s.Threshold, was.Threshold) {
			s.Method = was.Method
		}
	}
	c.pool, c.runs = pool, cmp.Or(c.runs, int(train.Runs.Default))
	c.course.Scenario = s
	c.begin()
}

// Leave pauses the training.
func (c *Training) Leave() {
	c.job.Stop()
	c.file.Forget()
}

// given reports whether the screen shows a policy that was opened, not trained here.
func (c *Training) given() bool { return c.course.Scenario.Method.Policy != nil }

// settle is how long a change waits for the next before training starts.
const settle = 200 * time.Millisecond

// begin starts the course, or carries it on if it is that of the present session.
func (c *Training) begin() {
	if old := c.session; old == nil || !reflect.DeepEqual(old.course, c.course) || old.made > c.runs {
		if old != nil && old.finished {
			c.before = old
		}
		if c.before != nil && !reflect.DeepEqual(c.before.course.Scenario.Problem, c.course.Scenario.Problem) {
			c.before = nil
		}
		c.session = &session{course: c.course}
	}
	c.session.finished = false
	c.job.Start(settle, c.session.until(c.runs, c.pool))
}

// edit makes a user's change. Any but that of the runs starts afresh.
func (c *Training) edit(change func()) {
	c.course.Values, c.course.Scenario.Method = maps.Collect(maps.All(c.course.Values)), scenario.Method{Kind: scenario.Auto}
	change()
	c.begin()
	c.Changed()
}

func (c *Training) table() param.Table {
	table, _ := c.course.Table() // Open has checked the name
	return table
}

func agents() (options []ui.Option) {
	for _, table := range train.Agents {
		options = append(options, ui.Option{Value: table.Name, Label: table.Label})
	}
	return options
}

func (c *Training) chooseAgent(name string) {
	c.edit(func() { c.course.Agent, c.course.Values = name, param.Values{} })
}

var seed = param.Param{
	Name: "seed", Label: "Training seed", Help: "The same seed and settings always give the same policy.",
	Valid: ui.Seeds, Whole: true, Default: 1,
}

func (c *Training) setRuns(value ...float64) {
	c.edit(func() { c.runs = int(append(value, train.Runs.Default)[0]) })
}

// press does what the main button says.
func (c *Training) press() {
	switch {
	case c.job.Running():
		c.job.Stop()
	case c.job.Stopped:
		c.begin()
	case c.given():
		c.setRuns(float64(c.runs))
	default:
		c.setRuns(min(float64(2*c.session.made), train.Runs.Valid.Max))
	}
}

func (c *Training) setSeed(value ...float64) {
	c.edit(func() { c.course.Scenario.Seed = int64(append(value, seed.Default)[0]) })
}

// value returns one of the agent's settings: as it is set, or else as it was worked out.
func (c *Training) value(name string) param.Value {
	if value := c.table().WithDefaults(c.course.Values)[name]; len(value) > 0 {
		return value
	}
	if policy := c.session.learned.Method.Policy; policy != nil && policy.Feedback != nil {
		f := policy.Feedback
		return param.Values{"hot": {f.Hot}, "cold": {f.Cold}, "length": {float64(f.Length)}}[name]
	} else if policy != nil && len(c.session.latest().Samples[0].Turns) > 0 {
		return param.Value{c.session.latest().Samples[0].Turns[0].Temperature} // the paper's agent derives only t0
	}
	return nil
}

func (c *Training) setter(name string) func(...float64) {
	return func(value ...float64) {
		c.edit(func() {
			if c.course.Values[name] = value; len(value) == 0 {
				delete(c.course.Values, name)
			}
		})
	}
}

// watch plays the policy under a seed, on the screen of its problem.
func (c *Training) watch(seed int64) {
	s := c.session.learned
	s.Seed = seed
	ui.Go(s)
}

func (c *Training) watchMiddling() {
	samples := c.session.latest().Samples
	c.watch(samples[len(samples)/2].Seed)
}

func (c *Training) race() {
	ui.Go(study.AgainstRivals(c.session.learned))
}

func (c *Training) save() { browser.Download("kiln-policy.json", c.session.learned.JSON()) }

func (c *Training) share() { c.sharing = new(c.session.learned.Link()) }

// linkToPolicy returns the link that shows the policy in a file.
var linkToPolicy = work.Define("link to policy", func(_ context.Context, file browser.File) (link.Fragment, error) {
	s, err := scenario.Read(text.Decode(file.Data))
	if err == nil && s.Method.Policy == nil {
		err = errors.New("this scenario holds no policy")
	}
	if err != nil {
		return link.Fragment{}, fmt.Errorf("%s: %w", file.Name, err)
	}
	return ui.On{Page: Page, Document: s}.Link(), nil
})

// OpenFile shows a saved policy.
func (c *Training) OpenFile(files []browser.File, err error) {
	if c.file.Task, c.file.Err = linkToPolicy, err; err == nil {
		c.file.Ask(files[0], browser.Go)
	}
}
