//go:build js

package surface

import (
	"context"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	drawn "github.com/kiln/kiln/wasm/draw/surface"
	"github.com/kiln/kiln/wasm/ui"
)

// thumbnailed is the number of landscapes that have a picture in the menu.
const thumbnailed = 8

// Controls choose the function.
type Controls struct {
	*Screen
	thumbnails ui.Latest[bool, []*draw.Bitmap]
	sources    []string
	sourced    *[]*draw.Bitmap
}

var thumbnails = work.Define("thumbnails", func(_ context.Context, dark bool) (bitmaps []*draw.Bitmap, err error) {
	for _, landscape := range function.Landscapes[:thumbnailed] {
		bitmap, err := drawn.Thumbnail(landscape, 112, 80, dark)
		if err != nil {
			return nil, err
		}
		bitmaps = append(bitmaps, bitmap)
	}
	return bitmaps, nil
})

// Compute is called by Vugu before each render.
func (c *Controls) Compute() {
	if c.thumbnails.Want(browser.Theme().Dark); c.thumbnails.Value != c.sourced {
		c.sourced, c.sources = c.thumbnails.Value, nil
		for _, bitmap := range *c.sourced {
			c.sources = append(c.sources, browser.DataURL(bitmap))
		}
	}
}

var presets = scenario.FunctionPresets()

// presetMark tells a preset from a landscape in the menu.
const presetMark = "preset:"

func (c *Controls) heading() string {
	if c.name() == "" {
		return "Function"
	}
	return "Landscape"
}

func (c *Controls) typedLabel() string {
	if c.Scenario.Problem.Function.Data != "" {
		return "A fit to data"
	}
	return "A typed formula"
}

func (c *Controls) toggleLabel() string {
	if c.editor.open {
		return "Hide formula"
	}
	return "Edit formula"
}

func (c *Controls) name() string { return c.Scenario.Problem.Function.Name }

func (c *Controls) teaches() string {
	if landscape := function.FindLandscape(c.name()); landscape != nil {
		return landscape.Teaches
	}
	return ""
}

// choose changes the landscape. Temperatures and steps belong to a problem's scale, so they start afresh.
func (c *Controls) choose(name string) {
	c.editor.discard()
	for _, preset := range presets {
		if presetMark+preset.Name == name {
			c.Restart(preset.Scenario)
			return
		}
	}
	s := c.Scenario
	s.Problem = scenario.Problem{Function: &function.Spec{Name: name}}
	c.Restart(s.Rescaled())
}
