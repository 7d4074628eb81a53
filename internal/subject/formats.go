package subject

import (
	"slices"

	"github.com/argand/argand/core/fp"
)

// FormatsOfWidth returns the formats whose encodings have so many bits.
func FormatsOfWidth(bits int) []fp.Format {
	return slices.DeleteFunc(fp.Formats(), func(f fp.Format) bool { return f.Width() != bits })
}
