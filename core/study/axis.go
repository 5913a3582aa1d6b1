package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
)

// An Axis is a setting and the values to try for it. With none given, they are worked out from the problem.
type Axis struct {
	Path   string    `json:"path"`
	Values []float64 `json:"values,omitempty"`
}

// UnmarshalJSON refuses a null among the values, which the decoder would read as 0.
func (a *Axis) UnmarshalJSON(data []byte) error {
	var fields struct {
		Path   string      `json:"path"`
		Values param.Value `json:"values"`
	}
	err := text.ReadJSON(data, &fields)
	*a = Axis{Path: fields.Path, Values: fields.Values}
	return err
}

// Variable lists the settings of s that a study can vary.
func Variable(s scenario.Scenario) []scenario.Setting {
	return slices.DeleteFunc(s.Settings(), func(setting scenario.Setting) bool {
		return setting.Hidden || setting.Usual == param.Range{}
	})
}

func variable(s scenario.Scenario, path string) (scenario.Setting, error) {
	var paths []string
	for _, setting := range Variable(s) {
		if setting.Path == path {
			return setting, nil
		}
		paths = append(paths, setting.Path)
	}
	return scenario.Setting{}, fmt.Errorf("%q is not a setting that can be varied here; choose from %s", path, strings.Join(paths, ", "))
}

// UsualValues is the number of values along an axis unless told otherwise.
const UsualValues = 9

// fillAxes gives values to the axes that have none, around those that the scenario's first run uses.
var fillAxes = work.Define("study.axes", func(_ context.Context, s Study) ([]Axis, error) {
	return s.Vary, WithPlan(s.Scenario, func(plan *scenario.Plan) error {
		_, inForce, err := plan.Launch(s.Scenario.Seed)
		for i, axis := range s.Vary {
			if setting, _ := s.Scenario.Setting(axis.Path); len(axis.Values) == 0 {
				s.Vary[i] = Spread(setting, usualSpan(setting, inForce.Get(axis.Path)), UsualValues)
			}
		}
		return err
	})
})

// usualSpan is the range to try for a setting. That of a stop rule, a temperature or a step size goes by its
// present value, since the problem sets their scale.
func usualSpan(setting scenario.Setting, present param.Value) param.Range {
	span := setting.Usual
	switch {
	case strings.HasPrefix(setting.Path, "stop."):
		steps := append(slices.Clip(present), 5000)[0]
		span = param.Range{Min: math.Ceil(steps / 10), Max: 3 * steps}
	case setting.Scale == param.Log && !setting.Whole && setting.Derived != "" && len(present) > 0 && present[0] > 0:
		power := int(math.Round(exact.Log10(present[0]) - 2.6))
		span = param.Range{Min: text.Round(math.Pow10(power), 1), Max: text.Round(math.Pow10(power+4), 1)}
	}
	return param.Range{Min: max(span.Min, setting.Valid.Min), Max: min(span.Max, setting.Valid.Max)}
}

// Spread returns up to count round values from one end of span to the other, evenly spaced on the setting's scale.
func Spread(setting scenario.Setting, span param.Range, count int) Axis {
	axis := Axis{Path: setting.Path, Values: []float64{span.Min}}
	scale, step := ScaleOf(setting, []float64{span.Min, span.Max}), 1/float64(count-1)
	for i := 1; i < count-1; i++ {
		share := float64(i) * step
		exactly := scale.At(span, share)
		v := setting.Tidy(exactly)
		if off := scale.Share(span, v) - share; max(off, -off) > step/4 {
			v = text.Round(exactly, 9) // the range is too narrow for round numbers
			if setting.Whole {
				v = math.Round(exactly)
			}
		}
		axis.Values = append(axis.Values, v)
	}
	axis.Values = slices.Compact(append(axis.Values, span.Max))
	return axis
}

