package products

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/testenv"
)

var names = []string{"cmath.Mul", "cmath.MulAdd", "cmath.Norm", "cmath.Recip", "cmath.RealDiv", "divide.Exact"}

// A row has the encodings of every operand's parts. A function takes as many as it needs, from the first.
type row [6]uint64

// hardRows has special values, terms that cancel, ties, and parts either side of the range tests.
func hardRows(f fp.Format, seed uint64, n int) (rows []row) {
	source, random, specials := cases.NewSource(f, seed), rand.New(rand.NewPCG(seed, 1)), cases.Specials(f)
	for _, z := range cases.Built(f, seed, n/8) {
		rows = append(rows, row{z[0], z[1], z[2], z[3], z[0], z[2]}, row{z[0], z[1], z[2], f.Neg(z[3]), source.Value(), z[1]})
	}
	for len(rows) < n {
		var r row
		size := []int{0, 0, 0, 200, -200, -450, f.MaxExponent() / 2, (f.MinExponent() - f.Precision()/2) / 2}[random.IntN(8)]
		for i := range r {
			switch r[i] = source.Near(size, 2); random.IntN(12) {
			case 0:
				r[i] = specials[random.IntN(len(specials))]
			case 1:
				r[i] = source.Value()
			case 2, 3:
				r[i] = f.FromFloat64(float64(random.IntN(7) - 3))
			case 4: // half the bits, so that a square or a product is often a tie
				r[i] &^= 1<<(f.Precision()/2-1) - 1
			case 5:
				r[i] = source.Near(size-f.Precision(), f.Precision())
			}
		}
		if random.IntN(4) == 0 {
			r[4] = f.Neg(f.Mul(r[0], r[2]))
		}
		rows = append(rows, r)
	}
	return rows
}

type specimen struct {
	lanes.Kernel
	format  fp.Format
	integer *column.Runner
}

func eachSpecimen(t *testing.T, check func(t *testing.T, s specimen)) {
	for _, name := range names {
		for f, k := range map[fp.Format]lanes.Kernel{fp.F32: Find(name).F32, fp.F64: Find(name).F64} {
			program, err := column.Compile(library.Builtin(), name, kernel.Target{Format: f})
			if err != nil {
				t.Fatal(err)
			}
			t.Run(fmt.Sprint(name, "/", f), func(t *testing.T) {
				t.Parallel()
				check(t, specimen{k, f, program.NewRunner()})
			})
		}
	}
}

// arrays returns a result and the operands, and the operands again as columns.
func (s specimen) arrays(rows []row) (arrays [4][]byte, at lanes.Slices, columns [][]uint64) {
	size := s.format.Width() / 8
	for i, elementSize := range s.Sizes {
		arrays[i] = make([]byte, len(rows)*elementSize+1)
		at[i] = unsafe.Pointer(&arrays[i][0])
		for offset := 0; i > 0 && offset < elementSize; offset += size {
			part := make([]uint64, len(rows))
			for k := range rows {
				part[k] = rows[k][len(columns)]
				copy(arrays[i][k*elementSize+offset:][:size], (*[8]byte)(unsafe.Pointer(&part[k]))[:])
			}
			columns = append(columns, part)
		}
	}
	return arrays, at, columns
}

// check holds the code from each stage on, the scalar code last, to the integer code. The results go to the array dst.
func (s specimen) check(t *testing.T, rows []row, dst int) {
	size := s.format.Width() / 8
	_, _, columns := s.arrays(rows)
	want := column.New(s.Sizes[0]/size, len(rows))
	s.integer.Run(columns, want)
	for stage := range len(s.Routines) + 1 {
		arrays, at, _ := s.arrays(rows)
		from := s.Kernel
		from.Routines, at[0] = from.Routines[stage:], at[dst]
		from.Apply(at, len(rows))
		for i := range len(rows) * len(want) {
			var got uint64
			copy((*[8]byte)(unsafe.Pointer(&got))[:size], arrays[dst][i*size:])
			if k, part := i/len(want), i%len(want); !s.format.Same(got, want[part][k]) {
				t.Fatalf("from stage %d into array %d, part %d of element %d of %d is %#x, want %#x; the parts are %#x", 1+stage, dst, part, k, len(rows), got, want[part][k], rows[k][:len(columns)])
			}
		}
		if arrays[dst][len(arrays[dst])-1] != 0 {
			t.Fatalf("stage %d writes past %d elements", 1+stage, len(rows))
		}
	}
}

// In a long run, each function gets 10^8 arguments in each format.
func TestEveryStageGivesTheBitsOfTheIntegerCode(t *testing.T) {
	batch := min(testenv.Count(8000), 8000)
	count := 3 * batch
	if testenv.Sweeps() {
		count = 1e8
	}
	eachSpecimen(t, func(t *testing.T, s specimen) {
		random := rand.New(rand.NewPCG(1, 2))
		var pool []row
		for round := range count / batch {
			// Drawing is slower than computing, so most rounds of a long run change the low bits of what was drawn.
			if round < 3 || round%32 == 0 {
				pool = hardRows(s.format, uint64(round), batch)
				s.check(t, pool, 0)
				continue
			}
			rows := slices.Clone(pool)
			for i := range rows {
				rows[i][i%4] ^= random.Uint64() >> (65 - s.format.Precision() + random.IntN(s.format.Precision()))
			}
			s.check(t, rows, 0)
		}
	})
}

func TestEveryLengthInPlace(t *testing.T) {
	eachSpecimen(t, func(t *testing.T, s specimen) {
		rows := hardRows(s.format, 9, 400)
		for _, length := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 63, 64, 65, 68, 200} {
			for dst, size := range s.Sizes {
				if size == s.Sizes[0] {
					s.check(t, rows[200-length+dst:][:length], dst)
				}
			}
		}
	})
}

func TestEverydayOperandsStayInVectors(t *testing.T) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code")
	}
	eachSpecimen(t, func(t *testing.T, s specimen) {
		random, rows := rand.New(rand.NewPCG(3, 4)), make([]row, 1000)
		for i := range rows {
			for part := range rows[i] {
				rows[i][part] = s.format.FromFloat64(random.NormFloat64())
			}
		}
		_, at, _ := s.arrays(rows)
		if done, left := s.Routines[0].Run(at[0], at[1], at[2], at[3], len(rows)); left != 0 {
			t.Errorf("the first stage leaves %#x of the block before element %d", left, done)
		}
	})
}
