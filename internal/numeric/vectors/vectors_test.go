package vectors

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/regions"
	"github.com/argand/argand/internal/testing/testenv"
)

// A row has the encodings of the parts of one element of each operand.
type row [6]uint64

// A specimen is one kernel, with a source of arguments.
type specimen struct {
	*lanes.Kernel
	subject.Function
	regions.Sampler
	format fp.Format
	parts  int
}

func eachSpecimen(t testing.TB, do func(name string, s specimen)) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code")
	}
	for _, f := range subject.All(subject.Precise) {
		found := Find(f.Kernel)
		if found == nil {
			continue
		}
		for i, format := range []fp.Format{fp.F32, fp.F64} {
			s := specimen{[]*lanes.Kernel{&found.F32, &found.F64}[i], f, regions.NewSampler(format, 16), format, 0}
			for _, param := range f.Params {
				s.parts += param.Kind.Scalars()
			}
			do(fmt.Sprint(f.Name, "/", format), s)
		}
	}
}

func test(t *testing.T, check func(t *testing.T, s specimen)) {
	eachSpecimen(t, func(name string, s specimen) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, s)
		})
	})
}

// usual draws normally distributed parts, or even ones where the function has a domain.
func (s specimen) usual() (r row) {
	for i := range s.parts {
		x := s.NormFloat64()
		if s.Usual != (subject.Interval{Low: -5, High: 5}) {
			x = s.Usual.Low + (s.Usual.High-s.Usual.Low)*s.Float64()
		}
		r[i] = s.format.FromFloat64(x)
	}
	return r
}

var allRegions = slices.Concat(regions.Plane, regions.Finer, []regions.Region{regions.Sampler.ZeroOfLog1p, regions.Sampler.ZeroOfExpm1})

// hard puts a point of a hard region, or a special value, into a usual row.
func (s specimen) hard() row {
	r := s.usual()
	for i := 0; i < s.parts; i += 2 {
		if i == 0 || s.IntN(2) == 0 {
			x, y := allRegions[s.IntN(len(allRegions))].EitherWay(s.Sampler)
			r[i], r[i+1] = s.format.FromFloat64(x), s.format.FromFloat64(y)
		}
	}
	if s.IntN(8) == 0 {
		specials := cases.Specials(s.format)
		r[s.IntN(s.parts)] = specials[s.IntN(len(specials))]
	}
	return r
}

// arrays are a result and operands, each with a spare element that nothing may touch.
type arrays [4][]byte

func (s specimen) arraysOf(rows []row) (a arrays) {
	size, part := s.format.Width()/8, 0
	for i, elementSize := range s.Sizes {
		a[i] = slices.Repeat([]byte{0x55}, (len(rows)+1)*elementSize)
		for at := 0; i > 0 && at < elementSize; at, part = at+size, part+1 {
			for k := range rows {
				if place := a[i][k*elementSize+at:]; size == 4 {
					binary.LittleEndian.PutUint32(place, uint32(rows[k][part]))
				} else {
					binary.LittleEndian.PutUint64(place, rows[k][part])
				}
			}
		}
	}
	return a
}

func (a arrays) slices() (at lanes.Slices) {
	for i := range a {
		at[i] = unsafe.Pointer(unsafe.SliceData(a[i]))
	}
	return at
}

// check compares the vector code's results with the scalar code's, with dst in the array given: 0 for one of its own.
func (s specimen) check(t *testing.T, rows []row, dst int) {
	t.Helper()
	a := s.arraysOf(rows)
	s.Scalar(a.slices(), len(rows))
	want := slices.Clone(a[0])
	clear(a[0][:len(rows)*s.Sizes[0]])
	a[0] = a[dst]
	s.Apply(a.slices(), len(rows))
	size := s.format.Width() / 8
	read := func(from []byte) uint64 {
		if size == 4 {
			return uint64(binary.LittleEndian.Uint32(from))
		}
		return binary.LittleEndian.Uint64(from)
	}
	for at := 0; at < len(want); at += size {
		if got, wanted := read(a[0][at:]), read(want[at:]); got != wanted && !s.format.Same(got, wanted) {
			element := at / s.Sizes[0]
			var args []float64
			for _, part := range append(rows, row{})[element][:s.parts] {
				args = append(args, s.format.Float64(part))
			}
			t.Fatalf("element %d of %d, into array %d: %s%x has the part %x, and in scalar code %x",
				element, len(rows), dst, s.Name, args, s.format.Float64(got), s.format.Float64(wanted))
		}
	}
}

