//go:build js

// Package share hands a run on: as a link, a file, a picture or an embed.
package share

import "github.com/kiln/kiln/wasm/ui"

// Pages returns the package's pages, by the first word of their links.
func Pages() map[string]ui.Page { return map[string]ui.Page{"gallery": newGallery()} }
