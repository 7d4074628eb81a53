package cmath

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/opcount"
)

func TestCounts(t *testing.T) {
	s := newSampler(fp.F32)
	for _, fn := range append(functions, function{name: "Pow"}) {
		var rows [][]uint64
		for range 64 {
			rows = append(rows, []uint64{fp.F32.FromFloat64(s.NormFloat64()), fp.F32.FromFloat64(s.NormFloat64()), fp.F32.FromFloat64(s.NormFloat64()), fp.F32.FromFloat64(s.NormFloat64())})
		}
		got, err := opcount.Of(library.Builtin(), "cmath."+fn.name, kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}, rows)
		t.Logf("%s %d %+v %v", fn.name, got.Total(), got, err)
	}
}
