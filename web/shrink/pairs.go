package shrink

import (
	"bytes"
	"slices"
)

// The bytes from firstPair up to the commands each stand for a pair of bytes in the main stream.
const firstPair = 0xb0

// abbreviate replaces the commonest pair of bytes with one, again and again. Go's long idioms then shrink to a
// byte, and gzip's small window takes in several times as much code.
func abbreviate(stream []byte) (pairs, short []byte) {
	for code := byte(firstPair); code < cmdLiteral; code++ {
		counts := make([]int32, 1<<16)
		for i := 1; i < len(stream); i++ {
			counts[int(stream[i-1])<<8|int(stream[i])]++
		}
		commonest := slices.Index(counts, slices.Max(counts))
		pair := []byte{byte(commonest >> 8), byte(commonest)}
		pairs, stream = append(pairs, pair...), bytes.ReplaceAll(stream, pair, []byte{code})
	}
	return pairs, stream
}
