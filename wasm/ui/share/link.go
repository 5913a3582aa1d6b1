//go:build js

package share

import (
	"context"
	"errors"
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/ui"
	"github.com/kiln/kiln/wasm/ui/job"
	"github.com/kiln/kiln/wasm/ui/share/export"
)

// longLink is the length past which some mail and chat programs cut a link.
const longLink = 2000

// Link offers a link to copy, to scan and, where the host can, to shorten. Its content goes below the link.
type Link struct {
	Fragment    link.Fragment
	DefaultSlot vugu.Builder

	shown      string // the fragment that the rest is about
	tooLarge   bool
	short      string // its short link, once there is one
	shortening job.Job
	code       ui.Latest[string, export.Code]
	projecting bool
	choosing   bool // whether the user has asked for the address field
}

// Compute is called by Vugu before each render.
func (c *Link) Compute() {
	if fragment := c.Fragment.String(); c.shown != fragment {
		c.shortening.Stop()
		_, err := c.Fragment.Document()
		c.shown, c.short, c.shortening.Err, c.tooLarge = fragment, "", nil, errors.Is(err, link.ErrTooLarge)
	}
	c.code.Task = export.QR
	c.code.Want(c.url())
}

func (c *Link) url() string {
	if c.short != "" {
		return c.short
	}
	return Address() + c.Fragment.String()
}

// scannable returns the QR code, unless it is not ready or would lead to the link before.
func (c *Link) scannable() *export.Code {
	if c.code.Busy() || c.code.Err != nil {
		return nil
	}
	return c.code.Value
}

// toType is the short link as people type it.
func (c *Link) toType() string {
	_, rest, _ := strings.Cut(c.short, "://")
	return rest
}

func (c *Link) canShorten() bool {
	return js.Global().Get("kiln").Get("shortLinks").Truthy() && (c.Fragment.Page == scenario.Page || c.Fragment.Page == classroom.Page)
}

func (c *Link) shorten() {
	fragment := c.shown
	c.shortening.Start(0, func(_ context.Context, post func(func())) error {
		url, err := askForShortLink(fragment)
		post(func() { c.short = url })
		return err
	})
}

func askForShortLink(fragment string) (string, error) {
	var body js.Value
	timeout := js.Global().Get("AbortSignal").Call("timeout", 20_000)
	response, err := browser.Await(js.Global().Call("fetch", "s", map[string]any{"method": "POST", "body": fragment, "signal": timeout}))
	if err == nil {
		body, err = browser.Await(response.Call("text"))
	}
	switch {
	case err != nil || strings.HasPrefix(body.String(), "<"): // a page, from Cloudflare or the wifi's owner
		return "", errors.New("the site did not answer; the long link works all the same")
	case !response.Get("ok").Bool():
		return "", errors.New(strings.TrimSpace(body.String()))
	}
	return parse(body.String()).Get("href").String(), nil
}

// Square shows a QR code, or why there is none.
type Square struct {
	Code *export.Code
	Err  error
}
