//go:build js

package ui

import "github.com/kiln/kiln/wasm/browser"

// Content is a file of the site that a page waits for, so that nothing is pushed aside when it comes.
type Content struct {
	Path string
	// Read takes the file in.
	Read func([]byte) error
	// Err is why the latest download failed.
	Err error

	coming, settled bool
}

// Load returns ErrOpening until the file has come, or has failed to. After a failure, the next call tries again.
func (c *Content) Load() error {
	if c.settled {
		c.settled = c.Err == nil
		return nil
	}
	if !c.coming {
		c.coming = true
		go c.download()
	}
	return ErrOpening
}

func (c *Content) download() {
	file, err := browser.Content(c.Path)
	browser.Post(func() {
		if c.coming, c.settled, c.Err = false, true, err; err == nil {
			c.Err = c.Read([]byte(file))
		}
		browser.Refresh()
	})
}

// Missing says that a page's content did not come, and offers to open the page again.
type Missing struct{ What string }
