//go:build js

package class

import (
	"context"

	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/wasm/ui/job"
)

// An effort is a job that knows how far it has got.
type effort struct {
	job.Job
	percent int
}

// start does work in the background, and then calls finish among the page's callbacks, unless it is stopped.
func (e *effort) start(work func(context.Context, study.Progress) error, finish func(error)) {
	e.percent = 0
	e.Start(0, func(ctx context.Context, post func(func())) error {
		shown := 0
		err := work(ctx, func(done, total int) {
			if percent := 100 * done / total; percent != shown {
				shown = percent
				post(func() { e.percent = percent })
			}
		})
		post(func() {
			e.Stop() // so that finish may start the next
			finish(err)
		})
		return nil
	})
}
