package cmath

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/opcount"
)

// TestOperationCounts keeps the common paths from growing. It counts the operations of one f32 element on a GPU whose fma
// is fused, in a group of 64 lanes with normally distributed parts. With -v it prints them.
func TestOperationCounts(t *testing.T) {
	s := newSampler(fp.F32)
	rows := make([][]uint64, 64)
	for i := range rows {
		for range 4 {
			rows[i] = append(rows[i], fp.F32.FromFloat64(s.NormFloat64()))
		}
	}
	for name, most := range map[string]int{
		"Abs": 45, "Arg": 105, "Polar": 130, "Sqrt": 105, "Rsqrt": 120, "Exp": 180, "Expm1": 355, "Log": 215, "Log10": 260, "Log1p": 195,
		"Sin": 231, "Cos": 231, "Tan": 272, "Sinh": 230, "Cosh": 230, "Tanh": 270, "Pow": 605,
		"Asin": 345, "Acos": 345, "Atan": 220, "Asinh": 345, "Acosh": 345, "Atanh": 220,
	} {
		got, err := opcount.Of(library.Builtin(), "cmath."+name, kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}, rows)
		if err != nil {
			t.Fatal(err)
		}
		if t.Logf("%-5s %3d in all: %+v", name, got.Total(), got); got.Total() > most {
			t.Errorf("%s has grown past %d operations", name, most)
		}
	}
}
