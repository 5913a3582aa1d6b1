package e2e_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kiln/kiln/core/agent/train"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study/paper"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/web/e2e"
)

func agentScenario(t testing.TB) scenario.Scenario {
	t.Helper()
	s, err := scenario.Read(`{"seed": 5, "problem": {"kind": "function", "name": "rastrigin"}, "timeCost": 0.001}`)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func trainingLink(s scenario.Scenario, runs int) link.Fragment {
	f := s.Link().With("runs", fmt.Sprint(runs))
	f.Page = "train"
	return f
}

func openTraining(t testing.TB, f link.Fragment) *e2e.Page {
	p := e2e.Open(t, f.String())
	p.Patience = 3 * time.Minute
	return p
}

func waitForHeadline(p *e2e.Page, start string) {
	p.WaitFor(fmt.Sprintf(`find(".lab-verdict h2")?.textContent.startsWith(%q)`, start))
}

func trainNatively(t *testing.T, course train.Course, runs int) scenario.Scenario {
	t.Helper()
	training, err := train.New(course)
	if err == nil {
		err = training.Until(t.Context(), work.Goroutines(1), runs, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return training.Scenario()
}

func TestAgentPausesAndLearnsWhatTheLibraryDoes(t *testing.T) {
	s := agentScenario(t)
	p := openTraining(t, trainingLink(s, 65536))
	p.WaitFor(`find(".lab-verdict .detail").textContent.includes("fresh seeds")`)
	p.Click("text=Pause")
	waitForHeadline(p, "Paused after")
	p.Click("text=Resume")
	p.Wait(".lab-verdict progress")

	p.Type("text=Training runs", "300")
	p.Press("Enter")
	waitForHeadline(p, "After 300 runs")
	p.Click("text=Train twice as long")
	waitForHeadline(p, "After 600 runs")
	if got, want := p.Download("text=Save the policy").Data, trainNatively(t, train.Course{Scenario: s}, 600).JSON(); !bytes.Equal(got, want) {
		t.Errorf("the page learned %s, and the library %s", got, want)
	}
	for _, chart := range []string{"How it learns", "Its schedule now", "When it stops", "What it would do"} {
		if csv := p.Download(`[aria-label="Save ` + chart + ` as CSV"]`).Data; bytes.Count(csv, []byte("\n")) < 4 {
			t.Errorf("%s: the table is %q", chart, csv)
		}
	}
	p.Select("text=Map its choices by", "% of moves accepted")
	p.Wait(`[aria-label*="by step and % of moves accepted"]`)
}

func TestAgentSettingsTravelInTheAddress(t *testing.T) {
	s := agentScenario(t)
	p := openTraining(t, trainingLink(s, 32))
	p.Select(`.lab-settings select`, "paper")
	p.Click("text=More settings")
	p.Type("text=Stage length", "100")
	p.Press("Enter")
	p.WaitFor(`location.hash.includes("length=100")`)
	p.Reload()
	waitForHeadline(p, "After 32 runs")
	want := trainNatively(t, train.Course{Scenario: s, Agent: "paper", Values: param.Values{"length": {100}}}, 32).JSON()
	if got := p.Download("text=Save the policy").Data; !bytes.Equal(got, want) {
		t.Errorf("the page learned %s, and the library %s", got, want)
	}

	p.Go(trainingLink(s, 32).With("lambda", "7").String())
	p.WaitFor(`document.body.innerText.includes("must be at most 1, not 7")`)
}

func TestAgentShowsWhatDearerTimeDoes(t *testing.T) {
	p := openTraining(t, trainingLink(agentScenario(t), 192))
	waitForHeadline(p, "After 192 runs")
	p.Type("text=Time cost", "0.02")
	p.Press("Enter")
	p.WaitFor(`find(".lab-verdict .detail").textContent.includes("earlier time cost of 0.001")`)
	waitForHeadline(p, "After 192 runs")
	var now, before int
	_, said, _ := strings.Cut(strings.ReplaceAll(p.Text(".lab-verdict .detail"), ",", ""), ") in ")
	if _, err := fmt.Sscanf(said, "%d steps on average. At the earlier time cost of 0.001 it took %d.", &now, &before); err != nil || 2*now > before {
		t.Errorf("it says %q (%v)", said, err)
	}
}

func TestAgentPolicyOpensPlaysRacesAndTravels(t *testing.T) {
	learned := trainNatively(t, train.Course{Scenario: paper.Scenario()}, 16)
	p := e2e.Open(t, "#lab")
	p.Patience = 3 * time.Minute
	p.Click("text=Train an agent")
	p.Choose("text=Open a policy", e2e.File{Name: "plain.json", Data: agentScenario(t).JSON()})
	p.WaitFor(`find(".lab-settings .error")?.textContent.includes("plain.json: this scenario holds no policy")`)
	p.Choose("text=Open a policy", e2e.File{Name: "policy.json", Data: learned.JSON()})
	waitForHeadline(p, "This policy stops after")
	opened := p.Fragment()

	p.Click("text=Link to the policy")
	p.WaitText(".share-link input", "#run=")
	if got := p.Text(".share-link input"); !strings.HasSuffix(got, learned.Link().String()) {
		t.Errorf("the link is %s", got)
	}
	p.Press("Escape")

	p.Click("text=Watch it")
	p.Wait(".playground")
	if playing, err := scenario.Read(p.Fragment()); err != nil || playing.Method.Policy == nil || playing.Problem.Channel == nil {
		t.Errorf("it plays %s (%v)", playing.JSON(), err)
	}

	p.Go(opened)
	waitForHeadline(p, "This policy stops after")
	p.Click("text=Race it")
	p.WaitFor(`["Learned policy", "Geometric"].every(name => find(".standings")?.textContent.includes(name))`)
}

// BenchmarkAgentInThePage times the paper's whole training, with the scoring of its checkpoints.
func BenchmarkAgentInThePage(b *testing.B) {
	for _, workers := range []string{"1", "2"} {
		b.Run("workers="+workers, func(b *testing.B) {
			for b.Loop() {
				p := openTraining(b, trainingLink(paper.Scenario(), 4096).With("workers", workers))
				waitForHeadline(p, "After 4,096 runs")
				p.Close()
			}
		})
	}
}
