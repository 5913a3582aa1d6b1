package e2e_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/performance"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/core/channel/netlist"
	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/web/e2e"
)

const (
	channelPicture = ".routing > .picture"
	channelCaption = ".routing .caption"
	channelReadout = ".routing-readout"
)

func channelLink(spec route.Spec) string {
	return scenario.Scenario{Seed: 1, Problem: scenario.Problem{Channel: &spec}, Method: scenario.Method{Kind: scenario.Auto}}.Link().String()
}

// channelInAddress reads the scenario that the address bar holds.
func channelInAddress(t *testing.T, p *e2e.Page) scenario.Scenario {
	t.Helper()
	s, err := scenario.Read(p.Fragment())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// matchesNative waits for the page's run to end with the fingerprint that its link gives natively.
func matchesNative(t *testing.T, p *e2e.Page) scenario.Result {
	t.Helper()
	result, err := channelInAddress(t, p).Solve(context.Background(), nil)
	if err != nil {
		t.Fatal(err)
	}
	p.WaitText(".transport", result.Fingerprint)
	return result
}

func TestChannelDemoGoesFrom72TracksTo20(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	p.WaitText(channelReadout, "Tracks\n72\n")
	p.Press("End")
	p.WaitText(channelCaption, "Routed in 20 tracks, 2 fewer than left-edge")
	p.WaitText(channelReadout, "No shorts, every net connected")

	deutsch, _ := channel.Named("deutsch")
	c := deutsch.Channel()
	wires, err := netlist.ReadWires(string(p.Download("text=Save wires").Data), c)
	if faults := channel.Check(c, wires); err != nil || len(faults) > 0 || wires.Tracks != 20 {
		t.Errorf("the saved wires have %d tracks: %v, %v", wires.Tracks, err, faults)
	}

	before := p.Fragment()
	p.Click("text=Constraint graph")
	p.WaitFor(fmt.Sprintf("location.hash != %q", before))
	p.Reload()
	p.Wait(channelPicture + `[aria-label*="Longest chain: 9"]`)
	p.Select(".which-model select", "free")
	p.WaitText(channelCaption, "Optimal: 19 tracks")
	matchesNative(t, p)
}

func TestChannelComesByPasteAndDrop(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	p.Click("text=Your netlist…")
	p.Type("textarea", "1 2 3\n2 1")
	p.WaitText(".bring .account", "line 2")
	p.CheckAccessible()
	p.Press("Escape")
	p.Click("text=Your netlist…")
	if kept := p.Text("textarea"); kept != "1 2 3\n2 1" {
		t.Errorf("the dialog kept %q", kept)
	}
	p.Type("textarea", "clk 0 data\r\ndata 0 clk\r\n")
	p.WaitText(".bring .account", "2 nets · 3 columns")
	p.Click("text=Route it")
	p.WaitText(channelCaption, "3 tracks")

	p.Select(".which-model select", "restricted")
	p.WaitText(".way-out", "net data must lie above net clk in column 2")
	p.CheckAccessible()
	p.Click("text=Route it with more doglegs")
	p.WaitText(channelReadout, "No shorts")

	p.Drop(channelPicture, e2e.File{Name: "swap.txt", Data: []byte("1 2\n2 1\n")})
	p.WaitText(channelCaption, "with 1 column beyond the end")
	p.Run(`const clipboardData = new DataTransfer()
		clipboardData.setData("text/plain", "1 0 1 2 0\n0 0 2 0 0")
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))`)
	p.WaitText(".which-channel", "2 nets · 5 columns")
}

func TestChannelPinsCanBeEdited(t *testing.T) {
	p := e2e.Open(t, channelLink(route.Spec{Netlist: "1 0 1\n0 0 0"}), e2e.Still)
	p.Click("text=Edit pins")
	p.Click("text=Next pin")
	p.Type(".pin-editor input", "vdd")
	p.Press("Enter")
	p.Click("text=Add a column")
	p.WaitText(".pin-editor", "Bottom pin, column 1")
	p.Type(".pin-editor input", "vdd")
	p.Press("Enter")
	p.WaitText(channelCaption, "Optimal: 2 tracks")
	p.WaitText(".which-channel", "2 nets · 4 columns · density 2")
	p.Press("Escape")
	p.WaitGone(".pin-editor")
	p.Wait(channelPicture + ":focus")
}

func TestChannelExplainsItsMovesAtEverySize(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	for _, size := range [][2]int{{1024, 768}, {1024, 600}, {1280, 720}} {
		p.Set(e2e.Size(size[0], size[1]), e2e.Still)
		p.WaitFor(fmt.Sprintf(`innerWidth == %d && innerHeight == %d && [".move", ".charts"].every(card => find(card)?.getBoundingClientRect().right <= innerWidth)`, size[0], size[1]))
	}
}

func TestATickBoxSuitsAFinger(t *testing.T) {
	p := e2e.Open(t, channelLink(route.Spec{Name: route.Random}), e2e.Phone, e2e.Still)
	e2e.Call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	p.WaitFor(`(box => {
		box?.scrollIntoView({block: "center"})
		const {x, y, width, height} = box?.getBoundingClientRect() ?? {}
		return box && [-21, 21].every(off => document.elementFromPoint(x + width / 2 + off, y + height / 2) == box)
	})(find("[type=checkbox]"))`)
}

func TestChannelOpensALongNetlistThroughAWorker(t *testing.T) {
	blank := strings.Repeat(" 0", 1500)
	p := e2e.Open(t, channelLink(route.Spec{Netlist: "1 2" + blank + "\n2 1" + blank, Doglegs: channel.Restricted}), e2e.Still)
	p.WaitText(".which-channel", "2 nets · 1,502 columns")
	p.Click("text=Route it with more doglegs")
	p.WaitText(channelReadout, "No shorts")
}

func TestChannelTakesANetlistAndItsWiresTogether(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	p.Drop(channelPicture,
		e2e.File{Name: "out.txt", Data: []byte(".begin a\n.H 0 1 1\n.V 0 1 2\n.V 1 1 2\n.end\n")},
		e2e.File{Name: "pins.txt", Data: []byte("top: a a\nbottom: 0 0\n")})
	p.WaitText(".own-wires", "These wires route the channel.")
}

func TestChannelKeepsALongNetlistInTheAddress(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	p.WaitText(channelReadout, "Tracks\n72\n")
	before, pins := p.Fragment(), "1 1"+strings.Repeat(" 0", channel.MaxColumns-2)+"\n0 0"+strings.Repeat(" 0", channel.MaxColumns-2)
	p.Drop(channelPicture, e2e.File{Name: "pins.txt", Data: []byte(pins)})
	p.WaitFor(fmt.Sprintf("location.hash != %q", before))
	if channelInAddress(t, p).Problem.Channel.Netlist != pins {
		t.Error("the link holds another netlist")
	}
	p.WaitText(".which-channel", "20,000 columns")
	p.Click("text=Edit pins")
	p.Click("text=Add a column")
	p.WaitText(channelCaption, "limit of 20,000 columns")
	p.Run("history.back()")
	p.WaitText(channelReadout, "Tracks\n72\n")
}

func TestChannelWiresMoveByHand(t *testing.T) {
	// At the start net 1 lies on track 3, net 2 on track 2 and net 3 on track 1.
	p := e2e.Open(t, channelLink(route.Spec{Netlist: "1 1 2 0 0 3 3\n0 2 0 0 0 0 0", Doglegs: channel.Restricted}), e2e.Still)
	p.WaitText(channelReadout, "Tracks\n3\n")
	p.Run(`find("` + channelPicture + `").focus()`)
	p.Press("Enter")
	p.Press("ArrowDown")
	p.WaitText(channelCaption, "Not allowed: net 2 already uses that track at column 1.")
	p.Press("Escape")

	// The picture is centred, with 54 pixels to a column and 32 to a track.
	from := p.At(channelPicture, 0.5, 0.5)
	from.X, from.Y = from.X+9+2.5*54, from.Y-27+32
	p.Drag(from, e2e.Point{X: from.X, Y: from.Y - 64})
	p.WaitText(channelCaption, "Allowed, and it saves a track")
	p.WaitText(channelReadout, "Tracks\n2\n")
	if start := channelInAddress(t, p).Problem.Channel.Start; fmt.Sprint(start) != "[2 1 2]" {
		t.Errorf("the link starts from %v", start)
	}
	p.Reload()
	p.WaitText(channelReadout, "Tracks\n2\n")
	p.Press("End")
	matchesNative(t, p)
}

func TestChannelChecksAStudentsWires(t *testing.T) {
	p := e2e.Open(t, channelLink(route.Spec{Netlist: "1 0 1 0\n0 2 0 2"}), e2e.Still)
	first := ".begin 1\n.H 0 3 2\n.V 0 3 4\n.V 2 3 4\n.end\n"
	p.Drop(channelPicture, e2e.File{Name: "out.txt", Data: []byte(first + ".begin 2\n.H 1 3 3\n.V 1 0 3\n.end\n")})
	p.WaitText(channelReadout, "1 short, 1 open")
	p.WaitText(".own-wires", "short: nets 1 and 2 touch on track 3 from column 1 to 2")
	p.CheckAccessible()

	p.Click("text=Check your own…")
	p.Choose("text=Open a file…", e2e.File{Name: "out.txt", Data: []byte(first + ".begin 2\n.H 1 1 3\n.V 1 0 1\n.V 3 0 1\n.end\n")})
	p.WaitText(channelReadout, "No shorts")
	p.Click("text=Anneal from here")
	p.WaitText(channelCaption, "Optimal: 2 tracks")
	if result := matchesNative(t, p); result.Utility+0.0005*float64(result.Iterations) < 0.999 {
		t.Errorf("the run did not start from the student's 3 tracks: %+v", result)
	}
}

// crowdedChannel has nets between pins drawn from all over, so its density is in the hundreds.
func crowdedChannel(columns int) string {
	random := exact.NewRand(1, "pins")
	var rows [2][]int
	for i := range 2 * columns {
		rows[i%2] = append(rows[i%2], 1+random.IntN(columns))
	}
	return netlist.Write(channel.New(rows[0], rows[1]))
}

// BenchmarkChannelFrame reports the main thread's CPU time for a frame, the browser's own drawing included.
func BenchmarkChannelFrame(b *testing.B) {
	const zooming = `find("` + channelPicture + `").dispatchEvent(new WheelEvent("wheel", {deltaY: i % 120 < 60 ? -30 : 30, clientX: 800, clientY: 220, ctrlKey: true, cancelable: true}))`
	for _, test := range []struct{ name, link, each string }{
		{"playing Deutsch", "#channel", ""},
		{"zooming 2001 columns", channelLink(route.Spec{Netlist: crowdedChannel(2001), Doglegs: channel.Free}) + "&step=1", zooming},
	} {
		b.Run(test.name, func(b *testing.B) {
			p := e2e.Open(b, test.link)
			p.WaitFor(`/Tracks\d/.test(find("` + channelReadout + `")?.textContent)`)
			e2e.Call(p, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
			busy := func() (seconds float64) {
				for _, metric := range e2e.Call(p, performance.GetMetrics, struct{}{}).Metrics {
					if metric.Name == "TaskDuration" {
						seconds = metric.Value
					}
				}
				return seconds
			}
			before := busy()
			for done := 0; done < b.N; done += 20 {
				p.Run(fmt.Sprintf(`for (let i = %d; i < %d; i++) { %s; await new Promise(requestAnimationFrame) }`, done, min(done+20, b.N), test.each))
			}
			b.ReportMetric(1000*(busy()-before)/float64(b.N), "cpu-ms/frame")
		})
	}
}

func TestChannelIgnoresAKeyThatReachesAClosingDialog(t *testing.T) {
	p := e2e.Open(t, "#channel", e2e.Still)
	p.Click("text=Check your own…")
	p.Wait(".bring textarea")
	p.Run(`const field = find(".bring textarea");
		field.closest("dialog").dispatchEvent(new Event("close"));
		field.value = "late", field.dispatchEvent(new Event("input"))`)
	if p.WaitGone(".bring"); p.Has(".toast") {
		t.Error("the page shows an error")
	}
}
