package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/agent"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/schedule"
	"github.com/kiln/kiln/core/text"
)

// Auto is the kind of the method that needs no settings.
const Auto = "auto"

// A Method is a way to search, and its settings. In JSON the values stand beside the kind.
type Method struct {
	Kind   string
	Values param.Values
	Policy *agent.Policy // for the learned method
}

// Methods lists the methods that can search the scenario's problem, in the order of the page's menu.
func (s Scenario) Methods() []param.Table {
	own := s.Problem.definition().kind().methods
	tables := []param.Table{own[0]}
	for _, kind := range schedule.All {
		tables = append(tables, kind.Table)
	}
	return slices.Concat(tables, []param.Table{agent.Learned}, own[1:])
}

// MethodTable returns the declaration of the scenario's method.
func (s Scenario) MethodTable() (param.Table, error) {
	var names []string
	for _, table := range s.Methods() {
		if table.Name == s.Method.Kind {
			return table, nil
		}
		names = append(names, table.Name)
	}
	return param.Table{}, fmt.Errorf("method.kind: this problem has no method %q; choose from %s", s.Method.Kind, strings.Join(names, ", "))
}

// Scheduled reports whether the method is the Metropolis loop under a schedule, fixed or learned.
func (m Method) Scheduled() bool { return m.maker() != nil }

func (m Method) maker() schedule.Maker {
	if m.Kind == agent.Learned.Name {
		return m.Policy.Schedule
	}
	for _, kind := range schedule.All {
		if kind.Name == m.Kind {
			return kind.With(m.Values)
		}
	}
	return nil
}

// openObject writes all but the closing brace of an object whose values stand beside its kind. The kind comes
// first, for the reader's sake.
func openObject(kind string, values param.Values) []byte {
	out := append([]byte(`{"kind":`), text.WriteJSON(kind)...)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		out = fmt.Appendf(out, ",%s:%s", text.WriteJSON(name), text.WriteJSON(values[name]))
	}
	return out
}

// MarshalJSON implements json.Marshaler.
func (m Method) MarshalJSON() ([]byte, error) {
	out := openObject(m.Kind, m.Values)
	if m.Policy != nil {
		out = fmt.Appendf(out, `,"policy":%s`, text.WriteJSON(m.Policy))
	}
	return append(out, '}'), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *Method) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return errors.New(`method: must be an object, such as {"kind": "geometric"}`)
	}
	*m = Method{Kind: Auto, Values: param.Values{}}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var err error
		switch name {
		case "kind":
			err = text.ReadJSON(fields[name], &m.Kind)
		case "policy":
			err = text.ReadJSON(fields[name], &m.Policy)
		default:
			var value param.Value
			err = text.ReadJSON(fields[name], &value)
			m.Values[name] = value
		}
		if err != nil {
			return fmt.Errorf("method.%s: %w", name, err)
		}
	}
	if m.Policy != nil && m.Kind != agent.Learned.Name {
		return errors.New("method.policy: only the learned method takes a policy")
	}
	return nil
}
