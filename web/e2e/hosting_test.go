package e2e_test

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/web/e2e"
	"github.com/kiln/kiln/web/server"
	"github.com/kiln/kiln/web/site"
)

// A solvedRun is a scenario with the result that it has natively.
type solvedRun struct {
	scenario.Scenario
	result scenario.Result
}

func solveRun(t *testing.T, seed int) solvedRun {
	t.Helper()
	s, err := scenario.Read(fmt.Sprintf(`{"seed": %d, "problem": {"kind": "function", "name": "rastrigin"},
		"method": {"kind": "geometric", "t0": 30}, "stop": {"iterations": 1500}}`, seed))
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Solve(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return solvedRun{s, result}
}

// atEnd is the link to the run's last step.
func (r solvedRun) atEnd() link.Fragment {
	return r.Link().With("step", strconv.Itoa(r.result.Iterations))
}

// expectIn waits until the page has worked the run out, which takes a worker, and has the same fingerprint.
func (r solvedRun) expectIn(p *e2e.Page) {
	p.WaitFor(`document.body.textContent.includes("` + r.result.Fingerprint + `")`)
}

// A testHost serves whatever it is told to, and counts the bytes of each body that it sends.
type testHost struct {
	*httptest.Server
	mutex   sync.Mutex
	handler http.Handler
	sent    map[string]int
}

func newTestHost(t *testing.T, handler http.Handler) *testHost {
	h := &testHost{handler: handler, sent: map[string]int{}}
	h.Server = httptest.NewServer(h)
	t.Cleanup(h.Close)
	return h
}

func serving(files site.Files) http.Handler { return server.Handler(files.FS()) }

func (h *testHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := httptest.NewRecorder()
	h.mutex.Lock()
	h.handler.ServeHTTP(answer, r)
	if answer.Body.Len() > 0 && r.Method == http.MethodGet {
		h.sent[r.URL.Path] += answer.Body.Len()
	}
	h.mutex.Unlock()
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w) // the browser may have left
}

func (h *testHost) serve(handler http.Handler) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.handler = handler
}

// downloads returns the bytes sent since the last call, by path.
func (h *testHost) downloads() (sent map[string]int, total int) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	sent, h.sent = h.sent, map[string]int{}
	for _, size := range sent {
		total += size
	}
	return sent, total
}

// plainURL is the host's address as a classroom sees it: over http, and not localhost.
func (h *testHost) plainURL() string {
	return strings.Replace(h.URL, "127.0.0.1", e2e.PlainHost, 1) + "/"
}

func without(files site.Files, suffix string) site.Files {
	files = maps.Clone(files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasSuffix(name, suffix) })
	return files
}

const (
	storedForOffline = "navigator.serviceWorker.controller"
	noServiceWorker  = "navigator.serviceWorker.register = async () => {}"
	lessonsFetched   = `performance.getEntriesByName(kiln.url("lessons.json")).length`
)

