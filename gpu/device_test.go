package gpu_test

// These tests are the contract of a Device. They run on every back end.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

func TestInfoMeetsWebGPUsMinima(t *testing.T) {
	info := gputest.Open(t).Info()
	t.Logf("%s: %#v", info, info)
	l := info.Limits
	if info.Name == "" || info.Backend == "" || l.BufferSize < 128<<20 || l.StorageBuffers < 8 ||
		l.Workgroups < 65535 || l.WorkgroupSize < 256 || l.WorkgroupStorage < 16384 {
		t.Errorf("implausible: %#v", info)
	}
	name := strings.ToLower(info.Name)
	if (strings.Contains(name, "llvmpipe") || strings.Contains(name, "swiftshader")) && !info.Software {
		t.Errorf("%s passes for a GPU", info)
	}
	adapters, err := gpu.Adapters(t.Context())
	check(t, err)
	if adapters[0] != info {
		t.Errorf("Open took %#v, but the first adapter is %#v", info, adapters[0])
	}
}

func TestAnUnknownAdapterIsAnsweredWithThoseThereAre(t *testing.T) {
	name := gputest.Open(t).Info().Name
	_, err := gpu.Open(t.Context(), gpu.Options{Adapter: "Voodoo2"})
	wantError(t, err, gpu.ErrNoAdapter, "Voodoo2", name)
}

func TestBuffersStartAtZeroAndTakeOffsets(t *testing.T) {
	device := gputest.Open(t)
	buffer, err := device.NewBuffer(20)
	check(t, err)
	defer buffer.Release()
	check(t, device.Write(buffer, 4, words(7, 8)))
	check(t, device.Write(buffer, 20, nil))
	wantContents(t, device, buffer, 0, 7, 8, 0, 0)
	part := make([]uint32, 2)
	check(t, device.Read(t.Context(), buffer, 8, gpu.Bytes(part)))
	if !slices.Equal(part, []uint32{8, 0}) {
		t.Errorf("read %v at offset 8", part)
	}
}

func TestATransferInSeveralPartsKeepsEveryWord(t *testing.T) {
	device := gputest.Open(t)
	values := make([]uint32, gpu.TransferSize/4+3)
	for i := range values {
		values[i] = uint32(i) * 0x9e3779b9
	}
	got := make([]uint32, len(values)-1)
	check(t, device.Read(t.Context(), upload(t, device, values...), 4, gpu.Bytes(got)))
	if !slices.Equal(got, values[1:]) {
		t.Error("what was read differs from what was written")
	}
}

func TestQueuedDispatchesKeepTheirOrderAndParameters(t *testing.T) {
	device := gputest.Open(t)
	pipeline := compile(t, device, affine)
	x, y, z := upload(t, device, 1, 2, 3), upload(t, device, 0, 0, 0), upload(t, device, 0, 0, 0)
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(10, 1), x, y))
	check(t, device.Write(x, 0, words(9, 9, 9)))
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(2, 100), y, z))
	check(t, device.Dispatch(pipeline, gpu.Grid{}, words(0, 0), y, z))
	x.Release()
	y.Release()
	check(t, device.Wait(t.Context()))
	wantContents(t, device, z, 122, 142, 162)
}

func TestBindingsGoInOrderWhetherUsedOrNot(t *testing.T) {
	device := gputest.Open(t)
	pipeline := compile(t, device, `
		@binding(9) @group(0) var<storage, read_write> last: array<u32>;
		@group(0) @binding(0) var<uniform> unusedParams: u32;
		// @group(0) @binding(1) var<storage> commentedOut: u32;
		@group(0) @binding(4) var<storage> unused: array<u32>;
		@group(0) @binding(2) var<storage> first: array<u32>;
		@compute @workgroup_size(1) fn main() { last[0] = first[0] + 1; }`)
	in, out := upload(t, device, 41), upload(t, device, 0)
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(0), in, in, out))
	wantContents(t, device, out, 42)

	check(t, device.Dispatch(compile(t, device, `@compute @workgroup_size(1) fn main() {}`), gpu.Grid{X: 1}, nil))
}

func TestGridsAndEntryPoints(t *testing.T) {
	device := gputest.Open(t)
	const source = `
		@group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>, 2>;
		@compute @workgroup_size(2) fn count() { atomicAdd(&out[0], 1u); }
		@compute @workgroup_size(1) fn sides(@builtin(num_workgroups) n: vec3u) { atomicStore(&out[1], 100*n.x + 10*n.y + n.z); }`
	out := upload(t, device, 0, 0)
	for _, entry := range []string{"count", "sides"} {
		pipeline, err := device.Compile(t.Context(), source, entry)
		check(t, err)
		if pipeline.Entry() != entry {
			t.Errorf("asked for %s, got %s", entry, pipeline.Entry())
		}
		check(t, device.Dispatch(pipeline, gpu.Grid{X: 3, Y: 4, Z: 5}, nil, out))
	}
	wantContents(t, device, out, 120, 345)
}

// The defaults are 8 bindings and 256 invocations; an adapter's own limits must be asked for.
func TestTheLimitsReportedCanBeUsed(t *testing.T) {
	device := gputest.Open(t)
	limits := device.Info().Limits
	var source strings.Builder
	var buffers []gpu.Buffer
	for i := range min(limits.StorageBuffers, 12) {
		fmt.Fprintf(&source, "@group(0) @binding(%d) var<storage, read_write> b%[1]d: atomic<u32>;\n", i)
		buffers = append(buffers, upload(t, device, 0))
	}
	fmt.Fprintf(&source, `@group(0) @binding(99) var<uniform> p: array<vec4u, %d>;
		@compute @workgroup_size(%d, 4) fn main() { atomicAdd(&b0, p[%[1]d - 1].w); }`, gpu.MaxParams/16, limits.WorkgroupSize/4)
	params := make([]uint32, gpu.MaxParams/4)
	params[len(params)-1] = 3
	check(t, device.Dispatch(compile(t, device, source.String()), gpu.Grid{X: 1}, gpu.Bytes(params), buffers...))
	wantContents(t, device, buffers[0], uint32(3*limits.WorkgroupSize))
}