// ScaleOf returns the setting's own scale if all the values have a place on it, and else a linear one.
func ScaleOf(setting scenario.Setting, values []float64) param.Scale {
	if setting.Scale == param.Log && slices.Min(values) <= 0 || setting.Scale == param.NearOne && slices.Max(values) >= 1 {
		return param.Linear
	}
	return setting.Scale
}

// ParseAxis reads an axis as it is typed: "method.decay" for the usual values, "method.decay=0.9,0.99" for
// a list, or "method.decay=0.5:0.99:8" for a range and a count. A setting's name alone will do for its path.
func ParseAxis(s scenario.Scenario, typed string) (Axis, error) {
	path, values, given := strings.Cut(typed, "=")
	for _, setting := range Variable(s) {
		if setting.Name == path {
			path = setting.Path
		}
	}
	setting, err := variable(s, path)
	if err != nil || !given {
		return Axis{Path: path}, err
	}
	separator := ","
	if strings.Contains(values, ":") {
		separator = ":"
	}
	var numbers []float64
	for field := range strings.SplitSeq(values, separator) {
		v, err := text.ParseNumber(field)
		if err != nil {
			return Axis{}, fmt.Errorf("%s: %w", path, err)
		}
		numbers = append(numbers, v)
	}
	if separator == "," {
		slices.Sort(numbers)
		return Axis{Path: path, Values: numbers}, nil
	}
	count := append(numbers, UsualValues)[2]
	if len(numbers) > 3 || numbers[0] >= numbers[1] || count < 2 || count > MaxValues || count != float64(int(count)) {
		return Axis{}, fmt.Errorf("%s: a range is LOW:HIGH or LOW:HIGH:COUNT, with a count from 2 to %d", path, MaxValues)
	}
	return Spread(setting, param.Range{Min: numbers[0], Max: numbers[1]}, int(count)), nil
}

// usualAxes picks the settings to vary when a study names none: a sweep takes the first, and tuning all
// the main ones, but never those that make a channel. The length of a run counts only if time costs
// something, for else longer is always better.
func usualAxes(kind Kind, s scenario.Scenario) (axes []Axis) {
	for _, setting := range Variable(s) {
		main := !setting.More && (s.Problem.Function != nil || !strings.HasPrefix(setting.Path, "problem."))
		if setting.Replaces != "" {
			main = len(s.Get(setting.Path)) > 0
			axes = slices.DeleteFunc(axes, func(a Axis) bool { return main && a.Path == "method."+setting.Replaces })
		}
		if main && (setting.Path != "stop.iterations" || s.TimeCost[0] > 0 || len(axes) == 0) {
			axes = append(axes, Axis{Path: setting.Path})
		}
	}
	if kind == Sweep {
		return axes[:1]
	}
	return axes[:min(len(axes), kind.MostAxes())]
}

// Clash reports whether two settings cannot be varied together: they are one, or one takes the other's place.
func Clash(a, b scenario.Setting) bool {
	return a.Path == b.Path || a.Path == "method."+b.Replaces || b.Path == "method."+a.Replaces
}

func checkAxes(s Study) error {
	for i, axis := range s.Vary {
		setting, err := variable(s.Scenario, axis.Path)
		if err != nil {
			return err
		}
		if err := checkValues(setting, axis.Values); err != nil {
			return fmt.Errorf("%s: %w", axis.Path, err)
		}
		for _, earlier := range s.Vary[:i] {
			if other, _ := s.Scenario.Setting(earlier.Path); Clash(setting, other) {
				return fmt.Errorf("%s and %s set the same thing; vary only one of them", other.Path, axis.Path)
			}
		}
	}
	return nil
}

func checkValues(setting scenario.Setting, values []float64) error {
	if len(values) > MaxValues {
		return fmt.Errorf("takes at most %d values", MaxValues)
	}
	for i, v := range values {
		if err := setting.Check(v); err != nil {
			return err
		} else if i > 0 && v <= values[i-1] {
			return errors.New("the values must rise, with none repeated")
		}
	}
	return nil
}
