// Package link packs documents into the fragment of a URL, which browsers never send to a server.
//
// A fragment is page=value, then any options: #run=eJyr…&step=120. Where the value is a document, it is
// zlib data in URL-safe base64, whose checksum shows up a damaged link.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
)

// MaxDocument is the most bytes that a link may unpack to.
const MaxDocument = 1 << 20

// The ways in which a link can fail to open.
var (
	ErrDamaged  = errors.New("the link is damaged or cut off; ask for it again, or copy the whole of it")
	ErrTooLarge = errors.New("the document is larger than the limit of 1 MB")
)

// A Fragment is the part of a link after the #.
type Fragment struct {
	Page    string
	Value   string
	Options map[string]string
}

// Pack returns the fragment that opens document on page.
func Pack(page string, document []byte) Fragment {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(document) // a buffer cannot fail
	_ = writer.Close()
	return Fragment{Page: page, Value: base64.RawURLEncoding.EncodeToString(packed.Bytes())}
}

// Parse reads a whole link or its fragment. It forgives the line breaks, brackets and closing
// punctuation that mail and chat add.
func Parse(link string) Fragment {
	link = link[strings.IndexByte(link, '#')+1:]
	link = strings.TrimRight(strings.Join(strings.Fields(link), ""), `.,;:!?)]>"'`)
	parts := strings.Split(strings.NewReplacer("%3D", "=", "%26", "&", "&amp;", "&").Replace(link), "&")

	fragment := Fragment{Options: map[string]string{}}
	fragment.Page, fragment.Value, _ = strings.Cut(parts[0], "=")
	for _, option := range parts[1:] {
		name, value, _ := strings.Cut(option, "=")
		fragment.Options[name] = value
	}
	return fragment
}

// Document unpacks the fragment's value.
func (f Fragment) Document() ([]byte, error) {
	reader, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(f.Value)))
	if err != nil {
		return nil, ErrDamaged
	}
	document, err := io.ReadAll(io.LimitReader(reader, MaxDocument+1))
	switch {
	case len(document) > MaxDocument:
		return nil, ErrTooLarge
	case err != nil:
		return nil, ErrDamaged
	}
	return document, nil
}

// With returns the fragment with one more option. The value may be empty, and must be safe in a URL.
func (f Fragment) With(name, value string) Fragment {
	options := map[string]string{}
	maps.Copy(options, f.Options)
	options[name] = value
	f.Options = options
	return f
}

// Has reports whether the fragment carries an option.
func (f Fragment) Has(name string) bool {
	_, has := f.Options[name]
	return has
}

// String writes the fragment with its leading #.
func (f Fragment) String() string {
	written := "#" + pair(f.Page, f.Value)
	for _, name := range slices.Sorted(maps.Keys(f.Options)) {
		written += "&" + pair(name, f.Options[name])
	}
	return written
}

func pair(name, value string) string {
	if value == "" {
		return name
	}
	return name + "=" + value
}

// Read returns the document in what a user supplied: the text of a JSON file, or a link to page.
func Read(supplied, page string) ([]byte, error) {
	if len(supplied) > 2*MaxDocument { // more than any packing and wrapping of the largest
		return nil, ErrTooLarge
	}
	if strings.HasPrefix(strings.TrimSpace(supplied), "{") || !strings.Contains(supplied, "#") {
		if len(supplied) > MaxDocument {
			return nil, ErrTooLarge
		}
		return []byte(supplied), nil
	}
	fragment := Parse(supplied)
	if fragment.Page != page {
		return nil, errors.New("this is not a link of the form #" + page + "=…")
	}
	return fragment.Document()
}
