//go:build js

package browser

import (
	"slices"
	"sync"
	"syscall/js"
)

// Focus gives the keyboard to the element that matches a selector, once the next render has made it.
func Focus(selector string) {
	mounted = append(mounted, func() {
		if element := document.Call("querySelector", selector); element.Truthy() {
			element.Call("focus")
		}
	})
	Refresh()
}

// Focused reports whether the element that has the keyboard matches a selector.
func Focused(selector string) bool {
	return document.Get("activeElement").Call("matches", selector).Bool()
}

// bookmark is where the focus was. The DOM keeps a range in place while the nodes around it come and go.
var bookmark = sync.OnceValue(func() js.Value { return document.Call("createRange") })

// keepingFocus changes the DOM. If that removes, hides or disables the control that the keyboard is on, the
// focus passes to its heir.
func keepingFocus(change func()) {
	held := document.Call("querySelector", ":focus-visible")
	if held.IsNull() {
		change()
		return
	}
	bookmark().Call("setStartBefore", held)
	bookmark().Call("collapse", true)
	change()
	// A dialog that opens or closes moves the focus itself.
	if now := document.Get("activeElement"); now.Equal(document.Get("body")) || !usable(now) {
		heir(held).Call("focus")
	}
}

// heir is a field's own double, if it has only moved. Otherwise it is the next control in the smallest part of
// the page that has any, or the last. If the whole screen has changed, it is the top of the new one.
func heir(lost js.Value) js.Value {
	if lost.Call("matches", ".slider input").Bool() {
		for _, field := range controlsIn(document) {
			if field.Get("name").Equal(lost.Get("name")) && field.Get("ariaLabel").Equal(lost.Get("ariaLabel")) {
				return field
			}
		}
	}
	for part := bookmark().Get("startContainer"); !part.Call("matches", "main, body").Bool(); part = part.Get("parentNode") {
		if controls := controlsIn(part); len(controls) > 0 {
			if i := slices.IndexFunc(controls, func(c js.Value) bool { return bookmark().Call("comparePoint", c, 0).Int() > 0 }); i >= 0 {
				return controls[i]
			}
			return controls[len(controls)-1]
		}
	}
	return document.Call("querySelector", "main")
}

func controlsIn(part js.Value) (controls []js.Value) {
	all := part.Call("querySelectorAll", `a, button, input, select, textarea, summary, [tabindex="0"]`)
	for i := range all.Length() {
		if control := all.Index(i); usable(control) {
			controls = append(controls, control)
		}
	}
	return controls
}

func usable(control js.Value) bool {
	return !control.Call("matches", ":disabled, [hidden] *, details:not([open]) > :not(summary) *").Bool()
}
