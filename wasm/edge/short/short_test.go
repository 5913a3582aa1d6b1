package short

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
)

// host is a handler with its store and its rate limit.
type host struct {
	values  map[string]string
	writes  int
	putErr  error
	onPut   func(code, value string)
	clients []string
	refuse  bool
}

func newHost() *host { return &host{values: map[string]string{}} }

func (h *host) Get(code string) (string, error) { return h.values[code], nil }

func (h *host) Put(code, value string) error {
	if h.onPut != nil {
		h.onPut(code, value)
	}
	if h.putErr == nil {
		h.values[code] = value
		h.writes++
	}
	return h.putErr
}

func (h *host) send(method, path, body string, headers ...string) (int, string) {
	request, response := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	Handler(h, func(client string) bool {
		h.clients = append(h.clients, client)
		return !h.refuse
	}).ServeHTTP(response, request)
	return response.Code, response.Body.String()
}

func (h *host) shorten(t *testing.T, fragment string) string {
	t.Helper()
	status, path := h.send("POST", "/s", fragment)
	if status != http.StatusOK {
		t.Fatalf("status %d: %s", status, path)
	}
	return "/" + path
}

func run(fields string) string {
	return link.Pack(scenario.Page, []byte(`{"problem": {"kind": "function", "name": "rastrigin"}, `+fields+`}`)).String()
}

func leadsTo(fragment string) string {
	return `content="0; url=/` + strings.ReplaceAll(fragment, "&", "&amp;") + `"`
}

func TestALinkOpensHoweverItIsTyped(t *testing.T) {
	h, fragment := newHost(), run(`"title": "Too <b>hot</b>", "note": "Say \"why\"."`)+"&step=40"
	path := h.shorten(t, "https://elsewhere.example/"+fragment+"&next=//elsewhere.example")
	if !regexp.MustCompile(`^/s/\w{4}-\w{4}-\w{4}$`).MatchString(path) {
		t.Errorf("path %q", path)
	}
	for _, typed := range []string{path, strings.ToUpper(path), strings.NewReplacer("-", "", "0", "O", "1", "l").Replace(path), path + "/", path + "."} {
		_, page := h.send("GET", typed, "")
		for _, want := range []string{leadsTo(fragment), `og:title" content="Too &lt;b&gt;hot&lt;/b&gt;"`, `og:description" content="Say &#34;why&#34;."`} {
			if !strings.Contains(page, want) || strings.Contains(page, "elsewhere") {
				t.Errorf("%s lacks %s, or leads away:\n%s", typed, want, page)
			}
		}
	}
}

func TestAnAssignmentHasAShortLink(t *testing.T) {
	s, _ := scenario.Read(run(`"seed": 1`))
	assignment := classroom.Assignment{ID: "a", Title: "Week 3", Scenario: s, Seeds: 20,
		Parts: []classroom.Part{{ID: "q", Kind: classroom.Written, Text: "Why cool slowly?", Points: 1}}}
	h := newHost()
	if _, page := h.send("GET", h.shorten(t, assignment.Link().String()), ""); !strings.Contains(page, "<title>Week 3") || !strings.Contains(page, leadsTo(assignment.Link().String())) {
		t.Error(page)
	}
}

func TestTheSameLinkIsStoredOnce(t *testing.T) {
	h := newHost()
	first := h.shorten(t, run(`"seed": 1`))
	h.refuse = true
	if again := h.shorten(t, run(`"seed": 1`)); again != first || h.writes != 1 {
		t.Errorf("%s, then %s, in %d writes", first, again, h.writes)
	}
	if status, _ := h.send("POST", "/s", run(`"seed": 2`)); status != http.StatusTooManyRequests || h.writes != 1 {
		t.Errorf("past the rate limit: status %d, %d writes", status, h.writes)
	}
}

func TestATakenCodeIsLeftAlone(t *testing.T) {
	taken := newHost().shorten(t, run(`"seed": 1`))
	h := newHost()
	h.values[readCode(taken[3:])] = `{"fragment": "#run=first"}`
	longer := h.shorten(t, run(`"seed": 1`))
	for path, fragment := range map[string]string{taken: "#run=first", longer: run(`"seed": 1`)} {
		if _, page := h.send("GET", path, ""); longer == taken || !strings.Contains(page, leadsTo(fragment)) {
			t.Errorf("%s does not lead to %s", path, fragment)
		}
	}
}

