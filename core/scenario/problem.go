package scenario

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/problem"
	"github.com/kiln/kiln/core/text"
)

// A Problem holds exactly one spec. Functions and channels have their own, since they hold more than numbers.
// Copies of a scenario share the spec, so change it through Edit.
type Problem struct {
	Function *function.Spec
	Channel  *route.Spec
	Plain    *PlainSpec
}

// A kind is what holds for all the problems of a family.
type kind struct {
	param.Table
	score    problem.Score
	timeCost float64
	methods  []param.Table // those that only this kind has, auto first
	read     func(data []byte) (Problem, error)
}

func kinds() []kind {
	all := []kind{functions, channels}
	for _, declared := range PlainKinds {
		all = append(all, plain(declared))
	}
	return all
}

// A definition is a spec as the scenario sees it, whatever its kind.
type definition interface {
	kind() kind
	// write is the inverse of the kind's read.
	write() []byte
	// params lists the numeric settings under a method, which get reads and with changes in a copy.
	params(method string) []param.Param
	get(name string) param.Value
	with(name string, value param.Value) Problem
	withDefaults() Problem
	// essence is withDefaults, less where a run starts and how it moves.
	essence() Problem
	sign() float64
	compile() (instance, error)
}

// An instance is a compiled problem.
type instance interface {
	// steps is the length of a scheduled run when no stop rule is given.
	steps() int
	// start begins a run, and notes in the launch what it derives.
	start(l *launch) (anneal.Run, error)
	scene(run anneal.Run) problem.Scene
	// report adds the answer to a result.
	report(run anneal.Run, result *Result)
}

func (p Problem) definition() definition {
	switch {
	case p.Function != nil:
		return functionDefinition{p.Function}
	case p.Channel != nil:
		return channelDefinition{p.Channel}
	case p.Plain != nil:
		return p.Plain.definition()
	}
	return nil
}

// Kind is the problem's kind, as its JSON names it.
func (p Problem) Kind() string { return p.definition().kind().Name }

// Label names the problem's kind for people.
func (p Problem) Label() string { return p.definition().kind().Label }

// Score names what the problem's answers are judged by.
func (p Problem) Score() problem.Score { return p.definition().kind().score }

// Sign turns the scores that runs minimise into the user's values, and back: it is -1 when maximising.
func (p Problem) Sign() float64 { return p.definition().sign() }

// Same reports whether two problems agree in what decides their scores. Where a run starts and how it moves do not count.
func (p Problem) Same(other Problem) bool {
	a, b := p.definition(), other.definition()
	return a != nil && b != nil && reflect.DeepEqual(a.essence(), b.essence())
}

// Key is a short name that problems share if they are the same.
func (p Problem) Key() string {
	return exact.Hash(0).Text(string(text.WriteJSON(p.definition().essence()))).String()
}

// Edit returns a copy whose spec's fields can be assigned without touching the original.
func (p Problem) Edit() Problem {
	return Problem{Function: copyOf(p.Function), Channel: copyOf(p.Channel), Plain: copyOf(p.Plain)}
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// MarshalJSON implements json.Marshaler.
func (p Problem) MarshalJSON() ([]byte, error) {
	if d := p.definition(); d != nil {
		return d.write(), nil
	}
	return []byte("null"), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Problem) UnmarshalJSON(data []byte) (err error) {
	var header struct{ Kind string }
	_ = json.Unmarshal(data, &header) // anything amiss leaves the kind empty
	var names []string
	for _, k := range kinds() {
		if k.Name == header.Kind {
			if *p, err = k.read(data); err != nil {
				return fmt.Errorf("problem: %w", err)
			}
			return nil
		}
		names = append(names, strconv.Quote(k.Name))
	}
	return fmt.Errorf("problem: kind must be %s", strings.Join(names, " or "))
}
