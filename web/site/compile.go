// Package site builds the static site, and its copy in one file, from the wasm program and web/static.
package site

import (
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/kiln/kiln/web/shrink"
)

// A Program is the compiled app.
type Program struct {
	// Packed is the wasm module, as shrink.Pack leaves it.
	Packed []byte
	// Glue is wasm_exec.js, from the Go distribution that compiled it.
	Glue string
}

// Traces says how much a stack trace of the program tells.
type Traces bool

// A released program does without files, lines and function names, which are a fifth of its download.
const (
	FullTraces  Traces = true
	BriefTraces Traces = false
)

// Compile builds wasm/app in the module at root, by way of the file out, which saves work the next time.
func Compile(root, out string, traces Traces) (Program, error) {
	wasm, err := link(root, "./wasm/app", out, traces)
	if err != nil {
		return Program{}, err
	}
	goroot, err := goWasm(root, "env", "GOROOT")
	if err != nil {
		return Program{}, err
	}
	glue, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return Program{}, err
	}
	packed, err := shrink.Pack(wasm)
	return Program{Packed: packed, Glue: string(glue)}, err
}

// BuildWasm compiles a main package of the module at root into the file out.
func BuildWasm(root, pkg, out string) error {
	wasm, err := link(root, pkg, out, FullTraces)
	if err != nil {
		return err
	}
	return os.WriteFile(out, wasm, 0o644)
}

// Inlining doubles the code of Vugu's templates, and gains them nothing.
const smallTemplates = "-gcflags=./wasm/ui/...=-l"

// link leaves the linker's own module in the file out, and returns it as package shrink improves it.
func link(root, pkg, out string, traces Traces) ([]byte, error) {
	out, err := filepath.Abs(out)
	if err != nil {
		return nil, err
	}
	if _, err := goWasm(root, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", smallTemplates, "-o", out, pkg); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	release, err := goWasm(root, "env", "GOVERSION")
	if err != nil || version.Lang(release) != shrink.KnownGo {
		return wasm, err
	}
	if wasm, err = shrink.Straighten(wasm); err != nil || traces == FullTraces {
		return wasm, err
	}
	return shrink.Strip(wasm)
}

func goWasm(root string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = root, &complaints
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off")
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("building the page: go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
