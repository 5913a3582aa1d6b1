//go:build js

package browser

import (
	"fmt"
	"syscall/js"
	"time"

	"github.com/vugu/vugu"
)

// maxUpload is the most bytes read from the files of one choice or drop.
const maxUpload = 64 << 20

// A File is one that the user supplied. Turn its data into text with text.Decode.
type File struct {
	Name string
	Data []byte
}

// ReadFiles reads the files of a drop, or of a change to a file input, and then calls done.
func ReadFiles(event vugu.DOMEvent, done func([]File, error)) {
	event.PreventDefault()
	event.StopPropagation()
	source := js.Value(event.JSEvent()).Get("dataTransfer")
	if !source.Truthy() {
		source = js.Value(event.JSEventTarget())
		defer source.Set("value", "") // so that choosing the same file again is a change
	}
	handles := window.Get("Array").Call("from", source.Get("files"))
	if handles.Length() == 0 {
		return
	}
	go func() {
		files, err := read(handles)
		Post(func() { done(files, err) })
	}()
}

// OnDrop reads the files that are dropped anywhere that does not take them itself.
func OnDrop(done func([]File, error)) {
	wanted := func(event js.Value) bool {
		return event.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() && event.Get("target").Get("type").String() != "file"
	}
	listen(document, "dragover", func(event js.Value) {
		if wanted(event) {
			event.Call("preventDefault")
		}
	})
	listen(document, "drop", func(event js.Value) {
		if wanted(event) {
			ReadFiles(domEvent{event: event}, done)
		}
	})
}

func read(handles js.Value) (files []File, err error) {
	room := maxUpload
	for i := range handles.Length() {
		handle := handles.Index(i)
		file := File{Name: handle.Get("name").String()}
		if room -= handle.Get("size").Int(); room < 0 {
			return nil, fmt.Errorf("%s: over the limit of 64 MB", file.Name)
		}
		buffer, err := Await(handle.Call("arrayBuffer"))
		if err != nil {
			return nil, fmt.Errorf("%s could not be read: %w", file.Name, err)
		}
		file.Data = make([]byte, buffer.Get("byteLength").Int())
		js.CopyBytesToGo(file.Data, window.Get("Uint8Array").New(buffer))
		files = append(files, file)
	}
	return files, nil
}

// Download saves data as a file.
func Download(name string, data []byte) { save(name, []any{bytesOf(data)}) }

// A LongFile gathers a download outside Go's memory, which never shrinks. Each write lets the page go on for
// a moment, so only a goroutine may use it.
type LongFile struct{ parts []any }

// Write implements io.Writer, and never fails.
func (f *LongFile) Write(data []byte) (int, error) {
	f.parts = append(f.parts, window.Get("Blob").New([]any{bytesOf(data)}))
	time.Sleep(4 * time.Millisecond)
	return len(data), nil
}

// Download saves what was written.
func (f *LongFile) Download(name string) { save(name, f.parts) }

func bytesOf(data []byte) js.Value {
	array := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func save(name string, parts []any) {
	blob := window.Get("Blob").New(parts, map[string]any{"type": "application/octet-stream"})
	url := window.Get("URL").Call("createObjectURL", blob)
	anchor := document.Call("createElement", "a")
	anchor.Set("href", url)
	anchor.Set("download", name)
	anchor.Call("click")
	After(time.Minute, func() { window.Get("URL").Call("revokeObjectURL", url) })
}

// Copy puts text on the clipboard and reports whether it could. It must be called from a click or a key.
// It uses the copy command, since browsers withhold navigator.clipboard from pages served over plain http.
func Copy(text string) (copied bool) {
	stop := listen(document, "copy", func(event js.Value) {
		event.Get("clipboardData").Call("setData", "text/plain", text)
		event.Call("preventDefault")
		copied = true
	})
	defer stop()
	document.Call("execCommand", "copy")
	return copied
}
