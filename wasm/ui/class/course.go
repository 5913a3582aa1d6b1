//go:build js

package class

import (
	"context"
	"encoding/json"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/wasm/browser"
)

// course is the lessons and ready assignments, once they have arrived.
var course struct {
	classroom.Course
	err error
}

// withCourse calls then when the course has loaded or failed to.
func withCourse(job *effort, then func()) {
	if course.Lessons != nil {
		then()
		return
	}
	course.err = nil
	var loaded classroom.Course
	job.start(func(context.Context, study.Progress) error {
		content, err := browser.Content("lessons.json")
		if err == nil {
			err = json.Unmarshal([]byte(content), &loaded)
		}
		return err
	}, func(err error) {
		course.Course, course.err = loaded, err
		then()
	})
}
