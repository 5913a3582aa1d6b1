// Package route chooses and runs the model that routes a channel.
package route

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/group"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/param"
)

// Random is the name of the channel that the generator makes.
const Random = "random"

// A Spec is a channel problem as a scenario writes it.
type Spec struct {
	Name    string `json:"name,omitempty"`
	Netlist string `json:"netlist,omitempty"`
	// Doglegs may be left empty, which allows whatever gives the fewest tracks.
	Doglegs channel.Doglegs `json:"doglegs,omitempty"`
	Model   group.Model     `json:"model,omitempty"`

	// For the random channel.
	Columns param.Value `json:"columns,omitempty"`
	Density param.Value `json:"density,omitempty"`
	Variant param.Value `json:"variant,omitempty"`
	Cyclic  bool        `json:"cyclic,omitempty"`

	// For the weighted model.
	TrackWeight    param.Value `json:"trackWeight,omitempty"`
	PathWeight     param.Value `json:"pathWeight,omitempty"`
	SparsityWeight param.Value `json:"sparsityWeight,omitempty"`

	// Start is the track of each subnet at the start, for whole nets and restricted doglegs.
	Start []int `json:"start,omitempty"`
	// Wires is the text of a legal routing to start from, for free doglegs.
	Wires string `json:"wires,omitempty"`
}

// Generator declares the parameters of the random channel.
var Generator = param.Table{Name: Random, Label: "Random channel", Help: "A fresh channel of any size.", Params: []param.Param{
	{
		Name: "columns", Label: "Columns", Help: "The length of the channel.", Default: 60, Whole: true, Scale: param.Log,
		Valid: param.Range{Min: 2, Max: channel.MaxColumns}, Usual: param.Range{Min: 8, Max: 2000},
	},
	{
		Name: "density", Label: "Density", Help: "The most nets that may cross one column.", Default: 10, Whole: true, Scale: param.Log,
		Valid: param.Range{Min: 1, Max: 1000}, Usual: param.Range{Min: 2, Max: 60},
	},
	{
		Name: "variant", Label: "Variant", Help: "Each number gives another channel of this size.", Default: 1, Whole: true,
		Valid: param.Range{Max: 1e15}, Usual: param.Range{Min: 1, Max: 100},
	},
}}

// Weights declares the parameters of the weighted model.
var Weights = param.Table{Name: string(group.Weighted), Params: []param.Param{
	weight("trackWeight", "Weight of tracks", "The price of the number of tracks, squared.", 1, 5),
	weight("pathWeight", "Weight of the longest path", "The price of the longest chain of tracks that must lie one above another, squared.", 0.5, 5),
	weight("sparsityWeight", "Weight of sparsity", "The price of thinly filled tracks: it favours emptying them into full ones.", 10, 50),
}}

func weight(name, label, help string, usual, most float64) param.Param {
	return param.Param{Name: name, Label: label, Help: help, Default: usual, Valid: param.Range{Min: -1e6, Max: 1e6}, Usual: param.Range{Max: most}}
}

// Params lists the numeric settings that apply to the spec.
func (s *Spec) Params() []param.Param {
	var params []param.Param
	if s.Name == Random {
		params = Generator.Params
	}
	if s.Model == group.Weighted {
		params = slices.Concat(params, Weights.Params)
	}
	return params
}

// Value finds where a parameter of Generator or Weights is kept. Any other is unset.
func (s *Spec) Value(name string) *param.Value {
	switch name {
	case "columns":
		return &s.Columns
	case "density":
		return &s.Density
	case "variant":
		return &s.Variant
	case "trackWeight":
		return &s.TrackWeight
	case "pathWeight":
		return &s.PathWeight
	case "sparsityWeight":
		return &s.SparsityWeight
	}
	return new(param.Value)
}

