// Package short makes and opens short links, which are named by their content.
//
// POST /s takes a link's fragment and answers with a path such as s/k7m2-xq9d-4tbw. GET on that path gives
// a page with a preview for chat apps, which sends a browser on to the site.
package short

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/netip"
	"slices"
	"time"
)

// A Store keeps values for good. Like Workers KV, it may take a minute to show a new value, may refuse a
// second write to a key within a second, and has no transactions.
type Store interface {
	// Get returns "" for a missing key.
	Get(code string) (string, error)
	Put(code, value string) error
}

// Handler serves the short links. Before each write it asks allow about the client's address.
func Handler(store Store, allow func(client string) bool) http.Handler {
	s := service{store, allow}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /s", s.create)
	mux.HandleFunc("GET /s/{code...}", s.open)
	mux.HandleFunc("GET /S/{code...}", s.open)
	return http.NewCrossOriginProtection().Handler(mux)
}

type service struct {
	store Store
	allow func(client string) bool
}

var errTooMany = errors.New("too many short links were made from this network; wait a minute")

func (s service) create(w http.ResponseWriter, r *http.Request) {
	supplied, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxLink))
	if err != nil {
		http.Error(w, errTooLarge.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	e, fullCode, err := newEntry(string(supplied))
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	code, err := s.keep(e, fullCode, client(r))
	switch {
	case errors.Is(err, errTooMany):
		w.Header().Set("Retry-After", "60")
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	case err != nil:
		log.Print(err)
		http.Error(w, "this site cannot store a link just now; share the long one", http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprint(w, "s/"+writeCode(code))
	}
}

// keep stores an entry under the shortest code that no other link has. A link that is there already costs no write.
func (s service) keep(e entry, fullCode, client string) (string, error) {
	for _, length := range codeLengths {
		code := fullCode[:length]
		held, err := s.get(code)
		switch {
		case err != nil:
			return "", err
		case held.Fragment == e.Fragment:
			return code, nil
		case held.Fragment != "" || length < shortestNew:
			continue
		case !s.allow(client):
			return "", errTooMany
		}
		value, _ := json.Marshal(e) // plain data
		if err := s.store.Put(code, string(value)); err != nil {
			// A class may be shortening one link all at once. Whoever came first has stored it.
			time.Sleep(time.Second)
			if held, _ := s.get(code); held.Fragment != e.Fragment {
				return "", err
			}
		}
		return code, nil
	}
	return "", errors.New("every code for the link is taken")
}

func (s service) get(code string) (e entry, err error) {
	value, err := s.store.Get(code)
	if err == nil && value != "" {
		err = json.Unmarshal([]byte(value), &e)
	}
	return e, err
}

// client names who is asking: an IPv4 address, or the block that one IPv6 subscriber has.
func client(r *http.Request) string {
	address, _ := netip.ParseAddr(r.Header.Get("Cf-Connecting-Ip")) // all unknown clients share a limit
	block, _ := address.Prefix(min(address.BitLen(), 64))
	return block.String()
}

func (s service) open(w http.ResponseWriter, r *http.Request) {
	var e entry
	var err error
	if code := readCode(r.PathValue("code")); slices.Contains(codeLengths, len(code)) {
		e, err = s.get(code)
	}
	w.Header().Set("Cache-Control", "no-store")
	const ways = `<p><a href="">Try again</a>, or <a href="/">open Kiln</a>.`
	switch {
	case err != nil:
		log.Print(err)
		writePage(w, http.StatusServiceUnavailable, "Short links are out of order", "This site cannot look up the link just now.", "", ways)
	case e.Fragment == "":
		writePage(w, http.StatusNotFound, "No such link", "Check the letters. A new link can take a minute to reach everyone.", "", ways)
	default:
		w.Header().Set("Cache-Control", "public, max-age=86400")
		target := html.EscapeString("/" + e.Fragment)
		writePage(w, http.StatusOK, e.Title, e.Description,
			`<meta http-equiv="refresh" content="0; url=`+target+`">`, `<p><a href="`+target+`">Open it in Kiln</a>`)
	}
}

// writePage takes the title and description as text, and head and body as HTML.
func writePage(w http.ResponseWriter, status int, title, description, head, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	fmt.Fprintf(w, `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<title>%[1]s · Kiln</title>
<meta name="description" content="%[2]s">
<meta property="og:site_name" content="Kiln">
<meta property="og:title" content="%[1]s">
<meta property="og:description" content="%[2]s">
<link rel="icon" href="/icon.svg">
%[3]s
<h1>%[1]s</h1>
<p>%[2]s
%[4]s
`, html.EscapeString(title), html.EscapeString(description), head, body)
}
