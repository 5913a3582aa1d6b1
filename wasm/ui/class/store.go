//go:build js

package class

import (
	"encoding/json"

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

func load(key string) string { return browser.Load(shelf + key) }

// save keeps a value. An empty one removes the key.
func save(key, value string) { browser.Save(shelf+key, value) }

// loadJSON reports whether there was a value.
func loadJSON(key string, into any) bool { return json.Unmarshal([]byte(load(key)), into) == nil }

func saveJSON(key string, value any) { save(key, string(text.CompactJSON(value))) }

func keys(folder string) (found []string) {
	for _, key := range browser.SavedKeys(shelf + folder) {
		found = append(found, key[len(shelf):])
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
