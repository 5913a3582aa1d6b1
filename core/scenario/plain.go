package scenario

import (
	"encoding/json"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/tour"
)

// PlainKinds lists the kinds of problem that need nothing but their declaration.
var PlainKinds = []problem.Kind{
	tour.Kind,
}

// A PlainSpec is a problem of one of PlainKinds. In JSON the values stand beside the kind.
type PlainSpec struct {
	Kind   string
	Values param.Values
}

func plain(declared problem.Kind) kind {
	return kind{
		Table: declared.Table, score: declared.Score,
		methods: []param.Table{{
			Name: Auto, Label: "Automatic", Help: "Cools geometrically, between temperatures that suit the problem.",
		}},
		read: func(data []byte) (Problem, error) {
			var fields map[string]json.RawMessage
			_ = json.Unmarshal(data, &fields) // its kind has just been read from it
			delete(fields, "kind")
			spec := &PlainSpec{Kind: declared.Name}
			if err := text.ReadJSON(text.CompactJSON(fields), &spec.Values); err != nil {
				return Problem{}, err
			}
			return Problem{Plain: spec}, declared.Check(spec.Values)
		},
	}
}

// definition returns nil if the kind is not in the list.
func (s *PlainSpec) definition() definition {
	for i := range PlainKinds {
		if declared := &PlainKinds[i]; declared.Name == s.Kind {
			return &plainDefinition{declared, s.Values}
		}
	}
	return nil
}

// A plainDefinition is its own instance, since there is nothing to compile.
type plainDefinition struct {
	*problem.Kind
	values param.Values
}

func (d *plainDefinition) kind() kind                  { return plain(*d.Kind) }
func (d *plainDefinition) write() []byte               { return append(openObject(d.Name, d.values), '}') }
func (d *plainDefinition) params(string) []param.Param { return d.Params }
func (d *plainDefinition) get(name string) param.Value { return d.values[name] }
func (d *plainDefinition) essence() Problem            { return d.withDefaults() }
func (d *plainDefinition) sign() float64               { return 1 }
func (d *plainDefinition) compile() (instance, error)  { return d, d.Check(d.values) }
func (d *plainDefinition) steps() int                  { return d.Steps(d.values) }

func (d *plainDefinition) with(name string, value param.Value) Problem {
	return Problem{Plain: &PlainSpec{d.Name, with(d.values, name, value)}}
}

func (d *plainDefinition) withDefaults() Problem {
	return Problem{Plain: &PlainSpec{d.Name, d.WithDefaults(d.values)}}
}

func (d *plainDefinition) start(l *launch) (anneal.Run, error) {
	state := d.New(d.values, l.settings.Seed)
	if l.maker != nil {
		return l.anneal(state)
	}
	if l.rules.Budget() == 0 {
		l.rules.Iterations = d.steps()
	}
	return schedule.Start(state, schedule.Geometric.With(d.Cooling), l.rules, l.settings.Seed)
}

func stateOf(run anneal.Run) problem.Problem {
	return run.(*anneal.Metropolis).Problem().(problem.Problem)
}

func (*plainDefinition) scene(run anneal.Run) problem.Scene { return stateOf(run).Scene() }
func (*plainDefinition) report(run anneal.Run, result *Result) {
	result.Solution = stateOf(run).Solution()
}
