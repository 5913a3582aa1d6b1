package work_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kiln/kiln/core/work"
)

type parcel struct {
	Name   string
	Flat   []struct{ A, B int32 }
	Rows   [][]float64
	ByName map[string][]uint8
	Next   *struct{ Flag bool }
	Pair   [2]string
	Held   []fmt.Stringer
	hidden int
}

var (
	echo   = work.Define("echo", func(_ context.Context, p parcel) (parcel, error) { return p, nil })
	square = work.Define("square", func(_ context.Context, n int) (int, error) {
		switch n {
		case -1:
			return 0, errors.New("refused")
		case -2:
			panic("broken")
		}
		return n * n, nil
	})
)

func TestPlainDataArrivesUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := parcel{
			Name: rapid.String().Draw(t, "name"), Flat: rapid.Make[[]struct{ A, B int32 }]().Draw(t, "flat"),
			Rows:   append(rapid.Make[[][]float64]().Draw(t, "rows"), nil, []float64{}, []float64{math.NaN(), math.Inf(-1)}),
			ByName: rapid.Make[map[string][]uint8]().Draw(t, "map"), Next: rapid.Make[*struct{ Flag bool }]().Draw(t, "next"),
			Pair: [2]string{"a", "b"}, hidden: 5,
			Held: []fmt.Stringer{nil, time.Month(3), new(time.Second)},
		}
		got, err := echo.Do(t.Context(), work.Goroutines(1), sent)
		if diff := cmp.Diff(sent, got, cmpopts.EquateNaNs(), cmp.AllowUnexported(parcel{})); diff != "" || err != nil {
			t.Fatal(diff, err)
		}
	})
}

// flaky is a pool whose first job crashes.
type flaky struct {
	work.Pool
	crashed bool
}

func (f *flaky) Call(ctx context.Context, task string, input []byte) ([]byte, error) {
	if !f.crashed {
		f.crashed = true
		return nil, work.ErrCrashed
	}
	return f.Pool.Call(ctx, task, input)
}

func TestEachHandsOverEveryOutput(t *testing.T) {
	for _, pool := range []work.Pool{work.Goroutines(1), work.Goroutines(7), &flaky{Pool: work.Goroutines(1)}} {
		got := make([]int, 4)
		err := square.Each(t.Context(), pool, []int{1, 2, 3, 4}, func(i, out int) { got[i] += out })
		if diff := cmp.Diff([]int{1, 4, 9, 16}, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestAFailureStopsTheRest(t *testing.T) {
	for input, want := range map[int]string{-1: "refused", -2: "internal error in square: broken"} {
		done := 0
		err := square.Each(t.Context(), work.Goroutines(1), []int{1, input, 3}, func(int, int) { done++ })
		if err == nil || !strings.Contains(err.Error(), want) || done != 1 {
			t.Errorf("got %v after %d outputs, want %q after 1", err, done, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := square.Each(ctx, work.Goroutines(1), []int{1, 2}, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
