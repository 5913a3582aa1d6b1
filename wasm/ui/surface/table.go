//go:build js

package surface

import (
	"github.com/kiln/kiln/wasm/draw"
)

// Table shows rows of text under the first, which holds the headings.
type Table struct {
	Label  string
	Rows   [][]string
	Chosen int  // the row to stress; 0 for none
	Keyed  bool // each row begins with the colour of its track
	// Do, if set, gives each row a button called Action.
	Action string
	Do     func(row int)
}

// trackColour puts the walker's own colour first.
func trackColour(i int) int {
	if i < 2 {
		return 1 - i
	}
	return i
}

func swatch(i int) string {
	return "background:" + draw.Dark.Series[trackColour(i)%len(draw.Dark.Series)].String()
}
