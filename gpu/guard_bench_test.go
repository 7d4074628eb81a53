package gpu_test

import (
	"testing"
	"time"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/gputest"
)

const unguardedEntry = `
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) member: u32) {
    work((id.y * groups.x + id.x) * WORKGROUP_SIZE + member);
}`

// BenchmarkReceipts alternates a shader that signs receipts, which each wait counts, with the same shader unguarded. A
// wait follows some tens of milliseconds of work, as in a long job. Run it with -benchtime 1x.
func BenchmarkReceipts(b *testing.B) {
	device := gputest.Open(b)
	b.Log(device.Info())
	guard, length := gpu.Guarded(device), 1<<25
	if device.Info().Software {
		length = 1 << 18
	}
	operands := gpu.Bytes(tabulate(2*length, func(i int) float32 { return float32(i%1009) + 0.5 }))
	for _, name := range []string{"cneg", "csqrt", "cdiv_smith", "cdiv"} {
		b.Run(name, func(b *testing.B) {
			function, err := subject.Lookup(name, subject.Precise)
			check(b, err)
			call := arrays.Call{Signature: &function, Padded: true}
			call.Plan, err = guard.Plan(b.Context(), plan.Job{Candidate: function.Candidate(), Format: fp.F32, Rows: plan.Endless})
			check(b, err)
			var buffers []gpu.Buffer
			for i := range len(function.Params) + 1 {
				buffer, err := guard.Upload(len(operands), operands[8*i:])
				check(b, err)
				defer buffer.Release()
				if buffers = append(buffers, buffer); i < len(function.Params) {
					call.Sources[i] = arrays.InArray
				}
			}
			shader, err := guard.Elementwise(b.Context(), call)
			check(b, err)
			params := arrays.Params{Count: uint32(length)}
			groups := length / shader.PerLane / arrays.WorkgroupSize
			grid := gpu.Grid{X: min(groups, 1<<15), Y: max(groups>>15, 1)}
			dispatches := 1
			contender := func(on gpu.Device, pipeline gpu.Pipeline) timing.Contender {
				return timing.Contender{Items: length, Run: func() error {
					for range dispatches {
						check(b, on.Dispatch(pipeline, grid, unsafe.Slice((*byte)(unsafe.Pointer(&params)), unsafe.Sizeof(params)), buffers...))
					}
					return on.Wait(b.Context())
				}}
			}
			guarded, unguarded := contender(guard, shader.Pipeline), contender(device, compile(b, device, shader.Source+unguardedEntry))
			for began := time.Now(); time.Since(began) < 40*time.Millisecond; dispatches *= 2 {
				began = time.Now()
				check(b, guarded.Run())
			}
			for b.Loop() {
				results, err := timing.Compare(b.Context(), timing.Plan{Rounds: 21}, guarded, unguarded)
				check(b, err)
				ratio := results[1].Over(results[0])
				b.ReportMetric(100*(ratio.Median-1), "%longer")
				b.ReportMetric(100*ratio.Spread(), "±%")
			}
		})
	}
}
