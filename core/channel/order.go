package channel

import "math"

func inLine(a, b Wire) bool { return a.Vertical == b.Vertical && a.At == b.At }

func byLine(a, b Wire) bool {
	switch {
	case a.Vertical != b.Vertical:
		return b.Vertical
	case a.At != b.At:
		return a.At < b.At
	}
	return a.From < b.From
}

// lineKeys sort wires as byLine does.
var lineKeys = [...]func(*Wire) int{
	func(w *Wire) int { return w.From },
	func(w *Wire) int { return w.At },
	func(w *Wire) int {
		if w.Vertical {
			return 1
		}
		return 0
	},
}

// sorted returns a copy of wires in the order of the last key, then of the one before, and so on. It is a
// stable radix sort, since comparing tens of thousands of wires takes several times as long.
func sorted(wires []Wire, keys ...func(*Wire) int) []Wire {
	type entry struct{ key, index int }
	order, spare := make([]entry, len(wires)), make([]entry, len(wires))
	for i := range order {
		order[i].index = i
	}
	for _, key := range keys {
		low, high := math.MaxInt, math.MinInt
		for i := range order {
			k := key(&wires[order[i].index])
			order[i].key, low, high = k, min(low, k), max(high, k)
		}
		for shift := 0; uint(high-low)>>shift > 0; shift += 8 {
			var places [257]int
			for _, e := range order {
				places[(e.key-low)>>shift&255+1]++
			}
			for digit := range 256 {
				places[digit+1] += places[digit]
			}
			for _, e := range order {
				place := &places[(e.key-low)>>shift&255]
				spare[*place] = e
				*place++
			}
			order, spare = spare, order
		}
	}
	result := make([]Wire, len(wires))
	for i, e := range order {
		result[i] = wires[e.index]
	}
	return result
}
