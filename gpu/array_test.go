package gpu_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/truth/oracle"
)

// A limitedDevice is a device with smaller limits, which it enforces, and so much memory.
type limitedDevice struct {
	gpu.Device
	t             *testing.T
	info          gpu.Info
	buffersLeft   int
	buffers       []gpu.Buffer
	afterDispatch func(gpu.Grid)
}

func limited(t *testing.T, bufferSize, workgroups int) *limitedDevice {
	d := &limitedDevice{Device: gputest.Open(t), t: t, buffersLeft: math.MaxInt, afterDispatch: func(gpu.Grid) {}}
	d.info = d.Device.Info()
	d.info.Limits.BufferSize, d.info.Limits.Workgroups = bufferSize, workgroups
	return d
}

func (d *limitedDevice) Info() gpu.Info { return d.info }

func (d *limitedDevice) NewBuffer(size int) (gpu.Buffer, error) {
	if d.buffersLeft--; d.buffersLeft < 0 || size > d.info.Limits.BufferSize {
		return nil, gpu.ErrOutOfMemory
	}
	buffer, err := d.Device.NewBuffer(size)
	d.buffers = append(d.buffers, buffer)
	return buffer, err
}

func (d *limitedDevice) Dispatch(pipeline gpu.Pipeline, groups gpu.Grid, params []byte, buffers ...gpu.Buffer) error {
	if max(groups.X, groups.Y) > d.info.Limits.Workgroups {
		d.t.Errorf("the grid %v is past the limit", groups)
	}
	defer d.afterDispatch(groups)
	return d.Device.Dispatch(pipeline, groups, params, buffers...)
}

func arrayOf[E gpu.Element](t testing.TB, device gpu.Device, values []E) *gpu.Array {
	t.Helper()
	a, err := gpu.Upload(t.Context(), device, values)
	check(t, err)
	t.Cleanup(a.Release)
	return a
}

func apply(t testing.TB, function string, operands ...any) *gpu.Array {
	t.Helper()
	a, err := gpu.Apply(t.Context(), function, operands...)
	check(t, err)
	t.Cleanup(a.Release)
	return a
}

func download[E gpu.Element](t testing.TB, a *gpu.Array) []E {
	t.Helper()
	values, err := gpu.Download[E](t.Context(), a)
	check(t, err)
	return values
}

func wantElements[E gpu.Element](t *testing.T, a *gpu.Array, want []E) {
	t.Helper()
	got := download[E](t, a)
	if len(got) != len(want) {
		t.Fatalf("got %d elements, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("element %d of %d is %v, want %v", i, len(want), got[i], want[i])
		}
	}
}

func tabulate[E any](length int, element func(i int) E) []E {
	values := make([]E, length)
	for i := range values {
		values[i] = element(i)
	}
	return values
}

func roundTrip[E gpu.Element](t *testing.T, size int, name string, element func(i int) E) {
	t.Helper()
	for _, length := range []int{0, 1, 3, 4096 / size, 4096/size*2 + 5} {
		values := tabulate(length, element)
		a := arrayOf(t, limited(t, 5000, 1), values)
		wantElements(t, a, values)
		if a.Len() != length || a.Type().String() != name || a.Read(t.Context(), make([]byte, length*size)) != nil {
			t.Errorf("%d × %s became %d × %v, or is not %d bytes each", length, name, a.Len(), a.Type(), size)
		}
	}
}

func narrow[E core.Encoding](i int) core.Narrow[E] { return core.NarrowFromBits(E(i), E(3*i)) }

