package anneal

import (
	"math"

	"github.com/kiln/kiln/core/exact"
)

// patience is the number of steps between the checks for a frozen or nowhere defined problem.
const patience = 20_000

// Metropolis is the Run that anneals a Problem under a Schedule.
type Metropolis struct {
	Ledger
	problem  Problem
	schedule Schedule
	random   exact.Rand
	stage    Stage // what is left of the present stage
	progress Progress
	checked  float64 // the energy at the latest check for freezing
	allotted int     // the step at which the loop is to return

	// Trace has the loop put the energy of each step, from trailStart on, into trail.
	trail      []float64
	trailStart int
}

// New starts annealing problem, which it changes in place.
func New(problem Problem, schedule Schedule, rules Rules, seed int64) *Metropolis {
	m := &Metropolis{Ledger: NewLedger(rules), problem: problem, schedule: schedule, random: exact.NewRand(seed, "moves")}
	m.progress.Status, m.progress.Last = &m.status, &m.last
	problem.Keep()
	m.Begin(problem.Value(), 0)
	m.checked = math.NaN()
	m.nextStage()
	m.status.Temperature = m.stage.Temperature
	return m
}

// Problem returns the problem in its present state.
func (m *Metropolis) Problem() Problem { return m.problem }

// Advance implements Run.
func (m *Metropolis) Advance(n int) {
	for n > 0 && !m.Done() {
		room, _ := m.room()
		steps := min(n, room, patience-m.status.Iterations%patience)
		n, m.allotted = n-steps, m.status.Iterations+steps
		if inliner, ok := m.problem.(Inliner); ok {
			inliner.Walk(m)
		} else {
			m.Loop()(func(random *exact.Rand) Value { return m.problem.Move(random) }, func() { m.problem.Undo() })
		}
		m.applyBudgets()
		if m.status.Iterations%patience == 0 {
			m.checkAlive()
		}
		if m.stage.Steps == 0 && !m.Done() {
			m.nextStage()
		}
	}
}

// Trace implements Tracer.
func (m *Metropolis) Trace(energies []float64) {
	m.trail, m.trailStart = energies, m.status.Iterations+1
	m.Advance(len(energies))
	m.trail = nil
}

func (m *Metropolis) nextStage() {
	m.progress.Cooled = m.stage.Temperature
	m.stage = m.schedule.Next(&m.progress)
	m.progress.Stage = Tally{}
	if m.stage.Steps <= 0 {
		m.Stop(ScheduleEnded)
	}
}

// checkAlive ends a run that has found no defined state, or that has no budget and no longer moves.
func (m *Metropolis) checkAlive() {
	switch status := &m.status; {
	case status.Energy != status.Energy:
		m.Stop(Undefined)
	case m.rules.Budget() == 0 && status.Energy == m.checked && status.BestAt+patience <= status.Iterations:
		m.Stop(Frozen)
	}
	m.checked = m.status.Energy
}

// Clone implements Run.
func (m *Metropolis) Clone() Run { return m.Copy() }

// Copy is Clone for runs that wrap a Metropolis and need its type back.
func (m *Metropolis) Copy() *Metropolis {
	clone := *m
	clone.problem, clone.schedule = m.problem.Clone(), m.schedule.Clone()
	clone.progress.Status, clone.progress.Last = &clone.status, &clone.last
	return &clone
}
