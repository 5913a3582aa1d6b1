package e2e_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"image/png"
	"strings"
	"testing"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/ui/share/demo"
	"github.com/kiln/kiln/web/e2e"
)

// scanCode reads the QR code on the projector with a decoder that is not ours.
func scanCode(p *e2e.Page) string {
	p.Wait(".share-projector svg")
	p.Inject("jsqr@1.4.0", "dist/jsQR.js")
	return e2e.Eval[string](p, `(svg => {
		const size = 4 * svg.viewBox.baseVal.width, context = new OffscreenCanvas(size, size).getContext("2d");
		context.fillStyle = "#fff"; context.fillRect(0, 0, size, size);
		context.fillStyle = "#000"; context.scale(4, 4); context.fill(new Path2D(svg.firstChild.getAttribute("d")));
		return jsQR(context.getImageData(0, 0, size, size).data, size, size)?.data ?? "";
	})(find(".share-projector svg"))`)
}

func TestShareALinkOverPlainHTTP(t *testing.T) {
	const title = `<b>"Hot" & cold</b>`
	run, host := solveRun(t, 11), newTestHost(t, serving(e2e.Release(t).Static()))
	p := e2e.NewPage(t, e2e.Still)
	p.Visit(host.plainURL() + run.Link().With("step", "120").String())
	p.Wait("text=step 120 of")
	p.Click("text=Share")
	p.Type("text=Title", title)
	p.Type("text=Note", "Étape ≤ 120")
	p.Click("text=Start at step 120")
	if p.Has("text=Make a short link") || p.Has("text=opens for nobody else") {
		t.Error("the dialog offers a short link that this host cannot make, or warns without cause")
	}
	p.CheckAccessible()
	p.WaitText("text=Link", "&step=120")
	shared := p.Text("text=Link")
	if frame := p.Text("text=Embed it in a page"); !strings.Contains(frame, "&amp;embed") || strings.Contains(frame, "<b>") {
		t.Errorf("the embed's code is %s", frame)
	}

	p.Run(`addEventListener("copy", event => globalThis.copied = event.clipboardData.getData("text/plain"))`)
	p.Click("text=Copy the link")
	p.Wait("text=Copied")
	p.Click("text=Enlarge for a projector")
	if copied, scanned := e2e.Eval[string](p, "copied"), scanCode(p); copied != shared || scanned != shared {
		t.Errorf("shown, copied and scanned:\n%s\n%s\n%s", shared, copied, scanned)
	}

	stranger := e2e.NewPage(t, e2e.Phone)
	stranger.Visit(shared)
	run.expectIn(stranger)
	for _, words := range []string{title, "Étape ≤ 120", "step 120 of"} {
		stranger.Wait("text=" + words)
	}
}

func TestShareFromLocalhostAsksForAnAddress(t *testing.T) {
	const field = "text=Address that links should use"
	p := e2e.Open(t, "", e2e.Still, e2e.Dark)
	p.Click("text=Share")
	p.Wait("text=opens for nobody else")
	for _, c := range []struct{ typed, begins, warning string }{
		{"javascript://x", e2e.URL(t), "nobody else"},
		{"192.168.1.20:8080", "http://192.168.1.20:8080/#run=", "only on your own network"},
		{" https://example.org/kiln/#run=old ", "https://example.org/kiln/#run=eJ", ""},
	} {
		p.Type(field, c.typed)
		p.Press("Enter")
		p.WaitText("text=Link", c.begins)
		if got, warning := p.Text("text=Link"), p.Text(".share-address"); !strings.HasPrefix(got, c.begins) ||
			!strings.Contains(warning, c.warning) || c.warning == "" && strings.Contains(warning, "opens") {
			t.Errorf("after %q the link is %.60s, with %q", c.typed, got, warning)
		}
	}
	p.Reload()
	p.Click("text=Share")
	if got := p.Text("text=Link"); !strings.HasPrefix(got, "https://example.org/kiln/#") {
		t.Errorf("the address was forgotten: %s", got)
	}
}

