package text_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/text"
)

func TestNumbersReadAsPeopleWriteThem(t *testing.T) {
	for _, c := range [][2]string{
		{text.Count(-1234567), "-1,234,567"}, {text.Count(-123), "-123"}, {text.Plural(1, "track"), "1 track"}, {text.Plural(2000, "step"), "2,000 steps"},
		{text.Number(4.56789), "4.568"}, {text.Number(-0.00001234), "−1.234e-5"}, {text.Number(123456.7), "123,457"}, {text.Number(1e12), "1e12"},
		{text.Number(math.NaN()), "undefined"}, {text.Number(math.Inf(-1)), "−∞"}, {text.Number(math.Copysign(0, -1)), "0"},
		{text.Percent(0.126), "13%"}, {text.Percent(0.99999), "99.9%"}, {text.Percent(1), "100%"}, {text.Chance(1e-9), "under 0.001%"},
		{text.Exact(text.RoundWithin(3.14159, 10)), "3.14"}, {text.Exact(text.RoundWithin(1000.0012345, 0.01)), "1000.00123"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTypedNumbers(t *testing.T) {
	for typed, want := range map[string]float64{"2,000": 2000, "1,234.5": 1234.5, "0,5": 0.5, "0,125": 0.125, "12,5": 12.5, "−3": -3, " 1e-4 ": 1e-4, "10 000": 1e4, ".5": 0.5} {
		if got, err := text.ParseNumber(typed); got != want || err != nil {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "hot", "1,2,3", "NaN", "inf", "1e999", "1.234,5"} {
		if got, err := text.ParseNumber(typed); err == nil {
			t.Errorf("%q was read as %v", typed, got)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "v")
		if got, err := text.ParseNumber(text.Exact(v)); got != v || err != nil {
			t.Fatalf("%v came back as %v, %v", v, got, err)
		}
	})
}

func TestByteOrderMarksAreObeyed(t *testing.T) {
	for _, data := range []string{"π1", "\xef\xbb\xbfπ1", "\xff\xfe\xc0\x031\x00", "\xfe\xff\x03\xc0\x001"} {
		if got := text.Decode([]byte(data)); got != "π1" {
			t.Errorf("%q was read as %q", data, got)
		}
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	got := string(text.CSV([][]string{{"=1+1", " @name", "-2.5", "-x", "+inf", "a,b", "Zoë"}}))
	if want := "\ufeff'=1+1,' @name,-2.5,'-x,'+inf,\"a,b\",Zoë\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONErrorsNameThePlace(t *testing.T) {
	for document, want := range map[string]string{
		"":                      "empty",
		`{"count": 1`:           "cut off",
		"{\n  \"count\": 1,\n}": "line 3, column 1",
		`{"count": "one"}`:      "count: must be a whole number",
		`{"colour": 1}`:         `unknown field "colour"`,
		`{"count": 1} {}`:       "more text follows",
		`[]`:                    "must be an object",
	} {
		var into struct {
			Count int `json:"count"`
		}
		if err := text.ReadJSON([]byte(document), &into); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", document, err, want)
		}
	}
}

func TestAKeyGivenTwiceIsRefused(t *testing.T) {
	for document, want := range map[string]string{
		"{\"a\": 1,\n \"a\": 1}":                                       `line 2, column 2: "a" is given twice, first at line 1, column 2`,
		`{"a": [{"é": {}, "b": 1, "\u00e9": 2}]}`:                      `line 1, column 26: "é" is given twice`,
		`{"a": {"a": 1}, "b": [{"a": 1}, {"a": 2}]}`:                   "",
		`{"a": "a", "b": "\"a\": {\\", "c": "}:"}`:                     "",
		`{"a": 1, "b": 2, "A": 3}`:                                     `column 18: "A" is given twice`,
		`{"rows": [{"cells": {"x": 1}}, {"cells": {"x": 1, "X": 2}}]}`: "",
		`{"rows": [{"cells": {}, "Cells": {}}]}`:                       `"Cells" is given twice`,
	} {
		var into struct {
			A, B, C json.RawMessage
			Rows    []struct{ Cells map[string]int }
		}
		if err := text.ReadJSON([]byte(document), &into); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", document, err, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		tricky := rapid.StringOfN(rapid.RuneFrom([]rune(`aA"\{}:é`)), 0, 3, -1)
		written := text.WriteJSON(rapid.MapOf(tricky, rapid.MapOf(tricky, tricky)).Draw(t, "document"))
		if err := text.CheckKeys(written, reflect.TypeFor[map[string]map[string]string]()); err != nil {
			t.Fatalf("%s: %v", written, err)
		}
	})
}

func TestSlugsKeepEveryScriptAndNoPath(t *testing.T) {
	for words, want := range map[string]string{"../Zoë O'Neil: Week 3?": "zoë-o-neil-week-3", "किरण 王": "किरण-王", strings.Repeat("é", 99): strings.Repeat("é", 60)} {
		if got := text.Slug(words); got != want {
			t.Errorf("%q became %q", words, got)
		}
	}
}
