//go:build js

package browser

import (
	"slices"
	"syscall/js"

	vugujs "github.com/vugu/vugu/js"

	"github.com/kiln/kiln/wasm/draw"
)

// A Stage is a canvas that fills an element of the page, stays sharp at any size and density, and turns
// pointers into gestures. It is painted after every render, unless Stale says no, and at the next frame
// after Repaint.
//
// Keep a stage in a struct that lasts, and show it with ui.Picture.
type Stage struct {
	Paint draw.Painter
	Gestures
	// Stale, if set, marks a costly picture, and reports whether a render has changed it.
	Stale func() bool

	canvas   canvas
	host     js.Value
	bounds   draw.Rect
	theme    *draw.Theme // and density, at the latest painting
	density  float64
	dirty    bool
	waited   bool
	pointers []pointer
	release  []func()
}

// stages holds those that are on the page.
var stages []*Stage

// Mount puts the stage into an element, if it is not there yet.
func (s *Stage) Mount(element vugujs.Value) {
	host := js.Value(element)
	if host.Equal(s.host) {
		s.dirty = s.dirty || s.Stale == nil || s.Stale() || s.theme != Theme() || s.density != Density()
		return
	}
	s.dirty = true
	s.unmount()
	for _, other := range slices.Clone(stages) {
		if host.Equal(other.host) {
			other.unmount()
		}
	}
	s.host, s.canvas = host, canvas{element: newCanvasElement(0, 0)}
	host.Call("replaceChildren", s.canvas.element.Value)
	stages = append(stages, s)

	s.measure()
	resized := callback(func(js.Value) {
		s.measure()
		s.Repaint()
	})
	observer := window.Get("ResizeObserver").New(resized)
	observer.Call("observe", host)
	s.release = append(s.listenForGestures(), func() { observer.Call("disconnect") }, resized.Release)
}

func (s *Stage) measure() {
	unit = window.Call("parseFloat", window.Call("getComputedStyle", document.Get("documentElement")).Get("fontSize")).Float() / 16
	s.bounds = draw.Rect{Width: s.host.Get("clientWidth").Float() / unit, Height: s.host.Get("clientHeight").Float() / unit}
}

func (s *Stage) unmount() {
	for _, release := range s.release {
		release()
	}
	s.host, s.release, s.pointers, s.canvas = js.Undefined(), nil, nil, canvas{}
	stages = slices.DeleteFunc(stages, func(other *Stage) bool { return other == s })
}

// Bounds is the stage's size when it was last on the page.
func (s *Stage) Bounds() draw.Rect { return s.bounds }

// Focus gives the keyboard to a stage that is on the page.
func (s *Stage) Focus() { s.host.Call("focus") }

// Repaint asks for the stage to be painted at the next frame, without a render. A painter may call it to animate.
func (s *Stage) Repaint() {
	s.dirty = true
	wake()
}

// paintStages paints those that need it. If the frame is late already, a costly one waits for the next.
func paintStages(late bool) {
	theme, density := Theme(), Density()
	for _, s := range slices.Clone(stages) {
		if !s.host.Get("isConnected").Bool() {
			s.unmount()
		} else if s.waited = late && s.Stale != nil && !s.waited; s.waited {
			wake()
		} else if s.dirty && s.Paint != nil && s.bounds.Width > 0 && s.bounds.Height > 0 {
			s.dirty, s.theme, s.density = false, theme, density
			s.canvas.paint(s.Paint, s.bounds, density, theme)
		}
	}
}
