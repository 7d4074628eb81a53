package bench

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// GPU times shaders on data that stays on the device. The baseline is always a copy that moves the same bytes.
type GPU struct{ *gpu.Guard }

// Refuses implements Track.
func (GPU) Refuses(subject.Function) error { return nil }

// deviceArrays are a workload in a device's memory.
type deviceArrays struct {
	workload
	device   *gpu.Guard
	buffers  []gpu.Buffer // the operands, and then the results
	scratch  []gpu.Buffer
	own      [3]*gpu.Array // for Array.Set, which would wait after each call on an array in one of our buffers
	length   int
	progress func() // lets the caller in while shaders are compiled
}

// load returns arrays that must be released, even after an error.
func (g GPU) load(heat Heat, w workload) (*deviceArrays, error) {
	a := &deviceArrays{workload: w, device: g.Guard, length: w.elements(cmp.Or(heat.Bytes, g.Adapter.TimedBytes), g.Info().Limits.BufferSize)}
	a.progress = func() {
		if heat.Progress != nil {
			heat.Progress(0, 1)
		}
	}
	for _, t := range slices.Concat(w.operands, w.results) {
		buffer, err := g.NewBuffer(a.length * t.Size())
		if err != nil {
			return a, err
		}
		a.buffers = append(a.buffers, buffer)
	}
	for i, sample := range w.samples {
		for offset := 0; offset < a.buffers[i].Size(); offset += len(sample) {
			if err := g.Write(a.buffers[i], offset, sample); err != nil {
				return a, err
			}
		}
	}
	return a, nil
}

func (a *deviceArrays) release() {
	for _, buffer := range slices.Concat(a.buffers, a.scratch) {
		buffer.Release()
	}
	for _, array := range a.own {
		array.Release()
	}
}

// Function implements Track.
func (g GPU) Function(ctx context.Context, heat Heat, function subject.Function) ([]Result, error) {
	planned, err := g.Plan(ctx, plan.Job{Candidate: function.Candidate(), Format: heat.Format, Rows: plan.Endless})
	if err != nil {
		return nil, err
	}
	a, err := g.load(heat, functionWorkload(function, heat.Format, false))
	defer a.release()
	if err != nil {
		return nil, err
	}
	call, variant := arrays.Call{Plan: planned, Signature: planned.Function}, "soft"
	if planned.Arithmetic.Hardware {
		variant = "hardware"
	}
	return a.race(ctx, heat, []sweeper{a.elementwise(NameOf(function), variant, call)}, false)
}

// Divisions implements Track. The exact quotient is timed by each path that the adapter can run, and through Array.Set.
func (g GPU) Divisions(ctx context.Context, heat Heat, schemes []Scheme, sample [4][]uint64) ([]Result, error) {
	f := heat.Format
	a, err := g.load(heat, divisionWorkload(f, sample))
	defer a.release()
	if err != nil {
		return nil, err
	}
	var sweepers []sweeper
	for _, scheme := range schemes {
		// The exact quotient is planned as if tuning never paid, and as if it always did.
		for i, tunedRows := range []uint64{plan.Never, 0} {
			runner := run.On(g.Guard)
			runner.Adapter.TunedRows = tunedRows
			planned, err := runner.Plan(ctx, plan.Job{Candidate: scheme.Candidate, Format: f})
			if err != nil {
				return nil, err
			}
			variant := scheme.Variant
			if scheme.IsQuotient() {
				variant = []string{"integer", "tuned"}[i]
			}
			if i == 0 || planned.Variant == plan.Tuned {
				sweepers = append(sweepers, a.elementwise(scheme.Name, variant, arrays.Call{Plan: planned, Signature: subject.Quotient().Function}))
			}
		}
		if scheme.IsQuotient() {
			sweepers = append(sweepers, a.throughArrays(scheme.Name, f))
		}
	}
	return a.race(ctx, heat, sweepers, true)
}

// race compiles the sweepers and times them beside a copy.
func (a *deviceArrays) race(ctx context.Context, heat Heat, sweepers []sweeper, keepQuotients bool) ([]Result, error) {
	var entrants []entrant
	for i, prepare := range append([]sweeper{a.copy}, sweepers...) {
		s, err := prepare(ctx)
		if err != nil {
			return nil, err
		}
		var quotients [][]uint64
		if keepQuotients && i > 0 {
			if quotients, err = a.quotients(ctx, s); err != nil {
				return nil, err
			}
		}
		e, err := s.paced(ctx, a.device)
		if err != nil {
			return nil, err
		}
		e.Quotients = quotients
		entrants = append(entrants, e)
		a.progress()
	}
	return race(ctx, heat.Plan, entrants)
}

// quotients returns the first results of a division. They start as NaNs, so that none is left over from another's run.
func (a *deviceArrays) quotients(ctx context.Context, s sweep) ([][]uint64, error) {
	count := min(JudgedSize, s.most)
	results, data := a.buffers[2], bytes.Repeat([]byte{0xff}, count*a.results[0].Size())
	if err := a.device.Write(results, 0, data); err != nil {
		return nil, err
	}
	if err := s.launch(count, 1); err != nil {
		return nil, err
	}
	if s.read == nil {
		s.read = func(data []byte) error { return a.device.Read(ctx, results, 0, data) }
	}
	err := s.read(data)
	return a.results[0].Unpack(data), err
}
