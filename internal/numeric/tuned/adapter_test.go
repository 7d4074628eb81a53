package tuned_test

import (
	"context"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/numeric/tuned"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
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
	d.ranTuned = d.ranTuned || strings.Contains(source, "tuned_quotient")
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

func TestTheRunnerEqualsTheOracleOnTheAdapter(t *testing.T) {
	runner := run.On(openAsRealGPU(t))
	runner.Adapter.TunedRows = 1
	tuned.CheckAgainstTheOracle(t, func(z [][]uint64) [][]uint64 {
		q, err := runner.Run(t.Context(), division.Job(fp.F32, subject.Quotient()), z, nil)
		check(t, err)
		return q
	})
}

func TestOnlyALongSurveyTakesTheTunedReference(t *testing.T) {
	device := openAsRealGPU(t)
	runner := run.On(device)
	samples := division.Samples{Format: fp.F32, High: fp.F32.Max(), Count: 5000}
	naive := []subject.Candidate{subject.Builtin("divide.Naive")}
	want, err := division.CPU{}.Tally(t.Context(), samples, naive, nil)
	check(t, err)
	for _, rows := range []uint64{samples.Count + 1, samples.Count} {
		runner.Adapter.TunedRows = rows
		got, err := division.On(runner).Tally(t.Context(), samples, naive, nil)
		check(t, err)
		if got[0] != want[0] || device.ranTuned != (rows == samples.Count) {
			t.Errorf("tuned from %d rows (it ran: %v): got %v, want %v", rows, device.ranTuned, got, want)
		}
	}
}

func TestAFusedSurveyTakesTheTunedReference(t *testing.T) {
	runner := run.On(openAsRealGPU(t))
	runner.Adapter.TunedRows, runner.Adapter.FusedRows = 1, 1
	samples := division.Samples{Format: fp.F32, High: fp.F32.Max(), Count: 5000}
	smith := []subject.Candidate{subject.Builtin("divide.Smith")}
	want, err := division.CPU{}.Tally(t.Context(), samples, smith, nil)
	check(t, err)
	got, err := division.On(runner).Tally(t.Context(), samples, smith, nil)
	check(t, err)
	if got[0] != want[0] {
		t.Errorf("got %v, want %v", got, want)
	}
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