func beforeEachLoad(p *e2e.Page, script string) {
	e2e.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// expectAllContent loads each of the files that the page fetches later.
func expectAllContent(t *testing.T, p *e2e.Page) {
	for name, data := range e2e.Release(t).Source.Under("content/") {
		if got := e2e.Eval[int](p, `fetch(kiln.url("`+name+`")).then(r => r.blob()).then(b => b.size)`); got != len(data) {
			t.Errorf("%s has %d bytes, not %d", name, got, len(data))
		}
	}
}

func TestHostingOfflineFromASubPathOfAnyHost(t *testing.T) {
	host := newTestHost(t, http.StripPrefix("/course/week 3", http.FileServerFS(e2e.Release(t).Static().FS())))
	address, run := host.URL+"/course/week%203/", solveRun(t, 1)
	p := e2e.NewPage(t, e2e.Still)
	p.Visit(address)
	p.WaitFor(storedForOffline)
	// A private window, which each test has, may install nothing.
	for _, fault := range e2e.Call(p, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		if fault.ErrorID != "in-incognito" {
			t.Errorf("the app cannot be installed: %s", fault.ErrorID)
		}
	}

	host.Close()
	e2e.Call(p, network.ClearBrowserCache, cdp.Empty{})
	p.Visit(address + "index.html?from=mail" + run.atEnd().String())
	run.expectIn(p)
	expectAllContent(t, p)
}

func TestHostingASecondVisitDownloadsNothing(t *testing.T) {
	host := newTestHost(t, serving(e2e.Release(t).Hosted(site.Quick)))
	for address, settled := range map[string]string{host.URL + "/": storedForOffline, host.plainURL(): lessonsFetched} {
		p, run := e2e.NewPage(t, e2e.Still), solveRun(t, 2)
		p.Visit(address + run.atEnd().String())
		run.expectIn(p)
		p.WaitFor(settled)
		if sent, _ := host.downloads(); len(sent) == 0 {
			t.Fatal("the first visit was not counted")
		}
		p.Navigate("about:blank")
		p.Visit(address + run.atEnd().String())
		run.expectIn(p)
		if sent, total := host.downloads(); total > 0 {
			t.Errorf("%s: the second visit downloaded %v", address, sent)
		}
	}
}

func TestHostingATabOnPlainHTTPOutlastsTheNetwork(t *testing.T) {
	host, run := newTestHost(t, serving(e2e.Release(t).Static())), solveRun(t, 9)
	p := e2e.NewPage(t, e2e.Still)
	p.Allow("ERR_CONNECTION_REFUSED") // the browser asks for the icon again
	p.Visit(host.plainURL())
	p.WaitFor("!isSecureContext && " + lessonsFetched)
	host.Close()
	p.Go(run.atEnd().String())
	run.expectIn(p)
	p.WaitFor(`await kiln.content("lessons.json")`)
}

func TestHostingAnUpdateMixesNothingAndLosesNothing(t *testing.T) {
	edition := func(name string) site.Files {
		release := e2e.Release(t)
		release.Source = maps.Clone(release.Source)
		release.Source["content/edition.txt"] = []byte(name)
		return release.Static()
	}
	host, run := newTestHost(t, serving(edition("old"))), solveRun(t, 3)
	p := e2e.NewPage(t, e2e.Still)
	expect := func(want string) {
		t.Helper()
		run.expectIn(p)
		if got := e2e.Eval[string](p, `kiln.content("edition.txt")`); got != want {
			t.Fatalf("the page has the %s edition's content, not the %s", got, want)
		}
	}
	p.Visit(host.URL + "/" + run.atEnd().String())
	p.WaitFor(storedForOffline)
	p.Run(`localStorage.work = "kept"`)

	host.serve(serving(without(edition("half-uploaded"), "app.wasm")))
	p.Run(`const registration = await navigator.serviceWorker.ready; await registration.update();
		while (registration.installing) await new Promise(next => setTimeout(next, 50))`)
	p.Reload()
	expect("old")

	host.serve(serving(edition("new")))
	// The browser checks by itself after a reload, and a check asked for meanwhile is merged into that one.
	p.WaitFor(`find("text=A new version of Kiln is ready") || void await (await navigator.serviceWorker.ready).update()`)
	e2e.Call(p, network.ClearBrowserCache, cdp.Empty{})
	expect("old")

	p.Run("globalThis.kiln = null")
	p.Click("#update-now")
	p.WaitReady()
	expect("new")
	p.Reload()
	p.WaitFor(`(await caches.keys()).length == 1 && localStorage.work == "kept"`)
}

func TestHostingGivesWayToTheNextProgramOnItsPort(t *testing.T) {
	host := newTestHost(t, serving(e2e.Release(t).Static()))
	p := e2e.NewPage(t, e2e.Still)
	p.Allow("404")
	p.Visit(host.URL + "/")
	p.WaitFor(storedForOffline)
	host.serve(serving(site.Files{"index.html": []byte("<h1>Another program</h1>")}))
	// One reload for each document: more would keep interrupting each other.
	p.WaitFor(`find("text=Another program") || void (globalThis.reloading ??= setTimeout(() => location.reload(), 500))`)
}

func TestHostingTheSingleFile(t *testing.T) {
	path, run := filepath.Join(t.TempDir(), "my kiln.html"), solveRun(t, 4)
	if err := os.WriteFile(path, e2e.Release(t).Single(), 0o600); err != nil {
		t.Fatal(err)
	}
	p := e2e.NewPage(t, e2e.Still)
	p.Visit("file://" + path + run.atEnd().String())
	run.expectIn(p)
	expectAllContent(t, p)
}

func TestHostingAFailedDownloadCanBeRetried(t *testing.T) {
	files := e2e.Release(t).Static()
	host := newTestHost(t, serving(without(files, "app.wasm")))
	p := e2e.NewPage(t, e2e.Still)
	p.Allow("404")
	p.Navigate(host.URL + "/")
	p.Wait("text=could not be downloaded")
	p.CheckAccessible()
	host.serve(serving(files))
	p.Click("text=Try again")
	p.WaitReady()
}

func TestHostingWithoutWebAssembly(t *testing.T) {
	p := e2e.NewPage(t)
	beforeEachLoad(p, "delete globalThis.WebAssembly")
	p.Navigate(e2e.URL(t))
	p.Wait("text=needs WebAssembly, which this browser lacks")
	p.Wait("text=Try again")
}

func TestHostingSeveralEmbedsStartOnlyInView(t *testing.T) {
	files, near, far := e2e.Release(t).Static(), solveRun(t, 5), solveRun(t, 6)
	frame := func(run solvedRun) string {
		return `<iframe width="640" height="400" src="./` + html.EscapeString(run.atEnd().With("embed", "").String()) + `"></iframe>`
	}
	files["blog.html"] = []byte(`<!doctype html><link rel="icon" href="icon.svg">` + frame(near) + frame(near) + `<p style="height: 4000px"></p>` + frame(far))
	p := e2e.NewPage(t, e2e.Still)
	p.Navigate(newTestHost(t, serving(files)).URL + "/blog.html")
	shows := func(frame int, run solvedRun) string {
		return fmt.Sprintf(`frames[%d].document.body.textContent.includes(%q)`, frame, run.result.Fingerprint)
	}
	visited := e2e.Eval[int](p, "history.length")
	p.WaitFor(shows(0, near) + "&&" + shows(1, near))
	if e2e.Eval[int](p, `frames[2].document.querySelector("#splash-progress").value`) > 0 {
		t.Error("the embed out of view has started to load")
	}
	p.Run("scrollTo(0, 9999)")
	p.WaitFor(shows(2, far))

	if !e2e.Eval[bool](p, `(e => e.scrollWidth <= 640 && e.scrollHeight <= 400)(frames[2].document.documentElement)`) {
		t.Error("the embed does not fit its frame")
	}
	p.Run(`frames[2].find("text=New seed").click()`)
	p.WaitFor("!" + shows(2, far))
	if e2e.Eval[bool](p, fmt.Sprint(`(async () => localStorage.length > 0 || (await caches.keys()).length > 0 || history.length != `, visited, ")()")) {
		t.Error("an embed touched storage or history")
	}
}

// The limits on what a first visit downloads, in bytes on the wire.
const (
	firstPictureLimit = 100_000
	firstScreenLimit  = 1_400_000
)

func TestHostingTheFirstVisitIsSmall(t *testing.T) {
	if os.Getenv("KILN_RELEASE") == "" {
		t.Skip("set KILN_RELEASE=1 to measure what is shipped")
	}
	files := e2e.Release(t).Hosted(site.Best)
	host := newTestHost(t, nil)
	for name, look := range map[string][]e2e.Option{"laptop": nil, "dark laptop": {e2e.Dark}, "phone": {e2e.Phone}, "dark phone": {e2e.Phone, e2e.Dark}} {
		host.serve(serving(without(files, "app.wasm")))
		p := e2e.NewPage(t, look...)
		p.Allow("404")
		p.Navigate(host.URL + "/")
		p.WaitFor(`find("#splash img").naturalWidth > 0`)
		sent, total := host.downloads()
		fmt.Printf("first picture, %s: %d bytes\n", name, total)
		if total > firstPictureLimit {
			t.Errorf("%s: too much comes before the first picture: %v", name, sent)
		}
	}

	host.serve(serving(files))
	p := e2e.NewPage(t)
	beforeEachLoad(p, noServiceWorker) // it stores the rest of the site once the first screen is up
	p.Visit(host.URL + "/")
	p.Wait("canvas")
	sent, total := host.downloads()
	fmt.Printf("first screen: %d bytes %v\n", total, sent)
	if total > firstScreenLimit {
		t.Errorf("the first screen loads more than %d bytes", firstScreenLimit)
	}
}
