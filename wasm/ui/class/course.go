//go:build js

package class

import (
	"encoding/json"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/wasm/ui"
)

// course is the lessons and ready assignments, once courseFile has loaded.
var (
	course     classroom.Course
	courseFile = ui.Content{Path: "lessons.json", Read: func(file []byte) error { return json.Unmarshal(file, &course) }}
)
