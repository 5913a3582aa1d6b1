//go:build js

package browser

import (
	"math"
	"slices"
	"syscall/js"

	"github.com/kiln/kiln/wasm/draw"
)

// Gestures are what a mouse, fingers and the keyboard can do to a Stage. Any may be nil.
type Gestures struct {
	// Hover follows a pointer that is not pressed, and returns a CSS cursor, or "" for the usual one.
	Hover func(at draw.Point) (cursor string)
	Leave func()

	// Press begins a drag, which Drag follows and Release ends.
	Press   func(at draw.Point)
	Drag    func(from, to draw.Point)
	Release func(at draw.Point)
	// Tap is a press and release in one place, which the start of a scroll is not.
	Tap func(at draw.Point)

	// Zoom magnifies about a point: by wheel, by pinch, or by + and − when the stage has the focus.
	Zoom func(about draw.Point, factor float64)
	// Key gets the keys pressed while the stage has the focus, and reports whether it used one.
	Key func(key string, shift bool) bool
}

type pointer struct {
	id          int
	pressed, at draw.Point
}

func (s *Stage) listenForGestures() (stops []func()) {
	on := func(eventType string, handle func(js.Value)) {
		stops = append(stops, listen(s.host, eventType, handle))
	}
	if s.Press != nil || s.Tap != nil || s.Drag != nil || s.Hover != nil || s.Zoom != nil {
		on("pointerdown", s.pointerDown)
		on("pointermove", s.pointerMove)
		on("pointerup", s.pointerUp)
		on("pointercancel", s.pointerUp)
	}
	if s.Leave != nil {
		on("pointerleave", func(js.Value) {
			s.Leave()
			Refresh()
		})
	}
	if s.Zoom != nil {
		on("wheel", s.wheel)
	}
	if s.Zoom != nil || s.Key != nil {
		on("keydown", s.keyDown)
	}
	return stops
}

func (s *Stage) place(event js.Value) draw.Point {
	box := s.host.Call("getBoundingClientRect")
	return draw.Pt((event.Get("clientX").Float()-box.Get("left").Float())/unit, (event.Get("clientY").Float()-box.Get("top").Float())/unit)
}

func (s *Stage) pointerIndex(event js.Value) int {
	id := event.Get("pointerId").Int()
	return slices.IndexFunc(s.pointers, func(p pointer) bool { return p.id == id })
}

func (s *Stage) pointerDown(event js.Value) {
	if event.Get("button").Int() != 0 || s.pointerIndex(event) >= 0 {
		return
	}
	at := s.place(event)
	s.pointers = append(s.pointers, pointer{event.Get("pointerId").Int(), at, at})
	if event.Get("isTrusted").Bool() {
		s.host.Call("setPointerCapture", event.Get("pointerId"))
	}
	if len(s.pointers) == 1 && s.Hover != nil {
		s.Hover(at) // a finger has no other way to point
	}
	if len(s.pointers) == 1 && s.Press != nil {
		s.Press(at)
	}
	Refresh()
}

func (s *Stage) pointerMove(event js.Value) {
	at, i := s.place(event), s.pointerIndex(event)
	switch {
	case i < 0 && s.Hover != nil:
		s.canvas.element.Get("style").Set("cursor", s.Hover(at))
	case i < 0:
		return
	case len(s.pointers) == 1 && s.Drag != nil:
		s.Drag(s.pointers[0].at, at)
	case len(s.pointers) == 2 && s.Zoom != nil:
		other := s.pointers[1-i].at
		s.Zoom(other, max(at.Distance(other), 1)/max(s.pointers[i].at.Distance(other), 1))
	}
	if i >= 0 {
		s.pointers[i].at = at
	}
	s.Repaint()
	RefreshSoon()
}

func (s *Stage) pointerUp(event js.Value) {
	if i := s.pointerIndex(event); i >= 0 {
		lifted := s.pointers[i]
		if s.pointers = slices.Delete(s.pointers, i, i+1); len(s.pointers) > 0 {
			return
		}
		if s.Release != nil {
			s.Release(lifted.at)
		}
		if s.Tap != nil && event.Get("type").String() == "pointerup" && lifted.at.Distance(lifted.pressed) < 6 {
			s.Tap(lifted.at)
		}
		Refresh()
	}
}

func (s *Stage) wheel(event js.Value) {
	// Where the page can scroll, a plain wheel scrolls it.
	root := document.Get("documentElement")
	scrolls := root.Get("scrollHeight").Int() > root.Get("clientHeight").Int()+1 || Framed()
	if scrolls && !event.Get("ctrlKey").Bool() {
		return
	}
	event.Call("preventDefault")
	turn := event.Get("deltaY").Float()
	if event.Get("deltaMode").Int() != 0 {
		turn *= 30 // lines, not pixels
	}
	s.Zoom(s.place(event), math.Exp(-min(max(turn, -150), 150)/400))
	s.Repaint()
	RefreshSoon()
}

func (s *Stage) keyDown(event js.Value) {
	key := plainKey(event)
	switch {
	case s.Key != nil && key != "" && s.Key(key, event.Get("shiftKey").Bool()):
	case s.Zoom != nil && (key == "+" || key == "="):
		s.Zoom(s.bounds.Centre(), 1.5)
	case s.Zoom != nil && key == "-":
		s.Zoom(s.bounds.Centre(), 1/1.5)
	default:
		return
	}
	event.Call("preventDefault")
	Refresh()
}
