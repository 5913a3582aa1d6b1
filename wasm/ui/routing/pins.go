//go:build js

package routing

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/draw/routing"
)

// PinEditor is the bar that changes the chosen pin.
type PinEditor struct{ *Screen }

// pins is the channel with the latest edit, which the picture may not show yet.
func (s *Screen) pins() *channel.Channel { return cmp.Or(s.edited, s.channel) }

func (s *Screen) choosePin(pin routing.Pin) {
	pin.Column = min(max(pin.Column, 0), s.pins().Columns()-1)
	if s.pin, s.hand = &pin, (hand{}); s.camera.Zoom > 1 {
		g := s.grid()
		at := g.Field.Centre()
		at.X = g.X(pin.Column)
		s.look(g.Showing(at))
	}
}

func (c *PinEditor) step(places int) {
	place := 2*c.pin.Column + places
	if !c.pin.Top {
		place++
	}
	place = (place + 2*c.pins().Columns()) % (2 * c.pins().Columns())
	c.choosePin(routing.Pin{Column: place / 2, Top: place%2 == 0})
}

func (c *PinEditor) label() string {
	side := "Bottom"
	if c.pin.Top {
		side = "Top"
	}
	return side + " pin, column " + text.Count(c.pin.Column) + ": net"
}

func (c *PinEditor) name() string { return c.pins().Names[*c.pin.Net(c.pins())] }

func (c *PinEditor) rename(event vugu.DOMEvent) {
	name := strings.TrimSpace(browser.Value(event))
	if strings.ContainsAny(name, " \t,;#\"") {
		browser.Complain(event, errors.New("give one net's name or number, or nothing for no pin"))
		return
	}
	if name == "0" {
		name = ""
	}
	browser.Complain(event, c.edit(func(ch *channel.Channel) {
		if !slices.Contains(ch.Names, name) {
			ch.Names = append(ch.Names, name)
		}
		*c.pin.Net(ch) = slices.Index(ch.Names, name)
	}))
}

func (c *PinEditor) insert() {
	x := c.pin.Column + 1
	if c.say(c.edit(func(ch *channel.Channel) {
		ch.Top, ch.Bottom = slices.Insert(ch.Top, x, 0), slices.Insert(ch.Bottom, x, 0)
	})) {
		c.choosePin(routing.Pin{Column: x, Top: c.pin.Top})
	}
}

func (c *PinEditor) remove() {
	x := c.pin.Column
	c.say(c.edit(func(ch *channel.Channel) {
		ch.Top, ch.Bottom = slices.Delete(ch.Top, x, x+1), slices.Delete(ch.Bottom, x, x+1)
	}))
}

func (c *PinEditor) say(err error) (done bool) {
	if err != nil {
		c.note = "That would not leave a channel: " + err.Error() + "."
	}
	return err == nil
}

// edit routes a changed copy of the channel.
func (c *PinEditor) edit(change func(*channel.Channel)) error {
	edited := &channel.Channel{Top: slices.Clone(c.pins().Top), Bottom: slices.Clone(c.pins().Bottom), Names: slices.Clone(c.pins().Names)}
	change(edited)
	if edited.Columns() > channel.MaxColumns {
		return errors.New("it would be longer than the limit of " + text.Count(channel.MaxColumns) + " columns")
	}
	// The rest has been read before, and reading it again would hold up the page.
	from, to := max(c.pin.Column-100, 0), min(c.pin.Column+100, edited.Columns())
	if _, _, err := netlist.Read(netlist.Write(&channel.Channel{Top: edited.Top[from:to], Bottom: edited.Bottom[from:to], Names: edited.Names})); err != nil {
		return err
	}
	c.playground.Edit(c.withSpec(c.spec.WithPins("", netlist.Write(edited))))
	c.edited = edited
	c.choosePin(*c.pin)
	return nil
}

// done closes the bar, and hands the keyboard back to the picture.
func (c *PinEditor) done() {
	c.pin, c.note = nil, ""
	c.stage.Focus()
}
