//go:build js

package play

import "github.com/kiln/kiln/wasm/browser"

// scrolling matches where Space, Home and End are needed to scroll text.
const scrolling = `.side-panel, .side-panel *, [tabindex="0"]:not(.picture)`

// needed reports whether the control that has the focus has its own use for a key.
func needed(key string) bool {
	return key == " " && browser.Focused("button, summary, input:not([type=range])") ||
		len(key) > 1 && browser.Focused("input") ||
		(key == " " || key == "Home" || key == "End") && browser.Focused(scrolling)
}

// press obeys a key, and reports whether it knew it.
func (c *Playground) press(key string, shift bool) bool {
	if c.options.Loop = false; c.screen == nil || needed(key) {
		return false
	}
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
