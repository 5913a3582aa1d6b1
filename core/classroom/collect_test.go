package classroom

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// zipped packs names and contents in turn. Every other file is stored, not deflated.
func zipped(files ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		file := must(archive.CreateHeader(&zip.FileHeader{Name: files[i], Method: []uint16{zip.Deflate, zip.Store}[i/2%2]}))
		must(io.WriteString(file, files[i+1]))
	}
	must(0, archive.Close())
	return out.String()
}

func found(content string) (lines []string) {
	for _, h := range Collect("f", []byte(content)) {
		lines = append(lines, h.Source+" > "+h.Name+h.Fault)
	}
	return lines
}

func TestCollect(t *testing.T) {
	file, ana, bo := string(doneBy("Ana", 1, good).JSON()), doneBy("Ana", 1, good).Code(), doneBy("Bo", 1, poor).Code()
	const damaged = "the code is damaged or cut off; ask for it again"
	flood := errFlood.Error()
	form := "Lab 3\n\nTime,Email,Your code\n9:00,cy@x.edu,see my mail\n9:01,ana@x.edu," + ana + "\n,,\n9:02,di@x.edu," + bo[:90] + "\n9:03,bo@x.edu,\" " + bo + "\"\n"
	fromForm := []string{"f: cy@x.edu > the response holds no code", "f: ana@x.edu > Ana", "f: di@x.edu > " + damaged, "f: bo@x.edu > Bo"}
	for name, c := range map[string]struct {
		content string
		want    []string
	}{
		"a file":               {file, []string{"f > Ana"}},
		"a file in UTF-16":     {must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(file, "\n", "\r\n"))), []string{"f > Ana"}},
		"codes in a mail":      {"Hello, here:\n> " + ana[:70] + "\n> " + ana[70:] + "\nand " + bo, []string{"f, code 1 > Ana", "f, code 2 > Bo"}},
		"a code in a web page": {"<p>" + ana[:70] + "<wbr>" + ana[70:] + "</p>", []string{"f > Ana"}},
		"a form":               {form, fromForm},
		"a form with ; and CR": {strings.NewReplacer(",", ";", "\n", "\r").Replace(form), fromForm},
		"a form with tabs":     {strings.ReplaceAll(form, ",", "\t"), fromForm},
		"a table with no head": {"Ana S," + ana, []string{"f: Ana S > Ana"}},
		"the assignment":       {string(lab().Assignment.JSON()), []string{"f > this is the students' assignment, not a hand-in"}},
		"an empty file":        {"", []string{"f > it holds no Kiln hand-in or code"}},
		"a zip cut short":      {zipped("a.json", file)[:200], []string{"f > the zip is damaged or cut off; download it again"}},
		"a course system's zip": {
			zipped("Ana_1/", "", "Ana_1/a.json", file, "__MACOSX/._a.json", "junk", "Cy_3/essay.pdf", "%PDF", "Bo_2/b.docx", zipped("styles.xml", "<a/>", "word.xml", "<t>"+bo+"</t>")),
			[]string{"f/Ana_1/a.json > Ana", "f/Cy_3/essay.pdf > it holds no Kiln hand-in or code", "f/Bo_2/b.docx/word.xml > Bo"},
		},
		"a form by itself in a zip": {zipped("r.csv", strings.Repeat("Ana S,"+ana+"\n", 9)), slices.Repeat([]string{"f/r.csv: Ana S > Ana"}, 9)},
		"one student floods a form": {"Cy," + strings.Repeat("KILN()", 2000) + "\nAna S," + ana, []string{"f: Cy > " + flood, "f: Ana S > Ana"}},
		"one student floods a zip": {
			zipped("cy.txt", strings.Repeat(bo, 2000), "di.zip", zipped(slices.Repeat([]string{"0", strings.Repeat("0", 1<<20)}, 10)...), "a.json", file),
			[]string{"f/cy.txt > " + flood, "f/di.zip > " + errUnpacked.Error(), "f/a.json > Ana"},
		},
		"a huge file in a zip": {
			zipped("film", strings.Repeat("0", maxPart+1), "a.json", file),
			[]string{"f/film > it is larger than the limit of 8 MB for a file in a zip", "f/a.json > Ana"},
		},
	} {
		if diff := cmp.Diff(c.want, found(c.content)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// The fixture was written by Info-ZIP with -fz, which forces the Zip64 records.
func TestZip64(t *testing.T) {
	if got := found(fixture("zip64.zip")); !slices.Equal(got, []string{"f/handin-v1.json > Zoë O'Neil", "f/code-v1.txt > Zoë O'Neil"}) {
		t.Error(got)
	}
}

func TestTooManyHandIns(t *testing.T) {
	code := doneBy("Ana", 1, good).Code() + "\n"
	if got := len(found(strings.Repeat(code, MaxHandIns))); got != MaxHandIns {
		t.Errorf("found %d", got)
	}
	if got := found(strings.Repeat(code, MaxHandIns+1)); !slices.Equal(got, []string{"f > " + ErrTooMany.Error()}) {
		t.Error(got)
	}
	if _, err := lab().Grade(t.Context(), pool, make([]HandIn, MaxHandIns+1), nil); !errors.Is(err, ErrTooMany) {
		t.Error(err)
	}
}

func TestWorkArrivesWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := doneBy("Ana", rapid.IntRange(0, 5).Draw(t, "choice"), good)
		w.Answers["why"] = Answer{Text: rapid.String().Draw(t, "text") + codeOpen + "<&>"}
		for _, sent := range []string{string(w.JSON()), w.Code(), zipped("w", string(w.JSON()))} {
			got := Collect("f", []byte(sent))[0]
			if diff := cmp.Diff(w, got.Work); diff != "" || got.Edited || got.Checksum != w.Checksum() {
				t.Fatal(got.Edited, diff)
			}
		}
	})
}

