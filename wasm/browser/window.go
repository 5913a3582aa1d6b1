//go:build js

package browser

import (
	"sync"
	"syscall/js"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/wasm/draw"
)

var darkQuery = sync.OnceValue(func() js.Value { return window.Call("matchMedia", "(prefers-color-scheme: dark)") })

// Theme is the palette that the user's system asks for.
func Theme() *draw.Theme {
	if darkQuery().Get("matches").Bool() {
		return draw.Dark
	}
	return draw.Light
}

// unit is the CSS pixels to a unit of drawing. It follows the size of the type, so that pictures' labels grow
// with the page's for a projector, or for a reader who has asked for larger text.
var unit = 1.0

// Density is the number of device pixels to a unit of drawing.
func Density() float64 { return unit * min(window.Get("devicePixelRatio").Float(), 3) }

// ReducedMotion reports whether the user has asked for less movement.
func ReducedMotion() bool {
	return window.Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool()
}

// Framed reports whether the page is inside another.
func Framed() bool { return !window.Get("self").Equal(window.Get("top")) }

// SetTitle names the tab.
func SetTitle(title string) {
	if document.Get("title").String() != title {
		document.Set("title", title)
	}
}

// address is the fragment that the page last read or wrote.
var address struct {
	hash     string
	fragment link.Fragment
	onChange func(link.Fragment)
}

// FollowAddress calls open with the fragment now, and whenever the user or Go changes it.
func FollowAddress(open func(link.Fragment)) {
	address.onChange = open
	follow := func(js.Value) {
		address.hash = window.Get("location").Get("hash").String()
		address.fragment = link.Parse(address.hash)
		open(Address())
		render() // the controls of the page before must not outlive it
	}
	Listen(window, "popstate", follow)
	guard(func() { follow(js.Undefined()) })
}

// Address is the present fragment.
func Address() link.Fragment { return address.fragment }

// Embedded reports whether the link asks for the bare player that other pages embed.
func Embedded() bool { return Address().Has("embed") }

// Go opens a fragment, as following a link does.
func Go(to link.Fragment) {
	Record(to, true)
	address.onChange(to)
	Post(render)
}

// Record writes what the page already shows into the address bar, as a new entry in the history or over
// the present one. An embed leaves the history alone.
func Record(f link.Fragment, newEntry bool) {
	hash := f.String()
	if Embedded() || hash == address.hash {
		return
	}
	address.hash, address.fragment = hash, f
	method := "replaceState"
	if newEntry {
		method = "pushState"
	}
	window.Get("history").Call(method, nil, "", hash)
}

// Content returns a content file of the site, such as a lesson. It blocks, so it is for goroutines.
func Content(path string) (string, error) {
	content, err := Await(window.Get("kiln").Call("content", path))
	if err != nil {
		return "", err
	}
	return content.String(), nil
}

// ContentURL returns the address of one of the site's pictures.
func ContentURL(path string) string { return window.Get("kiln").Call("url", path).String() }

// Ready takes away the picture that stood in while the program loaded.
func Ready() { window.Get("kiln").Call("ready") }
