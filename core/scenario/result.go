package scenario

import (
	"encoding/json"
	"math"

	"github.com/kiln/kiln/core/anneal"
)

// A Result is what a run found.
type Result struct {
	// Best is in the user's sign and without penalties. It is nil if no state had a value.
	Best        *float64      `json:"best"`
	Iterations  int           `json:"iterations"`
	Evaluations int           `json:"evaluations"`
	Accepted    int           `json:"accepted"`
	Stop        anneal.Reason `json:"stop"`
	Utility     float64       `json:"utility"`
	Fingerprint string        `json:"fingerprint"`

	*FunctionResult
	*ChannelResult
	// Solution is the best state of a plain problem, as its kind writes it.
	Solution json.RawMessage `json:"solution,omitempty"`
}

// Result sums up a run that the plan started.
func (p *Plan) Result(run anneal.Run) Result {
	result := Totals(run.Status(), p.Sign(), p.Utility())
	p.instance.report(run, &result)
	return result
}

// Totals is the part of a result that follows from a run's status, for any kind of problem.
func Totals(status anneal.Status, sign float64, utility anneal.Utility) Result {
	result := Result{
		Iterations: status.Iterations, Evaluations: status.Evaluations, Accepted: status.Accepted,
		Stop: status.Stop, Utility: utility.Net(status), Fingerprint: status.Fingerprint.String(),
	}
	if !math.IsInf(status.Best, 1) {
		result.Best = new(sign * status.Best)
	}
	return result
}
