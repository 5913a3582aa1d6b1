# make test runs every check. docs/hosting.md describes the other targets.

TOOLS := $(CURDIR)/.cache/bin
export PATH := $(PATH):$(TOOLS)
# Property tests try the same cases every time, unless given another seed.
export RAPID_SEED ?= 1
WASM := GOOS=js GOARCH=wasm
# These packages also build for the browser; web/ and the server do not.
PORTABLE := ./core/... ./wasm/...
# The environment is emptied because Go's wasm runtime has only 8 KB for it.
WASM_EXEC = -exec="env -i RAPID_SEED=$(RAPID_SEED) 'PATH=$(dir $(shell command -v node)):/usr/bin:/bin' $(shell go env GOROOT)/lib/wasm/go_js_wasm_exec"
GOLDEN = $(shell grep -rl --include='*_test.go' '^func TestGolden' ./core | xargs -n1 dirname | sort -u)
DIRS = $(sort $(dir $(shell find wasm -name '*.vugu')))

.PHONY: test setup generate generated lint test-native test-wasm test-browser test-edge fuzz bench pictures dist edge deploy

test: setup generated lint test-native test-wasm test-browser test-edge

setup:
	@sh .ci/setup $(TOOLS)

# make generate DIRS=wasm/ui/lab does one package. The unused import of log would add to the download.
generate:
	@for folder in $(DIRS); do \
		go tool vugugen -skip-go-mod -skip-main $$folder || exit 1; \
		for file in $$folder/*_gen.go; do \
			{ printf '//go:build js\n\n'; grep -v -e '^//go:build' -e '// TOD[O]:' -e '^import "log"' -e '^var _ log.Logger' $$file; } | gofmt > $$file.new && mv $$file.new $$file || exit 1; \
		done; \
	done

generated:
	@sum() { find wasm -name '*_gen.go' | sort | xargs cat /dev/null | cksum; }; before=$$(sum); \
	$(MAKE) -s generate && [ "$$before" = "$$(sum)" ] || { echo "Generated files were stale: commit what make generate wrote."; exit 1; }

# golangci-lint also runs gofmt.
lint:
	go vet ./...
	$(WASM) go vet $(PORTABLE)
	golangci-lint run --allow-parallel-runners ./...
	$(WASM) golangci-lint run --allow-parallel-runners $(PORTABLE)

test-native:
	go test -timeout 30m $$(go list ./... | grep -v /web/e2e)
	GOAMD64=v3 go test -run '^TestGolden' $(GOLDEN)

test-wasm:
	$(WASM) go test $(WASM_EXEC) -timeout 30m -run '^TestGolden' $(GOLDEN)
	$(WASM) go test $(WASM_EXEC) -short ./wasm/...

# With no package named, go test prints as it goes, so a skip is seen.
test-browser:
	cd web/e2e && KILN_RELEASE=1 go test -timeout 45m -skip '^TestEdge'

test-edge:
	@if .ci/wrangler --version; then cd web/e2e && KILN_RELEASE=1 ../../.ci/offline go test -run '^TestEdge'; \
	else echo "*** SKIPPED THE CLOUDFLARE WORKER'S TESTS"; [ -z "$$CI" ]; fi

# Fuzzes every reader of links and files in turn, for FUZZTIME each. Commit what it finds, under testdata/fuzz.
FUZZTIME = 2m
fuzz:
	@grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' core web | sed 's|/[^/]*:func | |' | while read folder name; do \
		echo $$folder $$name; go test ./$$folder -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s || exit 1; \
	done

bench:
	go run ./web/bench
	cd web/e2e && KILN_RELEASE=1 go test -run '^$$' -bench . -benchtime 1x

# Takes the gallery's pictures, and those shown while the page loads. NAMES='splash quench' takes fewer.
pictures:
	go run ./web/cmd/pictures $(NAMES)

# PLATFORMS='linux/amd64 darwin/arm64' builds fewer archives, and PLATFORMS=none only the site.
dist:
	go run ./web/cmd/dist -platforms '$(PLATFORMS)'

edge:
	go run ./web/cmd/dist -edge
	cd dist/edge && ../../.ci/wrangler dev --local --ip 127.0.0.1

deploy:
	go run ./web/cmd/dist -edge
	cd dist/edge && ../../.ci/wrangler deploy
