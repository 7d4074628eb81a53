package bracket_test

import (
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/bracket"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/quick"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject/cases"
)

// A width is all that the tests need of complex64 or complex128.
type width[Z any] struct {
	format fp.Format
	kernel *lanes.Kernel
}

var (
	width64  = width[complex64]{fp.F32, &quick.Quotients64}
	width128 = width[complex128]{fp.F64, &quick.Quotients128}
)

const reach, laneCount = bracket.Reach, 4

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

func slicesOf[Z any](dst, x, y []Z) lanes.Slices {
	return lanes.Slices{lanes.Of(dst).Start, lanes.Of(x).Start, lanes.Of(y).Start}
}

// checkEveryPath also gives all the divisions to each stage, which in a slice sees only those that the one before leaves.
func (w width[Z]) checkEveryPath(t *testing.T, divisions []cases.Division, want [][2]uint64) {
	t.Helper()
	x, y := w.operands(divisions)
	dst := make([]Z, len(x))
	w.kernel.Scalar(slicesOf(dst, x, y), len(dst))
	w.require(t, "the portable code", divisions, dst, want)

	for stage := range w.kernel.Routines {
		from := *w.kernel
		from.Routines = from.Routines[stage:]
		clear(dst)
		from.Apply(slicesOf(dst, x, y), len(dst))
		w.require(t, fmt.Sprint("the vector code from stage ", 1+stage), divisions, dst, want)
	}
}

// stageOf returns the first routine that decides a division in a lane, counting from 1, or 0 if none does. The scalar code
// has the same source, so it needs integer code for the same divisions.
func (w width[Z]) stageOf(lane int, x, y Z) int {
	one := w.value(w.format.FromFloat64(1), 0)
	dst, xs, ys := make([]Z, laneCount), slices.Repeat([]Z{one}, laneCount), slices.Repeat([]Z{one}, laneCount)
	xs[lane%laneCount], ys[lane%laneCount] = x, y
	at := slicesOf(dst, xs, ys)
	return 1 + slices.IndexFunc(w.kernel.Routines, func(routine *lanes.Routine) bool {
		_, left := routine.Run(at[0], at[1], at[2], nil, laneCount)
		return left == 0
	})
}

func needVectors(t *testing.T) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code, which alone tells what a stage leaves")
	}
}