func TestTwinsMadeWithinAMinuteBothOpen(t *testing.T) {
	twins := []string{run(`"seed": 178008`), run(`"seed": 480343`)}
	everywhere, paths := newHost(), []string{}
	for _, fragment := range twins {
		here := newHost() // which has not yet heard of the other
		paths = append(paths, here.shorten(t, fragment))
		maps.Copy(everywhere.values, here.values)
	}
	if readCode(paths[0][3:])[:8] != readCode(paths[1][3:])[:8] {
		t.Fatalf("%s do not share their first 40 bits", paths)
	}
	for i, path := range paths {
		if _, page := everywhere.send("GET", path, ""); !strings.Contains(page, leadsTo(twins[i])) {
			t.Errorf("%s leads to the other link", path)
		}
	}
}

func TestALinkKeepsItsCodeOfEightLetters(t *testing.T) {
	h := newHost()
	code := readCode(h.shorten(t, run(`"seed": 1`))[3:])
	h.values = map[string]string{code[:8]: h.values[code]}
	if path := h.shorten(t, run(`"seed": 1`)); path != "/s/"+writeCode(code[:8]) || len(h.values) != 1 {
		t.Errorf("got %s, and %d entries", path, len(h.values))
	}
}

func TestARefusedWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost()
		h.putErr = errors.New("429 Too Many Requests")
		if status, _ := h.send("POST", "/s", run(`"seed": 1`)); status != http.StatusServiceUnavailable {
			t.Errorf("with nothing stored, status %d", status)
		}
		h.onPut = func(code, value string) { h.values[code] = value } // a classmate's request won the race
		h.shorten(t, run(`"seed": 1`))
	})
}

func TestOnlyValidDocumentsAreStored(t *testing.T) {
	var noise strings.Builder
	for hash := exact.Hash(0); noise.Len() < 3*maxLink; hash = hash.Text("x") {
		noise.WriteString(hash.String())
	}
	for supplied, want := range map[string]string{
		"":                                      "only a scenario or an assignment",
		"https://elsewhere.example/":            "only a scenario or an assignment",
		run(`"seed": 1`)[:40]:                   "damaged",
		run(`"colour": 1`):                      "colour",
		run(`"note": "` + noise.String() + `"`): "at most 32 KB",
		run(`"note": "` + strings.Repeat("a", maxDocument) + `"`):                                         "at most 128 KB",
		link.Pack(scenario.Page, []byte(`{"problem": {"kind": "function", "name": "nowhere"}}`)).String(): "nowhere",
		link.Pack(classroom.Page, []byte(`{"kiln": "teacher's copy"}`)).String():                          "teacher",
	} {
		h := newHost()
		if status, answer := h.send("POST", "/s", supplied); status/100 != 4 || !strings.Contains(answer, want) || h.writes > 0 {
			t.Errorf("%.40s: status %d, %q; want %q", supplied, status, answer, want)
		}
	}
}

func TestOtherSitesCannotWrite(t *testing.T) {
	if status, _ := newHost().send("POST", "/s", run(`"seed": 1`), "Sec-Fetch-Site", "cross-site"); status != http.StatusForbidden {
		t.Errorf("status %d", status)
	}
}

func TestTheLimitCountsSubscribers(t *testing.T) {
	h := newHost()
	for seed, address := range []string{"2001:db8::1", "2001:db8::2", "192.0.2.1", "192.0.2.2"} {
		h.send("POST", "/s", run(fmt.Sprint(`"seed": `, seed)), "Cf-Connecting-Ip", address)
	}
	if c := h.clients; c[0] != c[1] || c[2] == c[3] {
		t.Errorf("clients %q", c)
	}
}

func TestAMissingLinkIsNotRemembered(t *testing.T) {
	response := httptest.NewRecorder()
	Handler(newHost(), nil).ServeHTTP(response, httptest.NewRequest("GET", "/s/abcd-efgh", nil))
	if response.Code != http.StatusNotFound || response.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("status %d, headers %v", response.Code, response.Header())
	}
}

func TestAnEntryOfFormat1Opens(t *testing.T) {
	stored, err := os.ReadFile("testdata/entry-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	h := newHost()
	h.values["abcdefgh"] = string(stored)
	if _, page := h.send("GET", "/s/abcd-efgh", ""); !strings.Contains(page, `url=/#run=eJ`) || !strings.Contains(page, "<h1>Quench</h1>") {
		t.Error(page)
	}
}