func FuzzCollect(f *testing.F) {
	for _, seed := range []string{fixture("handin-v1.json"), fixture("zip64.zip"), "Name;Code\nZoë;" + fixture("code-v1.txt"), zipped("a", zipped("b", "KILN("))} {
		f.Add([]byte(seed))
	}
	m := lab()
	m.Assignment.Seeds, m.Assignment.Parts[2].Goal.Budget, m.Assignment.Controls[MethodPath] = 10, 20, Open
	f.Fuzz(func(t *testing.T, data []byte) {
		report := must(m.Grade(t.Context(), pool, Collect("f", data), nil))
		if book := report.Gradebook(""); len(report.Students)+len(report.Broken) == 0 || bytes.Contains(book, []byte("internal error")) {
			t.Errorf("%s", book)
		}
	})
}

func FuzzZipAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add("a", "text", []byte(fixture("zip64.zip")))
	f.Fuzz(func(t *testing.T, name, content string, junk []byte) {
		entries, _ := zipEntries(junk)
		for _, entry := range entries {
			_, _ = entry.open(1 << 16)
		}
		name = fmt.Sprintf("%.99s.", name)
		entries = must(zipEntries([]byte(zipped(name, content, name, content))))
		for _, entry := range entries {
			if got, err := entry.open(len(content)); len(entries) != 2 || entry.name != name || string(got) != content {
				t.Errorf("%q holds %q, %v", entry.name, got, err)
			}
		}
	})
}

func FuzzReadAssignment(f *testing.F) {
	f.Add(string(lab().Assignment.JSON()))
	f.Fuzz(func(t *testing.T, supplied string) {
		a, err := ReadAssignment(supplied)
		if err != nil {
			return
		}
		if again, err := ReadAssignment(a.Link().String()); err != nil || again.Edition() != a.Edition() {
			t.Error(err)
		}
		a.Apply(a.Choices(a.Scenario))
		a.Receipt(a.Begin(""))
	})
}
