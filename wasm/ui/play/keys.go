//go:build js

package play

import (
	"syscall/js"

	"github.com/kiln/kiln/wasm/browser"
)

// scrolling matches where Space, Home and End are needed to scroll text.
const scrolling = `.side-panel, .side-panel *, [tabindex="0"]:not(.picture)`

func (c *Playground) listenForKeys() {
	browser.Listen(js.Global().Get("document"), "keydown", func(event js.Value) {
		c.options.Loop = false
		switch key := browser.Shortcut(event); {
		case c.screen == nil:
		case key == " " && browser.Focused("button, summary, input:not([type=range])"), len(key) > 1 && browser.Focused("input"):
		case (key == " " || key == "Home" || key == "End") && browser.Focused(scrolling):
		case c.press(key, event.Get("shiftKey").Bool()):
			event.Call("preventDefault")
		}
	})
}

// press obeys a key, and reports whether it knew it.
func (c *Playground) press(key string, shift bool) bool {
	stride := 1
	if _, length := c.at(); shift {
		stride = max(length/50, 10)
	}
	switch key {
	case " ", "k":
		c.toggle()
	case "ArrowRight":
		c.stepBy(stride)
	case "ArrowLeft":
		c.stepBy(-stride)
	case "Home":
		c.seek(0)
	case "End":
		c.Player.SeekEnd()
	case "]":
		c.changeSpeed(1)
	case "[":
		c.changeSpeed(-1)
	case "r":
		c.replay()
	case "n":
		c.newSeed()
	default:
		return false
	}
	return true
}
