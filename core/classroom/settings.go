package classroom

import (
	"cmp"
	"slices"

	"github.com/kiln/kiln/core/agent"
	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
)

// Settings are a student's choices, to be laid over the teacher's scenario. They cannot hold a problem.
type Settings struct {
	Method  string          `json:"method,omitempty"`
	Policy  *agent.Policy   `json:"policy,omitempty"`
	Model   group.Model     `json:"model,omitempty"`
	Doglegs channel.Doglegs `json:"doglegs,omitempty"`
	Values  param.Values    `json:"values,omitempty"` // by path; an empty value unsets the teacher's
}

// Choices returns what a student has chosen in s, as far as the assignment leaves it open.
func (a Assignment) Choices(s scenario.Scenario) Settings {
	s = s.Saved()
	open := func(path string) bool { return a.Controls.Access(path) == Open }
	choices := Settings{Values: param.Values{}}
	if open(MethodPath) {
		choices.Method, choices.Policy = s.Method.Kind, s.Method.Policy
	}
	if spec := s.Problem.Channel; spec != nil && open(ModelPath) {
		choices.Model = spec.Model
	}
	if spec := s.Problem.Channel; spec != nil && open(DoglegsPath) {
		choices.Doglegs = spec.Doglegs
	}
	for _, control := range controlsOf(s) {
		value, numeric := get(s, control.Path)
		if given, _ := get(a.Scenario, control.Path); numeric && open(control.Path) && len(value)+len(given) > 0 {
			choices.Values[control.Path] = value
		}
	}
	return choices
}

// Apply lays a student's choices over the teacher's scenario. It also returns the paths of those that it
// refused because they would change something locked.
func (a Assignment) Apply(choices Settings) (s scenario.Scenario, refused []string) {
	allowed := func(path string, changes bool) bool {
		if changes && a.Controls.Access(path) != Open {
			refused = append(refused, path)
			return false
		}
		return changes
	}
	given := a.Scenario.Saved()
	s = given
	s.Problem = s.Problem.Edit()
	if spec := s.Problem.Channel; spec != nil {
		if allowed(ModelPath, choices.Model != "" && choices.Model != spec.Model) {
			spec.Model, spec.TrackWeight, spec.PathWeight, spec.SparsityWeight = choices.Model, nil, nil, nil
		}
		if allowed(DoglegsPath, choices.Doglegs != "" && choices.Doglegs != spec.Doglegs) {
			spec.Doglegs = choices.Doglegs
		}
	}
	if allowed(MethodPath, choices.Method != "" && choices.Method != s.Method.Kind || choices.Policy != nil) {
		s.Method = scenario.Method{Kind: choices.Method, Policy: choices.Policy}
	}
	paths := []string{StartPath, WeightsPath} // the scenario's, since a hand-in may name any number
	for _, setting := range s.Settings() {
		paths = append(paths, setting.Path)
	}
	slices.Sort(paths)
	for _, path := range paths {
		if value, chosen := choices.Values[path]; chosen {
			if old, exists := get(s, path); exists && allowed(path, !slices.Equal(old, value)) {
				s = set(s, path, value)
			}
		}
	}
	// Locked values go in last, so that they outlast a change of method, and an open alternative to them.
	for _, setting := range s.Settings() {
		if value := given.Get(setting.Path); len(value) > 0 && a.Controls.Access(setting.Path) != Open {
			s = s.With(setting.Path, value...)
		}
	}
	return s, refused
}

// get is Scenario.Get, widened to the start point and the penalty weights. It reports whether s has such a value.
func get(s scenario.Scenario, path string) (value param.Value, exists bool) {
	if spec := s.Problem.Function; spec != nil && path == StartPath {
		return spec.Start, true
	}
	if path == WeightsPath {
		return weights(s), len(weights(s)) > 0
	}
	if _, exists = s.Setting(path); !exists || definesProblem(path) {
		return nil, false
	}
	return s.Get(path), true
}

// set changes a value that get finds.
func set(s scenario.Scenario, path string, value param.Value) scenario.Scenario {
	switch path {
	case StartPath:
		s.Problem = s.Problem.Edit()
		s.Problem.Function.Start = value
		return s
	case WeightsPath:
		return withWeights(s, value)
	}
	return s.With(path, value...)
}

// weights lists the constraints' weights, with 0 for one that is left to be worked out.
func weights(s scenario.Scenario) (weights param.Value) {
	if s.Problem.Function == nil {
		return nil
	}
	for _, constraint := range s.Problem.Function.Constraints {
		weights = append(weights, *cmp.Or(constraint.Weight, new(0.0)))
	}
	return weights
}

// withWeights is the inverse of weights. A single weight serves for all.
func withWeights(s scenario.Scenario, weights param.Value) scenario.Scenario {
	s.Problem = s.Problem.Edit()
	constraints := slices.Clone(s.Problem.Function.Constraints)
	for i := range constraints {
		if constraints[i].Weight = nil; len(weights) > 0 && weights[i%len(weights)] != 0 {
			constraints[i].Weight = new(weights[i%len(weights)])
		}
	}
	s.Problem.Function.Constraints = constraints
	return s
}
