package bracket_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/truth/oracle"
)

// mixed returns ordinary divisions with an awkward one now and then, so that the vector code stops and starts again.
func (w width[Z]) mixed(n int) []cases.Division {
	divisions := family{draw: maker.ordinary}.divisions(w.format, 7, n)
	awkward := slices.Concat(cases.Built(w.format, 7, 1000), cases.Special(w.format)[:1000])
	random := rand.New(rand.NewPCG(7, 7))
	for range n / 9 {
		divisions[random.IntN(n)] = awkward[random.IntN(len(awkward))]
	}
	return divisions
}

func TestEveryLengthAndAlignment(t *testing.T) {
	t.Run("complex64", width64.testLengths)
	t.Run("complex128", width128.testLengths)
}

func (w width[Z]) testLengths(t *testing.T) {
	divisions := w.mixed(64)
	want := w.expect(oracle.Quotient, divisions)
	for start := range 9 {
		for end := start; end < len(divisions); end++ {
			for into, name := range []string{"in x", "in y", "apart"} {
				x, y := w.operands(divisions)
				dst := [][]Z{x, y, append([]Z{x[0]}, x...)[1:]}[into]
				before := slices.Clone(dst)
				w.divide(t, dst[start:end], x[start:end], y[start:end])
				w.require(t, name, divisions[start:end], dst[start:end], want[start:end])
				for i := range dst {
					if (i < start || i >= end) && w.parts(&dst[i]) != w.parts(&before[i]) {
						t.Fatalf("%s: dividing [%d:%d] changed element %d", name, start, end, i)
					}
				}
			}
		}
	}
}

func TestCoresShareLongSlices(t *testing.T) {
	t.Run("complex64", width64.testCores)
	t.Run("complex128", width128.testCores)
}

// Dividing in place shows a chunk that is done twice as well as one that is left out.
func (w width[Z]) testCores(t *testing.T) {
	divisions := w.mixed(8*lanes.Chunk + 5)
	want := w.expect(integerQuotient, divisions)
	x, y := w.operands(divisions)
	results := make([][]Z, 3)
	var callers sync.WaitGroup
	for i := range results {
		results[i] = slices.Clone(x)
		callers.Go(func() { w.divide(t, results[i], results[i], y) })
	}
	callers.Wait()
	for _, dst := range results {
		w.require(t, "one of several calls at once", divisions, dst, want)
	}
}

func (w width[Z]) divide(t *testing.T, dst, x, y []Z) {
	if err := w.kernel.Run("a division", lanes.Of(dst), lanes.Of(x), lanes.Of(y)); err != nil {
		t.Error(err)
	}
}
