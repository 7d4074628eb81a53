package column

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// encodingOperation returns an operation that only reads or sets the bits of a float, or nil for any other. It leaves a
// format without −0 or without NaN to the tables.
func encodingOperation(op kernel.Op, f fp.Format) operation {
	if f == 0 || !f.HasNaN() || !f.HasNegativeZero() {
		return nil
	}
	// Each class of values is the magnitudes from low up to end. In e4m3, which has no infinity, inf is the first NaN.
	sign, inf := f.Neg(0), f.Inf()
	var low, end uint64
	switch op {
	case kernel.Keep, kernel.Bits:
		return view.move
	case kernel.Negate:
		return func(v view) {
			dest, x, _, _ := v.columns()
			v.each(func(i int) { dest[i] = x[i] ^ sign })
		}
	case kernel.Abs:
		return func(v view) {
			dest, x, _, _ := v.columns()
			v.each(func(i int) { dest[i] = x[i] &^ sign })
		}
	case kernel.CopySign:
		return func(v view) {
			dest, x, y, _ := v.columns()
			v.each(func(i int) { dest[i] = x[i] ^ (x[i]^y[i])&sign })
		}
	case kernel.IsZero:
		low, end = 0, 1
	case kernel.IsFinite:
		low, end = 0, inf
	case kernel.IsNormal:
		low, end = f.MinNormal(), inf
	case kernel.IsInf:
		low, end = inf, inf|1
	case kernel.IsNaN:
		low, end = inf|1, sign
	default:
		return nil
	}
	count := end - low
	return func(v view) {
		dest, x, _, _ := v.columns()
		v.each(func(i int) { dest[i] = kernel.BoolBits(x[i]&^sign-low < count) })
	}
}
