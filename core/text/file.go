package text

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into text. They are UTF-8 unless a byte order mark says UTF-16.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data) // bad bytes become U+FFFD
	return string(decoded)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\ufeff", "", "\u200b", "", "\x1a", "")

// Unix gives text plain line ends, and drops the invisible marks that editors and pasting leave in it.
func Unix(supplied string) string { return lineEnds.Replace(supplied) }

// Slug joins words into a file name that every system accepts.
func Slug(words string) string {
	parts := strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) })
	letters := []rune(strings.Join(parts, "-"))
	return string(letters[:min(len(letters), 60)])
}

// CSV writes rows so that a spreadsheet opens them as meant: UTF-8 is marked, and no text turns into a formula.
func CSV(rows [][]string) []byte {
	var out bytes.Buffer
	_ = WriteCSV(&out, slices.Values(rows)) // a buffer cannot fail
	return out.Bytes()
}

// WriteCSV is CSV for more rows than should be held at once.
func WriteCSV(to io.Writer, rows iter.Seq[[]string]) error {
	out := bufio.NewWriterSize(to, 64<<10)
	_, _ = out.WriteString("\ufeff") // a failure shows in the flush
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	for row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = inert(cell)
		}
		if err := writer.Write(cells); err != nil {
			return err
		}
	}
	writer.Flush()
	return out.Flush()
}

func inert(cell string) string {
	if _, err := strconv.ParseFloat(cell, 64); (err != nil || strings.ContainsAny(cell, "iInNxX_")) && strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
