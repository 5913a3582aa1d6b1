//go:build js

package class

import (
	"encoding/json"
	"strings"

	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
)

// Each answer, mark and draft has a key of its own, and is written as it changes. So two tabs never
// overwrite what the other has done, and nothing waits for the page to close.

// shelf opens every key, with the version of their layout.
const shelf = "class/1/"

// The folders of the shelf.
const (
	lessonFolder = "lesson/"
	workFolder   = "work/"
	draftFolder  = "draft/"
	marksFolder  = "marks/"
)

// unsaved holds what the browser refused, for as long as the page stays open.
var unsaved = map[string]string{}

func load(key string) string {
	if value, held := unsaved[key]; held {
		return value
	}
	return browser.Load(shelf + key)
}

// save keeps a value. An empty one removes the key.
func save(key, value string) {
	if delete(unsaved, key); browser.Save(shelf+key, value) != nil {
		unsaved[key] = value
	}
}

// loadJSON reports whether there was a value.
func loadJSON(key string, into any) bool { return json.Unmarshal([]byte(load(key)), into) == nil }

func saveJSON(key string, value any) { save(key, string(text.CompactJSON(value))) }

func keys(folder string) (found []string) {
	for _, key := range browser.SavedKeys(shelf + folder) {
		if _, held := unsaved[key[len(shelf):]]; !held {
			found = append(found, key[len(shelf):])
		}
	}
	for key, value := range unsaved {
		if strings.HasPrefix(key, folder) && value != "" {
			found = append(found, key)
		}
	}
	return found
}

func forget(folders ...string) {
	for _, folder := range folders {
		for _, key := range keys(folder) {
			save(key, "")
		}
	}
}

// probeStorage finds out before the user has typed anything whether it would be kept.
func probeStorage() {
	if save("probe", "1"); unsaved["probe"] == "" {
		save("probe", "")
	}
}

// forgetStudent clears a shared computer, if the user agrees. A teacher's drafts and marks stay.
func forgetStudent() bool {
	agreed := confirm("Remove all names, answers and lesson progress from this computer? Hand in first: this cannot be undone.")
	if agreed {
		forget(workFolder, lessonFolder)
	}
	return agreed
}

// Warning says so when the browser has refused to save. Otherwise is what the user can do about it.
type Warning struct{ Otherwise string }
