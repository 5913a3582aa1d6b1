//go:build js

// Package play is the playground: the schedule controls, transport bar, charts and account of the latest
// move that surround the picture of any problem.
package play

import (
	"slices"
	"time"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/wasm/browser"
	"github.com/kiln/kiln/wasm/player"
	"github.com/kiln/kiln/wasm/pool"
	"github.com/kiln/kiln/wasm/ui"
)

// Access is what the user may do with a control.
type Access int

// The degrees of access.
const (
	Free Access = iota
	Locked
	Hidden
)

// Options adapt the playground to the page that shows it.
type Options struct {
	// Access is asked about "problem", "problem.start", "method", "seed" and each setting's path.
	Access func(path string) Access
	// Panel is shown beside the controls.
	Panel vugu.Builder
	// OnChange is told of the user's changes. If it is nil, they go to the address bar.
	OnChange func(scenario.Scenario)
	// Step, if positive, is where to open, paused. Paused opens at the start without playing.
	Step   int
	Paused bool
	// Loop replays the run until the user touches something.
	Loop bool
}

// A Playground plays one scenario. The page has one, which it shows wherever it is needed.
type Playground struct {
	Scenario scenario.Scenario
	Player   *player.Player
	Screens  []Screen

	options   Options
	screen    Screen
	shown     *player.Frame
	rendered  playerState
	edited    time.Time
	address   ui.Address
	rested    time.Duration
	ranges    map[string]param.Range // of the sliders that have been widened
	speed     float64                // 0 for the easy pace
	algorithm bool                   // whether its lines are showing
	noticed   bool                   // whether the user has closed the link's notice

	schedule  Schedule
	transport Transport
	charts    browser.Stage
}

type playerState struct {
	frame  *player.Frame
	failed bool
}

// New returns a playground, to which the caller adds its screens.
func New() *Playground {
	c := &Playground{Player: player.New(pool.New(1), browser.Post)}
	c.schedule.init(c)
	c.transport.Playground = c
	c.initCharts()
	browser.EveryFrame(c.tick)
	browser.OnShortcut(c.press)
	return c
}

// Open shows a scenario that has passed Check, and plays it from the start.
func (c *Playground) Open(s scenario.Scenario, options Options) {
	c.options, c.speed, c.noticed = options, 0, false
	c.address.Forget()
	c.start(s)
	if options.Paused || options.Step > 0 {
		c.Player.Playing = false
		c.Player.Seek(options.Step)
	}
}

// Close pauses the playground when it leaves the page.
func (c *Playground) Close() {
	c.Player.Pause()
	c.screen = nil
	c.address.Forget()
}

// Screen returns the screen that is showing, or nil if the playground is closed.
func (c *Playground) Screen() Screen { return c.screen }

// Edit makes a user's change to the settings, and shows the whole of the new run at once, with the one
// before as a ghost.
func (c *Playground) Edit(s scenario.Scenario) {
	c.keepGhost()
	c.load(s)
	c.Player.Playing = false
	c.Player.SeekEnd()
	c.record()
}

// Restart makes a user's change, such as a new problem, and plays from the start.
func (c *Playground) Restart(s scenario.Scenario) {
	c.start(s)
	if !c.Player.Playing {
		c.Player.SeekEnd()
	}
	c.record()
}

// Amend makes a user's change and leaves the playhead alone.
func (c *Playground) Amend(s scenario.Scenario) {
	c.load(s)
	c.record()
}

// SetView changes how the run is shown.
func (c *Playground) SetView(view scenario.View) {
	reslice := !slices.Equal(view.Axes, c.Scenario.View.Axes)
	if c.Scenario.View = view; reslice {
		c.Player.Ghost = nil
		c.Player.Load(c.Scenario)
	}
	c.screen.Changed()
	c.edited = time.Now() // a view is not worth an entry in the history
	c.record()
}

// Shown reports whether the control at a path is on the page.
func (c *Playground) Shown(path string) bool { return c.access(path) != Hidden }

// Locked reports whether the user may not change what is at a path.
func (c *Playground) Locked(path string) bool { return c.access(path) != Free }

func (c *Playground) access(path string) Access {
	if c.options.Access == nil {
		return Free
	}
	return c.options.Access(path)
}

func (c *Playground) start(s scenario.Scenario) {
	c.Player.Ghost = nil
	c.load(s)
	c.Player.Seek(0)
	c.Player.Playing = !browser.ReducedMotion()
}

func (c *Playground) load(s scenario.Scenario) {
	if c.screen == nil || !s.Problem.Same(c.Scenario.Problem) {
		c.Player.Ghost, c.ranges = nil, map[string]param.Range{}
	}
	if c.screen == nil || s.Problem.Kind() != c.Scenario.Problem.Kind() {
		c.Player.Clear()
		c.screen = c.Screens[slices.IndexFunc(c.Screens, func(screen Screen) bool { return screen.Demo().Problem.Kind() == s.Problem.Kind() })]
	}
	c.Scenario = s
	c.Player.Load(s)
	c.hurry()
	c.screen.Changed()
	browser.Refresh()
}

// keepGhost leaves one ghost for each gesture.
func (c *Playground) keepGhost() {
	if time.Since(c.edited) > ui.Gesture && c.Player.Current() {
		c.Player.Ghost = c.Player.Outcome
	}
}

// record tells the page, or the address bar, of a change.
func (c *Playground) record() {
	continued := time.Since(c.edited) < ui.Gesture
	c.edited, c.options.Loop, c.Scenario.Engine = time.Now(), false, scenario.Engine
	if c.options.OnChange != nil {
		c.options.OnChange(c.Scenario)
	} else {
		c.address.Record(c.Scenario, continued)
	}
}

// Settings returns the scenario with the derived values of the latest run filled in.
func (c *Playground) Settings() scenario.Scenario {
	if o := c.Player.Outcome; o != nil && o.Settings.Method.Kind == c.Scenario.Method.Kind {
		return o.Settings
	}
	return c.Scenario.Saved()
}

func (c *Playground) openLab() { ui.Go(ui.On{Page: "lab", Document: c.Scenario}) }

// hasNotice reports whether there is something to say of the link that was opened.
func (c *Playground) hasNotice() bool {
	return !c.noticed && (c.Scenario.Title != "" || c.Scenario.Note != "" || c.Scenario.OtherEngine())
}

func (c *Playground) class() string {
	return ui.Class("playground on-"+c.screen.Name(), "with-panel", c.options.Panel != nil)
}
