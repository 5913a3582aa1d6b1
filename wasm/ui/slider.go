//go:build js

package ui

import (
	"cmp"
	"strconv"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/vugu/vugu"
)

// Slider sets a parameter by dragging or by typing. A parameter with no usual range gets the field alone.
type Slider struct {
	Param param.Param
	// Value is empty if there is none. Derived says that it was worked out, not set.
	Value    param.Value
	Derived  bool
	Disabled bool
	// Set is called with no value when the user empties the field.
	Set func(value ...float64)
}

// Seeds are those that a field accepts. A float64 holds each exactly.
var Seeds = param.Range{Min: -1e15, Max: 1e15}

// sliderNotches is the number of positions of a slider.
const sliderNotches = 200

func (c *Slider) slides() bool {
	return c.Param.Usual != param.Range{} && (len(c.Value) > 0 || !c.Param.More)
}

func (c *Slider) position() string {
	if len(c.Value) == 0 {
		return strconv.Itoa(sliderNotches)
	}
	return strconv.Itoa(int(c.Param.Scale.Share(c.Param.Usual, c.Value[0])*sliderNotches + 0.5))
}

func (c *Slider) valueAt(notch int) float64 {
	v := c.Param.Tidy(c.Param.Scale.At(c.Param.Usual, float64(notch)/sliderNotches))
	return min(max(v, c.Param.Valid.Min), c.Param.Valid.Max)
}

func (c *Slider) slide(event vugu.DOMEvent) {
	notch, _ := strconv.Atoi(browser.Value(event))
	// An arrow key moves one notch, which rounding may undo: go on until the value changes.
	if from, _ := strconv.Atoi(c.position()); len(c.Value) > 0 && max(notch-from, from-notch) == 1 {
		for direction := notch - from; notch > 0 && notch < sliderNotches && c.valueAt(notch) == c.Value[0]; {
			notch += direction
		}
	}
	c.Set(c.valueAt(notch))
}

func (c *Slider) written() string {
	if !c.Derived {
		return c.Param.Write(c.Value)
	}
	rounded := make(param.Value, len(c.Value))
	for i, v := range c.Value {
		if rounded[i] = text.Round(v, 3); c.Param.Scale == param.NearOne || c.Param.Whole {
			rounded[i] = text.Round(v, 6)
		}
	}
	return c.Param.Write(rounded)
}

func (c *Slider) typed(event vugu.DOMEvent) {
	value, err := c.Param.Parse(browser.Value(event))
	if browser.Complain(event, err); err == nil {
		c.Set(value...)
	}
}

func (c *Slider) help() string {
	if c.Param.Derived == "" {
		return c.Param.Help
	}
	return c.Param.Help + " Left empty: " + c.Param.Derived + "."
}

// unset says in a word what an empty field means.
func (c *Slider) unset() string {
	if len(c.Param.Derived) > len("no limit") {
		return "auto"
	}
	return cmp.Or(c.Param.Derived, "none")
}
