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
	queue

	wanted *In
}

// Want asks for the output of in, which must not be changed afterwards. Asking again costs only a comparison.
func (l *Latest[In, Out]) Want(in In) {
	if !reflect.DeepEqual(l.wanted, &in) {
		l.Ask(in, nil)
	}
}

// Ask is like Want, but always does the work, and passes the output to then unless it has been overtaken.
func (l *Latest[In, Out]) Ask(in In, then func(Out)) {
	var out Out
	l.wanted, l.awaited = &in, then != nil
	l.add(&order{
		do: func(ctx context.Context) (err error) {
			out, err = l.Task.Do(ctx, pool.Shared, in)
			return err
		},
		keep: func() { l.Value = &out },
		pass: func() { then(out) },
	})
}

// A queue is the part of Latest that needs no types, and so is compiled only once.
type queue struct {
	Err error

	newest  *order
	awaited bool
	cancel  context.CancelFunc // of the job under way
	began   time.Time
}

type order struct {
	do         func(context.Context) error
	keep, pass func() // its output
}

// Forget keeps the output that was last asked for from being passed on.
func (q *queue) Forget() { q.awaited = false }

// Awaited reports whether an output is yet to be passed on.
func (q *queue) Awaited() bool { return q.awaited }

// Busy reports whether Value is about to be replaced.
func (q *queue) Busy() bool { return q.cancel != nil }

func (q *queue) add(o *order) {
	if q.newest = o; q.cancel == nil {
		q.start(o)
	} else if time.Since(q.began) > outdatedAfter {
		q.cancel()
	}
}

func (q *queue) start(o *order) {
	ctx, cancel := context.WithCancel(context.Background())
	q.cancel, q.began = cancel, time.Now()
	go func() {
		err := o.do(ctx)
		if errors.Is(err, work.ErrCrashed) {
			err = o.do(ctx)
		}
		browser.Post(func() {
			cancel()
			q.finish(o, err)
			browser.Refresh()
		})
	}()
}

func (q *queue) finish(o *order, err error) {
	if q.cancel, q.Err = nil, err; err == nil {
		o.keep()
	}
	if q.newest != o {
		q.Err = nil
		q.start(q.newest)
	} else if q.awaited {
		if q.awaited = false; err == nil {
			o.pass()
		}
	}
}
