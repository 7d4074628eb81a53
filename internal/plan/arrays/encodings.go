//argand:kernel

package arrays

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

const f32 soft.Format = 8<<8 | 23

// Widen returns the f32 encoding of a narrower value. Working on encodings keeps it clear of the adapter's own f16.
func Widen(f soft.Format, x uint32) uint32 { return soft.Convert[uint32](f32, f, x) }

// Narrow returns the encoding of an f32 value, rounded once.
func Narrow(f soft.Format, x uint32) uint32 { return soft.Convert[uint32](f, f32, x) }

// Pick returns the value with this index in an array, given the word that holds it.
func Pick[W word.Word](f soft.Format, stored W, index uint32) W {
	width := uint32(1 + f.ExponentBits() + f.FractionBits())
	if width == uint32(word.Size[W]()) {
		return stored
	}
	size := max(uint32(1)<<uint32((32-word.LeadingZeros(width-1))&31), 8)
	return stored >> (index * size & 31) & (W(1)<<(width&31) - 1)
}
