//go:build js

package play

import (
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/player"
)

// Algorithm shows the Metropolis loop with the numbers of the latest move in it.
type Algorithm struct {
	Frame *player.Frame
	Sign  float64
}

type line struct {
	code, live string
	run        bool // whether the latest move went through it
}

func (c *Algorithm) lines() []line {
	m, moved := c.Frame.Last, c.Frame.Iterations > 0
	number := func(v float64) string { return text.Digits(v, 4) }
	difference, first, second := "E(s′) − E(s)", m.To, m.From
	if c.Sign < 0 {
		difference, first, second = "f(s) − f(s′)", -m.From, -m.To
	}
	live := number(first) + " − " + number(second)
	if second < 0 {
		live = number(first) + " + " + number(-second)
	}
	uphill := moved && !(m.Delta() <= 0)
	return []line{
		{"repeat", "step " + text.Count(c.Frame.Iterations), true},
		{"  s′ ← a neighbour of s", "", moved},
		{"  Δ ← " + difference, live + " = " + number(m.Delta()), moved},
		{"  if Δ ≤ 0:  s ← s′", "accepted", moved && !uphill && m.Accepted},
		{"  else draw r from 0 to 1", "r = " + text.Digits(m.Draw, 3), uphill},
		{"    if r < exp(−Δ/T):  s ← s′", text.Digits(m.Draw, 3) + " < " + text.Digits(m.Chance(), 3) + ": accepted", uphill && m.Accepted},
		{"    else keep s", text.Digits(m.Draw, 3) + " ≥ " + text.Digits(m.Chance(), 3) + ": refused", uphill && !m.Accepted},
		{"  T ← the schedule's next", "T was " + number(c.Frame.Temperature), moved},
	}
}