func TestEveryElementTypeComesBack(t *testing.T) {
	roundTrip(t, 4, "real f32", func(i int) float32 { return float32(i) / 3 })
	roundTrip(t, 8, "real f64", func(i int) float64 { return float64(i) / 3 })
	roundTrip(t, 2, "real f16", func(i int) core.F16 { return core.F16(i) })
	roundTrip(t, 2, "real bf16", func(i int) core.BF16 { return core.BF16(i) })
	roundTrip(t, 1, "real e4m3", func(i int) core.E4M3 { return core.E4M3(i % 251) })
	roundTrip(t, 1, "real e5m2", func(i int) core.E5M2 { return core.E5M2(i % 251) })
	roundTrip(t, 8, "complex f32", func(i int) complex64 { return complex(float32(i), 1) })
	roundTrip(t, 16, "complex f64", func(i int) complex128 { return complex(float64(i), 1) })
	roundTrip(t, 8, "complex f32", func(i int) core.Complex[float32] { return core.New(float32(i), 1) })
	roundTrip(t, 16, "complex f64", func(i int) core.Complex[float64] { return core.New(float64(i), 1) })
	roundTrip(t, 4, "complex f16", narrow[core.F16])
	roundTrip(t, 4, "complex bf16", narrow[core.BF16])
	roundTrip(t, 2, "complex e4m3", narrow[core.E4M3])
	roundTrip(t, 2, "complex e5m2", narrow[core.E5M2])
	roundTrip(t, 4, "integer", func(i int) int32 { return int32(-i) })
	roundTrip(t, 1, "boolean", func(i int) bool { return i%3 == 0 })
}

// In this chain the arrays' chunks end at different elements, and the grids of the larger buffers need a second row.
func TestAChainAtAnyLength(t *testing.T) {
	for _, test := range []struct{ length, bufferSize int }{{0, 4096}, {1, 4096}, {513, 4096}, {9001, 4096}, {9001, 1 << 15}} {
		device := limited(t, test.bufferSize, 2)
		values := tabulate(test.length, func(i int) complex64 { return complex(float32(i%101), float32(i)) })
		z := arrayOf(t, device, values)
		check(t, z.Set(t.Context(), "csub", 50+2i, z))
		x := apply(t, "creal", z)
		wantElements(t, z, tabulate(test.length, func(i int) complex64 { return 50 + 2i - values[i] }))
		wantElements(t, apply(t, "less", x, 7), tabulate(test.length, func(i int) bool { return 50-i%101 < 7 }))
		wantElements(t, apply(t, "equal", x, x), slices.Repeat([]bool{true}, test.length))
	}
}

