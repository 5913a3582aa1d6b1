package routing

import (
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/draw"
)

func (g Grid) pinBox(pin Pin) draw.Rect {
	rail, width := g.rail(pin.Top), clamp(g.Column*0.62, 1, 4.5)
	if g.Column >= labelledColumn {
		return draw.Rect{X: g.X(pin.Column) - min(g.Column-2, 30)/2, Y: rail.Y, Width: min(g.Column-2, 30), Height: rail.Height}
	}
	return draw.Rect{X: g.X(pin.Column) - width/2, Y: rail.Y + 3, Width: width, Height: rail.Height - 6}
}

// labelledColumn is the pitch from which pins show the names of their nets.
const labelledColumn = 17

func (w *Wires) paintPins(c draw.Canvas, g Grid) {
	theme, pins := c.Theme(), sheaf{lit: w.Lit}
	first, last := g.visible()
	first, last = max(first, 0), min(last, w.Channel.Columns()-1)
	stride := int(max(1.5/g.Column, 1))
	var labelled []Pin
	for _, top := range []bool{true, false} {
		rail := g.rail(top)
		from, to := max(g.X(0)-g.Column/2, rail.X-9), min(g.X(w.Channel.Columns())-g.Column/2, rail.Right()+9)
		c.Fill(new(draw.Path).RoundRect(draw.Rect{X: from, Y: rail.Y, Width: max(to-from, 0), Height: rail.Height}, 3), theme.Grid)
		for x := first; x <= last; x++ {
			pin := Pin{x, top}
			switch net := *pin.Net(w.Channel); {
			case net == 0:
			case g.Column >= labelledColumn:
				pins.of(net).RoundRect(g.pinBox(pin), 3)
				labelled = append(labelled, pin)
			case x%stride == 0 || net == w.Lit:
				box := g.pinBox(pin)
				pins.of(net).Line(draw.Pt(box.Centre().X, box.Y), draw.Pt(box.Centre().X, box.Bottom()))
			}
		}
	}
	if width := g.pinBox(Pin{}).Width; g.Column >= labelledColumn {
		pins.fill(c)
	} else { // a thousand short lines cost a fraction of as many boxes
		pins.stroke(c, 1, width)
		c.Stroke(&pins.paths[shades], draw.Pen{Color: theme.Hot, Width: width})
	}
	font := draw.Font{Color: theme.Paper, Size: 10.5, Bold: true, Align: draw.Centre}
	for _, pin := range labelled {
		box, name := g.pinBox(pin), []rune(w.Channel.Names[*pin.Net(w.Channel)])
		if room := int(box.Width / 6); len(name) > room {
			name = append([]rune("…"), name[len(name)-room+1:]...)
		}
		c.Text(string(name), box.Centre(), font)
	}

	var rings draw.Path
	for _, pin := range w.Opens[:min(len(w.Opens), 1000)] {
		rings.Circle(g.pinBox(pin).Centre(), max(g.pinBox(pin).Width/2+2, 7))
	}
	c.Stroke(&rings, draw.Pen{Color: theme.Hot, Width: 2.2})
	if w.Chosen != nil {
		c.Stroke(new(draw.Path).RoundRect(g.pinBox(*w.Chosen).Inset(-2, -2.5, -2, -2.5), 4), draw.Pen{Color: theme.Ink, Width: 2})
	}
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is at least the given size.
func roundStep(least float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if float64(step) >= least {
				return step
			}
		}
	}
}

func paintTrackNumbers(c draw.Canvas, g Grid) {
	font, step := draw.TickFont(c, draw.Right), roundStep(20/g.Track)
	font.Size = 10
	_, lowest := g.Place(draw.Pt(0, g.Field.Bottom()))
	for track := (int(lowest)/step + 1) * step; track <= g.tracks && g.Y(track) >= g.Field.Y; track += step {
		c.Text(text.Count(track), draw.Pt(g.Field.X-4, g.Y(track)), font)
	}
}
