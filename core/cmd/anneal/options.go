package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/work"
)

// poolOption is the flag of the commands that make many runs.
type poolOption struct {
	Workers int `placeholder:"N" help:"How many runs go on at once; by default, one for each core. The results are the same."`
}

func (o poolOption) pool() work.Pool {
	if o.Workers < 1 {
		return work.Goroutines(runtime.GOMAXPROCS(0))
	}
	return work.Goroutines(min(o.Workers, 1024))
}

// baseOption is the flag of the commands that print links.
type baseOption struct {
	Base string `default:"http://127.0.0.1:8080/" help:"The address at which the page is served."`
}

// address is the base without any fragment, so that a link copied from the page will do as one.
func (o baseOption) address() string {
	address, _, _ := strings.Cut(o.Base, "#")
	return address
}

func (o baseOption) printLink(fragment link.Fragment) error {
	if _, err := fragment.Document(); errors.Is(err, link.ErrTooLarge) {
		return fmt.Errorf("its link would not open: %w", err)
	}
	return printResult(o.address() + fragment.String() + "\n")
}
