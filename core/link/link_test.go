package link_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kiln/kiln/core/link"
)

var document = []byte(`{"seed": 7, "title": "A run worth passing on, with ünïcode"}`)

func TestALinkSurvivesMailAndChat(t *testing.T) {
	sent := "https://example.org/kiln/" + link.Pack("run", document).With("step", "12").With("embed", "").String()
	for _, received := range []string{sent, "<" + sent + ">.", "(" + sent + ")\n", sent[:40] + "\r\n  " + sent[40:], strings.ReplaceAll(sent, "&", "&amp;"), strings.ReplaceAll(sent, "=", "%3D")} {
		f := link.Parse(received)
		if got, err := f.Document(); !bytes.Equal(got, document) || f.Page != "run" || f.Options["step"] != "12" || !f.Has("embed") {
			t.Errorf("%q opened as %+v, %v", received, f, err)
		}
	}
}

func TestDamageNeverGivesAnotherDocument(t *testing.T) {
	whole := link.Pack("run", document).Value
	for i := range whole {
		if _, err := (link.Fragment{Value: whole[:i]}).Document(); !errors.Is(err, link.ErrDamaged) {
			t.Errorf("cut to %d characters: %v", i, err)
		}
		if got, err := (link.Fragment{Value: whole[:i] + "x" + whole[i+1:]}).Document(); err == nil && !bytes.Equal(got, document) {
			t.Errorf("with character %d changed it opens as %q", i, got)
		}
	}
}

func TestTheLimitFromBothSides(t *testing.T) {
	for size, want := range map[int]error{link.MaxDocument: nil, link.MaxDocument + 1: link.ErrTooLarge, 20 * link.MaxDocument: link.ErrTooLarge} {
		file := "{" + strings.Repeat(" ", size-1)
		for _, supplied := range []string{file, link.Pack("run", []byte(file)).String()} {
			if _, err := link.Read(supplied, "run"); !errors.Is(err, want) {
				t.Errorf("%d bytes: got %v, want %v", size, err, want)
			}
		}
	}
}

func TestTheLongestLinkOpensAndNoLongerOne(t *testing.T) {
	noise := make([]byte, link.MaxDocument)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	longest := link.Pack("run", noise).String()
	for supplied, want := range map[string]error{longest: nil, longest + strings.Repeat("&a", link.MaxDocument): link.ErrTooLarge} {
		if _, err := link.Read(supplied, "run"); !errors.Is(err, want) {
			t.Errorf("%d characters: got %v, want %v", len(supplied), err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(link.Pack("run", document).With("step", "3").String())
	f.Fuzz(func(t *testing.T, supplied string) {
		if got, _ := link.Parse(supplied).Document(); len(got) > link.MaxDocument {
			t.Errorf("unpacked %d bytes", len(got))
		}
	})
}
