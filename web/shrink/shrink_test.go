package shrink_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiln/kiln/web/shrink"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func output(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env, command.Stdin, command.Stderr = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, bytes.NewReader(input), t.Output()
	out, err := command.Output()
	check(t, err)
	return out
}

func execute(t *testing.T, wasm []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.wasm")
	check(t, os.WriteFile(path, wasm, 0o600))
	goroot := strings.TrimSpace(string(output(t, nil, "go", "env", "GOROOT")))
	return string(output(t, nil, filepath.Join(goroot, "lib", "wasm", "go_js_wasm_exec"), path))
}

func gzipSize(data []byte) int {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Len()
}

func compile(t *testing.T, source string) (original, straight []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, source)
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), t.Output()
	check(t, build.Run())
	original, err := os.ReadFile(path)
	check(t, err)
	straight, err = shrink.Straighten(original)
	check(t, err)
	if len(straight) > len(original)*95/100 {
		t.Error("hardly anything was straightened")
	}
	return original, straight
}

// tangle returns a function of random jumps, which is suspended, moved to a larger stack and recovered on its way.
func tangle(name string, random *rand.Rand) string {
	labels := 2 + random.IntN(12)
	source := "func " + name + "(h uint64) (sum uint64) {\ndefer func() { recover(); sum += h }()\nvar cells [4]float64\nfuel := 300\n"
	for label := range labels {
		source += fmt.Sprintf("if h%%61 == %d { goto L%[1]d }\n", label)
	}
	for label := range labels {
		source += fmt.Sprintf("L%d:\nh = (h^h>>29)*6364136223846793005 + %[1]d\nif fuel--; fuel < 0 { return uint64(cells[1] + cells[3]) }\n", label)
		source += []string{"", "runtime.Gosched()\n", "h += deep(h >> 56)\n", "cells[h>>62] += float64(h >> 50)\n", "cells[h>>32%200/199*4]++\n",
			"for i := range h >> 61 { runtime.Gosched(); h += i }\n"}[random.IntN(6)]
		source += fmt.Sprintf("if h>>40%%%d == 0 { goto L%d }\n", 2+random.IntN(2), random.IntN(labels))
	}
	return source + fmt.Sprintf("goto L%d\n}\n", random.IntN(labels))
}

func TestStraighteningKeepsAnyTangleOfJumps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const functions = 200
	source, list := "", ""
	for i := range functions {
		source, list = source+tangle(fmt.Sprint("f", i), random), list+fmt.Sprint("f", i, ",")
	}
	path := filepath.Join(t.TempDir(), "tangles.go")
	check(t, os.WriteFile(path, []byte(`package main
		import ("fmt"; "runtime")
		func deep(n uint64) uint64 { if n == 0 { return 1 }; return 3*deep(n-1) + n }
		func main() {
			for _, f := range []func(uint64) uint64{`+list+`} {
				for seed := range uint64(10) { sum := make(chan uint64); go func() { sum <- f(seed * 7) }(); fmt.Println(<-sum) }
			}
		}
		`+source), 0o600))
	original, straight := compile(t, path)
	if want, got := execute(t, original), execute(t, straight); got != want || strings.Count(want, "\n") != 10*functions {
		t.Errorf("the original printed\n%.400s\nand the straightened program\n%.400s", want, got)
	}
}

func TestAShrunkProgramIsSmallerAndRunsAlike(t *testing.T) {
	original, straight := compile(t, "./testdata/program")
	stripped, err := shrink.Strip(straight)
	check(t, err)
	packed, err := shrink.Pack(stripped)
	check(t, err)

	unpacked := output(t, packed, "node", "-e", shrink.Unpacker+`process.stdout.write(unpack(require("fs").readFileSync(0)))`)
	if !bytes.Equal(unpacked, stripped) {
		t.Fatal("unpacking gave another module")
	}
	if want, got := execute(t, original), execute(t, unpacked); got != want || strings.Count(want, "recovered: ") != 4 {
		t.Errorf("the original printed\n%s\nand the shrunk program\n%s", want, got)
	}
	if before, after := gzipSize(original), gzipSize(packed); after > before*7/10 {
		t.Errorf("compressed, it went from %d bytes to %d", before, after)
	}
}

func FuzzModule(f *testing.F) {
	f.Add([]byte("\x00asm\x01\x00\x00\x00\x0a\x09\x01\x07\x00\x02\x40\x0c\x00\x0b\x0b"))
	const loop = "\x00\x02\x40\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x02\x00\x01\x02\x0b\x10\x00\x0d\x03\x0b\x10\x00\x0d\x02" +
		"\x0b\x04\x40\x41\x01\x21\x00\x0c\x01\x0b\x0b\x00\x0b\x0b"
	f.Add(append([]byte{0, 'a', 's', 'm', 1, 0, 0, 0, 0x0a, byte(len(loop) + 2), 1, byte(len(loop))}, loop...))
	f.Add([]byte("<html>"))
	f.Fuzz(func(t *testing.T, wasm []byte) {
		for _, step := range []func([]byte) ([]byte, error){shrink.Straighten, shrink.Pack} {
			if result, err := step(wasm); err == nil && !bytes.HasPrefix(result, wasm[:8]) {
				t.Error("the result is not a module")
			}
		}
	})
}
