package classroom

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
)

// Access is what students may do with a control.
type Access string

// The kinds of access. A hidden control is locked too.
const (
	Open   Access = "open"
	Locked Access = "locked"
	Hidden Access = "hidden"
)

// The paths of the controls that are not among a scenario's numeric settings. All are locked by default.
const (
	ProblemPath = "problem" // if open, students may explore other problems; goals still use the teacher's
	StartPath   = "problem.start"
	WeightsPath = "problem.weights"
	ModelPath   = "problem.model"
	DoglegsPath = "problem.doglegs"
	MethodPath  = "method"
)

var guarded = []string{ProblemPath, StartPath, WeightsPath, ModelPath, DoglegsPath, MethodPath}

// OthersPath stands for every numeric setting that Controls does not name. They are open by default.
const OthersPath = "others"

// sealed lists the settings that are never the student's. The first two define the utility, and SIMANN's
// own seeds would make every run of a goal the same lucky one.
var sealed = []string{"timeCost", "threshold", ownSeedsPath}

const ownSeedsPath = "method.seeds"

// definesProblem reports whether path is part of the problem itself, as a random channel's size is, and not
// of the way to search it.
func definesProblem(path string) bool {
	name, ofProblem := strings.CutPrefix(path, ProblemPath+".")
	_, weight := route.Weights.Param(name)
	return ofProblem && !weight && name != function.Step.Name && !slices.Contains(guarded, path)
}

// Controls says what students may change, by path.
type Controls map[string]Access

// Access returns what students may do with the control at path.
func (c Controls) Access(path string) Access {
	switch {
	case slices.Contains(sealed, path):
		return Hidden
	case definesProblem(path):
		return c.Access(ProblemPath)
	case c[path] != "":
		return c[path]
	case slices.Contains(guarded, path):
		return Locked
	case c[OthersPath] != "":
		return c[OthersPath]
	}
	return Open
}

// A Control is something that a teacher can lock or hide.
type Control struct{ Path, Label string }

func controlsOf(s scenario.Scenario) []Control {
	controls := []Control{{ProblemPath, "Problem"}}
	if s.Problem.Channel != nil {
		controls = append(controls, Control{DoglegsPath, "Doglegs"}, Control{ModelPath, "Model"})
	}
	if s.Problem.Function != nil {
		controls = append(controls, Control{StartPath, "Start point"})
	}
	if len(weights(s)) > 0 {
		controls = append(controls, Control{WeightsPath, "Penalty weights"})
	}
	controls = append(controls, Control{MethodPath, "Method"})
	for _, setting := range s.Settings() {
		if !slices.Contains(sealed, setting.Path) && !definesProblem(setting.Path) {
			controls = append(controls, Control{setting.Path, setting.Label})
		}
	}
	return controls
}

// AllControls lists what the teacher can lock: the scenario's controls and, if students may change the
// method, the rest as one.
func (a Assignment) AllControls() []Control {
	controls := controlsOf(a.Scenario)
	if a.Controls.Access(MethodPath) == Open || a.Controls.Access(ModelPath) == Open {
		controls = append(controls, Control{OthersPath, "Any other setting"})
	}
	return controls
}

// lockable returns the paths of every control that the problem of s has under any method.
func lockable(s scenario.Scenario) map[string]bool {
	paths := map[string]bool{OthersPath: true}
	for _, method := range s.Methods() {
		s.Method.Kind = method.Name
		for _, control := range controlsOf(s) {
			paths[control.Path] = true
		}
	}
	if s.Problem.Channel != nil {
		for _, weight := range route.Weights.Params {
			paths[ProblemPath+"."+weight.Name] = true
		}
	}
	return paths
}

// Prune forgets the controls that the problem of s does not have.
func (c Controls) Prune(s scenario.Scenario) {
	paths := lockable(s)
	maps.DeleteFunc(c, func(path string, _ Access) bool { return !paths[path] })
}

// check refuses a misspelt lock, which would leave its control open.
func (c Controls) check(s scenario.Scenario) error {
	paths := lockable(s)
	for _, path := range slices.Sorted(maps.Keys(c)) {
		if !paths[path] {
			return fmt.Errorf("controls: there is no control %q; choose from %s", path, strings.Join(slices.Sorted(maps.Keys(paths)), ", "))
		}
		if access := c[path]; access != Open && access != Locked && access != Hidden {
			return fmt.Errorf("controls: %s must be open, locked or hidden, not %q", path, access)
		}
	}
	return nil
}
