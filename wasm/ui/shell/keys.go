//go:build js

package shell

import "github.com/kiln/kiln/wasm/browser"

// Keys is what the first Tab shows: a way past the header, and the list of keys, which ? also opens.
type Keys struct{ open bool }

var shortcuts = [][2]string{
	{"Space or K", "Play or pause"},
	{"← →", "One step; with Shift, a fiftieth of the run"},
	{"Home, End", "The first or last step"},
	{"[ ]", "Slower, faster"},
	{"R", "Replay"},
	{"N", "New seed"},
}

// Init is called by Vugu once.
func (c *Keys) Init() {
	browser.OnShortcut(func(key string, _ bool) bool {
		c.open = c.open || key == "?"
		return key == "?"
	})
}
