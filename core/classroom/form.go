package classroom

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/kiln/kiln/core/text"
)

// A response is one row of a form's table.
type response struct {
	sender string // as the form knows them, which may differ from the name in the code
	answer string // the whole row
}

// A file with more rows or cells than these is no class's table, and is only searched for codes.
const (
	maxFormRows  = 10 * MaxHandIns
	maxFormCells = 100 * maxFormRows
)

// readForm returns the responses in a table with a column of codes, or nil if content is no such table.
func readForm(content string) []response {
	if codes := strings.Count(content, codeOpen); codes == 0 || codes > maxFormCells {
		return nil
	}
	content = text.Unix(content)
	var rows [][]string
	var column, most int
	for _, separator := range ",;\t|" {
		if strings.Count(content, string(separator)) > maxFormCells {
			continue
		}
		table := readTable(content, separator)
		if at, codes := codeColumn(table); codes > most {
			rows, column, most = table, at, codes
		}
	}
	if most == 0 || len(rows) > maxFormRows {
		return nil
	}

	// The heading is the first row above the codes that spans their column. Any before it are titles.
	var heading []string
	var responses []response
	for _, row := range rows {
		answer := strings.Join(row, ")")
		switch spans := len(row) > column && row[column] != "" && filled(row) > 1; {
		case strings.Contains(answer, codeOpen):
		case heading == nil && responses == nil:
			if spans {
				heading = row
			}
			continue
		case slices.Equal(row, heading) || len(row) == 1:
			continue
		}
		responses = append(responses, response{sender: sender(heading, row, len(responses)+1), answer: answer})
	}
	return responses
}

// readTable returns the rows that are not blank, with their cells trimmed.
func readTable(content string, separator rune) (rows [][]string) {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
	for len(rows) <= maxFormRows {
		row, err := reader.Read()
		if err != nil { // with lazy quotes, only the end of the text
			break
		}
		for i, cell := range row {
			row[i] = strings.Trim(cell, " \t\n\u00a0\"")
		}
		if filled(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// codeColumn finds the column with the most cells that are just a code, in rows of several cells.
func codeColumn(rows [][]string) (column, codes int) {
	counts := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if len(row) > 1 && strings.HasPrefix(cell, codeOpen) && strings.HasSuffix(cell, codeClose) {
				if counts[i]++; counts[i] > codes {
					column, codes = i, counts[i]
				}
			}
		}
	}
	return column, codes
}

func filled(row []string) (cells int) {
	for _, cell := range row {
		if cell != "" {
			cells++
		}
	}
	return cells
}

// sender names a response by its cells under headings such as Name and Email, or else by all its short cells.
func sender(heading, row []string, number int) string {
	var named, short []string
	for i, cell := range row {
		if cell == "" || len(cell) > MaxName || strings.Contains(cell, codeOpen) {
			continue
		}
		short = append(short, cell)
		if i < len(heading) {
			if title := strings.ToLower(heading[i]); strings.Contains(title, "name") || strings.Contains(title, "mail") {
				named = append(named, cell)
			}
		}
	}
	switch {
	case named != nil:
		slices.Sort(named) // whatever the order of the columns
		return oneLine(strings.Join(named, ", "))
	case short != nil:
		return oneLine(strings.Join(short, ", "))
	}
	return fmt.Sprint("response ", number)
}
