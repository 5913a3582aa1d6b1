package replay

import "math"

// maxSpans bounds a trace, and so the memory of watching a run of any length.
const maxSpans = 512

// A Trace is a run thinned for charts: consecutive spans of equal length, each keeping its extremes.
type Trace struct {
	Width int // the steps in each span but perhaps the last
	Spans []Span
}

// A Span sums up consecutive steps. Energies are those of the states that the steps left.
type Span struct {
	End      int // the iteration of its last step
	Steps    int
	Accepted int
	Uphill   int // steps that raised the energy

	Lo, Hi float64 // extremes of the energy; Lo > Hi if it was never finite
	Mean   float64
	// Scatter is the sum of the squared deviations from Mean, over Defined steps.
	Scatter float64
	Defined int

	// These are as the span ends.
	Temperature float64
	Score, Best float64
	Place       [2]float64
}

// add takes in the energies of further steps, given the energy before them.
func (s *Span) add(before float64, energies []float64) {
	// Sums are taken around the latest mean, so that a large offset does not swamp the spread.
	origin, defined, uphill, lo, hi := s.Mean, s.Defined, 0, s.Lo, s.Hi
	var sum, squares float64
	for _, energy := range energies {
		if energy > before {
			uphill++
		}
		if before = energy; !(math.Abs(energy) <= math.MaxFloat64) {
			continue
		}
		if defined++; defined == 1 {
			origin = energy
		}
		if energy < lo {
			lo = energy
		}
		if energy > hi {
			hi = energy
		}
		sum += energy - origin
		squares += (energy - origin) * (energy - origin)
	}
	s.Steps, s.Uphill, s.Lo, s.Hi = s.Steps+len(energies), s.Uphill+uphill, lo, hi
	if s.Defined = defined; defined > 0 {
		shift := sum / float64(defined)
		s.Mean, s.Scatter = origin+shift, s.Scatter+max(squares-sum*shift, 0)
	}
}

// Join returns the span that covers consecutive spans, of which there must be at least one.
func Join(spans ...Span) Span {
	whole := spans[len(spans)-1]
	for _, s := range spans[:len(spans)-1] {
		whole.Steps += s.Steps
		whole.Accepted += s.Accepted
		whole.Uphill += s.Uphill
		whole.Lo, whole.Hi = min(whole.Lo, s.Lo), max(whole.Hi, s.Hi)
		if s.Defined > 0 {
			share, gap := float64(s.Defined)/float64(s.Defined+whole.Defined), s.Mean-whole.Mean
			whole.Scatter += s.Scatter + gap*gap*share*float64(whole.Defined)
			whole.Mean += gap * share
			whole.Defined += s.Defined
		}
	}
	return whole
}

// Acceptance is the share of the span's moves that were taken.
func (s Span) Acceptance() float64 { return float64(s.Accepted) / float64(s.Steps) }

// SpecificHeat is the variance of the energy over T². It is NaN at T = 0.
func (s Span) SpecificHeat() float64 {
	if s.Temperature == 0 {
		return math.NaN()
	}
	return s.Scatter / float64(s.Defined) / s.Temperature / s.Temperature
}

// Steps is the number of steps traced.
func (t Trace) Steps() int {
	if len(t.Spans) == 0 {
		return 0
	}
	return t.Spans[len(t.Spans)-1].End
}

// Around joins the spans that lie about span i until they hold at least the given steps.
func (t Trace) Around(i, steps int) Span {
	reach := steps / (2 * t.Width)
	joined := Join(t.Spans[max(i-reach, 0):min(i+reach+1, len(t.Spans))]...)
	joined.End, joined.Temperature = t.Spans[i].End, t.Spans[i].Temperature
	return joined
}

// open returns the span that the next step belongs to.
func (t *Trace) open() *Span {
	if n := len(t.Spans); n == 0 || t.Spans[n-1].Steps == t.Width {
		if n == maxSpans {
			for i := range n / 2 {
				t.Spans[i] = Join(t.Spans[2*i], t.Spans[2*i+1])
			}
			t.Spans, t.Width = t.Spans[:n/2], 2*t.Width
		}
		t.Spans = append(t.Spans, Span{Lo: math.Inf(1), Hi: math.Inf(-1)})
	}
	return &t.Spans[len(t.Spans)-1]
}
