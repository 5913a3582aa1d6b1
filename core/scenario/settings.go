package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/param"
)

// Stops declares the stop rules.
var Stops = param.Table{Name: "stop", Label: "Stop rules", Params: []param.Param{
	{
		Name: "iterations", Label: "Steps", Help: "The most moves that the run may try.",
		Valid: param.Counts, Usual: param.Range{Min: 100, Max: 1e8}, Scale: param.Log, Whole: true,
		Derived: "a length that suits the problem, if no other rule is given",
	},
	{
		Name: "evaluations", Label: "Evaluations", Help: "The most times that the objective may be worked out, tuning included.",
		Valid: param.Counts, Usual: param.Range{Min: 100, Max: 1e8}, Scale: param.Log, Whole: true, Derived: "no limit", More: true,
	},
	{
		Name: "stall", Label: "Patience", Help: "Stop after this many steps without a new best.",
		Valid: param.Counts, Usual: param.Range{Min: 10, Max: 1e6}, Scale: param.Log, Whole: true, Derived: "no limit", More: true,
	},
	{
		Name: "target", Label: "Target", Help: "Stop once the best value is this good.",
		Valid: param.Any, Derived: "none", More: true,
	},
}}

var (
	timeCost = param.Param{
		Name: "timeCost", Label: "Time cost", Help: "Utility lost for each step taken.",
		Valid: param.Range{Max: 1e100}, Usual: param.Range{Min: 1e-6, Max: 0.1}, Scale: param.Log, Hidden: true,
		Derived: "0.0005 for channels, otherwise 0",
	}
	threshold = param.Param{
		Name: "threshold", Label: "Threshold", Help: "A result that is not this good is worth nothing.",
		Valid: param.Any, Hidden: true, Derived: "none",
	}
	utilities = param.Table{Params: []param.Param{timeCost, threshold}}
)

// A Setting is a parameter and its place in the scenario, such as "method.t0" or "stop.iterations".
type Setting struct {
	Path string
	param.Param
}

// Settings lists the numeric settings that apply to the scenario.
func (s Scenario) Settings() []Setting {
	var settings []Setting
	add := func(prefix string, params []param.Param) {
		for _, p := range params {
			settings = append(settings, Setting{Path: prefix + p.Name, Param: p})
		}
	}
	table, _ := s.MethodTable() // an unknown method has no settings
	add("method.", table.Params)
	add("stop.", Stops.Params)
	add("problem.", s.Problem.definition().params(s.Method.Kind))
	add("", utilities.Params)
	return settings
}

// Setting finds one of Settings by its path.
func (s Scenario) Setting(path string) (Setting, bool) {
	settings := s.Settings()
	i := slices.IndexFunc(settings, func(setting Setting) bool { return setting.Path == path })
	if i < 0 {
		return Setting{}, false
	}
	return settings[i], true
}

// Get returns the value at the path of one of Settings, which is empty if unset.
func (s Scenario) Get(path string) param.Value {
	switch part, name, _ := strings.Cut(path, "."); part {
	case "method":
		return s.Method.Values[name]
	case "stop":
		return s.Stop[name]
	case "problem":
		return s.Problem.definition().get(name)
	case timeCost.Name:
		return s.TimeCost
	}
	return s.Threshold
}

// With returns the scenario with a new value at the path of one of Settings; no value unsets it. Setting
// one of two alternatives, such as a decay and an end temperature, unsets the other.
func (s Scenario) With(path string, value ...float64) Scenario {
	switch part, name, _ := strings.Cut(path, "."); part {
	case "method":
		s.Method.Values = with(s.Method.Values, name, value)
		table, _ := s.MethodTable()
		for _, p := range table.Params {
			if p.Name == name {
				delete(s.Method.Values, p.Replaces)
			} else if p.Replaces == name {
				delete(s.Method.Values, p.Name)
			}
		}
	case "stop":
		s.Stop = with(s.Stop, name, value)
	case "problem":
		s.Problem = s.Problem.definition().with(name, value)
	case timeCost.Name:
		s.TimeCost = value
	default:
		s.Threshold = value
	}
	return s
}

func with(values param.Values, name string, value param.Value) param.Values {
	changed := param.Values{}
	maps.Copy(changed, values)
	if changed[name] = value; len(value) == 0 {
		delete(changed, name)
	}
	return changed
}

// Rescaled prepares a scenario whose problem has just been replaced. It drops what belonged to the old one:
// its temperatures and other derived settings, targets, view, title and note.
func (s Scenario) Rescaled() Scenario {
	table, err := s.MethodTable()
	if err != nil {
		s.Method = Method{Kind: Auto}
	}
	for _, p := range table.Params {
		if p.Derived != "" || p.Hidden {
			s = s.With("method." + p.Name)
		}
	}
	s.Title, s.Note, s.Threshold, s.View = "", "", nil, View{Mode: s.View.Mode}
	return s.With("stop.target")
}
