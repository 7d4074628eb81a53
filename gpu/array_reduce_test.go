package gpu_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

func wantNumber(t *testing.T, what string, got complex128, err error, want complex128) {
	t.Helper()
	same := func(x, y float64) bool { return fp.F64.Same(math.Float64bits(x), math.Float64bits(y)) }
	if err != nil || !same(real(got), real(want)) || !same(imag(got), imag(want)) {
		t.Errorf("%s is %x (%v), want %x", what, got, err, want)
	}
}

type number[Z any] interface {
	gpu.Element
	core.Number[Z]
}

// checkReductions holds each chunking to package core, whose own tests hold it to math/big.
func checkReductions[Z number[Z]](t *testing.T, number func(re, im float64) Z) {
	f, ctx := gpu.TypeOf[Z]().Format, t.Context()
	source := cases.NewSource(f, 4)
	drawn := func(length int, part func() uint64) []Z {
		return tabulate(length, func(int) Z { return number(f.Float64(part()), f.Float64(part())) })
	}
	near := func(exponent, spread int) func() uint64 {
		return func() uint64 { return source.Near(exponent, spread) }
	}
	samples := [][2][]Z{
		{nil, nil},
		{drawn(5000, near(-4, 2)), drawn(5000, near(-4, 2))},
		{drawn(9, near(f.MinExponent(), f.Precision())), drawn(9, near(f.MaxExponent(), 3))},
		{drawn(9, near(f.MinExponent()-f.Precision(), 2)), drawn(9, near(f.MinExponent()-f.Precision(), 2))},
		{drawn(9, near(f.MaxExponent(), 1)), drawn(9, near(f.MaxExponent(), 1))},
		{tabulate(700, func(i int) Z { return number(math.Cos(float64(i)), math.Sin(float64(i))) }), drawn(700, near(0, 3))},
	}
	// In each of these products, or with the first factor conjugated, the textbook formula loses an infinity.
	inf, nan := math.Inf(1), math.NaN()
	for _, p := range [][4]float64{{inf, inf, 1, 0}, {0, -2, inf, -inf}, {nan, inf, 2, 3}, {inf, 1, nan, -1}, {inf, nan, 0, 0}} {
		samples = append(samples, [2][]Z{{number(1, 2), number(p[0], p[1])}, {number(3, 4), number(p[2], p[3])}})
	}
	specials := cases.Specials(f)
	for i := range testenv.Count(80) {
		special := func() uint64 { return specials[source.Bits()%uint64(len(specials))] }
		part := []func() uint64{special, source.Value}[i%2]
		samples = append(samples, [2][]Z{drawn(1+i%3, part), drawn(1+i%3, part)})
	}
	for _, sample := range samples {
		devices := []gpu.Device{gputest.Open(t)}
		if len(sample[0]) > 256 {
			devices = append(devices, limited(t, 4096, 1))
		}
		for _, device := range devices {
			x, y := arrayOf(t, device, sample[0]), arrayOf(t, device, sample[1])
			dot, _ := core.Dot(sample[0], sample[1])
			inner, _ := core.DotConj(sample[0], sample[1])
			got, err := x.Sum(ctx)
			wantNumber(t, "the sum", got, err, core.Sum(sample[0]).Complex128())
			got, err = x.Dot(ctx, y)
			wantNumber(t, "the dot product", got, err, dot.Complex128())
			got, err = x.DotConj(ctx, y)
			wantNumber(t, "the inner product", got, err, inner.Complex128())
			got, err = x.Product(ctx)
			wantNumber(t, "the product", got, err, core.Product(sample[0]).Complex128())
			if t.Failed() {
				t.Fatalf("that was for %d × %v, from %v and %v on", x.Len(), x.Type(), sample[0][:min(x.Len(), 3)], sample[1][:min(x.Len(), 3)])
			}
		}
	}
}

func TestReductionsHaveCoresBits(t *testing.T) {
	checkReductions(t, core.New[float64])
	checkReductions(t, core.NewNarrow[core.E4M3])
	if !testing.Short() {
		checkReductions(t, func(re, im float64) core.Complex[float32] { return core.New(float32(re), float32(im)) })
	}
}

func TestRealReductions(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	// Every digit of every term is full, and there are enough of them for many workgroups to carry.
	const length, term = 100_003, -0x1.fffffep9
	x := arrayOf(t, device, slices.Repeat([]float32{term}, length))
	got, err := x.Sum(ctx)
	wantNumber(t, "a long sum", got, err, complex(fp.F32.Float64(oracle.Round(fp.F32, big.NewFloat(length*term))), 0))

	got, err = arrayOf(t, device, []float32{3e38, 3e38, 1, 0x1p-24, -3e38, 0x1p-149, -3e38}).Sum(ctx)
	wantNumber(t, "a sum whose tie the smallest subnormal breaks", got, err, 1+0x1p-23)
	got, err = arrayOf(t, device, []float32{0x1p100, 0x1p100, -3, 0x1p-149, 0x1p-51}).Product(ctx)
	wantNumber(t, "a product that would overflow on the way", got, err, -3)
	got, err = arrayOf(t, device, []float32{-1, 0, 5}).Product(ctx)
	wantNumber(t, "a product with a zero", got, err, complex(math.Copysign(0, -1), 0))
}
