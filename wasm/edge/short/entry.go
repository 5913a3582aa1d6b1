package short

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// The limits on what is stored, which also keep the Worker's time short.
const (
	maxLink     = 32 << 10
	maxDocument = 128 << 10
)

var errTooLarge = fmt.Errorf("a short link holds a link of at most %d KB, which unpacks to at most %d KB; share the long link or a file", maxLink>>10, maxDocument>>10)

// An entry is what a short link stands for. It is stored as JSON, with its preview, so that opening it
// needs no unpacking.
type entry struct {
	Version     int    `json:"version"`
	Fragment    string `json:"fragment"`
	Title       string `json:"title"`
	Description string `json:"description"`
}

// newEntry checks a link, and returns its entry and the longest form of its code.
func newEntry(supplied string) (e entry, code string, err error) {
	given := link.Parse(supplied)
	describe, known := describers[given.Page]
	if !known {
		return entry{}, "", errors.New("only a scenario or an assignment can have a short link")
	}
	document, err := given.Document()
	if errors.Is(err, link.ErrTooLarge) || len(document) > maxDocument {
		return entry{}, "", errTooLarge
	} else if err != nil {
		return entry{}, "", err
	}
	title, description, err := describe(given.String())
	if err != nil {
		return entry{}, "", err
	}

	// The fragment is written anew, so it holds nothing that has not been checked.
	fragment := link.Pack(given.Page, document)
	step, _ := strconv.Atoi(given.Options["step"])
	if step > 0 {
		fragment = fragment.With("step", strconv.Itoa(step))
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", given.Page, max(step, 0), document))
	return entry{Version: 1, Fragment: fragment.String(), Title: clip(title, 100), Description: clip(description, 280)},
		alphabet.EncodeToString(sum[:]), nil
}

// describers check each kind of link, and give its preview.
var describers = map[string]func(fragment string) (title, description string, err error){
	scenario.Page: func(fragment string) (string, string, error) {
		s, err := scenario.Read(fragment)
		if err == nil {
			_, err = s.Compile()
		}
		return cmp.Or(s.Title, "A simulated annealing run"), cmp.Or(s.Note, "Watch this exact run in your browser, move by move, then change it."), err
	},
	classroom.Page: func(fragment string) (string, string, error) {
		assignment, err := classroom.ReadAssignment(fragment)
		if err == nil {
			_, err = assignment.Scenario.Compile()
		}
		return assignment.Title, "An assignment on simulated annealing, with " + text.Plural(len(assignment.Tasks()), "task") + " to do in your browser.", err
	},
}

func clip(words string, most int) string {
	letters := []rune(strings.Join(strings.Fields(words), " "))
	if len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return string(letters)
}

// Codes are in Crockford's base 32, which has no letters that look like digits.
var (
	alphabet   = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)
	lookAlikes = strings.NewReplacer("o", "0", "i", "1", "l", "1", "-", "", " ", "", "/", "", ".", "", ",", "", ")", "")
)

// codeLengths are tried in turn, until one is free or already holds the link.
var codeLengths = []int{8, 12, 24}

// shortestNew is the length below which a code is only looked up. A code may look free for a minute after it
// was taken, so a new one must be too long for two links to share, by chance or by design.
const shortestNew = 12

// readCode forgives the slips of typing a code from a projector.
func readCode(typed string) string { return lookAlikes.Replace(strings.ToLower(typed)) }

// writeCode parts a code into groups of four.
func writeCode(code string) string {
	if len(code) <= 4 {
		return code
	}
	return code[:4] + "-" + writeCode(code[4:])
}
