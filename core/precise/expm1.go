//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Expm1 returns e^x − 1, within 1 step even where x is near zero.
//
//argand:widen
func Expm1[T fp.Float](x T) T { return expm1(x) }

// expm1 has the error of its core, 0.25u. Past 80, the 1 is far below the last place of e^x, or e^x below that of 1.
func expm1[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, 0x1p-54):
		return x
	case elementary.Below(x, 80):
		return elementary.Expm1(x).Head
	case fp.SignBit(x) && !fp.IsNaN(x):
		return -1
	}
	return exp(x)
}
