package run

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/spot"
)

// minGroups in a dispatch keep all of a software adapter's threads busy.
const minGroups = 4

// A shader is rows.wgsl, compiled for one function.
type shader struct {
	*emit.Invocation
	device   *gpu.Guard
	pipeline gpu.Pipeline
	batch    int // the most rows in a dispatch from the host
}

func (p *Program) compileShader(ctx context.Context, r Runner) error {
	source, call, err := p.RowsShader()
	if err != nil {
		return err
	}
	s := &shader{Invocation: call, device: r.Device}
	if s.pipeline, err = r.Device.Compile(ctx, source, "main"); err != nil {
		return err
	}
	p.Outputs, p.shader, p.fill = len(call.Outputs), s, s.fill
	limits := r.Device.Info().Limits
	groups := min(r.Adapter.Lanes(p.Work())/plan.RowsWorkgroup+minGroups, limits.Workgroups)
	s.batch = min(groups*plan.RowsWorkgroup, limits.BufferSize/4/max(plan.Words(call.Inputs), plan.Words(call.Outputs)))
	if call.Program != nil {
		s.batch = min(s.batch, call.Program.MaxLanes(limits.BufferSize))
	}
	return p.Try(ctx, spot.Few)
}

// Try runs so many telling rows on the program's adapter, and fails with gpu.ErrFault unless the results keep its promise.
func (p *Program) Try(ctx context.Context, rows int) error {
	trial, err := p.Check().Trial(rows)
	if err != nil {
		return err
	}
	got := column.New(p.Outputs, rows)
	if err := p.Fill(ctx, trial.In, got); err != nil {
		return err
	}
	return p.shader.device.Fault(trial.Judge(got))
}

// Work returns about how many instructions a row takes on the program's adapter.
func (p *Program) Work() float64 { return p.Plan.Work(p.shader.Work) }

// Launch queues the program on some rows of buffers that are on its adapter, laid out as in rows.wgsl. Its job must have
// asked for plan.Compile.
func (p *Program) Launch(first, count uint64, operands, results gpu.Buffer) error {
	return p.shader.launch(int(first), int(count), operands, results)
}

func (s *shader) launch(first, count int, buffers ...gpu.Buffer) error {
	groups := gpu.Grid{X: (count + plan.RowsWorkgroup - 1) / plan.RowsWorkgroup}
	return s.device.Dispatch(s.pipeline, groups, gpu.Bytes([]uint32{uint32(first), uint32(count), 0}), buffers...)
}

func (s *shader) fill(ctx context.Context, in, out [][]uint64) error {
	var memory []gpu.Buffer
	if s.Program != nil {
		// The interpreter's registers last for one dispatch, and dispatches run in turn, so the batches in flight share them.
		program, err := s.device.Upload(s.Program.BufferSize(min(len(out[0]), s.batch)), gpu.Bytes(s.Program.Words))
		if err != nil {
			return err
		}
		defer program.Release()
		memory = append(memory, program)
	}
	launch := func(rows int, operands, results gpu.Buffer) error {
		return s.launch(0, rows, append([]gpu.Buffer{operands, results}, memory...)...)
	}
	if err := (stream{s.device, s.Inputs, s.Outputs, s.batch, launch}).Run(ctx, in, out); err != nil || memory == nil {
		return err
	}
	return s.device.Interpreted(ctx, memory[0])
}
