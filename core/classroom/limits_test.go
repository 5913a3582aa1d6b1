package classroom

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/text"
)

func TestAnAssignmentsLimitsFromBothSides(t *testing.T) {
	for limit, exceed := range map[string]func(a *Assignment, by int){
		"limit of 40": func(a *Assignment, by int) {
			a.Parts = append(a.Parts, slices.Repeat([]Part{{Kind: Reading}}, MaxParts+by-len(a.Parts))...)
		},
		"at least 10":      func(a *Assignment, by int) { a.Seeds = 10 - by },
		"at most 1000,":    func(a *Assignment, by int) { a.Seeds = 1000 + by },
		"at most 10000000": func(a *Assignment, by int) { a.Parts[2].Goal.Budget = 1e7 + by },
		"limit of 1 MB": func(a *Assignment, by int) {
			a.Title += strings.Repeat("a", link.MaxDocument+by-len(text.CompactJSON(a.file())))
		},
	} {
		at, past := lab(), lab()
		exceed(&at.Assignment, 0)
		exceed(&past.Assignment, 1)
		if _, err := ReadAssignment(must(ReadMaster(string(at.JSON()))).Assignment.Link().String()); err != nil {
			t.Errorf("%s: %v", limit, err)
		}
		if _, err := ReadMaster(string(past.JSON())); !strings.Contains(fmt.Sprint(err), limit) {
			t.Errorf("past the %s: %v", limit, err)
		}
	}
}

func TestAFilesLimitsFromBothSides(t *testing.T) {
	file, code := string(doneBy("Ana", 1, good).JSON()), doneBy("Ana", 1, good).Code()
	padded := func(content string, size int) string {
		return content[:1] + strings.Repeat(" ", size-len(content)) + content[1:]
	}
	for limit, exceed := range map[string]func(by int) string{
		"limit of 512 KB": func(by int) string { return padded(strings.TrimSpace(file), maxHandIn+by) },
		"limit of 64 MB":  func(by int) string { return padded(" "+code, MaxUpload+by) },
		"limit of 8 MB":   func(by int) string { return zipped("a", file, "b", padded(" "+code, maxPart+by)) },
		"limit of 5":      func(by int) string { return zipped("a", file, "b", strings.Repeat(code, maxPartHandIns+by)) },
	} {
		for by, want := range []string{"> Ana", limit} {
			if got := found(exceed(by)); !strings.Contains(got[len(got)-1], want) {
				t.Errorf("%d past the %s: %s", by, limit, got)
			}
		}
	}
}

func TestLargeClassesAreRead(t *testing.T) {
	code := doneBy("Ana", 1, good).Code()
	for name, content := range map[string]string{
		"each with a report":      zipped(slices.Repeat([]string{"report.pdf", "%PDF", "code.txt", code}, MaxHandIns)...),
		"in one long zipped form": zipped("form.csv", strings.Repeat("Ana,"+code+","+strings.Repeat("a", 9000)+"\n", MaxHandIns)),
	} {
		if sound := slices.DeleteFunc(Collect("f", []byte(content)), func(h HandIn) bool { return h.Fault != "" }); len(sound) != MaxHandIns {
			t.Errorf("%s: %d hand-ins", name, len(sound))
		}
	}
}

func TestAnEndlessRowIsNoTable(t *testing.T) {
	row := doneBy("Ana", 1, good).Code() + strings.Repeat(",", maxFormCells+1)
	if got := found(row); readForm(row) != nil || !slices.Equal(got, []string{"f > Ana"}) {
		t.Error(got)
	}
}

func TestWritingPastTheLimitIsCutAndSaysSo(t *testing.T) {
	w, whole := doneBy("Ana", 1, good), strings.Repeat("é", MaxWriting)
	for written, want := range map[string]string{whole: whole, whole + "!": whole + " [cut at the limit of 5,000 characters]"} {
		w.Answers["why"] = Answer{Text: written}
		if got := Collect("f", w.JSON())[0].Answers["why"].Text; got != want {
			t.Errorf("it ends %q", got[len(whole):])
		}
	}
}

func TestPartsMayDifferInLetterCaseAlone(t *testing.T) {
	m := lab()
	m.Assignment.Parts = append(m.Assignment.Parts, Part{ID: "WHY", Kind: Written, Text: "And why not?", Points: 1})
	m.Assignment.Parts = append(m.Assignment.Parts, Part{ID: "Why", Kind: Written, Text: "Why, again?", Points: 1})
	m.Keys["WHY"], m.Keys["Why"] = Key{Notes: "a"}, Key{Notes: "b"}
	if read, err := ReadMaster(string(m.JSON())); err != nil || read.Keys["Why"].Notes != "b" {
		t.Error(read.Keys, err)
	}
	w := doneBy("Ana", 1, good)
	w.Answers["WHY"], w.Answers["Why"] = Answer{Text: "a"}, Answer{Text: "b"}
	if h := Collect("f", w.JSON())[0]; h.Answers["WHY"].Text != "a" {
		t.Error(h.Fault)
	}
}

func TestAHandInWithAKeyTwiceIsNotGuessedAt(t *testing.T) {
	twice := strings.Replace(string(doneBy("Ana", 1, good).JSON()), `"choice": 1`, `"choice": 1, "choice": 2`, 1)
	if got := found(twice)[0]; !strings.Contains(got, `"choice" is given twice`) {
		t.Error(got)
	}
}
