//go:build js

// Package ui holds the controls that all screens share. They keep no state: each is given its value and a
// function to call with a new one.
package ui

import (
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/wasm/browser"
)

// A Page fills the window below the header.
type Page interface {
	vugu.Builder
	// Open shows what a link asks for. An error is shown in place of the page, with a fresh start.
	Open(link.Fragment) error
	// Close stops the page's work when the user goes elsewhere.
	Close()
}

// Picture shows a stage. Label is its account in words, for those who cannot see it.
type Picture struct {
	Stage *browser.Stage
	Label string
	// Keys says what its keys do, and is shown while it has the focus. Tab passes over a picture with none.
	Keys string
}

func (c *Picture) tabIndex() string {
	if c.Keys == "" {
		return "-1"
	}
	return "0"
}

func (c *Picture) class() string {
	if c.Stage.Drag != nil {
		return "picture draggable"
	}
	return "picture"
}

// An Option is one of the things that a Select or Tabs offers.
type Option struct{ Value, Label string }

// Select is a menu.
type Select struct {
	Label    string // names it to screen readers, and above it if Titled
	Titled   bool
	Help     string
	Options  []Option
	Value    string
	Disabled bool
	Set      func(value string)
}

// keyDown unfolds a menu that shows a prompt, since its entries are commands.
func (c *Select) keyDown(event vugu.DOMEvent) {
	if c.Value == "" {
		browser.UnfoldMenu(event)
	}
}

// Tabs is a row of buttons of which one is on.
type Tabs struct {
	Label   string
	Options []Option
	Value   string
	Set     func(value string)
}

// Figure is a large number under its name.
type Figure struct{ Label, Value string }

// Progress is a bar for long work, with a button to cancel it.
type Progress struct {
	Label       string
	Done, Total int // a total of 0 is unknown
	Cancel      func()
}

// FileButton is a button that asks for files.
type FileButton struct {
	Label    string
	Accept   string
	Multiple bool
	Read     func([]browser.File, error)
}

// Dialog is a modal window around its content. Show it with vg-if; Close must make that false.
type Dialog struct {
	Title       string
	Wide        bool
	Close       func()
	DefaultSlot vugu.Builder
}

// Class returns base, followed by extra if on.
func Class(base, extra string, on bool) string {
	if on {
		return base + " " + extra
	}
	return base
}

// Percent returns a style that sets a length to a share of the room.
func Percent(property string, share float64) string {
	return property + ":" + strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

// Sentence writes an error as a sentence, unless it begins with the name of a field.
func Sentence(err error) string {
	words := err.Error()
	if first, _, _ := strings.Cut(words, " "); first != "" && !strings.ContainsAny(first, ".:") && first[0] >= 'a' && first[0] <= 'z' {
		words = strings.ToUpper(words[:1]) + words[1:]
	}
	return strings.TrimSuffix(words, ".") + "."
}
