package text

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// CheckKeys refuses a document in which one object has a key twice, of which a decoder would silently take
// the last. Like the decoder, it ignores letter case, except where the type to be read has a map. It leaves
// bad syntax to the decoder.
func CheckKeys(data []byte, into reflect.Type) error {
	if !json.Valid(data) {
		return nil
	}
	type object struct {
		keys         map[string]int // and where each was given
		whole, value reflect.Type   // of the object, and of its latest member
	}
	open := []object{{value: into}}
	var from, to int // the latest string
	for i := 0; i < len(data); i++ {
		switch inner := &open[len(open)-1]; data[i] {
		case '{':
			open = append(open, object{keys: map[string]int{}, whole: unwrapped(inner.value)})
		case '}':
			open = open[:len(open)-1]
		case '"':
			for from, i = i, i+1; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			to = i + 1
		case ':':
			var key, name string
			_ = json.Unmarshal(data[from:to], &key) // it is valid
			name, inner.value = member(inner.whole, key)
			if first, twice := inner.keys[name]; twice {
				return fmt.Errorf("%s: %.40q is given twice, first at %s; keep one", place(data, int64(from+1)), key, place(data, int64(first+1)))
			}
			inner.keys[name] = from
		}
	}
	return nil
}

// unwrapped returns what t points to, or lists.
func unwrapped(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t
}

// member returns the name by which a decoder knows a key of t, and the type of its value. That is a plain struct
// if t has no such field, as when t reads itself.
func member(t reflect.Type, key string) (name string, value reflect.Type) {
	if t.Kind() == reflect.Map {
		return key, t.Elem()
	}
	name, value = strings.ToLower(key), reflect.TypeFor[struct{}]()
	if t.Kind() == reflect.Struct {
		if field, found := t.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, key) }); found {
			value = field.Type
		}
	}
	return name, value
}
