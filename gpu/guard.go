package gpu

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/wgsl/shaders"
)

// A Guard runs Argand's own shaders on a device, and believes nothing that it has not checked. Its Read and Wait fail
// with ErrFault unless every workgroup dispatched before them ran to its end, and from then on they always do. The
// packages of this module share it; a program's own shaders go to the Device itself.
type Guard struct {
	Device
	// Adapter is what the device can afford, and Vetted keeps the pipelines that it has passed a trial of.
	Adapter  plan.Adapter
	Vetted   plan.Cache
	receipts receipts
}

// guards are those of the devices used last, so that all work on a device shares what has been checked.
var guards struct {
	sync.Mutex
	recent []*Guard // the oldest first
}

// Guarded returns the guard of a device.
func Guarded(device Device) *Guard {
	const remembered = 16
	if g, is := device.(*Guard); is {
		return g
	}
	if !reflect.ValueOf(device).Comparable() {
		return newGuard(device)
	}
	guards.Lock()
	defer guards.Unlock()
	if i := slices.IndexFunc(guards.recent, func(g *Guard) bool { return g.Device == device }); i >= 0 {
		return guards.recent[i]
	}
	g := newGuard(device)
	if guards.recent = append(guards.recent, g); len(guards.recent) > remembered {
		guards.recent = slices.Delete(guards.recent, 0, 1)
	}
	return g
}

func newGuard(device Device) *Guard {
	return &Guard{Device: device, Adapter: plan.For(device.Info().Software), receipts: newReceipts()}
}

// Compile takes a shader without an entry point. It declares WORKGROUP_SIZE and "fn work(lane: u32)", where lanes are
// numbered along the first two sides of the grid. The entry is always "main".
func (g *Guard) Compile(ctx context.Context, source, entry string) (Pipeline, error) {
	own := shaders.Source("guard")
	if g.Adapter.LanesRunInOrder {
		// The last lane then signs for all, and a barrier would double the time.
		own = strings.Replace(own, "    workgroupBarrier();\n", "", 1)
	}
	return g.Device.Compile(ctx, source+own, entry)
}

// Dispatch implements Device.
func (g *Guard) Dispatch(pipeline Pipeline, groups Grid, params []byte, buffers ...Buffer) error {
	return g.receipts.expect(g.Device, groups, func(page Buffer) error {
		return g.Device.Dispatch(pipeline, groups, params, append(slices.Clip(buffers), page)...)
	})
}

// Read implements Device. The receipts travel beside the data, so they add no second wait.
func (g *Guard) Read(ctx context.Context, from Buffer, offset int, data []byte) error {
	settled := make(chan error)
	go func() { settled <- g.receipts.settle(ctx, g.Device) }()
	return cmp.Or(g.Device.Read(ctx, from, offset, data), <-settled)
}

// Wait implements Device.
func (g *Guard) Wait(ctx context.Context) error {
	if !g.receipts.areDue() {
		return cmp.Or(g.Device.Wait(ctx), g.receipts.settle(ctx, g.Device))
	}
	return g.receipts.settle(ctx, g.Device)
}

// Interpreted fails with ErrFault if the adapter has cut short the program in this memory of the interpreter's. The device
// remains fit for shorter ones.
func (g *Guard) Interpreted(ctx context.Context, memory Buffer) error {
	if math.IsInf(g.Adapter.MostTrips, 1) {
		return nil
	}
	cutShort := make([]byte, 4)
	if err := g.Read(ctx, memory, emit.CutShortAt, cutShort); err != nil || cutShort[0] == 0 {
		return err
	}
	return g.Fault(fmt.Errorf("a shader's loops end after %.0f trips, and this needs more; compute it in parts, or on the CPU or a real GPU", g.Adapter.MostTrips))
}

// Fault returns the error for a result that differs from the CPU's, or nil for nil.
func (g *Guard) Fault(difference error) error {
	if difference == nil {
		return nil
	}
	return fmt.Errorf("%w: on %v, %w", ErrFault, g.Info(), difference)
}

// Plan returns the plan for a job on the device.
func (g *Guard) Plan(ctx context.Context, job plan.Job) (plan.Plan, error) {
	return g.Adapter.Choose(job, func() (trust.Verdict, error) { return g.Verdict(ctx) })
}

// Verdict says whether the adapter's own f32 is good enough for the precise tier.
func (g *Guard) Verdict(ctx context.Context) (trust.Verdict, error) {
	type key struct{}
	return plan.Cached(&g.Vetted, key{}, func() (trust.Verdict, error) {
		return trust.Check(ctx, func(ctx context.Context, source string, in, out []uint32) error {
			return g.Run(ctx, source, 1, Bytes(in), Bytes(out))
		})
	})
}

// Run compiles a shader that reads one buffer and writes another, and dispatches it once.
func (g *Guard) Run(ctx context.Context, source string, groups int, in, out []byte) error {
	pipeline, err := g.Compile(ctx, source, "main")
	if err != nil {
		return err
	}
	operands, err := g.Upload(len(in), in)
	if err != nil {
		return err
	}
	defer operands.Release()
	return g.collect(ctx, pipeline, groups, nil, out, operands)
}

// collect dispatches a pipeline whose last buffer starts as zeros, and reads that into output.
func (g *Guard) collect(ctx context.Context, pipeline Pipeline, groups int, params, output []byte, inputs ...Buffer) error {
	results, err := g.NewBuffer(len(output))
	if err != nil {
		return err
	}
	defer results.Release()
	if err := g.Dispatch(pipeline, Grid{X: groups}, params, append(inputs, results)...); err != nil {
		return err
	}
	return g.Read(ctx, results, 0, output)
}

// Upload returns a buffer of this size that begins with the data.
func (g *Guard) Upload(size int, data []byte) (Buffer, error) {
	buffer, err := g.NewBuffer(size)
	if err != nil {
		return nil, err
	}
	if err := g.Write(buffer, 0, data); err != nil {
		buffer.Release()
		return nil, err
	}
	return buffer, nil
}
