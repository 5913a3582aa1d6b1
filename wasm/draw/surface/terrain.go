package surface

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/kiln/kiln/core/function"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/draw"
)

// An Order asks for the picture of a slice, in device pixels.
type Order struct {
	Slice
	Width, Height int
	Dark          bool
}

// Terrain is the picture of a slice: a contour map, or the energies along a curve.
type Terrain struct {
	Window   [2][2]float64
	Map      *draw.Bitmap
	Energies []float64
	Heights  [2]float64 // the range of them that is worth showing
	// Excess is above 0 where the curve is infeasible.
	Excess []float64
	// Gaps is set if part of it has no value.
	Gaps bool
}

// samplingTime is about how long a picture may take to sample. A slow function gets a coarser grid.
const samplingTime = 40 * time.Millisecond

// Survey is the task that makes a terrain.
var Survey = work.Define("terrain", func(_ context.Context, order Order) (Terrain, error) {
	problem, err := order.Spec.Outline()
	if err != nil {
		return Terrain{}, err
	}
	return order.Terrain(problem), nil
})

// Affordable is about how many points of the slice a picture can take the time to sample.
func (s Slice) Affordable(problem *function.Problem) float64 {
	const side = 12
	quickest := time.Hour
	for range 3 { // one timing may be disturbed, and would leave the picture blurred
		began := time.Now()
		s.Sample(problem, side, side)
		s.fences(problem, side, side)
		quickest = min(quickest, time.Since(began))
	}
	return max(side*side*float64(samplingTime)/float64(quickest+1), 48*48)
}

// Terrain makes the picture here and now.
func (o Order) Terrain(problem *function.Problem) Terrain {
	affordable := o.Affordable(problem)
	if o.Curve() {
		columns := max(2, min(o.Width, int(affordable)))
		energies := o.Sample(problem, columns, 1)
		excess, _ := o.fences(problem, columns, 1)
		return Terrain{Window: o.Window, Energies: energies, Heights: heightRange(energies), Excess: excess, Gaps: slices.ContainsFunc(energies, math.IsNaN)}
	}
	pitch := max(2, math.Sqrt(float64(o.Width*o.Height)/min(affordable, 150_000)))
	columns, rows := int(float64(o.Width)/pitch)+2, int(float64(o.Height)/pitch)+2
	heights := o.Sample(problem, columns, rows)
	scale := NewScale(heights)
	for i, energy := range heights {
		heights[i] = scale.Height(energy)
	}
	bitmap := contours(heights, columns, rows, o.Width, o.Height, o.theme())
	o.shade(bitmap, problem, columns, rows)
	return Terrain{Window: o.Window, Map: bitmap, Gaps: slices.ContainsFunc(heights, math.IsNaN)}
}

func (o Order) theme() *draw.Theme {
	if o.Dark {
		return draw.Dark
	}
	return draw.Light
}

const (
	bands = 14
	// edgeShades is the number of colours from one band to the next, across the contour line between them.
	edgeShades = 16
)

// contours colours heights in bands, with a smooth line between each two. NaN is left transparent.
func contours(heights []float64, columns, rows, width, height int, theme *draw.Theme) *draw.Bitmap {
	var palette [bands + 1][edgeShades + 1]draw.Color
	for edge := range palette {
		below, above := theme.Terrain.At(float64(edge-1)/(bands-1)), theme.Terrain.At(float64(edge)/(bands-1))
		for shade := range palette[edge] {
			share := float64(shade) / edgeShades
			if palette[edge][shade] = below.Mix(above, share); edge > 0 && edge < bands {
				palette[edge][shade] = palette[edge][shade].Mix(theme.Terrain[0], 0.8*share*(1-share))
			}
		}
	}

	bitmap := draw.NewBitmap(width, height)
	stepX, stepY := float64(columns-1)/float64(width), float64(rows-1)/float64(height)
	level, fall := make([]float64, columns), make([]float64, columns)
	for y := range height {
		v := (float64(y) + 0.5) * stepY
		row := int(v)
		for column := range level {
			upper, lower := bands*heights[row*columns+column], bands*heights[(row+1)*columns+column]
			level[column], fall[column] = upper+(v-float64(row))*(lower-upper), (lower-upper)*stepY
		}
		for x := range width {
			u := (float64(x) + 0.5) * stepX
			column := int(u)
			rise := level[column+1] - level[column]
			here := level[column] + (u-float64(column))*rise
			if here != here {
				continue
			}
			edge := int(here + 0.5)
			slope := math.Abs(rise)*stepX + math.Abs(fall[column]) + 1e-9
			shade := edgeShades/2 + (here-float64(edge))/slope*(edgeShades*0.7) // by pixels from the line
			if shade < 0 {
				shade = 0
			} else if shade > edgeShades {
				shade = edgeShades
			}
			bitmap.Set(x, y, palette[edge][int(shade)])
		}
	}
	return bitmap
}

// heightRange covers the energies, but lets the spike of a pole run off the picture.
func heightRange(energies []float64) [2]float64 {
	axis, sorted := draw.Fit(false, energies...), slices.DeleteFunc(slices.Clone(energies), math.IsNaN)
	slices.Sort(sorted)
	if n := len(sorted); n > 50 {
		lo, hi := sorted[n/40], sorted[n-1-n/40]
		if spread := hi - lo; spread > 0 && axis.Max-axis.Min > 8*spread {
			return [2]float64{max(axis.Min, lo-spread), min(axis.Max, hi+spread)}
		}
	}
	return [2]float64{axis.Min, axis.Max}
}

// OrderFor asks for the terrain that fills a canvas with the given pixels to a unit, or at most two.
func OrderFor(canvas draw.Canvas, slice Slice, density float64) Order {
	bounds, density := canvas.Bounds(), min(density, 2)
	return Order{Slice: slice, Width: int(density * bounds.Width), Height: int(density * bounds.Height), Dark: canvas.Theme().Dark}
}
