package draw

import "math"

// A Path is an outline, kept as SVG path data. It reaches the browser in one call however long it is, so
// gather all shapes of one colour into one path. The zero value is empty.
type Path struct {
	data   []byte
	joined bool // whether LineTo has a point to go on from
}

// String returns the SVG path data.
func (p *Path) String() string { return string(p.data) }

// Empty reports whether there is nothing to draw.
func (p *Path) Empty() bool { return len(p.data) == 0 }

// MoveTo starts a new line.
func (p *Path) MoveTo(at Point) *Path {
	p.joined = false
	return p.LineTo(at)
}

// LineTo continues the line, or starts one. A point that is not a number leaves a gap.
func (p *Path) LineTo(to Point) *Path {
	switch {
	case to.X != to.X || to.Y != to.Y:
		p.joined = false
	case p.joined:
		p.command('L', to.X, to.Y)
	default:
		p.command('M', to.X, to.Y)
		p.joined = true
	}
	return p
}

// Line adds a separate straight line.
func (p *Path) Line(from, to Point) *Path { return p.MoveTo(from).LineTo(to) }

// Close joins the line to its start.
func (p *Path) Close() *Path {
	if p.joined {
		p.data, p.joined = append(p.data, 'Z'), false
	}
	return p
}

// Rect adds a rectangle.
func (p *Path) Rect(r Rect) *Path {
	p.command('M', r.X, r.Y)
	p.command('H', r.Right())
	p.command('V', r.Bottom())
	p.command('H', r.X)
	p.joined = true
	return p.Close()
}

// RoundRect adds a rectangle with rounded corners.
func (p *Path) RoundRect(r Rect, radius float64) *Path {
	radius = min(radius, r.Width/2, r.Height/2)
	p.command('M', r.X+radius, r.Y)
	p.command('H', r.Right()-radius)
	p.arc(radius, r.Right(), r.Y+radius)
	p.command('V', r.Bottom()-radius)
	p.arc(radius, r.Right()-radius, r.Bottom())
	p.command('H', r.X+radius)
	p.arc(radius, r.X, r.Bottom()-radius)
	p.command('V', r.Y+radius)
	p.arc(radius, r.X+radius, r.Y)
	p.joined = true
	return p.Close()
}

// Circle adds a circle.
func (p *Path) Circle(centre Point, radius float64) *Path {
	if centre.X != centre.X || centre.Y != centre.Y {
		return p
	}
	p.command('M', centre.X-radius, centre.Y)
	// A radius that is too short grows to fit. One that rounding has made too long would flatten the circle.
	p.arc(0.8*radius, centre.X+radius, centre.Y)
	p.arc(0.8*radius, centre.X-radius, centre.Y)
	p.joined = true
	return p.Close()
}

// Star adds a star with the given number of tips, whose hollows lie at a share of its radius.
func (p *Path) Star(centre Point, radius float64, tips int, hollow float64) *Path {
	p.joined = false
	for i := range 2 * tips {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(tips))
		reach := radius * [2]float64{1, hollow}[i%2]
		p.LineTo(Point{centre.X + reach*sin, centre.Y - reach*cos})
	}
	return p.Close()
}

func (p *Path) arc(radius, x, y float64) { p.command('A', radius, radius, 0, 0, 1, x, y) }

func (p *Path) command(letter byte, numbers ...float64) {
	p.data = append(p.data, letter)
	for _, v := range numbers {
		p.data = append(appendNumber(p.data, v), ' ')
	}
}

// far is as far from the canvas as a coordinate may lie.
const far = 1e6

// appendNumber writes v to a tenth of a pixel, many times faster than strconv.
func appendNumber(out []byte, v float64) []byte {
	if v < 0 {
		out, v = append(out, '-'), -v
	}
	if !(v < far) {
		v = far
	}
	tenths := int(v*10 + 0.5)
	var digits [10]byte
	i := len(digits)
	if tenths%10 != 0 {
		i -= 2
		digits[i], digits[i+1] = '.', byte('0'+tenths%10)
	}
	for whole := tenths / 10; ; whole /= 10 {
		i--
		if digits[i] = byte('0' + whole%10); whole < 10 {
			return append(out, digits[i:]...)
		}
	}
}
