//go:build js

package class

import "syscall/js"

// Projector is the button that turns large type on and off, for the whole site.
type Projector struct{}

const projectorKey = "projector"

func projecting() bool { return load(projectorKey) != "" }

func (*Projector) toggle() {
	if projecting() {
		save(projectorKey, "")
	} else {
		save(projectorKey, "on")
	}
	showProjector()
}

func showProjector() {
	js.Global().Get("document").Get("documentElement").Get("classList").Call("toggle", "projector", projecting())
}
