package work

import (
	"encoding/binary"
	"reflect"
	"sync"
	"unsafe"
)

// Jobs pass only between copies of one program, so values travel in their own memory layout, and a slice
// of numbers is a single copy. JSON would lose NaN and take most of a frame's time.

// encode and decode take a pointer to the value. Generic or inlined, each task would get copies of them.
//
//go:noinline
func encode(pointer any) []byte { return write(nil, reflect.ValueOf(pointer).Elem()) }

//go:noinline
func decode(data []byte, pointer any) { read(data, reflect.ValueOf(pointer).Elem()) }

// Size is the number of bytes in which a value travels.
func Size[T any](value T) int { return len(encode(&value)) }

// flatStructs remembers isFlat's answers, since a slice of slices asks for each of its elements.
var flatStructs = struct {
	sync.Mutex
	known map[reflect.Type]bool
}{known: map[reflect.Type]bool{}}

// isFlat reports whether values of t hold no pointers.
func isFlat(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return holdsNoPointers(t)
	}
	flatStructs.Lock()
	defer flatStructs.Unlock()
	flat, known := flatStructs.known[t]
	if !known {
		flat = holdsNoPointers(t)
		flatStructs.known[t] = flat
	}
	return flat
}

func holdsNoPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsNoPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !holdsNoPointers(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// memory returns the bytes of count flat values of type t.
func memory(start unsafe.Pointer, t reflect.Type, count int) []byte {
	return unsafe.Slice((*byte)(start), count*int(t.Size()))
}

// address returns the bytes of *t itself. They point into the program's fixed data, so they name the same
// type in every copy of it.
func address(t *reflect.Type) []byte {
	return memory(unsafe.Pointer(t), reflect.TypeFor[reflect.Type](), 1)
}

// writeLength marks a nil value with 0, and any other with its length plus one.
func writeLength(out []byte, isNil bool, length int) []byte {
	if isNil {
		return append(out, 0)
	}
	return binary.AppendUvarint(out, uint64(length)+1)
}

func readLength(in []byte) (length int, rest []byte) {
	marked, size := binary.Uvarint(in)
	return int(marked) - 1, in[size:]
}

func write(out []byte, v reflect.Value) []byte {
	switch t := v.Type(); t.Kind() {
	case reflect.String:
		return append(writeLength(out, false, v.Len()), v.String()...)
	case reflect.Pointer:
		if out = writeLength(out, v.IsNil(), 0); !v.IsNil() {
			out = write(out, v.Elem())
		}
	case reflect.Slice:
		if out = writeLength(out, v.IsNil(), v.Len()); isFlat(t.Elem()) {
			return append(out, memory(v.UnsafePointer(), t.Elem(), v.Len())...)
		}
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			out = write(out, v.Index(i))
		}
	case reflect.Map:
		out = writeLength(out, v.IsNil(), v.Len())
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		for entry := v.MapRange(); entry.Next(); {
			key.SetIterKey(entry)
			value.SetIterValue(entry)
			out = write(write(out, key), value)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			out = write(out, field(v, i))
		}
	case reflect.Interface:
		if out = writeLength(out, v.IsNil(), 0); !v.IsNil() {
			held := v.Elem().Type()
			value := reflect.New(held).Elem()
			value.Set(v.Elem())
			out = write(append(out, address(&held)...), value)
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		panic("work: a " + t.String() + " cannot be sent to a worker")
	default:
		return append(out, memory(v.Addr().UnsafePointer(), t, 1)...)
	}
	return out
}

func read(in []byte, v reflect.Value) (rest []byte) {
	var length int
	switch t := v.Type(); t.Kind() {
	case reflect.String:
		length, in = readLength(in)
		v.SetString(string(in[:length]))
		return in[length:]
	case reflect.Pointer:
		if length, in = readLength(in); length == 0 {
			v.Set(reflect.New(t.Elem()))
			in = read(in, v.Elem())
		}
	case reflect.Slice:
		if length, in = readLength(in); length < 0 {
			return in
		}
		if v.Set(reflect.MakeSlice(t, length, length)); isFlat(t.Elem()) {
			return in[copy(memory(v.UnsafePointer(), t.Elem(), length), in):]
		}
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			in = read(in, v.Index(i))
		}
	case reflect.Map:
		if length, in = readLength(in); length >= 0 {
			v.Set(reflect.MakeMapWithSize(t, length))
		}
		for range length {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			in = read(read(in, key), value)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			in = read(in, field(v, i))
		}
	case reflect.Interface:
		if length, in = readLength(in); length == 0 {
			var held reflect.Type
			in = in[copy(address(&held), in):]
			value := reflect.New(held).Elem()
			in = read(in, value)
			v.Set(value)
		}
	default:
		return in[copy(memory(v.Addr().UnsafePointer(), t, 1), in):]
	}
	return in
}

// field returns a struct's field in a form that can be set, exported or not.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
