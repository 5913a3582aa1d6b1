//go:build js

package share

import (
	"cmp"
	"errors"
	"strings"
	"syscall/js"

	"github.com/kiln/kiln/wasm/browser"
)

const addressKey = "share.address.v1"

func chosenAddress() string { return browser.Load(addressKey) }

// ownAddress is where this page came from.
func ownAddress() string {
	address, _, _ := strings.Cut(js.Global().Get("location").Get("href").String(), "#")
	address, _, _ = strings.Cut(address, "?")
	return address
}

// Address is what links begin with: the address that the user has chosen, or else this page's.
func Address() string { return cmp.Or(chosenAddress(), ownAddress()) }

func fromFile() bool { return !strings.HasPrefix(ownAddress(), "http") }

// chooseAddress sets what links begin with. Nothing typed means this page's own address.
func chooseAddress(typed string) error {
	address := strings.TrimSpace(typed)
	if address != "" {
		if !strings.Contains(address, "://") {
			address = "http://" + address // hosts that have https send the visitor on, with the fragment
		}
		url := parse(address)
		if scheme := url.Get("protocol").String(); scheme != "http:" && scheme != "https:" || strings.Contains(url.Get("host").String(), "%") {
			return errors.New("give a web address, such as https://example.org/kiln/ or 192.168.1.20:8080")
		}
		address = url.Get("origin").String() + url.Get("pathname").String()
	}
	browser.Save(addressKey, address)
	return nil
}

// parse has the browser read an address. A bad one has the protocol ":".
func parse(address string) js.Value {
	anchor := js.Global().Get("document").Call("createElement", "a")
	anchor.Set("href", address)
	return anchor
}

// reach says who cannot open links that begin with an address. It is empty for a public one.
func reach(address string) string {
	host := parse(address).Get("hostname").String()
	numeric := strings.Trim(host, "0123456789.") == ""
	second, _, _ := strings.Cut(strings.TrimPrefix(host, "172."), ".")
	switch {
	case !strings.HasPrefix(address, "http"):
		return "This link points to a file on your computer, so it opens for nobody else."
	case strings.HasSuffix("."+host, ".localhost"), host == "[::1]", host == "0.0.0.0", numeric && strings.HasPrefix(host, "127."):
		return "This link points to your own computer, so it opens for nobody else."
	case strings.HasSuffix(host, ".local"), numeric && (strings.HasPrefix(host, "10.") || strings.HasPrefix(host, "192.168.") ||
		strings.HasPrefix(host, "172.") && len(second) == 2 && second >= "16" && second <= "31"):
		return "This link opens only on your own network, while Kiln is being served there."
	}
	return ""
}