func TestF16CompilesJustWhereInfoSaysSo(t *testing.T) {
	device := gputest.Open(t)
	pipeline, err := device.Compile(t.Context(), `enable f16;
		@group(0) @binding(0) var<storage, read_write> x: u32;
		@compute @workgroup_size(1) fn main() { x = u32(f16(x) * 1.5h); }`, "main")
	if has := device.Info().ShaderF16; has != (err == nil) {
		t.Fatalf("ShaderF16 is %v, and compiling gave %v", has, err)
	}
	if err == nil {
		x := upload(t, device, 6)
		check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, nil, x))
		wantContents(t, device, x, 9)
	}
}

func TestGoroutinesShareADeviceAndGetOnlyTheirOwnErrors(t *testing.T) {
	device := gputest.Open(t)
	tooSmall := compile(t, device, needsEightWords)
	var group sync.WaitGroup
	for worker := range uint32(8) {
		x, y := upload(t, device, worker), upload(t, device, 0)
		group.Go(func() {
			for round := range uint32(10) {
				wantError(t, device.Dispatch(tooSmall, gpu.Grid{X: 1}, nil, y), gpu.ErrInvalid)
				got := []uint32{0}
				pipeline, err := device.Compile(t.Context(), affine+"// shared by goroutines", "main")
				if err == nil {
					err = device.Dispatch(pipeline, gpu.Grid{X: 1}, words(100, round), x, y)
				}
				if err == nil {
					err = device.Read(t.Context(), y, 0, gpu.Bytes(got))
				}
				if err != nil || got[0] != 100*worker+round {
					t.Errorf("worker %d, round %d: got %d, %v", worker, round, got[0], err)
				}
			}
		})
	}
	group.Wait()
}

// cancelledOnSecondLook is cancelled just after a call has begun, however fast the adapter is.
type cancelledOnSecondLook struct {
	context.Context
	cancel func()
}

func (c cancelledOnSecondLook) Err() error {
	defer c.cancel()
	return c.Context.Err()
}

func TestCancellingLeavesTheDeviceUsable(t *testing.T) {
	device := gputest.Open(t)
	const rounds, groups = 4000, 512
	slow := compile(t, device, fmt.Sprintf(`
		@group(0) @binding(0) var<storage, read_write> odd: atomic<u32>;
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			var x = 2*id.x + 1;
			for (var i = 0; i < %d; i++) { x = x * x + 2 * (x >> 9); }
			atomicAdd(&odd, x & 1);
		}`, rounds))
	odd := upload(t, device, 0)
	check(t, device.Dispatch(slow, gpu.Grid{X: groups}, nil, odd))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := device.Read(cancelledOnSecondLook{ctx, cancel}, odd, 0, words(0))
	if device.Info().Software { // A GPU may have finished already.
		wantError(t, err, context.Canceled)
	}
	wantError(t, device.Read(ctx, odd, 0, words(0)), context.Canceled)
	wantError(t, device.Wait(ctx), context.Canceled)
	_, err = device.Compile(ctx, affine, "main")
	wantError(t, err, context.Canceled)

	wantContents(t, device, odd, 64*groups)
}

func TestAClosedDeviceRefusesEveryCall(t *testing.T) {
	device := ownDevice(t)
	pipeline, x, y := compile(t, device, affine), upload(t, device, 1), upload(t, device, 0)
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y))
	check(t, device.Close())
	wantEveryCallFails(t, gpu.ErrClosed, device, pipeline, x, y)
}

func TestClosingEndsCallsInProgress(t *testing.T) {
	device := ownDevice(t)
	pipeline := compile(t, device, affine)
	var running, ended sync.WaitGroup
	for range 4 {
		x, y := upload(t, device, 1), upload(t, device, 0)
		running.Add(1)
		started := sync.OnceFunc(running.Done)
		ended.Go(func() {
			var err error
			for err == nil {
				err = cmp.Or(device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y), device.Read(t.Context(), y, 0, words(0)))
				started()
			}
			wantError(t, err, gpu.ErrClosed)
		})
	}
	running.Wait()
	check(t, device.Close())
	ended.Wait()
}

func TestALostDeviceRefusesEveryCall(t *testing.T) {
	device := ownDevice(t)
	pipeline, x, y := compile(t, device, affine), upload(t, device, 1), upload(t, device, 0)
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y))
	gpu.Lose(device)
	wantEveryCallFails(t, gpu.ErrDeviceLost, device, pipeline, x, y)
}

func BenchmarkDispatch(b *testing.B) {
	device := gputest.Open(b)
	pipeline, x, y := compile(b, device, affine), upload(b, device, 1), upload(b, device, 0)
	for b.Loop() {
		check(b, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y))
	}
	check(b, device.Wait(b.Context()))
}

func BenchmarkDispatchAndRead(b *testing.B) {
	device := gputest.Open(b)
	pipeline, x, y := compile(b, device, affine), upload(b, device, 1), upload(b, device, 0)
	for b.Loop() {
		check(b, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y))
		check(b, device.Read(b.Context(), y, 0, words(0)))
	}
}
