package tuned_test

import (
	"context"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/gputest"
	"github.com/argand/argand/internal/tuned"
	"github.com/argand/argand/lab"
)

// A realGPU passes the test's adapter off as hardware, so that the tuned path is chosen even where it does not pay.
type realGPU struct {
	gpu.Device
	ranTuned bool
}

func (d *realGPU) Info() gpu.Info {
	info := d.Device.Info()
	info.Software = false
	return info
}

func (d *realGPU) Compile(ctx context.Context, source, entry string) (gpu.Pipeline, error) {
	d.ranTuned = d.ranTuned || strings.Contains(source, "fn tuned_quotient")
	return d.Device.Compile(ctx, source, entry)
}

func openAsRealGPU(t *testing.T) *realGPU {
	device := &realGPU{Device: gputest.Open(t)}
	t.Cleanup(func() {
		if !device.ranTuned {
			t.Errorf("the tuned path was not chosen on %v", device.Device.Info())
		}
	})
	return device
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheLabEqualsTheOracleOnTheAdapter(t *testing.T) {
	l := lab.New(openAsRealGPU(t))
	tuned.CheckAgainstTheOracle(t, func(z [][]uint64) [][]uint64 {
		q, err := l.Divide(t.Context(), lab.DivideRequest{Format: fp.F32, Operands: lab.Operands{A: z[0], B: z[1], C: z[2], D: z[3]}}, nil)
		check(t, err)
		return [][]uint64{q.Re, q.Im}
	})
}

func TestArraysEqualTheOracleOnTheAdapter(t *testing.T) {
	device := openAsRealGPU(t)
	upload := func(re, im []uint64) *gpu.Array {
		values := make([]complex64, len(re))
		for i := range values {
			values[i] = complex(fp.FromBits[float32](re[i]), fp.FromBits[float32](im[i]))
		}
		array, err := gpu.Upload(t.Context(), device, values)
		check(t, err)
		t.Cleanup(array.Release)
		return array
	}
	tuned.CheckAgainstTheOracle(t, func(z [][]uint64) [][]uint64 {
		x := upload(z[0], z[1])
		check(t, x.Set(t.Context(), "cdiv", x, upload(z[2], z[3])))
		values, err := gpu.Download[complex64](t.Context(), x)
		check(t, err)
		q := make([][]uint64, 2)
		for _, value := range values {
			q[0], q[1] = append(q[0], fp.Bits(real(value))), append(q[1], fp.Bits(imag(value)))
		}
		return q
	})
}
