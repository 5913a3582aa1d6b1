//go:build js

// Package browser is the page's way to the DOM: the render loop, canvases, the address bar and files.
//
// All state belongs to the page's callbacks, which never overlap. A goroutine hands its results over
// with Post, and a callback never blocks.
package browser

import (
	"fmt"
	"runtime"
	"sync"
	"syscall/js"
	"time"

	"github.com/vugu/vugu"
)

// slowRender is the time between renders while something plays or streams in.
const slowRender = 80 * time.Millisecond

var (
	window   = js.Global()
	document = window.Get("document")
)

// loop is the state of the one render loop.
var loop struct {
	root    vugu.Builder
	env     *vugu.BuildEnv
	top     *node
	onFault func(error)

	onFrame, onPosted js.Func
	depth             int // of callbacks: a handler may cause another event
	awake             bool
	previous          time.Time // of the frame before, if the loop has run without a break
	rendered          time.Time
	urgent, due       bool // whether to render at the next frame, or within slowRender
	routine           bool // whether the latest render was not urgent
	tickers           []func(elapsed time.Duration) bool

	posted struct {
		sync.Mutex
		calls []func()
	}
}

// Start renders root into the element with the given id, and again whenever its state may have changed.
// A panic in any callback is passed to onFault, and the page goes on.
func Start(id string, root vugu.Builder, onFault func(error)) {
	loop.root, loop.onFault = root, onFault
	loop.env, _ = vugu.NewBuildEnv() // it cannot fail
	loop.top = &node{element: document.Call("getElementById", id)}
	loop.top.element.Call("replaceChildren")
	loop.onFrame = callback(func(js.Value) { frame() })
	loop.onPosted = callback(func(js.Value) { runPosted() })
	listen(document, "beforeinput", vetInput)
	Listen(darkQuery(), "change", func(js.Value) {})
	Refresh()
}

// Refresh asks for a render at the next frame. Event handlers get one without asking.
func Refresh() {
	loop.urgent = true
	wake()
}

// RefreshSoon asks for a render within a tenth of a second, for things that change all the time.
func RefreshSoon() {
	loop.due = true
	wake()
}

// Urgent reports whether the latest render was asked for by Refresh or an event, rather than by RefreshSoon or Post.
func Urgent() bool { return !loop.routine }

// Post runs change among the page's callbacks, and renders soon after. It is for goroutines.
func Post(change func()) {
	loop.posted.Lock()
	loop.posted.calls = append(loop.posted.calls, change)
	loop.posted.Unlock()
	window.Call("queueMicrotask", loop.onPosted)
}

func runPosted() {
	loop.posted.Lock()
	calls := loop.posted.calls
	loop.posted.calls = nil
	loop.posted.Unlock()
	for _, change := range calls {
		guard(change)
	}
	RefreshSoon()
}

// After runs change after a delay, as Post does. Calling the result first cancels it.
func After(delay time.Duration, change func()) (cancel func()) {
	cancelled := false
	time.AfterFunc(delay, func() {
		Post(func() {
			if !cancelled {
				change()
			}
		})
	})
	return func() { cancelled = true }
}

// EveryFrame calls tick before each frame for the life of the page. Frames come after any event or Post,
// and keep coming while a tick returns true.
func EveryFrame(tick func(elapsed time.Duration) bool) { loop.tickers = append(loop.tickers, tick) }

func wake() {
	if !loop.awake && loop.root != nil {
		loop.awake = true
		window.Call("requestAnimationFrame", loop.onFrame)
	}
}

func frame() {
	now, elapsed := time.Now(), time.Second/60
	if !loop.previous.IsZero() {
		elapsed = min(now.Sub(loop.previous), time.Second/10)
	}
	loop.awake, loop.previous = false, time.Time{}

	moving := false
	for _, tick := range loop.tickers {
		moving = tick(elapsed) || moving
	}
	if loop.urgent || loop.due && now.Sub(loop.rendered) >= slowRender {
		render()
	}
	paintStages(time.Since(now) > time.Second/40)

	if moving || loop.due || loop.awake {
		loop.previous = now
		wake()
	}
}

func render() {
	loop.routine = !loop.urgent
	loop.urgent, loop.due, loop.rendered = false, false, time.Now()
	loop.top.render(loop.env.RunBuild(loop.root))
}

// Listen calls handle for each event of a type on target, and renders afterwards, until stop is called.
func Listen(target js.Value, eventType string, handle func(event js.Value)) (stop func()) {
	return listen(target, eventType, func(event js.Value) {
		Refresh()
		handle(event)
	})
}

func listen(target js.Value, eventType string, handle func(event js.Value)) (stop func()) {
	listener := callback(handle)
	target.Call("addEventListener", eventType, listener, map[string]any{"passive": false})
	return func() {
		target.Call("removeEventListener", eventType, listener)
		listener.Release()
	}
}

func callback(handle func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		guard(func() { handle(append(arguments, js.Undefined())[0]) })
		return nil
	})
}

func guard(call func()) {
	loop.depth++
	defer func() {
		loop.depth--
		if fault := recover(); fault != nil {
			patching = false
			err := fmt.Errorf("%v", fault)
			stack := make([]byte, 4096)
			window.Get("console").Call("error", err.Error()+"\n"+string(stack[:runtime.Stack(stack, false)]))
			loop.onFault(err)
		}
	}()
	call()
}

// Await waits for a promise. It blocks, so it is for goroutines.
func Await(promise js.Value) (js.Value, error) {
	var result js.Value
	settled := make(chan error, 1)
	kept := callback(func(value js.Value) {
		result = value
		settled <- nil
	})
	broken := callback(func(reason js.Value) { settled <- fmt.Errorf("%s", window.Call("String", reason)) })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	err := <-settled
	return result, err
}
