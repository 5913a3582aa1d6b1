//go:build js

package browser

import (
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"
)

// plainKey returns the key of a keyboard event, or "" if it is part of one of the browser's shortcuts or
// has been used already.
func plainKey(event js.Value) string {
	for _, flag := range []string{"ctrlKey", "metaKey", "altKey", "defaultPrevented"} {
		if event.Get(flag).Truthy() {
			return ""
		}
	}
	return event.Get("key").String()
}

const characterKeysOff = "keys.off.v1"

// CharacterKeys reports whether letters and signs are shortcuts. Speech input can set them off by accident.
func CharacterKeys() bool { return Load(characterKeysOff) == "" }

// SetCharacterKeys remembers the user's choice.
func SetCharacterKeys(on bool) { Save(characterKeysOff, map[bool]string{false: "yes"}[on]) }

// OnShortcut tells obey of every key pressed in the page, which is "" if it is turned off or belongs to the browser,
// a field, a menu or a dialog. Obey reports whether it used the key.
func OnShortcut(obey func(key string, shift bool) bool) {
	listen(document, "keydown", func(event js.Value) {
		key := plainKey(event)
		off := len(key) == 1 && key != " " && !CharacterKeys()
		if off || Focused("input:not([type=range], [type=radio], [type=checkbox]), textarea, select, dialog, dialog *") {
			key = ""
		}
		if obey(key, event.Get("shiftKey").Truthy()) {
			event.Call("preventDefault")
			Refresh()
		}
	})
}

// UnfoldMenu makes the arrow keys open a menu of commands. On Windows and Linux they would choose its first
// entry at once. Safari lacks showPicker, and opens the menu unasked; in another site's frame it throws.
func UnfoldMenu(event vugu.DOMEvent) {
	menu, key := event.JSEventCurrentTarget(), plainKey(js.Value(event.JSEvent()))
	if strings.HasPrefix(key, "Arrow") && menu.Get("showPicker").Truthy() && !Framed() {
		event.PreventDefault()
		menu.Call("showPicker")
	}
}
