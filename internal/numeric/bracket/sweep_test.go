package bracket_test

import (
	"flag"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

var sweep = flag.Float64("operands", 0, "how many divisions TestSweep compares with the integer path, such as 1e9")

const batchSize = 1 << 10

// A source makes the batch for a seed. Its weight is its share of the sweep, which is larger where operands are cheap
// to make and reach the fast path.
type source struct {
	weight int
	batch  func(f fp.Format, seed uint64, n int) []cases.Division
}

func sweepSources() []source {
	sources := []source{{14, cases.Random}, {5, cases.Built}, {1, family{draw: maker.atMargin}.divisions}}
	for _, k := range everyday {
		sources = append(sources, source{140, k.divisions})
	}
	for _, k := range straining {
		sources = append(sources, source{4, k.divisions})
	}
	return sources
}

// TestSweep reaches further than the oracle can, by way of the integer path that the oracle checks. A third of its
// divisions are in complex64 and two thirds in complex128. 90% are ordinary operands, zero parts, exact quotients and
// nearly real quotients, and 10% are random bits and built hard cases. On 10^9 of them, which take 5 CPU-minutes, it finds
// no difference:
//
//	go test ./internal/numeric/bracket -run Sweep -operands 1e9 -timeout 0
func TestSweep(t *testing.T) {
	var turns []source
	for _, s := range sweepSources() {
		turns = append(turns, slices.Repeat([]source{s}, s.weight)...)
	}
	batches := int64(max(*sweep, float64(testenv.Count(4_000_000))))/(3*batchSize) + 1
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for seed := taken.Add(1); seed <= batches && !t.Failed(); seed = taken.Add(1) {
				// A stride spreads even a short sweep over the sources.
				s := turns[int(seed*37)%len(turns)]
				narrow, wide := s.batch(fp.F32, uint64(seed), batchSize), s.batch(fp.F64, uint64(seed), batchSize)
				width64.checkEveryPath(t, narrow, width64.expect(integerQuotient, narrow))
				want := width128.expect(integerQuotient, wide)
				width128.checkEveryPath(t, wide, want)
				mirror(wide, want)
				width128.checkEveryPath(t, wide, want)
			}
		})
	}
	workers.Wait()
	t.Logf("%d divisions in complex64 and %d in complex128", batches*batchSize, 2*batches*batchSize)
}

// mirror swaps the parts of each f64 operand, which conjugates the quotient. The fast path then sums its products in the
// other order and rounds differently on the way, while the reference, which is most of the cost, is nearly free.
func mirror(divisions []cases.Division, quotients [][2]uint64) {
	for i, z := range divisions {
		divisions[i] = cases.Division{z[1], z[0], z[3], z[2]}
		if q := &quotients[i]; fp.IsNormal(fp.F64.Float64(q[1])) {
			q[1] = fp.F64.Neg(q[1])
		} else {
			q[0], q[1] = integerQuotient(fp.F64, z[1], z[0], z[3], z[2])
		}
	}
}
