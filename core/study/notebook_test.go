package study

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/work"
)

func race(s scenario.Scenario, seeds int, kinds ...string) Study {
	study := Study{Kind: Race, Scenario: s, Seeds: seeds}
	for _, kind := range kinds {
		study.Methods = append(study.Methods, scenario.Method{Kind: kind})
	}
	return study
}

func run(t *testing.T, s Study, workers int) Findings {
	t.Helper()
	findings, err := (&Notebook{Pool: work.Goroutines(workers)}).Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestEveryKindGivesTheSameNumbersOnAnyNumberOfWorkers(t *testing.T) {
	s := rastrigin(t)
	for _, study := range []Study{race(s, 40, "geometric", "greedy", "lam"), {Kind: Sweep, Scenario: s, Seeds: 12}, {Kind: Tune, Scenario: s, Seeds: 12}} {
		one, many := run(t, study, 1), run(t, study, 7)
		if diff := cmp.Diff(one.Last().Report, many.Last().Report) + cmp.Diff(one.TrialTable(), many.TrialTable()); diff != "" {
			t.Errorf("%s: %s", study.Kind, diff)
		}
	}
}

func TestSummariesAgreeWithSingleRuns(t *testing.T) {
	s := rastrigin(t).With("timeCost", 0.01).With("threshold", 1)
	round := run(t, race(s, 30, "geometric", "greedy"), 2).Last()
	for i, arm := range round.Arms {
		var best, utility []float64
		var successes float64
		for _, seed := range Seeds(1, 30) {
			result, _ := arm.Watch(seed).Solve(t.Context(), nil)
			best, utility = append(best, *result.Best), append(utility, result.Utility)
			if *result.Best <= 1 {
				successes++
			}
		}
		summary := round.Summaries[i]
		end := summary.Course[len(summary.Course)-1]
		got := []float64{summary.Best.Mean, summary.Score.Mean, end.Net(0.01), summary.Success.Mean, end.Success}
		want := []float64{stat.Mean(best, nil), stat.Mean(utility, nil), stat.Mean(utility, nil), successes / 30, successes / 30}
		if !cmp.Equal(got, want, cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) < 1e-9 })) {
			t.Errorf("%s: got %v, want %v", arm.Label, got, want)
		}
	}
}

func TestANotebookGivesBackEachTrialWhole(t *testing.T) {
	for _, document := range []string{
		`{"problem": {"kind": "function", "name": "twopeaks"}, "method": {"kind": "lam"}, "stop": {"iterations": 300, "stall": 60}, "timeCost": 0.01}`,
		`{"problem": {"kind": "function", "formula": "1/x"}}`,
		`{"problem": {"kind": "function", "formula": "sqrt(-1 - x^2)"}, "stop": {"iterations": 50}}`,
		`{"problem": {"kind": "channel", "name": "textbook"}}`,
		`{"problem": {"kind": "tour", "cities": 8}}`,
	} {
		s, err := scenario.Read(document)
		if err != nil {
			t.Fatal(err)
		}
		for _, answers := range []bool{true, false} {
			want, _ := Trials(t.Context(), work.Goroutines(1), s, Seeds(1, 12), nil)
			for i := 0; i < len(want) && !answers; i++ {
				want[i].FunctionResult, want[i].ChannelResult, want[i].Solution = nil, nil, nil
			}
			findings, err := (&Notebook{Pool: work.Goroutines(2), Answers: answers}).Run(t.Context(), race(s, 12))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, findings.Last().Trials(0), cmpopts.EquateNaNs()); diff != "" {
				t.Errorf("%s: %s", document, diff)
			}
		}
	}
}

func TestTheBestStopIsWhatAShorterRunEarns(t *testing.T) {
	s := rastrigin(t).With("method.t0", 5).With("method.decay", 0.99).With("stop.iterations", 5000)
	course := run(t, race(s, 50), 2).Last().Summaries[0].Course
	cheap, dear := course.BestStop(1e-4), course.BestStop(0.05)
	if dear.Step == 0 || dear.Step >= cheap.Step {
		t.Fatalf("stops at %d when time is dear, and %d when it is cheap", dear.Step, cheap.Step)
	}
	short := run(t, race(s.With("stop.iterations", float64(dear.Step)).With("timeCost", 0.05), 50), 2)
	if got := short.Last().Summaries[0].Utility.Mean; math.Abs(got-dear.Net(0.05)) > 1e-9 {
		t.Errorf("the course promised %v, and the runs earn %v", dear.Net(0.05), got)
	}
}