func TestShareAFileAndDropItBack(t *testing.T) {
	run := solveRun(t, 12)
	p := e2e.Open(t, run.Link().String(), e2e.Still)
	p.Click("text=Share")
	p.Type("text=Title", "Week 3")
	saved := p.Download("text=Save as a file")
	p.Press("Escape")
	p.WaitFor(`document.title.startsWith("Week 3")`)
	if saved.Name != "kiln-week-3.json" {
		t.Errorf("the file is called %s", saved.Name)
	}

	p.Go("#gallery")
	p.Drop("h1", e2e.File{Name: "broken.json", Data: saved.Data[:40]})
	p.Wait("text=broken.json does not open as a scenario: the document is cut off")
	p.Drop("h1", e2e.File{Name: "from-notepad.txt", Data: []byte("\ufeff" + strings.ReplaceAll(string(saved.Data), "\n", "\r\n"))})
	run.expectIn(p)
	p.WaitGone("text=does not open")

	other := solveRun(t, 13)
	p.Click("text=Share")
	p.Choose(".share-files .file-button", e2e.File{Name: "run.json", Data: other.JSON()})
	other.expectIn(p)
}

func TestShareExports(t *testing.T) {
	run := solveRun(t, 14)
	p := e2e.Open(t, run.atEnd().String(), e2e.Dark)
	run.expectIn(p)
	p.Click("text=Export")
	for _, what := range []string{"Picture", "Charts"} {
		picture, err := png.Decode(bytes.NewReader(p.Download("text=" + what + " as PNG").Data))
		if err != nil || picture.Bounds().Dx() < 1000 {
			t.Fatalf("%s as PNG: %v", what, err)
		}
		var svg struct {
			XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
			Inside  string   `xml:",innerxml"`
		}
		if err := xml.Unmarshal(p.Download("text="+what+" as SVG").Data, &svg); err != nil || !strings.Contains(svg.Inside, "<path") {
			t.Errorf("%s as SVG: %v", what, err)
		}
	}
	rows, err := csv.NewReader(bytes.NewReader(p.Download("text=Trace as CSV").Data)).ReadAll()
	if err != nil || len(rows) != 2+run.result.Iterations || rows[len(rows)-1][4] != text.Exact(*run.result.Best) {
		t.Errorf("the trace has %d rows, error %v", len(rows), err)
	}
	if program := p.Download("text=Program as Go"); !bytes.Contains(program.Data, []byte(run.result.Fingerprint)) {
		t.Errorf("the program is\n%s", program.Data)
	}
}

func TestShareAnEmbedLeadsToThePlayground(t *testing.T) {
	p := e2e.Open(t, solveRun(t, 15).atEnd().With("embed", "").String(), e2e.Size(760, 440))
	p.Click("text=New seed")
	p.Run(`addEventListener("click", event => event.preventDefault())`)
	p.Click("text=Open in Kiln")
	address := e2e.Eval[string](p, `find("text=Open in Kiln").href`)
	if s, err := scenario.Read(address); err != nil || s.Seed == 15 || link.Parse(address).Has("embed") {
		t.Errorf("it leads to %s: %v", address, err)
	}
}

func TestShareTheGallery(t *testing.T) {
	demos, err := demo.Read(e2e.Release(t).Source["content/"+demo.List])
	if err != nil || len(demos) < 12 {
		t.Fatalf("%d demos: %v", len(demos), err)
	}
	p := e2e.Open(t, "", e2e.Still, e2e.Size(1366, 1400))
	p.Click("text=Gallery")
	p.WaitFor(`document.images.length > 0 && [...document.images].every(picture => picture.naturalWidth > 0)`)
	for _, d := range demos {
		result, err := d.Scenario.Solve(t.Context(), nil)
		if err != nil {
			t.Fatalf("%s: %v", d.Name, err)
		}
		p.Click("text=" + d.Scenario.Title)
		solvedRun{d.Scenario, result}.expectIn(p)
		p.Run("history.back()")
		p.Wait(".gallery-cards")
	}
}
