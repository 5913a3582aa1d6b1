package classroom

import (
	"context"
	"math"

	"github.com/kiln/kiln/core/anneal"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/work"
)

// A Score is the verdict on one set of settings.
type Score struct {
	Passed bool `json:"passed"`
	// Measured is the share of seeds that succeeded, or the mean utility.
	Measured float64 `json:"measured"`
	// Chance is the estimated probability of passing on as many other seeds.
	Chance float64 `json:"chance"`
}

// An Outcome is a Score and the evidence for it.
type Outcome struct {
	Score
	Seeds, Successes int
	// Typical is the middle one of the runs that failed, or of all runs if none did. Seed replays it.
	Typical anneal.Status
	Seed    int64
	// Fault says why the settings could not be run at all.
	Fault string

	shortfall float64 // of the typical run
}

// Try judges a student's choices by the grader's rule, on the public seeds 1, 2, 3 and so on.
func (a Assignment) Try(ctx context.Context, pool work.Pool, goal Goal, choices Settings, progress study.Progress) (Outcome, error) {
	s, _ := a.Apply(choices)
	outcomes, err := goal.Judge(ctx, pool, []scenario.Scenario{s}, study.Seeds(1, a.Seeds), progress)
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

// Judge runs each scenario under each seed, within the goal's budget. A scenario that cannot run gets an
// outcome with a fault, and holds up no other.
func (g Goal) Judge(ctx context.Context, pool work.Pool, scenarios []scenario.Scenario, seeds []int64, progress study.Progress) ([]Outcome, error) {
	outcomes := make([]Outcome, len(scenarios))
	trials := make([][]study.Trial, len(scenarios))
	batch := study.Batch{Seeds: seeds, Brief: true, Failed: func(i int, err error) { outcomes[i].Fault = err.Error() }}
	for i, s := range scenarios {
		batch.Scenarios, trials[i] = append(batch.Scenarios, g.Confine(s)), make([]study.Trial, len(seeds))
	}
	done := 0
	err := batch.Run(ctx, pool, func(i, seed int, trial study.Trial) {
		trials[i][seed] = trial
		done++
		progress.Tell(done, len(scenarios)*len(seeds))
	})
	if err != nil {
		return nil, err
	}
	for i, s := range scenarios {
		if outcomes[i].Fault == "" {
			outcomes[i] = g.verdict(s.Problem.Sign(), trials[i])
		}
	}
	return outcomes, nil
}

// shortfall is how far a run falls short of the target. It succeeds if that is 0 or less.
func (g Goal) shortfall(sign float64, trial *study.Trial) float64 {
	status, short := &trial.Status, 0.0
	switch g.Kind {
	case Reach:
		short = status.Best - float64(sign*g.Target)
	case Finish:
		short = status.Score - float64(sign*g.Target)
	case Acceptance:
		short = math.Abs(accepted(*status)-g.Target) - AcceptanceBand - 1e-12
	case Utility:
		short = g.Target - trial.Utility
	}
	if math.IsNaN(short) {
		return math.Inf(1)
	}
	return short
}

func accepted(status anneal.Status) float64 {
	return float64(status.Accepted) / float64(max(status.Iterations, 1))
}

// verdict is the many-seed rule.
func (g Goal) verdict(sign float64, trials []study.Trial) Outcome {
	n := len(trials)
	outcome := Outcome{Seeds: n}
	shortfalls := make([]float64, n)
	for i := range trials {
		if shortfalls[i] = g.shortfall(sign, &trials[i]); shortfalls[i] <= 0 {
			outcome.Successes++
		}
	}
	order := exact.Order(n, func(i int) float64 { return shortfalls[i] })
	typical := trials[order[(outcome.Successes%n+n)/2]]

	if g.Kind == Utility {
		outcome.Score, typical = meanScore(study.Utilities(trials), g.Target), trials[order[n/2]]
	} else {
		needed := g.needed(n)
		outcome.Score = Score{outcome.Successes >= needed, float64(outcome.Successes) / float64(n), chanceOfCount(outcome.Successes, needed, n)}
	}
	outcome.Typical, outcome.Seed, outcome.shortfall = typical.Status, typical.Seed, g.shortfall(sign, &typical)
	return outcome
}

// chanceOfCount is the probability of at least needed successes in n new runs, after seen in n earlier
// ones. It is the tail of the beta-binomial distribution under Jeffreys' prior.
func chanceOfCount(seen, needed, n int) (chance float64) {
	logBeta := func(a, b float64) float64 {
		x, _ := math.Lgamma(a)
		y, _ := math.Lgamma(b)
		z, _ := math.Lgamma(a + b)
		return x + y - z
	}
	a, b := float64(seen)+0.5, float64(n-seen)+0.5
	for k := needed; k <= n; k++ {
		hits, misses := float64(k), float64(n-k)
		chance += math.Exp(logBeta(a+hits, b+misses)-logBeta(a, b)-logBeta(hits+1, misses+1)) / float64(n+1)
	}
	return min(chance, 1)
}

// meanScore compares the mean of values with target. The means of two such samples differ by a nearly
// normal amount with twice the variance of one.
func meanScore(values []float64, target float64) Score {
	var sum float64
	var spread anneal.Tally
	for _, v := range values {
		sum += v
		spread.Add(v, false)
	}
	n := float64(len(values))
	mean := min(max(sum/n, -math.MaxFloat64), math.MaxFloat64)
	margin := mean - target + float64(1e-12*math.Abs(target)) // a sum's rounding must not fail an exact hit
	score := Score{Passed: margin >= 0, Measured: mean}
	if sigma := spread.Sigma(); sigma > 0 {
		score.Chance = math.Erfc(-margin/(2*sigma/math.Sqrt(n-1))) / 2
	} else if score.Passed {
		score.Chance = 1
	}
	return score
}

// Beats reports whether s is the safer one to hand in.
func (s Score) Beats(other Score) bool {
	if s.Passed != other.Passed {
		return s.Passed
	}
	return s.Measured >= other.Measured
}

// Close reports whether other seeds might well have given the other verdict.
func (s Score) Close() bool { return s.Chance > 0.05 && s.Chance < 0.95 }
