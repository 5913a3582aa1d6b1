//go:build js

package ui

import (
	"context"
	"errors"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
)

// bulky is the size in bytes from which a worker packs or unpacks a link.
const bulky = 20_000

// A Document is what a link opens. It must be plain data, so that it can go to a worker.
type Document interface{ Link() link.Fragment }

var pack = work.Define("pack link", func(_ context.Context, d Document) (link.Fragment, error) { return d.Link(), nil })

// A Packer makes links, and leaves a bulky one to a worker.
type Packer struct {
	Latest[Document, link.Fragment]
}

// Pack passes on the link to a document, unless it is overtaken by the next.
func (p *Packer) Pack(d Document, then func(link.Fragment)) {
	if p.Forget(); work.Size(d) < bulky {
		then(d.Link())
		return
	}
	p.Task = pack
	p.Ask(d, then)
}

var going Packer

// Go follows the link to a document, unless the user has gone to another page before it is packed.
func Go(d Document) {
	from := browser.Address().Page
	going.Pack(d, func(to link.Fragment) {
		if browser.Address().Page == from {
			browser.Go(to)
		}
	})
}

// On is a document that is to open on another page than its own.
type On struct {
	Page     string
	Document Document
}

// Link implements Document.
func (o On) Link() link.Fragment {
	f := o.Document.Link()
	f.Page = o.Page
	return f
}

// ErrOpening says that a link is still being unpacked, or a page's content downloaded. A Page passes it on,
// and is then opened again.
var ErrOpening = errors.New("the link is being opened")

// Scenarios opens links to scenarios.
var Scenarios = Opener(scenario.Page, scenario.Read)

// Opener returns a function that reads the value of a link to page, and leaves a bulky one to a worker.
func Opener[T any](page string, read func(link string) (T, error)) func(value string) (T, error) {
	unpacking := Latest[string, T]{Task: work.Define("open "+page, func(_ context.Context, link string) (T, error) { return read(link) })}
	return func(value string) (none T, err error) {
		written := link.Fragment{Page: page, Value: value}.String()
		if len(value) < bulky {
			return read(written)
		}
		switch unpacking.Want(written); {
		case unpacking.Busy():
			return none, ErrOpening
		case unpacking.Err != nil:
			unpacking.wanted = nil // it may have been the worker that failed
			return none, unpacking.Err
		}
		return *unpacking.Value, nil
	}
}
