package e2e_test

import (
	"testing"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/web/e2e"
)

// waitForCrowd waits until the crowd has the temperature that the run has natively at a step.
func waitForCrowd(p *e2e.Page, s scenario.Scenario, step int) {
	plan, _ := s.Compile()
	run, _ := plan.Start(s.Seed)
	run.Advance(step)
	waitForAccount(p, "500 walkers at T = "+text.Digits(run.Status().Temperature, 3)+".")
}

// glowShare is an expression for the share of the picture that is warm.
const glowShare = `(canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
	.filter((red, i, all) => i % 4 == 0 && red > all[i + 2] + 40).length / canvas.width / canvas.height)(find(".crowd canvas"))`

func TestCrowdCondensesAndScrubsBack(t *testing.T) {
	for _, landscape := range []string{"himmelblau", "fourvalleys"} {
		t.Run(landscape, func(t *testing.T) {
			s := picturedRun(t, landscape, "crowd")
			p := e2e.Open(t, pausedAt(s, 200), e2e.Still)
			waitForCrowd(p, s, 200)
			p.WaitFor(glowShare + " > 0.1")
			hot := e2e.Eval[string](p, `find(".crowd .picture").ariaLabel`)

			p.Select(".scrubber", "2000")
			waitForCrowd(p, s, 2000)
			p.WaitFor(glowShare + " < 0.02")
			p.Select(".scrubber", "200")
			waitForAccount(p, hot)
		})
	}
}

func TestCrowdSaysWhenThereIsNoDensity(t *testing.T) {
	s := picturedRun(t, "rastrigin", "crowd")
	s.Problem.Function.Dimensions = 3
	p := e2e.Open(t, pausedAt(s, 50), e2e.Still, e2e.Phone)
	waitForAccount(p, "more variables than fit")

	s = picturedRun(t, "rastrigin", "crowd")
	s.Method = scenario.Method{Kind: scenario.Auto}
	p.Go(pausedAt(s, 50))
	waitForAccount(p, "Only annealing has")
}

// A link's run can start before its formula has been outlined. The axes in view are then still the last function's.
func TestCrowdWaitsForTheAxesOfANewFunction(t *testing.T) {
	s := picturedRun(t, "rastrigin", "crowd")
	p := e2e.Open(t, pausedAt(s, 50), e2e.Still)
	waitForCrowd(p, s, 50)
	p.Run(`const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (job, transfer) {
			setTimeout(() => post.call(this, job, transfer), job[0] == "open draft" ? 1000 : 0);
		};
		globalThis.fault = "";
		new MutationObserver(() => (fault ||= find(".fault")?.textContent ?? "")).observe(document.body, {childList: true, subtree: true})`)

	s.Problem.Function = &function.Spec{Formula: "x^2"}
	p.Go(pausedAt(s, 50))
	waitForAccount(p, "The glow and line")
	if fault := e2e.Eval[string](p, "fault"); fault != "" {
		t.Error(fault)
	}
}
