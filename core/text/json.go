package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ReadJSON reads one JSON document strictly. Its errors name the field, or the line and column, at fault.
func ReadJSON[T any](data []byte, into *T) error { return readJSON(data, into) }

// readJSON is not generic, so that the page holds one copy of it.
func readJSON(data []byte, into any) error {
	if err := CheckKeys(data, reflect.TypeOf(into)); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)

	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return fmt.Errorf("%s: more text follows the end of the document", place(data, decoder.InputOffset()))
	case err == nil:
		return nil
	case errors.Is(err, io.EOF):
		return errors.New("the document is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the document is cut off: a bracket or quote is never closed")
	case errors.As(err, &syntax):
		return fmt.Errorf("%s: %w", place(data, syntax.Offset), err)
	case errors.As(err, &mismatch):
		return errors.New(strings.TrimPrefix(fmt.Sprintf("%s: must be %s", path(mismatch.Field), noun(mismatch.Type)), ": "))
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

func place(data []byte, offset int64) string {
	before := data[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

// path drops the Go names of embedded structs, which the decoder counts among a field's parents.
func path(field string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(field, "."), func(name string) bool {
		return strings.IndexFunc(name, unicode.IsUpper) == 0 && !strings.HasSuffix(field, name)
	}), ".")
}

func noun(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	}
	return "a whole number, in at most 18 plain digits"
}

// WriteJSON writes a document for people to read, indented and with < and > left as they are. It panics
// on a number that JSON cannot hold, which is the caller's fault.
func WriteJSON(document any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// CompactJSON writes a document on one line, for a link or a checksum. Its numbers must all be finite.
func CompactJSON(document any) []byte {
	data, _ := json.Marshal(document) // nothing else can fail
	return data
}
