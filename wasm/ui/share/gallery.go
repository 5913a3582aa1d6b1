//go:build js

package share

import (
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/share/demo"
)

// Gallery is the page of demos.
type Gallery struct {
	list  ui.Content
	cards []card
}

type card struct {
	demo.Demo
	href string
}

func newGallery() *Gallery {
	c := &Gallery{}
	c.list = ui.Content{Path: demo.List, Read: c.read}
	return c
}

// Open implements ui.Page.
func (c *Gallery) Open(link.Fragment) error { return c.list.Load() }

// Close implements ui.Page.
func (c *Gallery) Close() {}

func (c *Gallery) read(list []byte) error {
	demos, err := demo.Read(list)
	if err != nil {
		return err
	}
	for _, d := range demos {
		c.cards = append(c.cards, card{d, d.Scenario.Link().String()})
	}
	return nil
}
