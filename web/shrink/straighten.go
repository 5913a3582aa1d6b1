package shrink

// Straighten makes a Go program faster, by writing its jumps, loops and addresses in the forms that a browser's
// compiler can see through. The program must have been built by KnownGo.
func Straighten(wasm []byte) ([]byte, error) {
	all, code, err := sections(wasm, codeSection)
	if err != nil {
		return nil, err
	}
	all[code].body, err = rewriteCode(all[code].body, func(f function) function {
		f.code = fold(f.code)
		if flow, ok := readFlow(f.code); ok {
			f.code = flow.nested()
		}
		return f
	})
	return appendSections([]byte(magic), all...), err
}