func TestANotebookRunsOnlyWhatIsNew(t *testing.T) {
	ran := 0
	notebook := Notebook{Pool: work.Goroutines(2), Progress: func(int, int) { ran++ }}
	s := rastrigin(t)
	for _, step := range []struct {
		study Study
		want  int
	}{
		{race(s, 20, "geometric"), 20},
		{race(s, 20, "geometric", "greedy"), 20},
		{race(s, 30, "greedy", "geometric"), 20},
		{race(s.With("timeCost", 0.1).With("threshold", 2), 25, "greedy", "geometric"), 0},
	} {
		ran = 0
		findings, err := notebook.Run(t.Context(), step.study)
		if err != nil || ran != step.want {
			t.Fatalf("ran %d trials, want %d: %v", ran, step.want, err)
		}
		fresh := run(t, step.study, 1)
		if diff := cmp.Diff(fresh.SummaryTable(), findings.SummaryTable()) + cmp.Diff(fresh.TrialTable(), findings.TrialTable()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestANotebookKeepsItsLatestStudyAndLittleElse(t *testing.T) {
	ran := 0
	notebook := Notebook{Pool: work.Goroutines(1), Progress: func(int, int) { ran++ }}
	s := rastrigin(t).With("stop.iterations", 1)
	large, small := race(s, spareTrials+1, "greedy"), race(s, 10, "geometric")
	for i, step := range []struct {
		study Study
		want  int
	}{{small, small.Seeds}, {large, large.Seeds}, {large, 0}, {small, 0}, {large, large.Seeds}} {
		ran = 0
		if _, err := notebook.Run(t.Context(), step.study); err != nil || ran != step.want {
			t.Fatalf("study %d ran %d trials, want %d: %v", i+1, ran, step.want, err)
		}
	}
}

func TestACancelledStudyStreamsAndResumes(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	study := race(rastrigin(t), 100, "geometric", "greedy")
	notebook := Notebook{Pool: work.Goroutines(2), Partial: func(f Findings) {
		if cancel(); f.Last().Complete || f.Verdict().Headline == "" {
			t.Errorf("a partial result: %+v", f.Verdict())
		}
	}}
	if _, err := notebook.Run(ctx, study); err == nil {
		t.Fatal("the study was not cancelled")
	}
	resumed, err := notebook.Run(t.Context(), study)
	if err != nil || !cmp.Equal(resumed.SummaryTable(), run(t, study, 1).SummaryTable()) {
		t.Errorf("the resumed study differs: %v", err)
	}
}

func TestARaceWithNoBudgetGetsAnEqualOne(t *testing.T) {
	round := run(t, race(rastrigin(t).With("stop.iterations"), 3, "geometric", "greedy", "lam"), 2).Last()
	for _, summary := range round.Summaries {
		if summary.Evaluations != round.Summaries[0].Evaluations {
			t.Errorf("%s made %v evaluations, the first %v", summary.Label, summary.Evaluations, round.Summaries[0].Evaluations)
		}
	}
}

func TestVerdicts(t *testing.T) {
	s := rastrigin(t).With("problem.step", 0.3).With("stop.iterations", 3000)
	maximised := s
	maximised.Problem = s.Problem.Edit()
	maximised.Problem.Function.Maximize = true
	formula := func(written string) scenario.Scenario {
		return read(t, `{"problem": {"kind": "function", "formula": "`+written+`"}, "stop": {"iterations": 500}}`)
	}
	impossible := formula("x^2")
	impossible.Problem.Function.Constraints = []function.ConstraintSpec{{Formula: "x^2 <= -1"}}
	for want, study := range map[string]Study{
		"Geometric is better than Greedy":  race(s, 60, "greedy", "geometric"),
		"Geometric is better than Greedy ": race(maximised, 60, "greedy", "geometric"),
		"tie: the difference is noise":     race(s, 60, "geometric", "geometric"),
		"looks unbounded":                  race(formula("log(abs(floor(x)))"), 10, "greedy", "geometric"),
		"No trial found a valid answer":    race(impossible, 10, "greedy", "geometric"),
		"Too few seeds":                    race(s, 9, "greedy", "geometric"),
		"Geometric reaches 0.01 or less":   race(s, 20),
		"Best here: steps 3,000":           {Kind: Sweep, Scenario: s, Seeds: 20, Vary: []Axis{{"stop.iterations", []float64{10, 3000}}}},
	} {
		if got := run(t, study, 2).Verdict(); !strings.Contains(got.Headline, strings.TrimSpace(want)) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestTuningMendsAPoorSettingAndConfirmsOnFreshSeeds(t *testing.T) {
	s := rastrigin(t).With("problem.step", 0.05)
	findings := run(t, Study{Kind: Tune, Scenario: s, Seeds: 20}, 2)
	if verdict := findings.Verdict(); !strings.HasPrefix(verdict.Headline, "Tuning helps") || findings.Winner().Get("problem.step")[0] < 0.3 {
		t.Errorf("got %+v", verdict)
	}
	if first, last := findings.Rounds[0], findings.Last(); last.FirstSeed < first.FirstSeed+int64(first.Seeds) {
		t.Errorf("the closing race starts at seed %d", last.FirstSeed)
	}
}

// report rates made-up best scores, one list for each arm.
func report(t *testing.T, scores ...[]float64) Report {
	q := inquiry{yardstick: Yardstick{Measure: Best, Sign: 1}, seeds: MaxSeeds, resamples: 1, labels: make([]string, len(scores))}
	for _, arm := range scores {
		var s sample
		for seed, best := range arm {
			s.records = append(s.records, record{seed: int64(seed), start: 100, best: best})
		}
		q.samples = append(q.samples, s)
	}
	r, err := writeReport.Do(t.Context(), work.Goroutines(1), q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEqualArmsAreRarelyCalledDifferent(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, arms := range []int{2, 6} {
		alarms := 0
		for range 1000 {
			scores := make([][]float64, arms)
			for i := range 30 * arms {
				scores[i%arms] = append(scores[i%arms], random.ExpFloat64())
			}
			for _, summary := range report(t, scores...).Summaries {
				if summary.Gap.Real {
					alarms++
					break
				}
			}
		}
		if alarms < 10 || alarms > 65 {
			t.Errorf("%d arms: %d false alarms in 1,000", arms, alarms)
		}
	}
}

func TestStudentTAgreesWithGonum(t *testing.T) {
	for _, count := range []int{FewestSeeds, 50, 1000} {
		for _, level := range []float64{0.9, 0.95, 0.998, 0.99999} {
			want := distuv.StudentsT{Sigma: 1, Nu: float64(count - 1)}.Quantile(0.5 + level/2)
			if got := studentT(level, count); math.Abs(got/want-1) > 0.02 {
				t.Errorf("level %v of %d: got %v, want %v", level, count, got, want)
			}
		}
	}
}

func TestFailuresCountAgainstAnArmAndStayValidJSON(t *testing.T) {
	none := math.Inf(1)
	r := report(t, []float64{1, none, none, none}, []float64{2, 2, 2, 9})
	if r.Leader != 1 || r.Summaries[0].Unanswered != 3 || r.Summaries[0].Score.Mean != 7 {
		t.Errorf("got %+v", r)
	}
	for _, r := range []Report{report(t, []float64{none}), report(t, []float64{-math.MaxFloat64, 0}, []float64{math.MaxFloat64, none}), report(t, []float64{0, 0})} {
		if _, err := json.Marshal(r); err != nil {
			t.Error(err)
		}
	}
}

func TestALongRaceTracesOnlyItsFirstSeeds(t *testing.T) {
	s := rastrigin(t).With("stop.iterations", 30).With("method.t0", 1)
	notebook := Notebook{Pool: work.Goroutines(3)}
	for _, first := range []int64{1, MostTraced} {
		s.Seed = first
		long, err := notebook.Run(t.Context(), race(s, MostTraced+700))
		if want := run(t, race(s, MostTraced), 1); err != nil || !cmp.Equal(long.Last().CourseTable(), want.Last().CourseTable()) {
			t.Errorf("from seed %d the courses differ: %v", first, err)
		}
	}
}

func TestAnArmThatCannotRunIsNamed(t *testing.T) {
	_, err := (&Notebook{Pool: work.Goroutines(2)}).Run(t.Context(), race(rastrigin(t), 10, "greedy", "learned"))
	if err == nil || !strings.HasPrefix(err.Error(), "Learned policy: method.policy") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkWorkers times a whole study on one goroutine and on two.
func BenchmarkWorkers(b *testing.B) {
	s := race(read(b, `{"problem": {"kind": "channel", "name": "deutsch", "model": "paper"}, "stop": {"iterations": 6000}}`), 500, "geometric")
	var took [3]time.Duration
	for b.Loop() {
		for workers := 1; workers <= 2; workers++ {
			began := time.Now()
			if _, err := (&Notebook{Pool: work.Goroutines(workers)}).Run(b.Context(), s); err != nil {
				b.Fatal(err)
			}
			took[workers] += time.Since(began)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[2]), "two-workers/one")
}
