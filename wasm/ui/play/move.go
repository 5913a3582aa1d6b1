//go:build js

package play

import (
	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/function/auto"
	"github.com/kiln/kiln/core/text"
)

// Move is the card that explains the latest move.
type Move struct {
	Playground *Playground
	move       anneal.Move
	made       bool
}

// Compute is called by Vugu before each render.
func (c *Move) Compute() {
	frame := c.Playground.Player.Frame
	if c.made = frame != nil && frame.Iterations > 0; c.made {
		c.move = frame.Last
	}
}

// gambled reports whether a random draw decided the move.
func gambled(m anneal.Move) bool { return m.Delta() > 0 && m.Temperature > 0 && m.Draw > 0 }

func (c *Move) title() string {
	if c.made && c.move.Kind != "" {
		return "This move: " + c.move.Kind
	}
	return "This move"
}

func (c *Move) verdict() string {
	switch {
	case !c.made:
		return ""
	case c.move.Accepted:
		return "✓ accepted"
	}
	return "✕ refused"
}

// change describes a move that no draw decided.
func (c *Move) change() string {
	switch m, size := c.move, text.Digits(max(c.move.Delta(), -c.move.Delta()), 3); {
	case !c.made:
		return "None yet. Press play, or step forward."
	case auto.Explain(m.Kind) != "":
		return auto.Explain(m.Kind)
	case m.To != m.To:
		return "The proposal has no value there."
	case m.From != m.From:
		return "The first point that has a value."
	case m.Delta() > 0 && m.Accepted:
		return "Worse by " + size + ", but this method goes on from there."
	case m.Delta() > 0 && c.Playground.Scenario.Method.Scheduled():
		return "Worse by " + size + ", and at T = 0 nothing worse is taken."
	case m.Delta() > 0:
		return "Worse by " + size + ", so it stays put."
	case m.Delta() < 0 && m.Accepted:
		return "Better by " + size + ". A better move is always taken."
	case m.Delta() < 0:
		return "Better by " + size + ", but only tried for now."
	case m.Accepted:
		return "No change in energy. A level move is always taken."
	}
	return "No change."
}
