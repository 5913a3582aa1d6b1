package classroom

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// Limits on one student's work.
const (
	MaxName    = 100       // characters
	MaxWriting = 5000      // characters in one written answer
	maxHandIn  = 512 << 10 // bytes
)

// Work is what a student hands in.
type Work struct {
	Name      string `json:"name"`
	StudentID string `json:"studentId,omitempty"`

	Assignment string `json:"assignment"`
	Title      string `json:"title"`
	Edition    string `json:"edition"`
	Engine     int    `json:"engine"`
	// Origin is a token made when the work was begun. It tells a second hand-in from a namesake's.
	Origin string `json:"origin"`
	// Made is in seconds since 1970, by the student's own clock.
	Made int64 `json:"made"`

	Answers map[string]Answer `json:"answers"` // by part
}

// An Answer is a student's response to one part.
type Answer struct {
	Choice   int       `json:"choice,omitempty"` // counted from 1
	Text     string    `json:"text,omitempty"`
	Settings *Settings `json:"settings,omitempty"`
	// Checked is the result of the student's own check. It is for the receipt: grading never reads it.
	Checked *Score `json:"checked,omitempty"`
}

// Begin returns empty work on the assignment.
func (a Assignment) Begin(origin string) Work {
	return Work{Assignment: a.ID, Title: a.Title, Edition: a.Edition(), Engine: scenario.Engine, Origin: origin, Answers: map[string]Answer{}}
}

// A handInFile keeps the work as it was written, since the checksum is over that text.
type handInFile struct {
	header
	Checksum string          `json:"checksum"`
	Work     json.RawMessage `json:"work"`
}

// checksum shows up accidents and casual edits. It is no signature, and no mark depends on it.
func checksum(work []byte) string {
	var plain bytes.Buffer
	_ = json.Compact(&plain, work) // it has been parsed already
	return exact.Hash(0).Text(plain.String()).String()
}

func (w Work) file() handInFile {
	work := text.CompactJSON(w)
	return handInFile{header{handInKind, Version}, checksum(work), work}
}

// Checksum identifies the hand-in on the student's receipt and in the gradebook.
func (w Work) Checksum() string { return w.file().Checksum }

// JSON returns the hand-in as a file.
func (w Work) JSON() []byte { return text.WriteJSON(w.file()) }

// The marks around a code, by which it is found in any text.
const codeOpen, codeClose = "KILN(", ")"

// Code returns the hand-in as one word to paste into a form.
func (w Work) Code() string {
	return codeOpen + link.Pack("", text.CompactJSON(w.file())).Value + codeClose
}

// A HandIn is work as it reached the teacher.
type HandIn struct {
	Work
	Source   string // the file, with the folder or the form's sender
	Checksum string // of the work as it arrived
	Edited   bool   // that is not the checksum that it carries
	Fault    string // why it cannot be graded; only Source is then set
}

func broken(source string, err error) HandIn { return HandIn{Source: source, Fault: err.Error()} }

// readHandIn passes over fields that it does not know, so that an edited hand-in still gets its marks.
func readHandIn(source string, document []byte) HandIn {
	if len(document) > maxHandIn {
		return broken(source, errors.New("it is larger than the limit of 512 KB for a hand-in"))
	}
	if err := expect(handInKind, document); err != nil {
		return broken(source, err)
	}
	if err := text.CheckKeys(document, reflect.TypeFor[struct{ Work Work }]()); err != nil {
		return broken(source, err)
	}
	var file handInFile
	h := HandIn{Source: source}
	err := json.Unmarshal(document, &file)
	if err == nil {
		err = json.Unmarshal(file.Work, &h.Work)
	}
	if err != nil {
		return broken(source, fmt.Errorf("the file is damaged or cut off (%w)", err))
	}
	h.Checksum = checksum(file.Work)
	h.Edited = h.Checksum != file.Checksum
	h.Name, h.StudentID, h.Title = oneLine(h.Name), oneLine(h.StudentID), oneLine(h.Title)
	for part, answer := range h.Answers {
		if utf8.RuneCountInString(answer.Text) > MaxWriting {
			answer.Text = fmt.Sprintf("%.*s [cut at the limit of %s characters]", MaxWriting, answer.Text, text.Count(MaxWriting))
			h.Answers[part] = answer
		}
	}
	return h
}

// oneLine makes a name safe to print, and no longer than MaxName.
func oneLine(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 })
	letters := []rune(strings.Join(words, " "))
	return string(letters[:min(len(letters), MaxName)])
}

// A ReceiptLine tells a student how one task stands.
type ReceiptLine struct {
	Name, State string
	Complete    bool
}

// Receipt lists what the work holds for each task.
func (a Assignment) Receipt(w Work) []ReceiptLine {
	var lines []ReceiptLine
	for _, task := range a.Tasks() {
		line := ReceiptLine{Name: task.Name, State: "not answered"}
		switch answer := w.Answers[task.ID]; {
		case answer.Choice > 0:
			line.State, line.Complete = "answered", true
		case strings.TrimSpace(answer.Text) != "":
			line.State, line.Complete = "answered in "+text.Plural(len(strings.Fields(answer.Text)), "word"), true
		case task.Kind != Challenge:
		case answer.Checked == nil:
			line.State = "not checked; your settings go in as they are"
		case !answer.Checked.Passed:
			line.State = "not met yet; your best checked attempt goes in"
		case answer.Checked.Close():
			line.State, line.Complete = "met, by a narrow margin", true
		default:
			line.State, line.Complete = "met, by a safe margin", true
		}
		lines = append(lines, line)
	}
	return lines
}