func (s specimen) isRare(r row) bool {
	routine := s.Routines[0]
	at := s.arraysOf(slices.Repeat([]row{r}, routine.Lanes)).slices()
	_, left := routine.Run(at[0], at[1], at[2], at[3], routine.Lanes)
	return left != 0
}

// edge returns neighbouring rows of which only the first takes the common path, given any two such rows.
func (s specimen) edge(common, rare row) [2]row {
	for part := range s.parts {
		for max(common[part], rare[part])-min(common[part], rare[part]) > 0 {
			middle := rare
			middle[part] = common[part]/2 + rare[part]/2 + common[part]&rare[part]&1
			if middle == rare {
				middle[part] = common[part]
			}
			switch {
			case s.isRare(middle):
				rare = middle
			case middle[part] == common[part]:
				return [2]row{middle, rare}
			default:
				common[part] = middle[part]
			}
		}
	}
	panic("the two rows are the same")
}

// In a long run, each function gets 10^8 arguments in each format.
func TestVectorsGiveTheScalarBits(t *testing.T) {
	const batch = 5000
	count := 4 * batch
	if testenv.Sweeps() {
		count = 1e8
	}
	test(t, func(t *testing.T, s specimen) {
		pool, rows := make([]row, 10*batch), make([]row, batch)
		for i := range pool[:min(count, len(pool))] {
			if pool[i] = s.usual(); i < 2*batch && s.IntN(4) > 0 {
				pool[i] = s.hard()
			}
		}
		for done := 0; done < count; done += batch {
			copy(rows, pool[done%len(pool):])
			// Drawing is slower than computing, so later rounds change the low bits of what was drawn.
			for i := 0; done >= len(pool) && i < batch; i++ {
				for part := range s.parts {
					noise := s.Uint64()
					rows[i][part] ^= noise >> (65 - s.format.Precision()) >> (noise & 15)
				}
			}
			s.check(t, rows, 0)
		}
	})
}

// The edges of the range tests are found by bisection, from rows on either side.
func TestEdgesInEveryLaneAtEveryLength(t *testing.T) {
	test(t, func(t *testing.T, s specimen) {
		edges := [][2]row{{s.usual(), s.hard()}}
		for range 400 {
			if common, rare := []func() row{s.usual, s.hard}[s.IntN(2)](), s.hard(); len(edges) < 40 && !s.isRare(common) && s.isRare(rare) {
				edges = append(edges, s.edge(common, rare))
			}
		}
		width := s.Routines[0].Lanes
		rows := make([]row, 2*width)
		for _, edge := range edges {
			for lane := range rows {
				for i := range rows {
					rows[i] = edge[lane/width]
				}
				rows[lane] = edge[1-lane/width]
				s.check(t, rows, 0)
			}
		}
		for _, length := range append(indices(2*width+2), 63, 64, 65, 64+width, 200) {
			rows = make([]row, length)
			for dst, size := range s.Sizes {
				for i := range rows {
					rows[i] = edges[s.IntN(len(edges))][s.IntN(2)]
				}
				if size == s.Sizes[0] {
					s.check(t, rows, dst)
				}
			}
		}
	})
}

func indices(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}

func TestUsualArgumentsTakeTheCommonPath(t *testing.T) {
	test(t, func(t *testing.T, s specimen) {
		const count = 2000
		rare := 0
		for range count {
			if s.isRare(s.usual()) {
				rare++
			}
		}
		if rare > count/100 {
			t.Errorf("%d of %d usual arguments are left to scalar code", rare, count)
		}
	})
}

// BenchmarkKernels gives the time for one element, in vectors and in portable Go.
func BenchmarkKernels(b *testing.B) {
	eachSpecimen(b, func(name string, s specimen) {
		b.Run(name, func(b *testing.B) {
			rows := make([]row, 4096)
			for i := range rows {
				rows[i] = s.usual()
			}
			at := s.arraysOf(rows).slices()
			best := [2]float64{math.Inf(1), math.Inf(1)}
			for b.Loop() {
				for i, apply := range []func(lanes.Slices, int){s.Apply, s.Scalar} {
					start := b.Elapsed()
					apply(at, len(rows))
					best[i] = min(best[i], float64(b.Elapsed()-start)/float64(len(rows)))
				}
			}
			b.ReportMetric(best[0], "ns/vector")
			b.ReportMetric(best[1], "ns/portable")
			b.ReportMetric(0, "ns/op")
		})
	})
}
