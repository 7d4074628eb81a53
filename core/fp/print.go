package fp

import (
	"math"
	"strconv"
)

// Text returns the shortest decimal that [Format.Parse] reads back as x, and of several the nearest: "0.1", "1e-07",
// "-0". The other values are "inf", "-inf" and "nan".
//
// In a narrow format that can be far from the value itself: the largest e4m3, 448, is "450". See [Format.ExactText].
func (f Format) Text(x uint64) string { return string(f.AppendDecimal(make([]byte, 0, 24), x)) }

// Hex returns x as a normalised hexadecimal float, such as "-0x1.8p-03", which is exact and the same in every format
// that holds the value. The other values are written as by [Format.Text].
func (f Format) Hex(x uint64) string { return string(f.AppendHex(make([]byte, 0, 24), x)) }

// ExactText returns every decimal digit of x: the f16 nearest to 0.1 is "0.0999755859375". There are at most 767.
func (f Format) ExactText(x uint64) string {
	return string(appendFloat(nil, f.Float64(x), 'g', decisiveDigits, 64))
}

// AppendDecimal appends [Format.Text] of x to dst.
func (f Format) AppendDecimal(dst []byte, x uint64) []byte {
	if f == F32 || f == F64 {
		return appendFloat(dst, f.Float64(x), 'g', -1, f.Width())
	}
	v := f.Float64(x)
	if f.IsFinite(x) {
		v = math.Copysign(f.shortest(f.Abs(x)), v)
	}
	return appendFloat(dst, v, 'g', -1, 64)
}

// AppendHex appends [Format.Hex] of x to dst.
func (f Format) AppendHex(dst []byte, x uint64) []byte {
	return appendFloat(dst, f.Float64(x), 'x', -1, 64)
}

func appendFloat(dst []byte, v float64, verb byte, digits, width int) []byte {
	switch {
	case math.IsNaN(v):
		return append(dst, "nan"...)
	case math.IsInf(v, 1):
		return append(dst, "inf"...)
	case math.IsInf(v, -1):
		return append(dst, "-inf"...)
	}
	return strconv.AppendFloat(dst, v, verb, digits, width)
}

// shortest returns the shortest decimal that rounds to a finite magnitude of a narrow format, as the nearest float64.
func (f Format) shortest(magnitude uint64) float64 {
	v := f.Float64(magnitude)
	// The values that round to a power of two reach twice as far above it as below. There the decimal nearest to the
	// middle of that interval may be inside it when the one nearest to the value is not.
	centre := v
	if magnitude&(f.MinNormal()-1) == 0 {
		centre += math.Ldexp(v, -f.Precision()-2)
	}
	var buffer [24]byte
	for decimals := 0; ; decimals++ {
		for _, target := range [...]float64{v, centre} {
			text := string(strconv.AppendFloat(buffer[:0], target, 'e', decimals, 64))
			if candidate, _ := strconv.ParseFloat(text, 64); f.readsAs(text, candidate, magnitude) {
				return candidate
			}
			if centre == v {
				break
			}
		}
	}
}

// readsAs reports whether a decimal, whose nearest float64 is v, rounds to a magnitude without overflowing.
func (f Format) readsAs(decimal string, v float64, magnitude uint64) bool {
	// No decimal of up to five digits is near enough to a midpoint of 11 bits for the detour through v to matter.
	if f.Precision() > 11 {
		x, _ := f.Parse(decimal)
		return x == magnitude
	}
	return f.FromFloat64(v) == magnitude && (magnitude != f.Max() || !f.Overflows(v))
}
