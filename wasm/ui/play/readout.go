//go:build js

package play

import (
	"math"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/ui"
)

func (c *Playground) figures() []ui.Figure {
	score := c.Scenario.Problem.Score().Name
	figures := []ui.Figure{{Label: "Temperature", Value: "–"}, {Label: "Current " + score, Value: "–"}, {Label: "Best " + score, Value: "–"}}
	if frame := c.Player.Frame; frame != nil {
		sign := c.Player.Outcome.Sign
		figures[0].Value, figures[1].Value = text.Digits(frame.Temperature, 3), text.Number(sign*frame.Energy)
		if math.IsInf(frame.Score, 1) && frame.Energy < math.Inf(1) {
			figures[1].Label = score + " with penalty"
		}
		if !math.IsInf(frame.Best, 1) {
			figures[2].Value = text.Number(sign * frame.Best)
		}
	}
	return figures
}

func (c *Playground) verdict() string {
	switch o := c.Player.Outcome; o.End.Stop {
	case anneal.Unbounded, anneal.Undefined, anneal.NoMoves:
		return o.End.Stop.Sentence()
	default:
		return c.screen.Verdict(o)
	}
}
