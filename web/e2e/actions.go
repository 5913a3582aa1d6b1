package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func find(target string) string { return "find(" + quote(target) + ")" }

func textOf(target string) string {
	return `(e => e.matches("input, textarea, select") ? e.value : e.innerText ?? e.textContent)(` + find(target) + ")"
}

// Wait waits until the target is visible.
func (p *Page) Wait(target string) {
	p.t.Helper()
	p.WaitFor(find(target))
}

// WaitGone waits until the target is not visible.
func (p *Page) WaitGone(target string) {
	p.t.Helper()
	p.WaitFor("!" + find(target))
}

// WaitText waits until the target's text or, for a field, its value holds the words.
func (p *Page) WaitText(target, words string) {
	p.t.Helper()
	p.WaitFor(textOf(target) + ".includes(" + quote(words) + ")")
}

// Has reports whether the target is visible now.
func (p *Page) Has(target string) bool { return Eval[bool](p, "!!"+find(target)) }

// Text returns the target's text or, for a field, its value.
func (p *Page) Text(target string) string {
	p.t.Helper()
	p.Wait(target)
	return Eval[string](p, textOf(target))
}

// A Point is a place in the viewport.
type Point struct{ X, Y float64 }

// At scrolls to the target and returns the point at the given shares of its width and height.
func (p *Page) At(target string, across, down float64) Point {
	p.t.Helper()
	p.WaitFor(find(target) + "?.matches(':not(:disabled)')")
	return Eval[Point](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
		const box = e.getBoundingClientRect();
		return {X: box.x + box.width * %g, Y: box.y + box.height * %g};
	})(%s)`, across, down, find(target)))
}

// Click clicks the middle of the target with the mouse.
func (p *Page) Click(target string) {
	p.t.Helper()
	p.ClickAt(p.At(target, 0.5, 0.5))
}

// ClickAt clicks a point.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
	p.settle()
}

// Hover moves the mouse to a point.
func (p *Page) Hover(at Point) {
	p.t.Helper()
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
	p.settle()
}

// Drag drags the mouse between two points.
func (p *Page) Drag(from, to Point) {
	p.t.Helper()
	p.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	p.settle()
}

// Type replaces a field's text, as pasting does. Press Enter or Tab to commit it.
func (p *Page) Type(target, text string) {
	p.t.Helper()
	p.Wait(target)
	p.Run("const field = " + find(target) + "; field.focus(); field.select()")
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
	p.settle()
}

// Select sets a menu, by an option's value or text, or a slider.
func (p *Page) Select(target, value string) {
	p.t.Helper()
	p.Wait(target)
	p.Run(`const control = ` + find(target) + `, wanted = ` + quote(value) + `;
		control.value = control.options ? [...control.options].find(o => o.value == wanted || o.text == wanted).value : wanted;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}))`)
	p.settle()
}

var keys = map[string]string{
	"Enter": kb.Enter, "Tab": kb.Tab, "Escape": kb.Escape, "Space": " ", "Backspace": kb.Backspace, "Delete": kb.Delete,
	"ArrowLeft": kb.ArrowLeft, "ArrowRight": kb.ArrowRight, "ArrowUp": kb.ArrowUp, "ArrowDown": kb.ArrowDown,
	"Home": kb.Home, "End": kb.End, "PageUp": kb.PageUp, "PageDown": kb.PageDown,
}

// Press presses a named key, such as "Enter", "Space" or "Shift+Tab", or types characters one by one.
func (p *Page) Press(key string) {
	p.t.Helper()
	var options []chromedp.KeyOption
	key, shifted := strings.CutPrefix(key, "Shift+")
	if shifted {
		options = append(options, chromedp.KeyModifiers(kb.ModifierShift))
	}
	if code, named := keys[key]; named {
		key = code
	}
	p.Do(chromedp.KeyEvent(key, options...))
	p.settle()
}

// settle waits out the render that an event asks for. The event may also have left the page.
func (p *Page) settle() {
	_, _ = run(p, chromedp.Evaluate[bool](
		"new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))", chromedp.EvalAwaitPromise))
}

// A File is given to the page, or saved by it.
type File struct {
	Name string
	Data []byte
}

func (p *Page) write(files []File) []string {
	p.t.Helper()
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(p.t.TempDir(), file.Name)
		must(p.t, os.WriteFile(paths[i], file.Data, 0o600))
	}
	return paths
}

// Drop drags files from the desktop on to the target.
func (p *Page) Drop(target string, files ...File) {
	p.t.Helper()
	at := p.At(target, 0.5, 0.5)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: p.write(files), DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		Call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: at.X, Y: at.Y, Data: data})
	}
	p.settle()
}

// Choose clicks the target, and picks files in the chooser that it opens.
func (p *Page) Choose(target string, files ...File) {
	p.t.Helper()
	at := p.At(target, 0.5, 0.5)
	p.ChooseBy(chromedp.MouseClickXY(at.X, at.Y), files...)
}

// ChooseBy picks files in the chooser that an action opens.
func (p *Page) ChooseBy(action chromedp.Action[chromedp.Void], files ...File) {
	p.t.Helper()
	Call(p, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	chooser, err := run(p, chromedp.WaitEvent(page.FileChooserOpened,
		func(page.EventFileChooserOpened) bool { return true }, action))
	must(p.t, err)
	Call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: p.write(files), BackendNodeID: chooser.BackendNodeID})
	p.settle()
}

// Download clicks the target and returns the file that the page saves.
func (p *Page) Download(target string) File {
	p.t.Helper()
	p.Click(target)
	return p.Saved()
}

// Saved waits for the page to save a file, and returns it.
func (p *Page) Saved() File {
	p.t.Helper()
	var name string
	p.until("a download", func() bool {
		entries, _ := os.ReadDir(p.downloads) // an error is no download
		if len(entries) != 1 {
			return false
		}
		name = entries[0].Name()
		return !strings.HasSuffix(name, ".crdownload") && !strings.HasPrefix(name, ".")
	})
	path := filepath.Join(p.downloads, name)
	data, err := os.ReadFile(path)
	must(p.t, err)
	must(p.t, os.Remove(path))
	return File{Name: name, Data: data}
}

// Screenshot saves the viewport, or the whole length of the page, as a PNG file.
func (p *Page) Screenshot(path string, whole bool) {
	p.t.Helper()
	action := chromedp.CaptureScreenshot()
	if whole {
		action = chromedp.FullScreenshot(100)
	}
	picture, err := run(p, action)
	must(p.t, err)
	must(p.t, os.WriteFile(path, picture, 0o644))
}
