package scenario_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiln/kiln/core/channel/route"
	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

var rewrite = flag.Bool("rewrite", false, "write docs/settings.md afresh")

const referenceHead = `# Settings

Every numeric setting of a [scenario](formats.md). This page is made from the same tables as the controls:
` + "`go test ./core/scenario -run Reference -rewrite`" + ` writes it, and a test keeps it current.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(referenceHead + "\n## Methods\n")
	onFunction := mustRead(t, "{"+onRastrigin+"}")
	for _, table := range onFunction.Methods()[1:] {
		fmt.Fprintf(&page, "\n### %s: `%s`\n\n%s\n", table.Label, table.Name, table.Help)
		writeParams(&page, table.Params)
	}
	page.WriteString("\n## Stop rules\n")
	writeParams(&page, scenario.Stops.Params)
	page.WriteString("\n## Problems\n\n### Functions and channels\n")
	writeParams(&page, append(append([]param.Param{function.Step}, route.Generator.Params...), route.Weights.Params...))
	for _, kind := range scenario.PlainKinds {
		fmt.Fprintf(&page, "\n### %s: `%s`\n\n%s\n", kind.Label, kind.Name, kind.Help)
		writeParams(&page, kind.Params)
	}

	const path = "../../docs/settings.md"
	if *rewrite {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	stored, _ := os.ReadFile(path)
	if diff := cmp.Diff(string(stored), page.String()); diff != "" {
		t.Errorf("run go test ./core/scenario -run Reference -rewrite:\n%s", diff)
	}
}

func writeParams(page *strings.Builder, params []param.Param) {
	if len(params) > 0 {
		page.WriteString("\n| Field | Meaning | Allowed | If left out |\n|---|---|---|---|\n")
	}
	for _, p := range params {
		usual := p.Derived
		if usual == "" && !p.Hidden {
			usual = text.Exact(p.Default)
		}
		fmt.Fprintf(page, "| `%s` | %s. %s | %s | %s |\n", p.Name, p.Label, p.Help, allowed(p), usual)
	}
}

func allowed(p param.Param) string {
	words := text.Exact(p.Valid.Min) + " to " + text.Exact(p.Valid.Max)
	switch {
	case p.Valid == param.Any:
		words = "any"
	case p.Valid == param.Positive:
		words = "above 0"
	case p.Valid.Min == param.Positive.Min:
		words = "above 0, to " + text.Exact(p.Valid.Max)
	case p.Valid.Max >= param.Counts.Max:
		words = text.Exact(p.Valid.Min) + " or more"
	}
	if p.Whole {
		words += ", whole"
	}
	if p.List {
		words += "; may be a list"
	}
	return words
}
