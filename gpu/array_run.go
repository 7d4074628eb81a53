package gpu

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/internal/plan/arrays"
)

// affordable returns how many elements one dispatch should take.
func (g *Guard) affordable(work float64) int { return floorPowerOfTwo(g.Adapter.Lanes(work)) }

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
	if err := c.compute(ctx, results); err != nil {
		return fmt.Errorf("%.60s: %w", c.Name, err)
	}
	return nil
}

func (c *call) compute(ctx context.Context, results []*Array) error {
	device := c.model.device
	key, err := c.shaderKey(ctx, results)
	if err != nil {
		return err
	}
	shader, err := device.Elementwise(ctx, key)
	if err != nil {
		return err
	}
	if err := c.dispatch(ctx, shader, results); err != nil {
		return err
	}
	// The caller may read a buffer of its own without us, so work for one is proved now, and not when it is read.
	isBorrowed := slices.ContainsFunc(results, func(a *Array) bool { return a.borrowed })
	all := slices.Concat(c.operands[:], results)
	if isBorrowed || !haveOneGuard(all...) {
		return settle(ctx, all...)
	}
	return nil
}

// haveOneGuard reports whether reading any of some arrays of one device proves the work on all. It is false only where
// Guarded could not know the device again.
func haveOneGuard(all ...*Array) bool {
	last := all[len(all)-1]
	return !slices.ContainsFunc(all, func(a *Array) bool { return a != nil && a.device != last.device })
}

// settle waits for the work on some arrays, and fails unless all of it ran.
func settle(ctx context.Context, all ...*Array) error {
	var settled []*Guard
	for _, a := range all {
		if a != nil && !slices.Contains(settled, a.device) {
			if err := a.device.Wait(ctx); err != nil {
				return err
			}
			settled = append(settled, a.device)
		}
	}
	return nil
}

func (c *call) dispatch(ctx context.Context, shader Elementwise, results []*Array) error {
	device, length := c.model.device, c.model.length
	info := device.Info()
	// A few workgroups at the least, so that a software adapter's threads all have work.
	perWorkgroup := shader.PerLane * arrays.WorkgroupSize
	slice := max(device.affordable(shader.Work), 2*perWorkgroup)
	side := floorPowerOfTwo(min(info.Limits.Workgroups, 1<<15))
	span := spanWithin(min(slice/perWorkgroup, side*side)*perWorkgroup, slices.DeleteFunc(slices.Concat(c.operands[:], results), c.repeats)...)

	var memory []Buffer
	if program := shader.Program; program != nil {
		span = min(span, max(floorPowerOfTwo(program.MaxLanes(info.Limits.BufferSize))*shader.PerLane, arrays.StartMultiple))
		buffer, err := device.Upload(program.BufferSize(divideUp(min(span, length), shader.PerLane)), Bytes(program.Words))
		if err != nil {
			return err
		}
		defer buffer.Release()
		memory = append(memory, buffer)
	}

	// The last slices are left running.
	for first := 0; first < length; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if first > 0 && first%slice == 0 && first/slice%device.Adapter.SlicesPerWait == 0 {
			if err := device.Wait(ctx); err != nil {
				return err
			}
		}
		params, buffers := c.bind(shader, first, min(first-first%span+span, length), results)
		first += int(params.Count - params.Skip)
		groups := divideUp(int(params.Count), perWorkgroup)
		rows := divideUp(groups, side)
		grid := Grid{X: divideUp(groups, rows), Y: rows}
		if err := device.Dispatch(shader.Pipeline, grid, memoryOf([]arrays.Params{params}), append(buffers, memory...)...); err != nil {
			return err
		}
	}
	if memory != nil {
		return device.Interpreted(ctx, memory[0])
	}
	return nil
}

// bind returns the uniform block and the arrays' buffers for the elements from first up to end, or up to where a repeated
// array leaves its chunk. That may be at any element, so the next dispatch may have some to skip.
func (c *call) bind(shader Elementwise, first, end int, results []*Array) (params arrays.Params, buffers []Buffer) {
	params = c.params
	skip := first % arrays.StartMultiple
	for i, a := range c.operands {
		if a == nil {
			continue
		}
		var chunk Buffer
		if operand := &params.Operands[i]; c.repeats(a) {
			at := first % a.length
			chunk, operand.Start = a.at(at)
			period := min(a.chunkLength, a.length-at+int(operand.Start))
			if len(a.chunks) > 1 {
				end = min(end, first+period-int(operand.Start))
			}
			operand.Start, operand.Period = operand.Start-uint32(skip), uint32(period) // the shader's sum wraps back
		} else {
			chunk, operand.Start = a.at(first - skip)
		}
		if shader.sources[i].IsBound() {
			buffers = append(buffers, chunk)
		}
	}
	for i, a := range results {
		chunk, start := a.at(first - skip)
		params.ResultStarts[i], buffers = start, append(buffers, chunk)
	}
	params.Skip, params.Count = uint32(skip), uint32(skip+end-first)
	return params, buffers
}
