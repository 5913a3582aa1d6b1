//go:build js

package surface

import (
	"context"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/ui/job"
)

// Tools are the inquiries into a run. Each works in the background, and shows what it finds in a dialog.
type Tools struct {
	*Screen
	title       string // of the open dialog
	body        vugu.Builder
	doing       string
	done, total int
	job         job.Job
}

// Actions are the buttons of the tools that concern the method.
type Actions struct{ *Screen }

func (c *Tools) offersRivals() bool { return c.Shown("method") }

func (c *Tools) offersGlobalness() bool {
	return c.problem != nil && c.Shown("method") && !c.Scenario.Method.Scheduled()
}

func (c *Tools) offersTuning() bool {
	return c.isSimann() && !c.Locked("method.t0") && !c.Locked("method.rt") && !c.Locked("method.nt")
}

// An inquiry is work on another goroutine. It passes what it learns to tell, which runs it in the page
// unless the dialog has been closed.
type inquiry func(ctx context.Context, s scenario.Scenario, tell func(func())) error

func (c *Tools) begin(title, doing string, inquire inquiry) {
	c.close()
	c.Player.Pause()
	c.title, c.doing = title, doing
	s := c.Scenario
	c.job.Start(0, func(ctx context.Context, tell func(func())) error { return inquire(ctx, s, tell) })
}

// counter passes an inquiry's progress to the bar.
func (c *Tools) counter(tell func(func())) func(done, total int) {
	return func(done, total int) { tell(func() { c.done, c.total = done, total }) }
}

func (c *Tools) close() {
	c.job.Stop()
	*c = Tools{Screen: c.Screen}
}

// watch leaves the dialog for one of the runs in it. It is nil if any of the paths is locked.
func (c *Tools) watch(run func(i int) scenario.Scenario, paths ...string) func(int) {
	for _, path := range paths {
		if c.Locked(path) {
			return nil
		}
	}
	return func(i int) {
		c.close()
		c.Restart(run(i))
	}
}
