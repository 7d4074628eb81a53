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
		return fmt.Errorf("%s: %w", c.Name, err)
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
	span := spanWithin(min(slice/perWorkgroup, side*side)*perWorkgroup, slices.Concat(c.operands[:], results)...)

	var memory []Buffer
	if program := shader.Program; program != nil {
		span = min(span, max(floorPowerOfTwo(program.MaxLanes(info.Limits.BufferSize))*shader.PerLane, vectorSize))
		buffer, err := device.Upload(program.BufferSize(divideUp(min(span, length), shader.PerLane)), Bytes(program.Words))
		if err != nil {
			return err
		}
		defer buffer.Release()
		memory = append(memory, buffer)
	}

	// The last slices are left running.
	for first := 0; first < length; first += span {
		if err := ctx.Err(); err != nil {
			return err
		}
		if first > 0 && first%slice == 0 && first/slice%device.Adapter.SlicesPerWait == 0 {
			if err := device.Wait(ctx); err != nil {
				return err
			}
		}
		count := min(span, length-first)
		params, buffers := c.bind(first, count, results)
		groups := divideUp(count, perWorkgroup)
		rows := divideUp(groups, side)
		if err := device.Dispatch(shader.Pipeline, Grid{X: divideUp(groups, rows), Y: rows}, params, append(buffers, memory...)...); err != nil {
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
