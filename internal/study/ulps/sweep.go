package ulps

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/wgsl/shaders"
)

const sweepCalls = `
const PARTS = %du;
const IS_FAST = %t;

fn evaluate(x: u32) -> array<u32, PARTS> {
    %s
    return array<u32, PARTS>(%s);
}

fn truth(x: vec2u, lane: u32) -> array<vec2u, PARTS> {
    %s
    return array<vec2u, PARTS>(%s);
}
`

// groupWitness and groupTally are the structs of sweep.wgsl.
type groupWitness struct{ ulps, steps, offset, firstResult, lastResult uint32 }

type groupTally struct {
	judged, misrounded uint32
	worst, farthest    groupWitness
}

const (
	groupSize  = 64
	mostGroups = 1 << 14
	mostEach   = 64
)

func (s *Samples) sweepShader(target kernel.Target, sizeLimit float64) (string, *emit.Program, error) {
	shader := emit.NewShader(library.Builtin(), target.Arithmetic, emit.Options{})
	x := func(kernel.Type) string { return "x" }
	evaluate, err := shader.Invoke(s.Kernel, fp.F32, math.Inf(1), x)
	if err != nil {
		return "", nil, err
	}
	truth, err := shader.Invoke(s.precise.Kernel, fp.F64, sizeLimit, x)
	if err != nil {
		return "", nil, err
	}
	calls := fmt.Sprintf(sweepCalls, s.Trial.Parts, s.Tier == subject.Fast,
		evaluate.Statements, strings.Join(evaluate.Results[:s.Trial.Parts], ", "), truth.Statements, strings.Join(truth.Results[:s.Trial.Parts], ", "))
	source, err := shader.Text(calls + shader.Resolve(shaders.Source("sweep"), fp.F32))
	return source, truth.Program, err
}

// sweep evaluates and judges consecutive f32 arguments on a device, which sends back only a tally for each workgroup.
func (s *Samples) sweep(ctx context.Context, runner run.Runner, progress run.Progress) (tallies, error) {
	type key struct {
		kernel    string
		target    kernel.Target
		sizeLimit float64
	}
	planned, err := runner.Plan(ctx, s.Job())
	if err != nil {
		return nil, err
	}
	device, target, sizeLimit := runner.Device, planned.Target(), runner.Adapter.SizeLimitFor(s.Count())
	_, err = plan.Cached(&device.Vetted, key{s.Kernel, target, sizeLimit}, func() (bool, error) { return true, s.trySweep(ctx, device, target, sizeLimit) })
	if err != nil {
		return nil, err
	}
	return s.sweepWithin(ctx, device, target, sizeLimit, progress)
}

// trySweep sweeps the neighbours of a few telling arguments. As many must be judged as on the CPU, and keep their bound.
func (s *Samples) trySweep(ctx context.Context, device *gpu.Guard, target kernel.Target, sizeLimit float64) error {
	const reach = 40 // more than one workgroup in all
	for _, x := range []float64{1, -0.7, 37.3, 0, inf} {
		middle := ordinalOf(fp.F32, fp.F32.FromFloat64(x))
		trial := s.Every(Axis{Format: fp.F32, edges: []ordinal{middle - reach, middle + reach}})
		got, err := trial.measureBy(ctx, nil, func(*judge) (tallies, error) { return trial.sweepWithin(ctx, device, target, sizeLimit, nil) })
		want, cpuErr := trial.Measure(ctx, run.Runner{}, nil)
		if err := cmp.Or(err, cpuErr); err != nil {
			return err
		}
		for part, found := range got {
			switch {
			case found.Judged != want[part].Judged:
				return device.Fault(fmt.Errorf("a sweep of %s near %g judges %d arguments, and the CPU %d", s.Name, x, found.Judged, want[part].Judged))
			case s.Bound.Steps != subject.NoSteps && found.Farthest != nil && found.Farthest.Steps > uint64(s.Bound.Steps):
				return device.Fault(fmt.Errorf("%s(%s) is %d steps off", s.Name, fp.F32.Text(found.Farthest.Args[0]), found.Farthest.Steps))
			}
		}
	}
	return nil
}

func (s *Samples) sweepWithin(ctx context.Context, device *gpu.Guard, target kernel.Target, sizeLimit float64, progress run.Progress) (tallies, error) {
	source, interpreted, err := s.sweepShader(target, sizeLimit)
	if err != nil {
		return nil, err
	}
	pipeline, err := device.Compile(ctx, source, "main")
	if err != nil {
		return nil, err
	}
	groups, most := min(mostGroups, int(s.Count()/groupSize+1)), uint64(mostEach)
	var memory []gpu.Buffer
	if interpreted != nil {
		// One run of the interpreter can use much of what lavapipe allows an invocation's loops.
		groups, most = min(groups, interpreted.MaxLanes(min(device.Info().Limits.BufferSize, 1<<27))/groupSize), 1
		program, err := device.Upload(interpreted.BufferSize(groups*groupSize), gpu.Bytes(interpreted.Words))
		if err != nil {
			return nil, err
		}
		defer program.Release()
		memory = append(memory, program)
	}
	found := make([]groupTally, groups*s.Trial.Parts)
	results, err := device.NewBuffer(len(bytesOf(found)))
	if err != nil {
		return nil, err
	}
	defer results.Release()

	total, largest := s.newTallies(), uint64(groups)*groupSize*most
	dispatch := func(bin int, first, count uint64) error {
		// A dispatch gives its lanes more to do only once it has enough workgroups to fill a GPU.
		each := min(count/(groupSize*uint64(min(groups, 1024)))+1, most)
		used := int((count-1)/(each*groupSize)) + 1
		params := []uint32{uint32(s.edges[0] + ordinal(first)), uint32(count), uint32(each), 0}
		if err := device.Dispatch(pipeline, gpu.Grid{X: used}, gpu.Bytes(params), append([]gpu.Buffer{results}, memory...)...); err != nil {
			return err
		}
		if err := device.Read(ctx, results, 0, bytesOf(found[:used*s.Trial.Parts])); err != nil {
			return err
		}
		var judged uint64
		for i, t := range found[:used*s.Trial.Parts] {
			judged += uint64(t.judged)
			total[i%s.Trial.Parts][bin].merge(tally{uint64(t.judged), uint64(t.misrounded), 0, t.worst.after(first), t.farthest.after(first)})
		}
		if want := count * uint64(s.Trial.Parts); judged != want && s.Tier != subject.Fast {
			return device.Fault(fmt.Errorf("a sweep of %s judged %d of %d results", s.Name, judged, want))
		}
		return nil
	}
	return total, run.Paced(ctx, s.Count(), min(1<<10, largest), largest, progress, func(first, count uint64) error {
		return s.runs(first, count, dispatch)
	})
}

func (w groupWitness) after(first uint64) witness {
	return witness{distanceOf(w.ulps, w.steps), first + uint64(w.offset), [2]uint64{uint64(w.firstResult), uint64(w.lastResult)}}
}

func bytesOf(found []groupTally) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&found[0])), len(found)*int(unsafe.Sizeof(found[0])))
}
