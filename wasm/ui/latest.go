//go:build js

package ui

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/pool"
)

// outdatedAfter is how long a job may go on once its input has been replaced.
const outdatedAfter = 500 * time.Millisecond

// Latest keeps a task's output up to date with an input that may change at any rate, such as the picture
// of a formula being typed. One job runs at a time, and inputs that are overtaken are skipped.
type Latest[In, Out any] struct {
	Task work.Task[In, Out]
	// Value is the latest output, which may be of an earlier input. An error leaves it as it was.
	Value *Out
	Err   error

	wanted *In
	then   func(Out)
	cancel context.CancelFunc // of the job under way
	began  time.Time
}

// Want asks for the output of in, which must not be changed afterwards. Asking again costs only a comparison.
func (l *Latest[In, Out]) Want(in In) {
	if l.wanted == nil || !reflect.DeepEqual(*l.wanted, in) {
		l.Ask(in, nil)
	}
}

// Ask is like Want, but always does the work, and passes the output to then unless it has been overtaken.
func (l *Latest[In, Out]) Ask(in In, then func(Out)) {
	if l.wanted, l.then = &in, then; l.cancel == nil {
		l.start()
	} else if time.Since(l.began) > outdatedAfter {
		l.cancel()
	}
}

// Forget keeps the output that was last asked for from being passed on.
func (l *Latest[In, Out]) Forget() { l.then = nil }

// Awaited reports whether an output is yet to be passed on.
func (l *Latest[In, Out]) Awaited() bool { return l.then != nil }

// Busy reports whether Value is about to be replaced.
func (l *Latest[In, Out]) Busy() bool { return l.cancel != nil }

func (l *Latest[In, Out]) start() {
	in := l.wanted
	ctx, cancel := context.WithCancel(context.Background())
	l.cancel, l.began = cancel, time.Now()
	go func() {
		out, err := l.Task.Do(ctx, pool.Shared, *in)
		if errors.Is(err, work.ErrCrashed) {
			out, err = l.Task.Do(ctx, pool.Shared, *in)
		}
		browser.Post(func() {
			cancel()
			if l.cancel, l.Err = nil, err; err == nil {
				l.Value = &out
			}
			if l.wanted != in {
				l.Err = nil
				l.start()
			} else if then := l.then; then != nil {
				if l.then = nil; err == nil {
					then(out)
				}
			}
			browser.Refresh()
		})
	}()
}
