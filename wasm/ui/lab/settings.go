//go:build js

package lab

import (
	"context"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/agent"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/ui"
)

// Settings are the controls of a study.
type Settings struct {
	*Lab
	opened   int // the method of a race whose settings show, counted from 1
	expanded bool
	inForce  ui.Latest[scenario.Scenario, scenario.Scenario]
}

// settingsInForce fills in the values that a scenario's run works out for itself.
var settingsInForce = work.Define("lab.settings", func(_ context.Context, s scenario.Scenario) (inForce scenario.Scenario, err error) {
	err = study.WithPlan(s, func(plan *scenario.Plan) error {
		_, inForce, err = plan.Launch(s.Seed)
		return err
	})
	return inForce, err
})

// sliderAt returns the slider of one setting of the study's scenario.
func (c *Lab) sliderAt(path string) *ui.Slider {
	setting, _ := c.study.Scenario.Setting(path)
	return &ui.Slider{Param: setting.Param, Value: c.study.Scenario.Get(path), Set: func(value ...float64) {
		s := c.study
		s.Scenario = s.Scenario.With(path, value...)
		c.edit(s)
	}}
}

// utilitySliders holds the time cost and the threshold. Giving either a first value makes the study judge by it,
// but for the time cost in a race, whose methods all have the same time.
func (c *Lab) utilitySliders() []*ui.Slider {
	cost, threshold := c.sliderAt("timeCost"), c.sliderAt("threshold")
	cost.Param.Help += " The Lab then shows when it is best to stop."
	setCost, setThreshold := cost.Set, threshold.Set
	cost.Set = func(value ...float64) {
		if len(value) > 0 && value[0] == cost.Param.Usual.Min {
			value[0] = 0 // the slider's end
		} else if cost.Value[0] == 0 && c.study.Kind != study.Race {
			c.study.Measure = study.Utility
		}
		setCost(value...)
	}
	threshold.Set = func(value ...float64) {
		if len(threshold.Value) == 0 {
			c.study.Measure = study.Utility
		}
		setThreshold(value...)
	}
	return []*ui.Slider{cost, threshold}
}

var (
	seeds = param.Param{
		Name: "seeds", Label: "Seeds", Help: "How many runs of each. Four times as many halve the noise.",
		Valid: param.Range{Min: 1, Max: study.MaxSeeds}, Usual: param.Range{Min: 10, Max: 2000}, Scale: param.Log, Whole: true,
	}
	firstSeed = param.Param{
		Name: "seed", Label: "First seed", Help: "The seeds run on from this one. A sound verdict holds for any.",
		Valid: ui.Seeds, Whole: true,
	}
	goal = param.Param{
		Name: "goal", Label: "Goal", Help: "The best value that counts as a success.", Valid: param.Range{Min: -1e300, Max: 1e300},
		Derived: "within 0.01 of the known optimum, or else about the best that any trial found",
	}
)

// usualSliders holds the budget, unless it is being varied, and the number of seeds.
func (c *Settings) usualSliders() (sliders []*ui.Slider) {
	if path := c.study.BudgetPath(); !c.varies(path) {
		budget := c.sliderAt(path)
		budget.Param.More, budget.Param.Usual.Max = false, 1e6
		if rounds := c.results.Rounds; len(budget.Value) == 0 && rounds != nil {
			for _, arm := range rounds[0].Arms {
				if given := arm.Scenario.Get(path); len(given) > 0 {
					budget.Value, budget.Derived = given, true
				}
			}
		}
		sliders = append(sliders, budget)
	}
	return append(sliders, &ui.Slider{Param: seeds, Value: param.Value{float64(c.study.Seeds)}, Set: func(value ...float64) {
		s := c.study
		s.Seeds = int(append(value, float64(s.Kind.UsualSeeds()))[0])
		c.edit(s)
	}})
}

