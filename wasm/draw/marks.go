package draw

// Dot paints a disc with a rim, which shows on any background.
func Dot(c Canvas, at Point, radius float64, fill, rim Color) {
	c.Fill(new(Path).Circle(at, radius+1.8), rim)
	c.Fill(new(Path).Circle(at, radius), fill)
}

// Tags label things in a picture, and keep out of each other's way. The zero value is ready to use.
type Tags struct{ taken []Rect }

// Avoid keeps later tags off an area.
func (t *Tags) Avoid(area Rect) { t.taken = append(t.taken, area) }

// Add writes a label beside a point, at the first corner that is free and on the canvas.
func (t *Tags) Add(c Canvas, label string, beside Point) {
	if !c.Bounds().Contains(beside) {
		return
	}
	const gap, height = 9, 20
	font := Font{Color: c.Theme().Ink, Size: 11.5, Align: Centre}
	width := font.Width(label) + 12
	for _, corner := range []Point{{gap, -gap - height}, {gap, gap}, {-gap - width, -gap - height}, {-gap - width, gap}, {-gap - width, gap + height/2}} {
		box := Rect{beside.X + corner.X, beside.Y + corner.Y, width, height}
		if t.free(box) && c.Bounds().Contains(Pt(box.X, box.Y)) && c.Bounds().Contains(Pt(box.Right(), box.Bottom())) {
			t.Avoid(box)
			c.Fill(new(Path).RoundRect(box, 5), c.Theme().Paper.Alpha(0.92))
			c.Text(label, box.Centre(), font)
			return
		}
	}
}

func (t *Tags) free(box Rect) bool {
	for _, area := range t.taken {
		if area.Overlaps(box) {
			return false
		}
	}
	return true
}

// Message writes a line in the middle of the canvas, in place of a picture.
func Message(c Canvas, line string) {
	c.Text(line, c.Bounds().Centre(), Font{Color: c.Theme().Muted, Size: 12.5, Align: Centre})
}
