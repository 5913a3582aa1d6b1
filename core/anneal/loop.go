package anneal

import "github.com/kiln/kiln/core/exact"

// coldest is the temperature below which cooling gives way to 0: arithmetic on smaller numbers is slow.
const coldest = 1e-300

// An Inliner is a Problem whose move is so quick that it pays to have the loop compiled around it.
type Inliner interface {
	// Walk calls m.Loop() with function literals that do what Move and Undo do.
	Walk(m *Metropolis)
}

// Loop returns the Metropolis loop, which makes the steps that Advance has allotted. Only an Inliner needs it.
//
// It is a closure because Go compiles a closure that is called once, and those passed to it, into the caller.
// Calls are what cost time in WebAssembly.
func (m *Metropolis) Loop() func(move func(*exact.Rand) Value, undo func()) {
	return func(move func(*exact.Rand) Value, undo func()) {
		for step, pause := m.status.Iterations+1, m.nextPause(); ; step++ {
			proposal := move(&m.random)
			if proposal.Score < m.status.Best && m.keep(proposal.Score, step) {
				pause = step
			}

			from, to, temperature, bits := m.status.Energy, proposal.Energy, m.stage.Temperature, m.random.Uint64()
			draw, bar := exact.Fraction(bits), &bars[bits>>56]
			m.status.Fingerprint = m.status.Fingerprint.Float(to + draw)
			if m.stage.Temperature = temperature * m.stage.Decay; m.stage.Temperature < coldest {
				m.stage.Temperature = 0
			}

			accepted := !(to-from > temperature*bar.refused) && (to-from < temperature*bar.taken || Accepts(from, to, temperature, draw))
			if accepted {
				m.Stand(proposal)
				m.status.Accepted++
				m.status.Fingerprint++
			} else {
				undo()
			}
			if m.stage.Steps < Forever/2 { // no schedule will see the tally of a stage without end
				m.progress.Stage.Add(m.status.Energy, accepted)
			}
			if len(m.trail) > 0 {
				m.trail[step-m.trailStart] = m.status.Energy
			}

			if step == pause {
				m.last.From, m.last.To, m.last.Temperature, m.last.Draw, m.last.Accepted = from, to, temperature, draw, accepted
				if pause = m.book(step); pause <= step {
					return
				}
			}
		}
	}
}

// keep books a new best state, and reports whether it ends the run.
func (m *Metropolis) keep(score float64, step int) bool {
	m.problem.Keep()
	m.improve(score, step)
	return m.Done()
}

// nextPause returns the step that ends the stage or the allotment.
func (m *Metropolis) nextPause() int {
	return m.status.Iterations + min(m.stage.Steps, m.allotted-m.status.Iterations)
}

// book brings the totals up to a step, and starts the next stage if the loop is to go on. It returns the next pause.
func (m *Metropolis) book(step int) int {
	made := step - m.status.Iterations
	m.status.Iterations, m.status.Temperature = step, m.last.Temperature
	m.status.Evaluations += made
	m.stage.Steps -= made
	if step == m.allotted || m.Done() {
		return step
	}
	m.nextStage()
	return m.nextPause()
}
