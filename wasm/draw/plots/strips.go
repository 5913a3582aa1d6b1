package plots

import (
	"math"
	"slices"

	"github.com/kiln/kiln/wasm/draw"
)

// Strips is a chart of distributions: a row of dots for each, heaped where they are dense, over its mean and interval.
type Strips struct {
	Label  string // what the values are
	MayLog bool
	Rows   []Strip
	// Goal, if given, is a value to draw a line at.
	Goal *Level
	// Name says which trial a dot is.
	Name func(row, index int) string

	axis draw.Axis
	room float64 // the least distance between two different values, as a share of the axis
}

// A Strip is one distribution. Its style is its place in the chart.
type Strip struct {
	Label           string
	Values          []float64 // from the least up
	Mean, Low, High float64

	dots []dot
}

type dot struct {
	index int
	share float64 // of the axis
}

// mostDots bounds the time that painting takes. Longer strips show an even sample of their ranks.
const mostDots = 2400

// Arranged returns the chart ready to paint.
func (s Strips) Arranged() Strips {
	var extent []float64
	rows := make([]Strip, len(s.Rows))
	for r, row := range s.Rows {
		dots := min(len(row.Values), mostDots/len(s.Rows))
		for k := range dots {
			i := k * (len(row.Values) - 1) / max(dots-1, 1)
			row.dots, extent = append(row.dots, dot{index: i}), append(extent, row.Values[i])
		}
		rows[r] = row
	}
	s.Rows, s.axis, s.room = rows, fit(extent, s.MayLog), 0.25
	for _, row := range rows {
		for k, d := range row.dots {
			if row.dots[k].share = s.share(row.Values[d.index]); k > 0 && row.dots[k].share > row.dots[k-1].share {
				s.room = min(s.room, row.dots[k].share-row.dots[k-1].share)
			}
		}
	}
	if s.axis.Log && slices.Min(extent) < s.axis.Min {
		s.Label += "; the leftmost lie off the scale"
	}
	return s
}

// share is where a value lies along the axis. One that is off the scale lies just within its end.
func (s Strips) share(v float64) float64 { return max(s.axis.Share(pin(s.axis, v)), 0.01) }

// Describe implements Chart.
func (s Strips) Describe(spot Spot) string { return s.Name(spot.Row, spot.Index) }

// Paint implements Chart.
func (s Strips) Paint(c draw.Canvas, area draw.Rect) (spots []Spot) {
	theme, font := c.Theme(), draw.Font{Color: c.Theme().Ink, Size: 12}
	var margin float64
	for _, row := range s.Rows {
		margin = max(margin, font.Width(row.Label)+20)
	}
	widest := area.Width / 3.5
	if (area.Height-footer)/float64(len(s.Rows)) < 44 { // low rows have no height to spare for their labels
		widest = area.Width / 2.5
	}
	if margin > widest || len(s.Rows) == 1 {
		margin = 0 // the labels go above their rows
	}
	plot := draw.Plot{Area: area.Inset(2, 8, footer, margin+4), X: s.axis, Y: draw.Axis{Max: 1}}
	s.paintAxis(c, plot)

	height := plot.Area.Height / float64(len(s.Rows))
	for r, row := range s.Rows {
		lane := draw.Rect{X: plot.Area.X, Y: plot.Area.Y + float64(r)*height, Width: plot.Area.Width, Height: height}
		label := draw.Pt(area.X+15, lane.Centre().Y)
		if margin == 0 {
			label.Y, lane = lane.Y+8, lane.Inset(14, 0, 0, 0)
		}
		color := Style(r).Color(theme)
		c.Fill(Style(r).marker(new(draw.Path), draw.Pt(label.X-10, label.Y), 3.5), color)
		c.Text(shorten(row.Label, font, area.Width-15), label, font)

		first := len(spots)
		spots = s.heap(r, lane.Inset(3, 0, 3, 0), spots)
		var dots draw.Path
		for _, spot := range spots[first:] {
			dots.Line(spot.At, draw.Pt(spot.At.X+0.1, spot.At.Y))
		}
		c.Stroke(&dots, draw.Pen{Color: color.Alpha(0.72), Width: dotSize - 0.8, Round: true})
		if len(row.Values) > 0 {
			s.paintMean(c, row, lane)
		}
	}
	return spots
}

func (s Strips) paintAxis(c draw.Canvas, plot draw.Plot) {
	upright := func(path *draw.Path, v float64) *draw.Path { return path.Line(plot.At(v, 0), plot.At(v, 1)) }
	var rules draw.Path
	for _, v := range plot.X.Ticks(max(int(plot.Area.Width/64), 2)) {
		upright(&rules, v)
	}
	c.Stroke(&rules, draw.Pen{Color: c.Theme().Grid, Width: 1})
	plot.XTicks(c)
	footLabel(c, plot.Area, s.Label)
	if goal := s.Goal; goal != nil && pin(plot.X, goal.Y) == goal.Y {
		c.Stroke(upright(new(draw.Path), goal.Y), levelPen(c))
		at, font := plot.At(goal.Y, 0), small(c.Theme().Muted, draw.Left)
		if at.X += 4; at.X+font.Width(goal.Label) > plot.Area.Right() {
			at.X, font.Align = at.X-8, draw.Right
		}
		c.Text(goal.Label, draw.Pt(at.X, at.Y-5), font)
	}
}

const dotSize = 5.5

// heap places a row's dots. Those that fall in one column spread up and down, as closely as they must. Many
// of one and the same value, such as a count of tracks, spread sideways too, into the room that there is.
func (s Strips) heap(r int, lane draw.Rect, spots []Spot) []Spot {
	dots, perColumn, room := s.Rows[r].dots, max(int(lane.Height/dotSize), 1), 0.7*s.room*lane.Width
	for from, to := 0, 0; from < len(dots); from = to {
		for to < len(dots) && (dots[to].share-dots[from].share)*lane.Width < dotSize {
			to++
		}
		count := to - from
		columns := min((count+perColumn-1)/perColumn, max(int(room/dotSize), 1))
		tall := (count + columns - 1) / columns
		step := min(dotSize, (lane.Height-dotSize)/float64(max(tall-1, 1)))
		half := float64(columns-1) / 2 * dotSize
		for k, d := range dots[from:to] {
			x := min(max(lane.X+d.share*lane.Width, lane.X+half), lane.Right()-half) - half + float64(k/tall)*dotSize
			rank := k % tall
			y := lane.Centre().Y + step*(float64((rank+1)/2*(1-rank%2*2))+float64(1-tall%2)/2)
			spots = append(spots, Spot{r, d.index, draw.Pt(x, y)})
		}
	}
	return spots
}

func (s Strips) paintMean(c draw.Canvas, row Strip, lane draw.Rect) {
	y := lane.Centre().Y
	at := func(v float64) draw.Point { return draw.Pt(lane.X+s.share(v)*lane.Width, y) }
	x, reach := math.Round(at(row.Mean).X), min(lane.Height/6, 7)
	mark := new(draw.Path).Line(at(row.Low), at(row.High)).Line(draw.Pt(x, y-reach), draw.Pt(x, y+reach))
	c.Stroke(mark, draw.Pen{Color: c.Theme().Paper, Width: 4, Round: true})
	c.Stroke(mark, draw.Pen{Color: c.Theme().Ink, Width: 2, Round: true})
}
