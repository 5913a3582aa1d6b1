package routing

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/channel"
	"github.com/kiln/kiln/wasm/draw"
)

var page = draw.Rect{Width: 1000, Height: 340}

func routed(c *channel.Channel) *Wires {
	graph := c.Constraints(channel.Restricted)
	return &Wires{Channel: c, Routing: graph.Routing(graph.LeftEdge()), Densities: c.Densities()}
}

func TestZoomKeepsItsPointAndSurvivesALink(t *testing.T) {
	w := routed(channel.Generator{Columns: 2000, Density: 200, Seed: 1}.Channel())
	rapid.Check(t, func(t *rapid.T) {
		w.Camera = Camera{}
		for range 3 {
			about := draw.Pt(rapid.Float64Range(40, 980).Draw(t, "x"), rapid.Float64Range(30, 250).Draw(t, "y"))
			column, track := w.Grid(page).Place(about)
			w.Camera = CameraOn(w.Grid(page).Zoomed(about, rapid.Float64Range(1.1, 6).Draw(t, "factor")).Window())
			if x, y := w.Grid(page).Place(about); math.Abs(x-column) > 0.1 || math.Abs(y-track) > 0.1 {
				t.Fatalf("(%v, %v) moved to (%v, %v)", column, track, x, y)
			}
		}
	})
}

func TestPointingFindsWiresAndPins(t *testing.T) {
	textbook, _ := channel.Named("textbook")
	w := routed(textbook.Channel())
	g := w.Grid(page)
	for _, wire := range w.Routing.Wires {
		from, to := wire.Ends()
		if found, _ := g.WireAt(w.Routing, g.At(from).Toward(g.At(to), 0.5)); !wire.Vertical && found != wire {
			t.Errorf("found %+v at %+v", found, wire)
		}
	}
	want := Pin{Column: 3, Top: true}
	if pin, found := g.PinAt(w.Channel, g.pinBox(want).Centre()); !found || pin != want {
		t.Errorf("found %+v at %+v", pin, want)
	}
}

func TestWiresSlideAndComeToRest(t *testing.T) {
	at := func(track int) channel.Routing {
		return channel.Routing{Tracks: 3, Wires: []channel.Wire{{Net: 1, At: track, To: 2}}}
	}
	var m Motion
	m.Follow(at(1), time.Millisecond)
	if moving := m.Follow(at(3), 16*time.Millisecond); !moving || m.heights[0].from <= 0.25 || m.heights[0].from >= 0.75 {
		t.Errorf("after a frame the wire is at %v", m.heights)
	}
	if moving := m.Follow(at(3), time.Second); moving || m.heights[0].from != 0.75 {
		t.Errorf("after a second the wire is at %v", m.heights)
	}
}

func TestAnyChannelPaintsAsSoundSVG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := channel.Generator{
			Columns: rapid.SampledFrom([]int{1, 5, 90, 1500}).Draw(t, "columns"), Density: rapid.IntRange(1, 30).Draw(t, "density"),
			Seed: rapid.Int64().Draw(t, "variant"), Cyclic: rapid.Bool().Draw(t, "cyclic"),
		}.Channel()
		c.Names[c.Nets()] = "<&>"
		constraints := c.Constraints(channel.Restricted)
		w, graph := &Wires{Channel: c, Densities: c.Densities()}, Graph{new(LayOut(constraints)), constraints}
		if !graph.Cyclic {
			w = routed(c)
		}
		w.Camera = Camera{rapid.Float64Range(0, 1e4).Draw(t, "zoom"), rapid.Float64Range(0, 1).Draw(t, "x"), rapid.Float64Range(0, 1).Draw(t, "y")}
		width := rapid.SampledFrom([]float64{1, 60, 1000}).Draw(t, "width")
		svg := draw.SVG(func(canvas draw.Canvas) {
			w.Paint(canvas, canvas.Bounds())
			graph.Paint(canvas, canvas.Bounds(), w.Camera, "", 1)
		}, width, width/3, nil)
		if err := xml.Unmarshal(svg, new(struct{})); err != nil || strings.Contains(string(svg), "NaN") {
			t.Fatal(err)
		}
	})
}
