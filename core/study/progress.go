package study

// Progress hears how much of some work is done. It may be nil.
type Progress func(done, total int)

// Tell calls p, unless it is nil.
func (p Progress) Tell(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Part returns the progress of one of several equal parts of the work.
func (p Progress) Part(index, parts int) Progress {
	return func(done, total int) { p.Tell(index*total+done, parts*total) }
}
