package scenario_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/scenario"
)

// The coefficients of a curved model can be far larger or smaller than the data.
func TestCurvedModelsFitWithNoBoundsGiven(t *testing.T) {
	for _, c := range []struct {
		model    string
		from, to float64
		truth    func(x float64) float64
	}{
		{"y = vmax x/(km + x)", 10, 5000, func(x float64) float64 { return 3 * x / (400 + x) }},
		{"y = a exp(-(x - mu)^2/(2 sigma^2))", 400, 700, func(x float64) float64 { return 2 * math.Exp(-(x-550)*(x-550)/800) }},
		{"y = k/(1 + exp(-r(x - x0)))", 0, 40, func(x float64) float64 { return 1000 / (1 + math.Exp(-0.4*(x-20))) }},
		{"y = a exp(-b/x)", 280, 400, func(x float64) float64 { return 1e6 * math.Exp(-4000/x) }},
		{"y = a exp(-b x)", 0, 5000, func(x float64) float64 { return 5 * math.Exp(-0.001*x) }},
		{"y = c + a exp(-b x)", 0, 4e5, func(x float64) float64 { return 20 + 70*math.Exp(-1e-5*x) }},
		{"y = a x^b", 1, 20, func(x float64) float64 { return 300 * math.Pow(x, 1.5) }},
	} {
		data, squares := "x y", 0.0
		for i := range 21 {
			x := c.from + (c.to-c.from)*float64(i)/20
			data, squares = data+fmt.Sprintf("\n%.6g %.6g", x, c.truth(x)), squares+c.truth(x)*c.truth(x)
		}
		s := scenario.Of(scenario.Problem{Function: &function.Spec{Formula: c.model, Data: data}})
		for s.Seed = 1; s.Seed <= 10; s.Seed++ {
			if result, err := s.Solve(context.Background(), nil); err != nil {
				t.Errorf("%s: %v", c.model, err)
			} else if *result.Best > 1e-8*squares {
				t.Errorf("%s: the squared error is %v, at %v", c.model, *result.Best, result.X)
			}
		}
	}
}

func TestOnlyAutomaticFitsHaveChangedSinceTheFirstEngine(t *testing.T) {
	const fit = `"problem": {"kind": "function", "formula": "y = a exp(b x)", "data": "1 2\n2 5\n3 9"}`
	for fields, want := range map[string]bool{
		`"engine": 1, ` + fit:                                           true,
		`"engine": 2, ` + fit:                                           false,
		`"engine": 1, "method": {"kind": "lam"}, ` + fit:                false,
		`"engine": 1, "problem": {"kind": "function", "name": "judge"}`: false,
		`"engine": 3, "problem": {"kind": "function", "name": "judge"}`: true,
	} {
		if s, err := scenario.Read("{" + fields + "}"); err != nil || s.OtherEngine() != want {
			t.Errorf("%s: got %v, %v", fields, s.OtherEngine(), err)
		}
	}
}
