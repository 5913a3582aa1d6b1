// Package work spreads jobs over a pool of workers: goroutines natively, Web Workers in the page.
//
// A job's input and output travel as bytes, so that the same code runs on both kinds of pool.
package work

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// ErrCrashed is the error of a job whose worker died. The pool replaces the worker.
var ErrCrashed = errors.New("the worker stopped unexpectedly; the job may need more memory than there is")

// A Pool runs jobs by name.
type Pool interface {
	// Size is the number of jobs that run at once.
	Size() int
	// Call waits for a free worker and has it Serve the job. It returns at once when ctx is cancelled.
	Call(ctx context.Context, task string, input []byte) ([]byte, error)
}

// A Task is a function that any worker can run. In and Out are plain data: numbers,
// strings, slices, arrays, maps, pointers, structs, and interfaces that hold these.
type Task[In, Out any] struct{ name string }

var tasks = map[string]func(context.Context, []byte) ([]byte, error){}

// Define registers a task. Call it when declaring a package-level variable, so that every worker knows it.
func Define[In, Out any](name string, do func(context.Context, In) (Out, error)) Task[In, Out] {
	tasks[name] = func(ctx context.Context, input []byte) ([]byte, error) {
		var in In
		decode(input, &in)
		out, err := do(ctx, in)
		if err != nil {
			return nil, err
		}
		return encode(&out), nil
	}
	return Task[In, Out]{name}
}

// Serve runs one job on this worker. A panic comes back as an error.
func Serve(ctx context.Context, task string, input []byte) (output []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error in %s: %v", task, fault)
		}
	}()
	return tasks[task](ctx, input)
}

// Do runs the task once on pool.
func (t Task[In, Out]) Do(ctx context.Context, pool Pool, in In) (out Out, err error) {
	err = call(ctx, pool, t.name, &in, &out)
	return out, err
}

func call(ctx context.Context, pool Pool, task string, in, out any) error {
	output, err := pool.Call(ctx, task, encode(in))
	if err == nil {
		decode(output, out)
	}
	return err
}

// Each runs the task on all inputs and hands over each output, with its input's index, as it arrives.
// Calls to done never overlap. A job whose worker crashes is tried once more; any other error cancels the rest.
func (t Task[In, Out]) Each(ctx context.Context, pool Pool, inputs []In, done func(index int, out Out)) error {
	return spread(ctx, pool, t.name, len(inputs),
		func(i int) []byte { return encode(&inputs[i]) },
		func(i int, output []byte) {
			var out Out
			decode(output, &out)
			done(i, out)
		})
}

func spread(ctx context.Context, pool Pool, task string, jobs int, input func(int) []byte, done func(int, []byte)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	indexes := make(chan int, jobs)
	for i := range jobs {
		indexes <- i
	}
	close(indexes)

	var feeders sync.WaitGroup
	var turn sync.Mutex
	for range min(jobs, pool.Size()) {
		feeders.Go(func() {
			for i := range indexes {
				output, err := pool.Call(ctx, task, input(i))
				if errors.Is(err, ErrCrashed) {
					output, err = pool.Call(ctx, task, input(i))
				}
				if err != nil {
					cancel(err)
					return
				}
				turn.Lock()
				done(i, output)
				turn.Unlock()
			}
		})
	}
	feeders.Wait()
	return context.Cause(ctx)
}

// Goroutines returns a pool that runs size jobs at once in this process.
func Goroutines(size int) Pool { return make(goroutines, max(size, 1)) }

type goroutines chan struct{}

func (g goroutines) Size() int { return cap(g) }

func (g goroutines) Call(ctx context.Context, task string, input []byte) ([]byte, error) {
	select {
	case g <- struct{}{}:
		defer func() { <-g }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return Serve(ctx, task, input)
}