// WithDefaults returns a copy in which the constant defaults are spelled out.
func (s Spec) WithDefaults() *Spec {
	if s.Model == "" {
		s.Model = group.Packing
	}
	for _, p := range s.Params() {
		if value := s.Value(p.Name); len(*value) == 0 {
			*value = param.Value{p.Default}
		}
	}
	return &s
}

// WithPins returns the spec with another channel, by name or by netlist, and nothing that belonged to the last.
func (s Spec) WithPins(name, netlist string) Spec {
	s.Name, s.Netlist, s.Start, s.Wires = name, netlist, nil, ""
	s.Columns, s.Density, s.Variant, s.Cyclic = nil, nil, nil, false
	return s
}

// WithModel returns the spec with another model, and without the weights of the last.
func (s Spec) WithModel(model group.Model) Spec {
	s.Model, s.TrackWeight, s.PathWeight, s.SparsityWeight = model, nil, nil, nil
	return s
}

// WithWires returns the spec that goes on, with free doglegs, from a legal routing of its channel c.
func (s Spec) WithWires(c *channel.Channel, routing channel.Routing) Spec {
	s.Doglegs, s.Start, s.Wires = channel.Free, nil, netlist.WriteWires(c, routing)
	return s.WithModel(group.Packing)
}

// check refuses settings that are out of range or do not go together, once the defaults are in.
func (s *Spec) check() error {
	switch {
	case !slices.Contains([]channel.Doglegs{"", channel.WholeNets, channel.Restricted, channel.Free}, s.Doglegs):
		return fmt.Errorf("doglegs: must be none, restricted or free, not %q", s.Doglegs)
	case !slices.Contains([]group.Model{group.Packing, group.Paper, group.Weighted}, s.Model):
		return fmt.Errorf("model: must be %s, %s or %s, not %q", group.Packing, group.Paper, group.Weighted, s.Model)
	case s.Doglegs == channel.Free && s.Model != group.Packing:
		return fmt.Errorf("model: the %s model has no free doglegs; leave out the model or the doglegs", s.Model)
	case s.Start != nil && (s.Doglegs == channel.Free || s.Wires != ""):
		return errors.New("start: it places subnets, so it does not go with free doglegs or wires")
	case s.Wires != "" && s.Doglegs != channel.Free:
		return errors.New("wires: only a run with free doglegs can start from wires")
	case s.Cyclic && s.Name != Random:
		return errors.New("cyclic: only the random channel takes this")
	}
	for _, table := range []param.Table{Generator, Weights} {
		for _, p := range table.Params {
			value := *s.Value(p.Name)
			if len(value) > 0 && table.Name != s.Name && table.Name != string(s.Model) {
				return fmt.Errorf("%s: it applies only to %s", p.Name, table.Name)
			}
			if err := table.Check(param.Values{p.Name: value}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Channel returns the spec's pins, and how they were read if they come from a netlist. Errors begin with the
// field at fault.
func (s *Spec) Channel() (*channel.Channel, netlist.Reading, error) {
	var asGiven netlist.Reading
	s = s.WithDefaults()
	if err := s.check(); err != nil {
		return nil, asGiven, err
	}
	switch example, known := channel.Named(s.Name); {
	case s.Name != "" && s.Netlist != "":
		return nil, asGiven, errors.New("netlist: give either a name or a netlist, not both")
	case s.Netlist != "":
		c, reading, err := netlist.Read(s.Netlist)
		if err != nil {
			err = fmt.Errorf("netlist: %w", err)
		}
		return c, reading, err
	case s.Name == Random:
		return channel.Generator{Columns: int(s.Columns[0]), Density: int(s.Density[0]), Seed: int64(s.Variant[0]), Cyclic: s.Cyclic}.Channel(), asGiven, nil
	case known:
		return example.Channel(), asGiven, nil
	}
	var names []string
	for _, example := range channel.Examples {
		names = append(names, example.Name)
	}
	return nil, asGiven, fmt.Errorf("name: there is no channel %q; give a netlist, or choose from %s, %s", s.Name, strings.Join(names, ", "), Random)
}