func (c *Settings) moreSliders() (sliders []*ui.Slider) {
	if c.study.Kind != study.Race {
		sliders = c.methodSliders(c.study.Scenario, func(method scenario.Method) {
			s := c.study
			s.Scenario.Method = method
			c.edit(s)
		})
	}
	for _, setting := range c.study.Scenario.Settings() {
		shared := strings.HasPrefix(setting.Path, "problem.") || strings.HasPrefix(setting.Path, "stop.")
		if shared && !setting.Hidden && setting.Path != c.study.BudgetPath() && !c.varies(setting.Path) {
			s := c.sliderAt(setting.Path)
			s.Param.More = true
			sliders = append(sliders, s)
		}
	}
	success := &ui.Slider{Param: goal, Value: c.study.Goal, Set: func(value ...float64) {
		s := c.study
		s.Goal = value
		c.edit(s)
	}}
	if len(success.Value) == 0 && c.results.Rounds != nil {
		success.Value, success.Derived = param.Value{c.results.Last().Goal}, true
	}
	return append(sliders, success, &ui.Slider{Param: firstSeed, Value: param.Value{float64(c.study.Scenario.Seed)}, Set: func(value ...float64) {
		s := c.study
		s.Scenario.Seed = int64(append(value, 1)[0])
		c.edit(s)
	}})
}

// methodSliders holds the settings of a scenario's method, but for those that are being varied.
func (c *Settings) methodSliders(s scenario.Scenario, set func(scenario.Method)) (sliders []*ui.Slider) {
	c.inForce.Task = settingsInForce
	c.inForce.Want(s)
	for _, setting := range s.Settings() {
		if !strings.HasPrefix(setting.Path, "method.") || setting.Hidden || c.varies(setting.Path) {
			continue
		}
		shown := &ui.Slider{Param: setting.Param, Value: s.Get(setting.Path), Set: func(value ...float64) { set(s.With(setting.Path, value...).Method) }}
		if known := c.inForce.Value; len(shown.Value) == 0 && known != nil && known.Method.Kind == s.Method.Kind {
			shown.Value, shown.Derived = slices.Compact(slices.Clone(known.Get(setting.Path))), true
		}
		sliders = append(sliders, shown)
	}
	return sliders
}

func (c *Settings) entrantSliders(i int) []*ui.Slider {
	return c.methodSliders(c.study.Entrant(i), func(method scenario.Method) {
		c.setMethods(slices.Replace(slices.Clone(c.study.Methods), i, i+1, method))
	})
}

func (c *Settings) entrantHelp(i int) string {
	table, _ := c.study.Entrant(i).MethodTable()
	return table.Help
}

func (c *Settings) toggle(i int) {
	if c.opened == i+1 {
		i = -1
	}
	c.opened = i + 1
}

func (c *Settings) setMethods(methods []scenario.Method) {
	s := c.study
	s.Methods, s.Scenario.Method = methods, methods[0]
	c.edit(s)
}

func (c *Settings) removeMethod(i int) {
	c.opened = 0
	c.setMethods(slices.Delete(slices.Clone(c.study.Methods), i, i+1))
}

// addMethod opens the settings of a second method of one kind, which is there to be made different.
func (c *Settings) addMethod(kind string) {
	method := scenario.Method{Kind: kind}
	if i := slices.IndexFunc(c.study.Methods, func(m scenario.Method) bool { return m.Kind == kind }); i >= 0 {
		method, c.opened = c.study.Methods[i], len(c.study.Methods)+1
	}
	c.setMethods(append(slices.Clip(c.study.Methods), method))
}

func (c *Settings) chooseMethod(kind string) {
	s := c.study
	s.Scenario.Method = scenario.Method{Kind: kind}
	s.Vary = nil
	c.edit(s)
}

// methods lists those that need nothing from the playground or from a training, after a first option.
func (c *Settings) methods(first ...ui.Option) []ui.Option {
	for _, table := range c.study.Scenario.Methods() {
		given := table.Name == agent.Learned.Name || table.Name == schedule.Hand.Name || table.Name == schedule.Drawn.Name
		if !given || c.study.Kind != study.Race && table.Name == c.study.Scenario.Method.Kind {
			first = append(first, ui.Option{Value: table.Name, Label: table.Label})
		}
	}
	return first
}

func (c *Settings) measures() []ui.Option {
	best := "Judge by the best value found"
	if c.study.Scenario.Problem.Channel != nil {
		best = "Judge by the fewest tracks"
	}
	return []ui.Option{
		{Value: string(study.Best), Label: best},
		{Value: string(study.Utility), Label: "Judge by net utility"},
		{Value: string(study.Success), Label: "Judge by success rate"},
	}
}

func (c *Settings) setMeasure(measure string) {
	s := c.study
	s.Measure = study.Measure(measure)
	c.edit(s)
}
