package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/function/rival"
	"github.com/kiln/kiln/core/function/solve"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/simann"
	"github.com/kiln/kiln/core/text"
)

// FunctionResult is the part of a result that only functions have.
type FunctionResult struct {
	function.Answer
	// Steps are SIMANN's final step sizes: the shorter, the more the function depends on that variable.
	Steps []float64 `json:"vm,omitempty"`
}

// Function returns the plan's problem if it is a function, else nil.
func (p *Plan) Function() *function.Problem {
	instance, _ := p.instance.(functionInstance)
	return instance.Problem
}

// functionMethods are those with moves of their own.
var functionMethods = []function.Method{solve.Auto, simann.Method, rival.MultiStart, rival.AdaptiveRandom, rival.NelderMead}

var functions = kind{
	Table: param.Table{Name: "function", Label: "Function"}, score: problem.Score{Name: "f"},
	methods: tablesOf(functionMethods), read: readFunction,
}

func tablesOf(methods []function.Method) (tables []param.Table) {
	for _, method := range methods {
		tables = append(tables, method.Table)
	}
	return tables
}

type functionJSON struct {
	Kind string `json:"kind"`
	*function.Spec
}

func readFunction(data []byte) (Problem, error) {
	spec := &function.Spec{}
	if err := text.ReadJSON(data, &functionJSON{Spec: spec}); err != nil {
		return Problem{}, err
	}
	// What a spec could not tell from a zero would silently change.
	var given struct {
		Start    []*float64
		Maximize *bool
	}
	_ = json.Unmarshal(data, &given) // the spec has just been read from it
	if slices.Contains(given.Start, nil) {
		return Problem{}, errors.New("start: must be a number for every variable, or be left out")
	}
	if given.Maximize != nil && *given.Maximize != spec.WithDefaults().Maximize {
		return Problem{}, fmt.Errorf("maximize: %s is always maximised", spec.Name)
	}
	return Problem{Function: spec}, nil
}

type functionDefinition struct{ *function.Spec }

func (d functionDefinition) kind() kind { return functions }
func (d functionDefinition) write() []byte {
	return text.WriteJSON(functionJSON{functions.Name, d.Spec})
}
func (d functionDefinition) get(string) param.Value { return d.Step }
func (d functionDefinition) withDefaults() Problem  { return Problem{Function: d.WithDefaults()} }

func (d functionDefinition) params(method string) []param.Param {
	if method == Auto || method == simann.Method.Name {
		return nil
	}
	return []param.Param{function.Step}
}

func (d functionDefinition) with(_ string, step param.Value) Problem {
	spec := *d.Spec
	spec.Step = step
	return Problem{Function: &spec}
}

func (d functionDefinition) essence() Problem {
	spec := *d.WithDefaults()
	spec.Start, spec.Step = nil, nil
	return Problem{Function: &spec}
}

func (d functionDefinition) sign() float64 {
	if d.WithDefaults().Maximize {
		return -1
	}
	return 1
}

func (d functionDefinition) compile() (instance, error) {
	compiled, err := d.Compile()
	return functionInstance{compiled}, err
}

type functionInstance struct{ *function.Problem }

func (f functionInstance) steps() int { return 1000 * len(f.Variables) }

func (f functionInstance) start(l *launch) (anneal.Run, error) {
	weighed, method := f.Weighed(l.rules.Evaluations), l.settings.Method
	l.settings = l.settings.With("problem.step", weighed.Step...)
	if l.maker == nil {
		i := slices.IndexFunc(functionMethods, func(m function.Method) bool { return m.Name == method.Kind })
		return functionMethods[i].Start(weighed, method.Values, l.rules, l.settings.Seed)
	}
	loop, err := l.anneal(weighed.Walker(l.settings.Seed))
	if err != nil {
		return nil, err
	}
	return weighed.Annealing(loop), nil
}

func (functionInstance) scene(run anneal.Run) problem.Scene { return new(run.(function.Run).Scene()) }

func (f functionInstance) report(run anneal.Run, result *Result) {
	result.FunctionResult = &FunctionResult{}
	result.Answer, result.Stop = f.Answer(run.(function.Run))
	if f.Fitted != nil && result.Warning == "" && result.Stop != "" {
		result.Warning = f.AtBound(result.X)
	}
	if annealer, ok := run.(*simann.Run); ok {
		result.Steps = annealer.Report().Steps
	}
}
