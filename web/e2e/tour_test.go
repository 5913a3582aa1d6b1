package e2e_test

import (
	"strings"
	"testing"

	"github.com/kiln/kiln/web/e2e"
)

func TestTourGetsAWholeScreenFromItsDeclaration(t *testing.T) {
	p := e2e.Open(t, "#new", e2e.Still)
	p.Click("text=Tour")
	p.Wait(`.stage .picture[aria-label*="60 cities"]`)
	matchesNative(t, p)

	p.Type(`input[name="cities"]`, "12")
	p.Press("Enter")
	p.Wait(`.stage .picture[aria-label*="12 cities"]`)
	p.WaitText(".verdict", "Settled at length = ")
	p.WaitFor(`find(".count").textContent.includes("step 3,600 of 3,600")`)
	matchesNative(t, p)
	p.CheckAccessible()

	p.Click("text=Step back")
	p.WaitText(".count", "step 3,599")
	p.WaitText(".move", "Chance")

	p.Click("text=Export")
	if svg := string(p.Download("text=Picture as SVG").Data); !strings.Contains(svg, "thick roads") {
		t.Errorf("the exported picture is %.200s", svg)
	}
	p.Press("Escape")

	p.Set(e2e.Size(320, 640), e2e.Still)
	checkUpright(t, p, "on a small phone")

	p.Click("text=Try it on 200 seeds")
	p.WaitText(".lab-problem", "Travelling salesman, as you set it")
	p.Wait("text=Watch the leader")
}