func TestQuotientsAreCorrectlyRounded(t *testing.T) {
	var x, y []complex64
	var want []uint32
	part := func(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
	for _, z := range cases.Divisions(fp.F32, 1, 500) {
		if re, im := oracle.Quotient(fp.F32, z[0], z[1], z[2], z[3]); !fp.F32.IsNaN(re) && !fp.F32.IsNaN(im) {
			x, y = append(x, complex(part(z[0]), part(z[1]))), append(y, complex(part(z[2]), part(z[3])))
			want = append(want, uint32(re), uint32(im))
		}
	}
	device := gputest.Open(t)
	if got := download[complex64](t, apply(t, "cdiv", arrayOf(t, device, x), arrayOf(t, device, y))); !bytes.Equal(gpu.Bytes(got), gpu.Bytes(want)) {
		t.Errorf("of %d quotients, some differ from math/big's", len(got))
	}
}

// On a software adapter this function is interpreted, and its registers fit only some lanes at a time.
func TestALargeFunctionHasTheCPUsBits(t *testing.T) {
	values := tabulate(300, func(i int) float64 { return float64(i-150) / 0.23 })
	x := arrayOf(t, limited(t, 1<<16, 1<<15), values)
	check(t, x.Set(t.Context(), "exp", x))
	wantElements(t, x, tabulate(len(values), func(i int) float64 { return precise.Exp(values[i]) }))
}

func TestTwoResultsAndScalars(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	x, exponents := arrayOf(t, device, []float32{12, -0.375, 0}), arrayOf(t, device, make([]int32, 3))
	check(t, gpu.SetPair(ctx, x, exponents, "frexp", x))
	wantElements(t, x, []float32{0.75, -0.75, 0})
	wantElements(t, exponents, []int32{4, -1, 0})
	wantElements(t, apply(t, "ldexp", x, -2), []float32{0.1875, -0.1875, 0})

	// Through f32 this scalar would be a tie, and round down.
	half := arrayOf(t, device, make([]core.F16, 3))
	check(t, half.Set(ctx, "neg", 1+0x1p-11+0x1p-40))
	wantElements(t, half, []core.F16{0xbc01, 0xbc01, 0xbc01})
}

func TestArraysInTheCallersBuffersStayWithinThem(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	const guard = 0xdeadbeef
	in := func(buffer gpu.Buffer, elements gpu.Type, length int) *gpu.Array {
		a, err := gpu.ArrayIn(device, buffer, elements, length)
		check(t, err)
		return a
	}
	const one, two, sign = 0x3f800000, 0x40000000, 1 << 31
	floats, flags := upload(t, device, one, two|sign, two, one, one|sign, guard), upload(t, device, guard, guard, guard)
	x, negative := in(floats, gpu.TypeOf[float32](), 5), in(flags, gpu.TypeOf[bool](), 5)
	check(t, x.Set(ctx, "neg", x))
	check(t, negative.Set(ctx, "signbit", x))
	x.Release()
	negative.Release()
	wantContents(t, device, floats, one|sign, two, two|sign, one|sign, one, guard)
	wantContents(t, device, flags, 0x01010001, guard&^0xff, guard)
}

func TestGoroutinesShareAnOperand(t *testing.T) {
	x := arrayOf(t, gputest.Open(t), []float32{0, 1, 2, 3})
	var group sync.WaitGroup
	for limit := range 4 {
		group.Go(func() {
			below, err := gpu.Apply(t.Context(), "less", x, limit)
			defer below.Release()
			got, readErr := gpu.Download[bool](t.Context(), below)
			if slices.Index(got, false) != limit {
				t.Errorf("below %d: %v, %v, %v", limit, got, err, readErr)
			}
		})
	}
	group.Wait()
}

func TestLongWorkIsCutUpAndCanBeCancelled(t *testing.T) {
	device := limited(t, 1<<27, 1<<15)
	device.info.Software = true
	x := arrayOf(t, device, make([]complex64, 1<<20))
	for name, work := range map[string]func(context.Context) error{
		"Apply":   func(ctx context.Context) error { _, err := gpu.Apply(ctx, "cdiv", x, x); return err },
		"Dot":     func(ctx context.Context) error { _, err := x.Dot(ctx, x); return err },
		"Product": func(ctx context.Context) error { _, err := x.Product(ctx); return err },
	} {
		device.afterDispatch = func(gpu.Grid) {}
		check(t, work(t.Context())) // so that the shader has been tried
		ctx, cancel := context.WithCancel(t.Context())
		dispatches := 0
		device.afterDispatch = func(groups gpu.Grid) {
			dispatches++
			if cancel(); groups.X > 1<<10 {
				t.Errorf("%s dispatched %v at once", name, groups)
			}
		}
		if wantError(t, work(ctx), context.Canceled); dispatches != 1 {
			t.Errorf("%s went on for %d dispatches", name, dispatches)
		}
		cancel()
	}
}

func TestAnAdaptersFloatsAreUsedOnlyIfTheyPassTheCheck(t *testing.T) {
	values := tabulate(100, func(i int) float32 { return float32(i-50) / 0.7 })
	for _, faulty := range []bool{false, true} {
		var lastShader string
		device := &gputest.Miscompiling{Device: gputest.Open(t), Change: func(source string) string {
			if lastShader = source; faulty {
				return strings.ReplaceAll(source, "q.a / q.b", "q.a / q.b * 1.000001")
			}
			return source
		}}
		powers := download[float32](t, apply(t, "exp", arrayOf(t, device, values)))
		if strings.Contains(lastShader, "bitcast<f32>") == faulty {
			t.Errorf("faulty is %t, and the shader is:\n%s", faulty, lastShader)
		}
		for i, x := range values {
			if want := float32(math.Exp(float64(x))); fp.F32.Steps(fp.Bits(powers[i]), fp.Bits(want)) > 1 {
				t.Errorf("faulty is %t: exp(%v) is %v, want %v", faulty, x, powers[i], want)
			}
		}
	}
}
