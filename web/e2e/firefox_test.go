package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/kiln/kiln/web/e2e"
)

// firefoxPage opens each link in a frame, plays it to the end, and reports the stamps and any errors.
const firefoxPage = `<!doctype html><body><script type="module">
const seen = [], errors = [];
for (const link of %s) {
	const frame = Object.assign(document.createElement("iframe"), {src: "/" + link, width: 1300, height: 650});
	document.body.replaceChildren(frame);
	await new Promise(resolve => frame.onload = resolve);
	frame.contentWindow.onerror = frame.contentWindow.console.error = error => errors.push(String(error));
	const text = selector => frame.contentDocument.querySelector(selector)?.textContent;
	while (!text(".verdict") && !errors.length) await new Promise(resolve => setTimeout(resolve, 100));
	seen.push(text(".stamp")?.split(" ").pop());
}
fetch("/report", {method: "POST", body: JSON.stringify([...seen, ...errors])});
</script>`

// firefoxSettings keep it from looking up any host.
const firefoxSettings = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);`

func findFirefox(t *testing.T) string {
	for _, name := range []string{os.Getenv("KILN_FIREFOX"), "firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("no Firefox found")
	}
	fmt.Println("*** SKIPPED THE FIREFOX TEST: install Firefox, or set KILN_FIREFOX to its path")
	t.SkipNow()
	return ""
}

func TestFirefoxGivesTheSameFingerprints(t *testing.T) {
	firefox := findFirefox(t)
	var links, want []string
	for _, document := range []string{
		fairRun,
		`{"problem": {"kind": "function", "formula": "exp(x/3) + y^2.5 + cos(x y)", "bounds": [[0, 4]]}, "view": {"mode": "3d"}}`,
		`{"problem": {"kind": "function", "name": "judge"}, "method": {"kind": "simann", "nt": 5}}`,
		`{"problem": {"kind": "channel", "name": "deutsch"}}`,
		`{"problem": {"kind": "tour", "cities": 30}}`,
	} {
		s := scenarioOf(t, document)
		result, err := s.Solve(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		links, want = append(links, s.Link().With("step", fmt.Sprint(result.Iterations)).String()), append(want, result.Fingerprint)
	}

	reports := make(chan []string, 1)
	site, _ := url.Parse(e2e.URL(t))
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(site))
	routes.HandleFunc("/smoke", func(w http.ResponseWriter, _ *http.Request) {
		list, _ := json.Marshal(links)
		fmt.Fprintf(w, firefoxPage, list)
	})
	routes.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		var seen []string
		_ = json.NewDecoder(r.Body).Decode(&seen)
		reports <- seen
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	profile, _ := os.MkdirTemp("", "firefox")
	defer os.RemoveAll(profile) // not t.TempDir: Firefox's children may still be writing
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	command := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, server.URL+"/smoke")
	ended := make(chan struct{})
	var exit error
	go func() {
		defer close(ended)
		exit = command.Run()
	}()
	select {
	case seen := <-reports:
		if !slices.Equal(seen, want) {
			t.Errorf("Firefox shows %q, want %q", seen, want)
		}
		stop()
		<-ended
	case <-ended:
		t.Fatalf("Firefox gave no report: %v", exit)
	}
}
