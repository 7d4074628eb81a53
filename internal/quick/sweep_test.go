package quick

import (
	"flag"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/cases"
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
	sources := []source{{24, cases.Random}, {6, cases.Built}, {1, family{draw: maker.atMargin}.divisions}}
	for _, k := range everyday {
		sources = append(sources, source{135, k.divisions})
	}
	for _, k := range straining {
		sources = append(sources, source{6, k.divisions})
	}
	return sources
}

// TestSweep reaches further than the oracle can, by way of the integer path that the oracle checks.
func TestSweep(t *testing.T) {
	var turns []source
	for _, s := range sweepSources() {
		turns = append(turns, slices.Repeat([]source{s}, s.weight)...)
	}
	batches := int64(max(*sweep, float64(cases.Count(4_000_000))))/(2*batchSize) + 1
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for seed := taken.Add(1); seed <= batches && !t.Failed(); seed = taken.Add(1) {
				// A stride spreads even a short sweep over the sources.
				s := turns[int(seed*37)%len(turns)]
				width64.checkEveryPath(t, integerQuotient, s.batch(fp.F32, uint64(seed), batchSize))
				width128.checkEveryPath(t, integerQuotient, s.batch(fp.F64, uint64(seed), batchSize))
			}
		})
	}
	workers.Wait()
	t.Logf("%d divisions in each of complex64 and complex128", batches*batchSize)
}
