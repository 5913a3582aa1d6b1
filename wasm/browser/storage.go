//go:build js

package browser

import (
	"strings"
	"syscall/js"
)

// storagePrefix keeps Kiln's keys apart from those of other pages on the same host.
const storagePrefix = "kiln:"

// unsaved holds what the browser refused, for as long as the page stays open.
var unsaved = map[string]string{}

// withStorage lends out local storage, and reports whether the browser allowed its use. An embed gets none.
func withStorage(use func(storage js.Value)) (allowed bool) {
	if Embedded() {
		return false
	}
	defer func() { _ = recover() }()
	// Even reading the property may throw, and only a call turns that into a panic that Go can recover.
	use(window.Get("Reflect").Call("get", window, "localStorage"))
	return true
}

// Load returns what was saved under a key, or "" if there is nothing.
func Load(key string) (value string) {
	if value, held := unsaved[key]; held {
		return value
	}
	withStorage(func(storage js.Value) {
		if item := storage.Call("getItem", storagePrefix+key); !item.IsNull() {
			value = item.String()
		}
	})
	return value
}

// Save keeps a value in this browser or, if that refuses, until the page closes. An empty value removes the key.
func Save(key, value string) {
	delete(unsaved, key)
	saved := withStorage(func(storage js.Value) {
		if value == "" {
			storage.Call("removeItem", storagePrefix+key)
		} else {
			storage.Call("setItem", storagePrefix+key, value)
		}
	})
	if !saved {
		unsaved[key] = value
	}
}

// StorageRefused reports whether anything that was saved will be lost when the page closes.
func StorageRefused() bool { return len(unsaved) > 0 }

// ProbeStorage lets StorageRefused tell before the user has typed anything.
func ProbeStorage() {
	if Save("probe", "1"); unsaved["probe"] == "" {
		Save("probe", "")
	}
}

// SavedKeys lists the keys that begin with a prefix.
func SavedKeys(prefix string) (keys []string) {
	withStorage(func(storage js.Value) {
		for i := range storage.Length() {
			key, ours := strings.CutPrefix(storage.Call("key", i).String(), storagePrefix)
			if _, held := unsaved[key]; ours && !held && strings.HasPrefix(key, prefix) {
				keys = append(keys, key)
			}
		}
	})
	for key, value := range unsaved {
		if strings.HasPrefix(key, prefix) && value != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// OnSavedElsewhere calls changed whenever another tab saves or removes something, until stop is called.
func OnSavedElsewhere(changed func()) (stop func()) {
	return Listen(window, "storage", func(js.Value) { changed() })
}
