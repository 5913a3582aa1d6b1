package channel

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func across(net, track, from, to int) Wire { return Wire{Net: net, At: track, From: from, To: to} }
func upright(net, x, from, to int) Wire {
	return Wire{Net: net, Vertical: true, At: x, From: from, To: to}
}

func sound() (*Channel, Routing) {
	return New([]int{1, 0, 1, 7}, []int{2, 0, 2, 7}), Routing{Tracks: 2, Wires: []Wire{
		across(1, 2, 0, 2), upright(1, 0, 2, 3), upright(1, 2, 2, 3),
		across(2, 1, 0, 1), across(2, 1, 1, 2), upright(2, 0, 0, 1), upright(2, 2, 0, 1),
		upright(3, 3, 0, 3),
	}}
}

func TestCheckCatchesPlantedFaults(t *testing.T) {
	for _, test := range []struct {
		replace int
		with    Wire
		want    []string
	}{
		{0, across(1, 2, 0, 2), nil},
		{5, upright(2, 0, 0, 2), []string{"short: nets 1 and 2 touch in column 0 at y = 2"}},
		{3, across(2, 1, 0, 0), []string{"open: the bottom pin of net 2 in column 2 is cut off from the rest of its net"}},
		{7, upright(3, 3, 0, 2), []string{"open: the top pin of net 7 in column 3 is cut off from the rest of its net"}},
		{7, upright(3, 3, 0, 4), []string{"stray: net 7 has a wire in column 3 from y = 0 to 4, outside the tracks"}},
		{8, across(3, 1, 1, 3), []string{"short: nets 2 and 7 touch on track 1 from column 1 to 2"}},
		{8, across(1, 3, 0, 2), []string{"stray: net 1 has a wire on track 3 from column 0 to 2, outside the tracks"}},
		{8, across(9, 1, 5, 6), []string{"stray: the wire on track 1 from column 5 to 6 belongs to no net of this channel"}},
	} {
		c, r := sound()
		r.Wires = append(r.Wires, r.Wires[0])
		r.Wires[test.replace] = test.with
		var got []string
		for _, fault := range Check(c, r) {
			got = append(got, fault.Describe(c))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("with %+v:\n%s", test.with, diff)
		}
	}
}

func TestCost(t *testing.T) {
	c, r := sound()
	r.Wires = append(r.Wires, across(1, 2, -2, 1))
	if got, want := r.Cost(c), (Cost{ExtraColumns: 2, Tracks: 2, Vias: 4, Length: 13}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// flood judges a routing point by point, sharing no logic with Check.
func flood(c *Channel, r Routing) (shorted, open bool) {
	type node struct {
		net int
		Cell
	}
	links, owner := map[node][]node{}, map[Cell]int{}
	link := func(a, b node) { links[a], links[b] = append(links[a], b), append(links[b], a) }
	cell := func(w Wire, i int) node {
		if w.Vertical {
			return node{w.Net, Cell{Point{w.At, i}, true}}
		}
		return node{w.Net, Cell{Point{i, w.At}, false}}
	}
	pins := c.pins(r.Tracks)
	for _, w := range slices.Concat(pins, r.Wires) {
		for i := w.From; i <= w.To; i++ {
			n := cell(w, i)
			shorted = shorted || owner[n.Cell] != 0 && owner[n.Cell] != w.Net
			owner[n.Cell] = w.Net
			link(n, cell(w, max(i-1, w.From)))
			if other := (node{w.Net, Cell{n.Point, !w.Vertical}}); links[other] != nil {
				link(n, other)
			}
		}
	}
	seen, begun := map[node]bool{}, map[int]bool{}
	for _, pin := range pins {
		open = open || begun[pin.Net] && !seen[cell(pin, pin.From)]
		begun[pin.Net] = true
		for queue := []node{cell(pin, pin.From)}; len(queue) > 0; queue = queue[1:] {
			if !seen[queue[0]] {
				seen[queue[0]], queue = true, append(queue, links[queue[0]]...)
			}
		}
	}
	return shorted, open
}

func TestCheckAgreesWithAFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, r := sound()
		for range rapid.IntRange(0, 3).Draw(t, "changes") {
			w := &r.Wires[rapid.IntRange(0, len(r.Wires)-1).Draw(t, "wire")]
			w.From = rapid.IntRange(0, 3).Draw(t, "from")
			w.To = rapid.IntRange(w.From, 3).Draw(t, "to")
			w.At = rapid.SampledFrom([]int{w.At, 1, 2}).Draw(t, "at")
		}
		faults := Check(c, r)
		has := func(kind FaultKind) bool {
			return slices.ContainsFunc(faults, func(f Fault) bool { return f.Kind == kind })
		}
		if shorted, open := flood(c, r); shorted != has(Short) || open != has(Open) {
			t.Fatalf("flood: shorted %v, open %v; Check: %v", shorted, open, faults)
		}
	})
}

func TestExamples(t *testing.T) {
	want := map[string][3]int{"deutsch": {175, 72, 19}, "textbook": {12, 10, 5}, "burstein": {12, 10, 4}, "joo": {11, 8, 7}}
	for _, e := range Examples {
		c := e.Channel()
		if got := [3]int{c.Columns(), c.Nets(), c.Density()}; got != want[e.Name] {
			t.Errorf("%s: columns, nets and density are %v, want %v", e.Name, got, want[e.Name])
		}
	}
}

func TestGenerator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := Generator{rapid.IntRange(1, 300).Draw(t, "columns"), rapid.IntRange(1, 12).Draw(t, "density"), rapid.Int64().Draw(t, "seed"), rapid.Bool().Draw(t, "cyclic")}
		c := g.Channel()
		if d := c.Density(); d > g.Density || g.Columns > 200 && d < g.Density {
			t.Fatalf("density %d", d)
		}
		for net, columns := range c.PinColumns()[1:] {
			if len(columns) < 2 {
				t.Fatalf("net %d has pins in columns %v", net+1, columns)
			}
		}
	})
}

func TestMergedWiresComeInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wires := Routing{Wires: rapid.Make[[]Wire]().Draw(t, "wires")}.Merged().Wires
		key := func(w Wire) []int { return []int{w.Net, map[bool]int{true: 1}[w.Vertical], w.At, w.From} }
		if !slices.IsSortedFunc(wires, func(a, b Wire) int { return slices.Compare(key(a), key(b)) }) {
			t.Fatal(wires)
		}
	})
}
