//go:build js

package browser

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"
)

// Value returns the text in the field that an event came from.
func Value(event vugu.DOMEvent) string { return event.PropString("target", "value") }

// Checked returns the state of the tick box that an event came from.
func Checked(event vugu.DOMEvent) bool { return event.PropBool("target", "checked") }

// Complain shows err beside the field that an event came from, and leaves the user's text in it. A nil
// err clears the complaint.
func Complain(event vugu.DOMEvent, err error) {
	field, complaint := event.JSEventTarget(), ""
	if err != nil {
		complaint = err.Error()
	}
	field.Call("setCustomValidity", complaint)
	field.Call("reportValidity")
}

func isField(v *vugu.VGNode) bool {
	return v.Data == "input" || v.Data == "select" || v.Data == "textarea"
}

// patchState sets a field's value and checked state when Go's change. Typed text is otherwise left alone,
// while a menu, slider or tick box goes back to Go's state if the handler refused the user's change.
func (n *node) patchState(before, v *vugu.VGNode) {
	if !isField(v) {
		return
	}
	inputType, _ := attribute(v, "type")
	reset := n.touched && (v.Data == "select" || inputType == "range")
	if value, present := attribute(v, "value"); present {
		if old, had := attribute(before, "value"); reset || !had || old != value || v.Data == "select" {
			n.setValue(old, value)
		}
	}
	_, checked := attribute(v, "checked")
	if _, was := attribute(before, "checked"); checked != was || inputType == "radio" || n.touched && inputType == "checkbox" {
		n.element.Set("checked", checked)
	}
	n.touched = false
}

func (n *node) setValue(old, value string) {
	if !fitsField(value) {
		value = ""
		n.element.Set("placeholder", "Too long to show. Typing replaces it.")
	} else if !fitsField(old) {
		placeholder, _ := attribute(n.shown, "placeholder")
		n.element.Set("placeholder", placeholder)
	}
	if n.element.Get("value").String() != value {
		n.element.Set("value", value)
		n.element.Call("setCustomValidity", "")
	}
}

// The most that a field holds. A browser lays out all of it at once, and is deaf meanwhile.
const (
	fieldLength = 2 << 20
	fieldLines  = 25_000
)

var errLongPaste = errors.New("this is over the limit of 25,000 lines or 2 MB for a field; open it as a file")

func fitsField(text string) bool {
	return len(text) <= fieldLength && max(strings.Count(text, "\n"), strings.Count(text, "\r")) <= fieldLines
}

// vetInput leaves a field as it was if what is about to be pasted would not fit.
func vetInput(event js.Value) {
	pasted := event.Get("data")
	// The length comes first, so that nothing huge is copied into Go's memory.
	if pasted.Truthy() && (window.Call("Object", pasted).Length() > fieldLength || !fitsField(pasted.String())) {
		event.Call("preventDefault")
		Complain(domEvent{event: event}, errLongPaste)
	} else if field := event.Get("target"); field.Get("validationMessage").String() == errLongPaste.Error() {
		field.Call("setCustomValidity", "")
	}
}
