package lab

import (
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/testing/gputest"
)

// inBatches reduces the columns in batches that end neither with a block nor with a slice.
func inBatches(t *testing.T, l *Lab, function string, columns [][]uint64) [][]uint64 {
	t.Helper()
	r := must(l.NewReduction(function, fp.F64))
	for first, rows := 0, len(columns[0]); first < rows; first += 50_001 {
		if err := r.Add(t.Context(), run.Cut(columns, uint64(first), uint64(min(50_001, rows-first)))); err != nil {
			t.Fatal(err)
		}
	}
	return must(r.Result(t.Context()))
}

// nearOne returns columns of more than one slice, whose product stays in range.
func nearOne(count int) (columns [][]uint64) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range count {
		column := make([]uint64, reductionSlice+777)
		for row := range column {
			column[row] = math.Float64bits(float64(1-i%2) + random.NormFloat64()/1024)
		}
		columns = append(columns, column)
	}
	return columns
}

func TestAReductionInBatchesIsCorrectlyRounded(t *testing.T) {
	columns := nearOne(2)
	long := func(x uint64) *big.Float { return new(big.Float).SetPrec(400).SetFloat64(math.Float64frombits(x)) }
	sum, dot, product := long(0), long(0), long(math.Float64bits(1))
	for row, x := range columns[0] {
		sum.Add(sum, long(x))
		dot.Add(dot, long(0).Mul(long(x), long(columns[1][row])))
		product.Mul(product, long(x))
	}
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		for function, c := range map[string]struct {
			want    *big.Float
			columns int
		}{"sum": {sum, 1}, "dot": {dot, 2}, "product": {product, 1}} {
			want, _ := c.want.Float64()
			if got := math.Float64frombits(inBatches(t, l, function, columns[:c.columns])[0][0]); got != want {
				t.Errorf("%s on %s is %x, want %x", function, l.Device().Name, got, want)
			}
		}
	}
}

func TestAReductionGoesOnOnTheCPUWhereTheDeviceFailed(t *testing.T) {
	for function, count := range map[string]int{"cproduct": 2, "cdot_conj": 4} {
		columns := nearOne(count)
		want := must(New(nil).Eval(t.Context(), EvalRequest{Function: function, Format: fp.F64, Arguments: columns}, nil))

		// The first slice is done by now, and the next dispatch is dropped.
		device := &gputest.Dropping{Device: gputest.Open(t), Nth: -1}
		l, moved := New(device), false
		l.FallBack(func(error) bool { moved = true; return true })
		r := must(l.NewReduction(function, fp.F64))
		if err := r.Add(t.Context(), columns); err != nil {
			t.Fatal(err)
		}
		if got := must(r.Result(t.Context())); moved || !reflect.DeepEqual(got, want) {
			t.Errorf("%s on the device is %x, want %x", function, got, want)
		}
		device.Nth = device.Dispatches.Load() + 1
		if got := must(r.Result(t.Context())); !moved || !reflect.DeepEqual(got, want) {
			t.Errorf("%s after the failure is %x, want %x", function, got, want)
		}
	}
}

func TestAReductionKeepsNoRows(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const batchRows, batches = 1 << 16, 64
	batch, before := [][]uint64{slices.Repeat([]uint64{math.Float64bits(1)}, batchRows)}, live()
	r := must(New(nil).NewReduction("sum", fp.F64))
	for range batches {
		if err := r.Add(t.Context(), batch); err != nil {
			t.Fatal(err)
		}
	}
	grown := live() - before
	if got := must(r.Result(t.Context())); got[0][0] != math.Float64bits(batchRows*batches) || grown > 4<<20 {
		t.Errorf("32 MB of ones gave %x, and hold %d bytes", got, grown)
	}
}

func TestAReductionRefusesBadRequests(t *testing.T) {
	if _, err := New(nil).NewReduction("sin", fp.F32); err == nil || !strings.Contains(err.Error(), "sin is no reduction") {
		t.Errorf("got %v", err)
	}
	if err := must(New(nil).NewReduction("dot", fp.F32)).Add(t.Context(), [][]uint64{{0}}); err == nil || !strings.Contains(err.Error(), "must be 2, not 1") {
		t.Errorf("got %v", err)
	}
}

func TestAReductionObeysTheRounding(t *testing.T) {
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		for _, c := range []struct {
			function   string
			arithmetic Arithmetic
			terms      []float64
			want       float64
		}{
			{"sum", Up, []float64{2048, 0x1p-24}, 2050},
			{"sum", Up, []float64{-2048, -1.5}, -2048},
			{"sum", Down, []float64{-2048, -0x1p-24}, -2050},
			{"sum", TowardZero, []float64{-2048, 0x1p-24}, -2047},
			{"sum", Down, []float64{3, -3}, minusZero},
			{"sum", Down, []float64{0, 0}, 0},
			{"sum", Up, []float64{3, -3}, 0},
			{"sum", Up, []float64{minusZero, minusZero}, minusZero},
			{"sum", Saturate, []float64{-60000, -60000}, -65504},
			{"sum", Saturate, []float64{inf, 1}, 65504},
			{"sum", TowardZero, []float64{inf, 1}, inf},
			{"product", Down, []float64{-3, 1367}, -4104},
			{"product", Up, []float64{3, 1367}, 4104},
			{"product", Up, []float64{0x1p-24, 0x1p-24}, 0x1p-24},
			{"product", Up, []float64{3, 0}, 0},
			{"product", Down, []float64{3, inf}, inf},
			{"product", "down+sat", []float64{3, inf}, 65504},
		} {
			const f = fp.F16
			request := EvalRequest{Function: c.function, Format: f, Arithmetic: c.arithmetic, Arguments: [][]uint64{{f.FromFloat64(c.terms[0]), f.FromFloat64(c.terms[1])}}}
			if got := must(l.Eval(t.Context(), request, nil))[0][0]; got != f.FromFloat64(c.want) {
				t.Errorf("%+v on %s: got %s", c, l.Device().Name, f.Text(got))
			}
		}
	}
}
