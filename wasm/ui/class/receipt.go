//go:build js

package class

import (
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
)

// Receipt is the dialog that hands the work over and says what it holds.
type Receipt struct {
	assignment classroom.Assignment
	work       classroom.Work
	owner      *Assignment
	code, said string
}

// signed returns the work under the name that the student has typed by now.
func (c *Receipt) signed() classroom.Work {
	w := c.work
	w.Name, w.StudentID = strings.TrimSpace(c.owner.work.Name), strings.TrimSpace(c.owner.work.StudentID)
	return w
}

func (c *Receipt) download() {
	w := c.signed()
	browser.Download(text.Slug(w.Name+" "+w.Title)+".hand-in.json", w.JSON())
	c.said = "The file is saved. It is not handed in until you send it to your teacher."
}

func (c *Receipt) copyCode() {
	c.code, c.said = c.signed().Code(), "Copy the code below, and paste it where your teacher asked."
	if browser.Copy(c.code) {
		c.said = "The code is copied. It is not handed in until you paste it where your teacher asked."
	}
}

func (c *Receipt) sign(field *string, name string, event vugu.DOMEvent) {
	c.owner.sign(field, name, event)
	c.code, c.said = "", ""
}
