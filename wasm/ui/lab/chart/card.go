//go:build js

// Package chart shows a chart on a card, where it can be pointed at, walked through by keyboard and saved.
package chart

import (
	"slices"
	"strings"

	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw"
	"github.com/kiln/kiln/wasm/draw/plots"
)

// Content is what a card shows. It is not changed once shown.
type Content struct {
	Title string
	Hint  string // how to read it, in a few words
	// Account says what the chart shows, for those who cannot see it.
	Account string
	// Chart is nil while there is nothing to show yet.
	Chart plots.Chart
	// Pick, if set, is told of a spot that is clicked or entered.
	Pick func(plots.Spot)
	// Table, if set, gives the chart's numbers for a CSV file.
	Table func() [][]string
	// Area, if set, is a further class, which places the card.
	Area string
}

// A Card is a chart under its title.
type Card struct {
	*Content

	stage   browser.Stage
	painted look
	spots   []plots.Spot
	current *plots.Spot
	spoken  string
}

// A look is what a card paints. While it stays the same, the painting, which is most of a render, is spared.
type look struct {
	content *Content
	current *plots.Spot
}

// The size of a saved chart.
const savedWidth, savedHeight = 760, 420

// reach is how near a pointer must come to a spot.
const reach = 48

// Init is called by Vugu once.
func (c *Card) Init() {
	c.stage.Paint = c.paint
	c.stage.Stale = func() bool { return c.painted != look{c.Content, c.current} }
	c.stage.Gestures = browser.Gestures{
		Hover: c.hover,
		Leave: func() { c.current = nil },
		Tap:   c.tap,
		Key:   c.key,
	}
}

func (c *Card) paint(canvas draw.Canvas) {
	c.painted = look{c.Content, c.current}
	if c.Chart == nil {
		c.spots = nil
		draw.Message(canvas, "Nothing measured yet")
		return
	}
	c.spots = c.Chart.Paint(canvas, canvas.Bounds())
	if i := c.index(); i >= 0 {
		plots.Highlight(canvas, c.spots[i].At, c.Chart.Describe(c.spots[i]))
	}
}

// index finds the current spot among those last painted.
func (c *Card) index() int {
	return slices.IndexFunc(c.spots, func(s plots.Spot) bool {
		return c.current != nil && s.Row == c.current.Row && s.Index == c.current.Index
	})
}

func (c *Card) hover(at draw.Point) (cursor string) {
	c.current = nil
	if i := plots.Nearest(c.spots, at, reach); i >= 0 {
		if c.current = &c.spots[i]; c.Pick != nil {
			return "pointer"
		}
	}
	return ""
}

func (c *Card) tap(at draw.Point) {
	if c.hover(at) != "" {
		c.Pick(*c.current)
	}
}

// key moves along a row with the left and right arrows, and between the rows with up and down.
func (c *Card) key(key string, shift bool) bool {
	i, stride := c.index(), 1
	if shift {
		stride = 10
	}
	switch {
	case len(c.spots) == 0:
		return false
	case key == "Enter" && i >= 0 && c.Pick != nil:
		c.Pick(c.spots[i])
		return true
	case !strings.HasPrefix(key, "Arrow"):
		return false
	case i < 0:
		i = 0
	case key == "ArrowLeft":
		i = max(i-stride, 0)
	case key == "ArrowRight":
		i = min(i+stride, len(c.spots)-1)
	default:
		i = plots.InNextRow(c.spots, i, key == "ArrowUp")
	}
	c.current, c.spoken = &c.spots[i], c.Chart.Describe(c.spots[i])
	return true
}

func (c *Card) label() string { return strings.TrimSpace(c.Title + ". " + c.Account) }

func (c *Card) keys() string {
	if c.Pick == nil {
		return "Arrows read its values"
	}
	return "Arrows read its values · Enter picks one"
}

func (c *Card) formats() []string {
	switch {
	case c.Chart == nil:
		return nil
	case c.Table == nil:
		return []string{"SVG", "PNG"}
	}
	return []string{"SVG", "PNG", "CSV"}
}

func (c *Card) save(format string) {
	name := "kiln-" + text.Slug(c.Title) + "." + strings.ToLower(format)
	switch painter := plots.Titled(c.Chart, c.Title); format {
	case "SVG":
		browser.Download(name, browser.SVG(painter, savedWidth, savedHeight))
	case "PNG":
		browser.Download(name, browser.PNG(painter, savedWidth, savedHeight))
	default:
		browser.Download(name, text.CSV(c.Table()))
	}
}
