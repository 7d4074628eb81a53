package bench

import (
	"bytes"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/arrays"
)

// A sweep is work on a device's arrays. Its counts of elements are powers of two.
type sweep struct {
	name, variant string
	least, most   int // the count that is safe to start with, and the largest
	mostPasses    int
	// launch queues passes over the first count elements.
	launch func(count, passes int) error
	// read, where a sweep has arrays of its own, returns the results of the last launch.
	read func(data []byte) error
}

// A sweeper compiles a sweep.
type sweeper func(context.Context) (sweep, error)

const (
	// runTime is the least that a run lasts. It must also be waitsInRun times as long as a wait for an idle device.
	runTime    = 20 * time.Millisecond
	waitsInRun = 10
	// maxSide is the longest side of a grid, a power of two that every adapter allows.
	maxSide = 1 << 15
)

// paced doubles the elements of a run, and after that its passes, until it lasts long enough. So quick work goes through all
// the arrays, out of any cache, and slow work cannot set off the driver's watchdog.
func (s sweep) paced(ctx context.Context, device gpu.Device) (entrant, error) {
	enough, err := longEnough(ctx, device)
	if err != nil {
		return entrant{}, err
	}
	count, passes := s.least, 1
	run := func() error {
		if err := s.launch(count, passes); err != nil {
			return err
		}
		return device.Wait(ctx)
	}
	// One long run may be a first use or a hiccup, so it takes two in a row.
	for longRuns := 0; longRuns < 2; {
		start := time.Now()
		if err := run(); err != nil {
			return entrant{}, fmt.Errorf("timing %s: %w", s.name, err)
		}
		switch {
		case time.Since(start) >= enough || count == s.most && passes == s.mostPasses:
			longRuns++
		case count < s.most:
			count, longRuns = 2*count, 0
		default:
			passes, longRuns = 2*passes, 0
		}
	}
	return entrant{Result: Result{Name: s.name, Variant: s.variant, Place: OnDevice, Elements: count}, run: run, items: count * passes}, nil
}

// longEnough returns the time of a run in which the wait for its end, which a browser may put on a timer, counts for little.
func longEnough(ctx context.Context, device gpu.Device) (time.Duration, error) {
	quickest := time.Hour
	for range 3 {
		start := time.Now()
		if err := device.Wait(ctx); err != nil {
			return 0, err
		}
		quickest = min(quickest, time.Since(start))
	}
	return max(runTime, waitsInRun*quickest), nil
}

// grid lays the passes along the third side, which the shaders ignore. So one dispatch makes them all, and the cost of
// submitting it is not timed again and again.
func grid(lanes, passes int) gpu.Grid {
	groups := max(lanes/arrays.WorkgroupSize, 1)
	return gpu.Grid{X: min(groups, maxSide), Y: max(groups/maxSide, 1), Z: passes}
}

func floorPowerOfTwo(n int) int { return 1 << (bits.Len(uint(max(n, 1))) - 1) }

// elementwise runs the shader that arrays would run for a call.
func (a *deviceArrays) elementwise(name, variant string, call arrays.Call) sweeper {
	return func(ctx context.Context) (sweep, error) {
		info := a.device.Info()
		call.Padded = true
		for i := range a.operands {
			call.Sources[i] = arrays.InArray
		}
		shader, err := a.device.Elementwise(ctx, call)
		if err != nil {
			return sweep{}, err
		}
		s := sweep{name: name, variant: variant, least: 2 * arrays.WorkgroupSize * shader.PerLane, most: a.length, mostPasses: maxSide}
		buffers := a.buffers
		if program := shader.Program; program != nil {
			// Each lane has registers of its own in this memory, so two passes cannot share a dispatch.
			s.variant, s.mostPasses = variant+", interpreted", 1
			s.most = min(s.most, floorPowerOfTwo(program.MaxLanes(info.Limits.BufferSize))*shader.PerLane, SampleSize)
			s.least = min(s.least, s.most)
			memory, err := a.device.Upload(program.BufferSize(s.most/shader.PerLane), gpu.Bytes(program.Words))
			if err != nil {
				return s, err
			}
			a.scratch, buffers = append(a.scratch, memory), append(slices.Clip(buffers), memory)
		}
		s.launch = func(count, passes int) error {
			params := arrays.Params{Count: uint32(count)}
			uniform := unsafe.Slice((*byte)(unsafe.Pointer(&params)), unsafe.Sizeof(params))
			return a.device.Dispatch(shader.Pipeline, grid(count/shader.PerLane, passes), uniform, buffers...)
		}
		return s, nil
	}
}

// throughArrays divides as a user of package gpu does, with whatever path and dispatches that package chooses.
func (a *deviceArrays) throughArrays(name string, f fp.Format) sweeper {
	return func(ctx context.Context) (sweep, error) {
		z := &a.own
		launch := func(count, passes int) (err error) {
			for i := 0; i < len(z) && err == nil; i++ {
				if z[i] != nil && z[i].Len() == count {
					continue
				}
				z[i].Release()
				if z[i], err = gpu.NewArray(a.device, gpu.Type{Kind: gpu.Complex, Format: f}, count); err == nil && i < len(a.samples) {
					err = z[i].Write(ctx, bytes.Repeat(a.samples[i], max(count/SampleSize, 1))[:count*a.operands[i].Size()])
				}
			}
			for ; passes > 0 && err == nil; passes-- {
				err = z[2].Set(ctx, "cdiv", z[0], z[1])
			}
			return err
		}
		read := func(data []byte) error { return z[2].Read(ctx, data) }
		return sweep{name: name, variant: "Array.Set", least: JudgedSize, most: a.length, mostPasses: 1 << 10, launch: launch, read: read}, nil
	}
}

const copyWGSL = `// The number of elements, over 16: an array then has that many vectors for each byte of its element.
@group(0) @binding(9) var<uniform> sixteens: u32;
%s
const WORKGROUP_SIZE = %du;

fn work(i: u32) {
    var bits = vec4u();
%s}
`

// copy reads every byte of the operands and writes every byte of the results, 16 at a time.
func (a *deviceArrays) copy(ctx context.Context) (sweep, error) {
	var bindings, body strings.Builder
	types := slices.Concat(a.operands, a.results)
	largest := slices.MaxFunc(types, func(s, t arrays.Type) int { return s.Size() - t.Size() }).Size()
	for i, t := range types {
		access, move := "read", fmt.Sprintf("bits ^= array_%d[i];", i)
		if i >= len(a.operands) {
			access, move = "read_write", fmt.Sprintf("array_%d[i] = bits;", i)
		}
		if t.Size() < largest {
			move = fmt.Sprintf("if i < sixteens * %du { %s }", t.Size(), move)
		}
		fmt.Fprintf(&bindings, "@group(0) @binding(%d) var<storage, %s> array_%d: array<vec4u>;\n", i, access, i)
		fmt.Fprintf(&body, "    %s\n", move)
	}
	pipeline, err := a.device.Compile(ctx, fmt.Sprintf(copyWGSL, &bindings, arrays.WorkgroupSize, &body), "main")
	launch := func(count, passes int) error {
		return a.device.Dispatch(pipeline, grid(count/16*largest, passes), gpu.Bytes([]uint32{uint32(count / 16)}), a.buffers...)
	}
	return sweep{name: "copy", least: SampleSize, most: a.length, mostPasses: maxSide, launch: launch}, err
}
