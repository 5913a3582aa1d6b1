//go:build js

package play

import (
	"syscall/js"

	"github.com/kiln/kiln/wasm/browser"
)

func (c *Playground) listenForKeys() {
	browser.Listen(js.Global().Get("document"), "keydown", func(event js.Value) {
		c.options.Loop = false
		key, target := browser.PlainKey(event), event.Get("target")
		within := func(selector string) bool {
			return target.Get("closest").Truthy() && target.Call("closest", selector).Truthy()
		}
		switch {
		case c.screen == nil || within("input:not([type=range]), textarea, select, dialog, .side-panel"):
		case key == " " && within("button, a, summary"), len(key) > 1 && within("input"):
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
