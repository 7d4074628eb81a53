package gpu

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/trust"
	"github.com/argand/argand/internal/tuned"
)

// affordable returns how many elements one dispatch should take.
func affordable(info Info, work float64) int {
	return floorPowerOfTwo(emit.BudgetOf(info.Software).Lanes(work))
}

// spanWithin returns the longest span, up to limit, whose multiples never straddle a chunk of the arrays.
func spanWithin(limit int, all ...*Array) int {
	for _, a := range all {
		if a != nil && len(a.chunks) > 1 {
			limit = min(limit, a.chunkLength)
		}
	}
	return floorPowerOfTwo(limit)
}

// run computes the results, which have been checked.
func (c *call) run(ctx context.Context, results ...*Array) error {
	if c.model.length == 0 {
		return ctx.Err()
	}
	shader, err := c.shader(ctx, results)
	if err == nil {
		err = c.dispatch(ctx, shader, results)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.Name, err)
	}
	return nil
}

func (c *call) shader(ctx context.Context, results []*Array) (arrays.Shader, error) {
	target, err := c.target(ctx)
	if err != nil {
		return arrays.Shader{}, err
	}
	key := arrays.Call{Function: c.Name, Tier: c.Tier, Format: c.format, Target: target, SizeLimit: emit.BudgetOf(c.model.device.Info().Software).Size}
	for i, a := range c.operands {
		if result := slices.Index(results, a); result >= 0 {
			key.Sources[i] = arrays.InResult + arrays.Source(result)
		} else if a != nil {
			key.Sources[i] = arrays.InArray
		}
	}
	key.Padded = !slices.ContainsFunc(slices.Concat(c.operands[:], results), func(a *Array) bool {
		return a != nil && a.borrowed && a.size()%vectorSize != 0
	})
	if c.Kernel == tuned.Replaces && c.format == fp.F32 {
		check := func() (trust.Verdict, error) { return c.verdict(ctx) }
		if key.Kernel, key.Target.Arithmetic, err = tuned.Choose(c.model.device.Info().Software, check); err != nil {
			return arrays.Shader{}, err
		}
	}
	shader, err := arrays.Elementwise(key)
	if key.Kernel == tuned.Kernel {
		shader.Work = tuned.Work
	}
	return shader, err
}

// target returns the fastest arithmetic under which the function keeps its promise on this adapter.
func (c *call) target(ctx context.Context) (kernel.Target, error) {
	if !trust.Matters(c.Function, c.format) {
		return c.OnGPU(c.format), nil
	}
	verdict, err := c.verdict(ctx)
	return verdict.Target(c.Function, c.format), err
}

func (c *call) verdict(ctx context.Context) (trust.Verdict, error) {
	device := c.model.device
	return trust.Check(ctx, device.Info(), func(ctx context.Context, source string, in, out []uint32) error {
		operands, err := device.NewBuffer(4 * len(in))
		if err != nil {
			return err
		}
		defer operands.Release()
		if err := device.Write(operands, 0, Bytes(in)); err != nil {
			return err
		}
		return runOnce(ctx, device, source, Grid{X: 1}, nil, Bytes(out), operands)
	})
}

// runOnce dispatches a shader whose last buffer starts as zeros, and reads that into output.
func runOnce(ctx context.Context, device Device, source string, groups Grid, params, output []byte, inputs ...Buffer) error {
	pipeline, err := device.Compile(ctx, source, "main")
	if err != nil {
		return err
	}
	results, err := device.NewBuffer(len(output))
	if err != nil {
		return err
	}
	defer results.Release()
	if err := device.Dispatch(pipeline, groups, params, append(inputs, results)...); err != nil {
		return err
	}
	return device.Read(ctx, results, 0, output)
}

func (c *call) dispatch(ctx context.Context, shader arrays.Shader, results []*Array) error {
	device, length := c.model.device, c.model.length
	info := device.Info()
	pipeline, err := device.Compile(ctx, shader.Source, "main")
	if err != nil {
		return err
	}
	// A few workgroups at the least, so that a software adapter's threads all have work.
	perWorkgroup := shader.PerLane * arrays.WorkgroupSize
	slice := max(affordable(info, shader.Work), 2*perWorkgroup)
	side := floorPowerOfTwo(min(info.Limits.Workgroups, 1<<15))
	span := spanWithin(min(slice/perWorkgroup, side*side)*perWorkgroup, slices.Concat(c.operands[:], results)...)

	var memory []Buffer
	if program := shader.Program; program != nil {
		span = min(span, max(floorPowerOfTwo(program.MaxLanes(info.Limits.BufferSize))*shader.PerLane, vectorSize))
		buffer, err := device.NewBuffer(program.BufferSize(divideUp(min(span, length), shader.PerLane)))
		if err != nil {
			return err
		}
		defer buffer.Release()
		if err := device.Write(buffer, 0, Bytes(program.Words)); err != nil {
			return err
		}
		memory = append(memory, buffer)
	}

	// Waiting between slices is what lets a cancellation take effect. The last are left running. A wait idles the device
	// for up to a millisecond, in which a large GPU gets through several slices.
	slicesPerWait := 8
	if info.Software {
		slicesPerWait = 1
	}
	for first := 0; first < length; first += span {
		if first > 0 && first%slice == 0 && first/slice%slicesPerWait == 0 {
			if err := device.Wait(ctx); err != nil {
				return err
			}
		}
		count := min(span, length-first)
		params, buffers := c.bind(first, count, results)
		groups := divideUp(count, perWorkgroup)
		rows := divideUp(groups, side)
		if err := device.Dispatch(pipeline, Grid{X: divideUp(groups, rows), Y: rows}, params, append(buffers, memory...)...); err != nil {
			return err
		}
	}
	return nil
}

// bind returns the uniform block and the arrays' buffers for a span of elements.
func (c *call) bind(first, count int, results []*Array) (uniform []byte, buffers []Buffer) {
	params := c.params
	params.Count = uint32(count)
	for i, a := range c.operands {
		if a == nil {
			continue
		}
		chunk, start := a.at(first)
		if params.OperandStarts[i] = start; !slices.Contains(results, a) {
			buffers = append(buffers, chunk)
		}
	}
	for i, a := range results {
		chunk, start := a.at(first)
		params.ResultStarts[i], buffers = start, append(buffers, chunk)
	}
	return memoryOf([]arrays.Params{params}), buffers
}
