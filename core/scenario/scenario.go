// Package scenario is the one document that holds everything a user sets, and the one way from it to a
// run and its result. The page, the workers, the command line and the grader all come through here.
package scenario

import (
	"encoding/json"
	"fmt"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/text"
)

const (
	// Version is the format that this release writes.
	Version = 1
	// Engine goes up when a change to an algorithm alters the runs.
	Engine = 2
	// Page is the first word of a scenario's link.
	Page = "run"
)

// A Scenario describes one run. Treat it as a value: its methods return changed copies.
type Scenario struct {
	Version int    `json:"version"`
	Engine  int    `json:"engine,omitempty"`
	Title   string `json:"title,omitempty"`
	Note    string `json:"note,omitempty"`
	Seed    int64  `json:"seed"`

	Problem Problem      `json:"problem"`
	Method  Method       `json:"method"`
	Stop    param.Values `json:"stop,omitempty"`

	TimeCost  param.Value `json:"timeCost,omitempty"`
	Threshold param.Value `json:"threshold,omitempty"`

	View View `json:"view,omitzero"`
}

// View is how the page shows a run. It never changes the run.
type View struct {
	Mode   string       `json:"mode,omitempty"`   // which picture; empty for the problem's usual one
	Axes   []int        `json:"axes,omitempty"`   // the variables drawn across and up, counted from 0
	Window [][2]float64 `json:"window,omitempty"` // the range shown along each of them
}

// Plane returns the two variables to draw, of the given number. With one variable, both are it.
func (v View) Plane(variables int) [2]int {
	if len(v.Axes) == 2 && v.Axes[0] != v.Axes[1] && min(v.Axes[0], v.Axes[1]) >= 0 && max(v.Axes[0], v.Axes[1]) < variables {
		return [2]int(v.Axes)
	}
	return [2]int{0, min(1, variables-1)}
}

// Of returns the scenario that gives a problem to the automatic method.
func Of(p Problem) Scenario {
	return Scenario{Version: Version, Seed: 1, Problem: p, Method: Method{Kind: Auto}}
}

// Read opens a scenario from the text of a file or from a link.
func Read(supplied string) (Scenario, error) {
	document, err := link.Read(supplied, Page)
	if err != nil {
		return Scenario{}, err
	}
	var s Scenario
	if err := s.UnmarshalJSON(document); err != nil {
		return Scenario{}, err
	}
	return s, s.Check()
}

// UnmarshalJSON implements json.Unmarshaler, so that a scenario inside another document is read alike.
func (s *Scenario) UnmarshalJSON(data []byte) error {
	type fields Scenario
	*s = Of(Problem{})
	err := text.ReadJSON(data, (*fields)(s))
	header := struct{ Version int }{s.Version}
	if err != nil {
		_ = json.Unmarshal(data, &header) // a newer format may be the reason
	}
	if header.Version > Version {
		return fmt.Errorf("version: this scenario is in format %d, and needs a newer Kiln", header.Version)
	}
	return err
}

// Check refuses settings that are out of range or do not go together. It is quick; faults inside a
// formula or a netlist show only in Compile.
func (s Scenario) Check() error {
	if s.Problem.definition() == nil {
		return fmt.Errorf("problem: missing; try %s", `{"kind": "function", "name": "rastrigin"}`)
	}
	table, err := s.MethodTable()
	if err != nil {
		return err
	}
	if err := table.Check(s.Method.Values); err != nil {
		return fmt.Errorf("method.%w", err)
	}
	if err := Stops.Check(s.Stop); err != nil {
		return fmt.Errorf("stop.%w", err)
	}
	return utilities.Check(param.Values{timeCost.Name: s.TimeCost, threshold.Name: s.Threshold})
}

// Saved returns the scenario as it is stored: stamped with this release, and with its constant defaults
// spelled out, so that it keeps its settings when the defaults change.
func (s Scenario) Saved() Scenario {
	s.Version, s.Engine = Version, Engine
	if table, err := s.MethodTable(); err == nil {
		s.Method.Values = table.WithDefaults(s.Method.Values)
	}
	if definition := s.Problem.definition(); definition != nil {
		s.Problem = definition.withDefaults()
		if len(s.TimeCost) == 0 {
			s.TimeCost = param.Value{definition.kind().timeCost}
		}
	}
	return s
}

// OtherEngine reports whether the scenario was saved by a release whose runs may take another path.
func (s Scenario) OtherEngine() bool { return s.Engine != 0 && s.MayDifferUnder(s.Engine) }

// MayDifferUnder reports whether another revision of the engine may run the scenario otherwise.
func (s Scenario) MayDifferUnder(engine int) bool {
	if engine == 1 { // 2 changed only how the automatic method fits data
		return s.Method.Kind == Auto && s.Problem.Function != nil && s.Problem.Function.Data != ""
	}
	return engine != Engine
}

// JSON returns the scenario as a file.
func (s Scenario) JSON() []byte { return text.WriteJSON(s.Saved()) }

// Link returns the fragment that replays the scenario.
func (s Scenario) Link() link.Fragment { return link.Pack(Page, text.CompactJSON(s.Saved())) }
