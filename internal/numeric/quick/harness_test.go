package quick

import (
	"testing"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject/cases"
)

// A width is all that the tests need of complex64 or complex128.
type width[Z any] struct {
	format fp.Format
	crew   *crew[Z]
	// decides reports whether the scalar code does without the integer path.
	decides func(x, y Z) bool
}

var (
	width64 = width[complex64]{fp.F32, crew64, func(x, y complex64) bool {
		a, b, c, d := float64(real(x)), float64(imag(x)), float64(real(y)), float64(imag(y))
		_, _, decided := bracket64(a, b, c, d).settleTies(a, b, c, d)
		return decided
	}}
	width128 = width[complex128]{fp.F64, crew128, func(x, y complex128) bool {
		a, b, c, d := real(x), imag(x), real(y), imag(y)
		bracket := bracketRescaled
		if moderate(a) && moderate(b) && moderate(c) && moderate(d) {
			bracket = bracket128
		}
		_, _, decided := bracket(a, b, c, d)
		return decided
	}}
)

// value and parts move bits, since a conversion could change a NaN.
func (w width[Z]) value(re, im uint64) Z {
	if w.format == fp.F32 {
		return *(*Z)(unsafe.Pointer(&[2]uint32{uint32(re), uint32(im)}))
	}
	return *(*Z)(unsafe.Pointer(&[2]uint64{re, im}))
}

func (w width[Z]) parts(z *Z) [2]uint64 {
	if w.format == fp.F32 {
		narrow := (*[2]uint32)(unsafe.Pointer(z))
		return [2]uint64{uint64(narrow[0]), uint64(narrow[1])}
	}
	return *(*[2]uint64)(unsafe.Pointer(z))
}

func (w width[Z]) operands(divisions []cases.Division) (x, y []Z) {
	x, y = make([]Z, len(divisions)), make([]Z, len(divisions))
	for i, z := range divisions {
		x[i], y[i] = w.value(z[0], z[1]), w.value(z[2], z[3])
	}
	return x, y
}

func integerQuotient(f fp.Format, a, b, c, d uint64) (re, im uint64) {
	if f == fp.F64 {
		return soft.Quotient(soft.Format(f), a, b, c, d)
	}
	x, y := soft.Quotient(soft.Format(f), uint32(a), uint32(b), uint32(c), uint32(d))
	return uint64(x), uint64(y)
}

type reference func(f fp.Format, a, b, c, d uint64) (re, im uint64)

func (w width[Z]) expect(by reference, divisions []cases.Division) [][2]uint64 {
	want := make([][2]uint64, len(divisions))
	for i, z := range divisions {
		want[i][0], want[i][1] = by(w.format, z[0], z[1], z[2], z[3])
	}
	return want
}

func (w width[Z]) require(t *testing.T, path string, divisions []cases.Division, got []Z, want [][2]uint64) {
	f := w.format
	for i, z := range divisions {
		if parts := w.parts(&got[i]); parts != want[i] {
			t.Helper()
			t.Errorf("%s gives %#x (%s, %s) at %d of %d, want %#x (%s, %s); see: %s", path, parts, f.Hex(parts[0]), f.Hex(parts[1]),
				i, len(got), want[i], f.Hex(want[i][0]), f.Hex(want[i][1]), cases.Command(f, z))
			return
		}
	}
}

// checkEveryPath also gives each division a block to itself, among easy ones and in each lane in turn. In a slice of
// hard cases, one undecided lane would hide what the vector code makes of the other three.
func (w width[Z]) checkEveryPath(t *testing.T, divisions []cases.Division, want [][2]uint64) {
	t.Helper()
	x, y := w.operands(divisions)
	dst := make([]Z, len(x))
	w.crew.path.portable(dst, x, y)
	w.require(t, "the portable code", divisions, dst, want)

	clear(dst)
	w.crew.divide(dst, x, y, 1)
	w.require(t, "a slice", divisions, dst, want)

	if !hasVectors || w.crew.path.vector(dst, x, y) == len(dst) {
		return
	}
	for i := range x {
		if quotient, decided := w.inLane(i%lanes, x[i], y[i]); decided {
			dst[i] = quotient
		}
	}
	w.require(t, "a lane of the vector code", divisions, dst, want)
}

func (w width[Z]) inLane(lane int, x, y Z) (quotient Z, decided bool) {
	one := w.value(w.format.FromFloat64(1), 0)
	xs, ys := [lanes]Z{one, one, one, one}, [lanes]Z{one, one, one, one}
	xs[lane], ys[lane] = x, y
	var done int
	// Direct calls keep the blocks on the stack.
	if w.format == fp.F32 {
		block := (*[lanes]complex64)(unsafe.Pointer(&xs))[:]
		done = vector64(block, block, (*[lanes]complex64)(unsafe.Pointer(&ys))[:])
	} else {
		block := (*[lanes]complex128)(unsafe.Pointer(&xs))[:]
		done = vector128(block, block, (*[lanes]complex128)(unsafe.Pointer(&ys))[:])
	}
	return xs[lane], done == lanes
}
