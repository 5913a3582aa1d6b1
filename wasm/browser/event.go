//go:build js

package browser

import (
	"slices"
	"syscall/js"

	"github.com/vugu/vugu"
	vugujs "github.com/vugu/vugu/js"
)

// One listener serves every element, so that rendering makes no callback that could leak.
var (
	listening = map[int]*node{}
	lastID    int
	listener  js.Func
)

func (n *node) patchListeners(before, v *vugu.VGNode) {
	if len(v.DOMEventHandlerSpecList) > 0 && n.id == 0 {
		if lastID++; lastID == 1 {
			listener = callback(dispatch)
		}
		n.id, listening[lastID] = lastID, n
		n.element.Set("kilnNode", n.id)
	}
	for _, spec := range v.DOMEventHandlerSpecList {
		if handlerOf(before, spec.EventType) == nil {
			n.element.Call("addEventListener", spec.EventType, listener)
		}
	}
}

func handlerOf(v *vugu.VGNode, eventType string) func(vugu.DOMEvent) {
	specs := v.DOMEventHandlerSpecList
	if i := slices.IndexFunc(specs, func(s vugu.DOMEventHandlerSpec) bool { return s.EventType == eventType }); i >= 0 {
		return specs[i].Func
	}
	return nil
}

func dispatch(event js.Value) {
	eventType, id := event.Get("type").String(), event.Get("currentTarget").Get("kilnNode").Int()
	// Inputs come in bursts. A render in the midst of one would set a field back, and move its caret.
	freshInput := eventType == "input" && loop.urgent && listening[id] != nil && !listening[id].touched
	if (eventType == "click" || eventType == "change" || freshInput) && !catchUp(event) {
		return
	}
	n := listening[id]
	if n == nil || patching {
		return
	}
	if handle := handlerOf(n.shown, eventType); handle != nil {
		n.touched = true
		Refresh()
		handle(domEvent{event: event})
	}
}

// catchUp renders what has changed since the last render, so that an event cannot reach a control that is gone
// or disabled. It keeps what the user did to a field, and reports whether the event still makes sense.
func catchUp(event js.Value) bool {
	if !loop.urgent && !loop.due || loop.depth > 1 {
		return true
	}
	field := event.Get("target")
	value, checked, choices := field.Get("value"), field.Get("checked"), field.Get("textContent").String()
	render()
	if !checked.Equal(field.Get("checked")) {
		field.Set("checked", checked)
	}
	if event.Get("type").String() != "click" {
		if field.Get("textContent").String() != choices {
			return false // the element now serves as another menu
		}
		if !value.Equal(field.Get("value")) {
			field.Set("value", value)
		}
	}
	return !event.Get("currentTarget").Get("disabled").Truthy()
}

// domEvent reads an event's properties as they are asked for. Vugu's untyped summary and its locks are
// left out: the embedded interface is nil.
type domEvent struct {
	vugu.DOMEvent
	event js.Value
}

func (e domEvent) property(keys []string) js.Value {
	value := e.event
	for _, key := range keys {
		value = value.Get(key)
	}
	return value
}

func (e domEvent) PropString(keys ...string) string   { return e.property(keys).String() }
func (e domEvent) PropFloat64(keys ...string) float64 { return e.property(keys).Float() }
func (e domEvent) PropBool(keys ...string) bool       { return e.property(keys).Truthy() }
func (e domEvent) JSEvent() vugujs.Value              { return vugujs.Value(e.event) }
func (e domEvent) JSEventTarget() vugujs.Value        { return vugujs.Value(e.event.Get("target")) }
func (e domEvent) JSEventCurrentTarget() vugujs.Value {
	return vugujs.Value(e.event.Get("currentTarget"))
}
func (e domEvent) PreventDefault()  { e.event.Call("preventDefault") }
func (e domEvent) StopPropagation() { e.event.Call("stopPropagation") }
