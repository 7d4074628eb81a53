package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// CPU times compiled Go, in f32 or f64, and on one core unless a variant says otherwise. It keeps its memory from one
// heat to the next, so it belongs to one goroutine.
type CPU struct{ memory []uint64 }

const (
	// A loop in the cache goes over the same cachedSize elements again and again.
	cachedSize = 1 << 12
	// A loop out of the cache takes the next window of long arrays each time: short enough to stay on one core.
	windowSize = 1 << 14
)

// A runner is a loop in a race.
type runner struct {
	name, variant string
	loop          compiled.Loop
	allCores      bool // it is given the long arrays whole, and is not timed in the cache
}

// cpuArrays are a workload in the host's memory.
type cpuArrays struct {
	whole, cut [][]byte
	elements   int
	next       int // the start of the next window; shared, so that no runner finds another's in the cache
}

func (c *CPU) load(heat Heat, w workload) *cpuArrays {
	bytes := 384 << 20
	if runtime.GOARCH == "wasm" {
		bytes = 48 << 20 // its memory is never given back
	}
	types := slices.Concat(w.operands, w.results)
	a := &cpuArrays{elements: w.elements(cmp.Or(heat.Bytes, bytes), math.MaxInt32), cut: make([][]byte, len(types))}
	// The gap keeps arrays whose lengths are powers of two from falling on the same sets of the cache.
	const gap = 5 * 64
	total := 0
	for _, t := range types {
		total += a.elements*t.Size() + gap
	}
	if len(c.memory) < total/8 {
		c.memory = make([]uint64, total/8)
	}
	free := gpu.Bytes(c.memory)
	for i, t := range types {
		array := free[:a.elements*t.Size()]
		a.whole, free = append(a.whole, array), free[len(array)+gap:]
		if i >= len(w.samples) {
			clear(array) // so that its pages exist before the clock starts
			continue
		}
		for tile := range slices.Chunk(array, len(w.samples[i])) {
			copy(tile, w.samples[i])
		}
	}
	return a
}

func (a *cpuArrays) run(l compiled.Loop, first, count int) {
	for i, array := range a.whole {
		size := len(array) / a.elements
		a.cut[i] = array[first*size:][:count*size]
	}
	l(a.cut)
}

// entrants enters each runner in the cache and out of it. The first runner is the baseline.
func (a *cpuArrays) entrants(runners []runner, quotients func(compiled.Loop) [][]uint64) []entrant {
	var entrants []entrant
	for _, place := range []string{InCache, InMemory} {
		baseline := len(entrants)
		for _, r := range runners {
			e := entrant{Result: Result{Name: r.name, Variant: r.variant, Place: place, Elements: a.elements}, baseline: baseline}
			first := func() int { return 0 }
			switch {
			case place == InCache && r.allCores:
				continue
			case place == InCache:
				e.items, e.Elements = cachedSize, cachedSize
			case r.allCores:
				e.items = a.elements
			default:
				e.items = windowSize
				first = func() int {
					a.next = (a.next + windowSize) % a.elements
					return a.next
				}
			}
			e.run = func() error {
				a.run(r.loop, first(), e.items)
				return nil
			}
			if quotients != nil {
				e.Quotients = quotients(r.loop)
			}
			entrants = append(entrants, e)
		}
	}
	return entrants
}

// Divisions implements Track. The baseline is a loop of Go's own division.
func (c *CPU) Divisions(ctx context.Context, heat Heat, schemes []Scheme, sample [4][]uint64) ([]Result, error) {
	builtIn, slices := compiled.Loop(goDivision[complex64]), sliceDivision(divide.Exact64)
	if heat.Format == fp.F64 {
		builtIn, slices = goDivision[complex128], sliceDivision(divide.Exact128)
	}
	runners := []runner{{name: "Go's /", loop: builtIn}}
	for _, scheme := range schemes {
		r := runner{name: scheme.Name, variant: scheme.Variant, loop: schemeDivision(scheme.F32)}
		if heat.Format == fp.F64 {
			r.loop = schemeDivision(scheme.F64)
		}
		if !scheme.IsQuotient() {
			runners = append(runners, r)
			continue
		}
		runners = append(runners, runner{r.name, "scalar", r.loop, false}, runner{r.name, "slice", slices, false})
		if cores := runtime.GOMAXPROCS(0); cores > 1 {
			runners = append(runners, runner{r.name, fmt.Sprintf("slice, %d cores", cores), slices, true})
		}
	}
	w := divisionWorkload(heat.Format, sample)
	a := c.load(heat, w)
	return race(ctx, heat.Plan, a.entrants(runners, func(l compiled.Loop) [][]uint64 {
		results := a.whole[2][:JudgedSize*w.results[0].Size()]
		clear(results)
		a.run(l, 0, JudgedSize)
		return w.results[0].Unpack(results)
	}))
}

func goDivision[Z complex64 | complex128](arrays [][]byte) {
	x, y, quotients := compiled.View[Z](arrays[0]), compiled.View[Z](arrays[1]), compiled.View[Z](arrays[2])
	for i := range quotients {
		quotients[i] = x[i] / y[i]
	}
}

func schemeDivision[T fp.Float](scheme func(a, b, c, d T) (re, im T)) compiled.Loop {
	return func(arrays [][]byte) {
		x, y, quotients := compiled.View[[2]T](arrays[0]), compiled.View[[2]T](arrays[1]), compiled.View[[2]T](arrays[2])
		for i := range quotients {
			quotients[i][0], quotients[i][1] = scheme(x[i][0], x[i][1], y[i][0], y[i][1])
		}
	}
}

func sliceDivision[Z complex64 | complex128](divide func(dst, x, y []Z) error) compiled.Loop {
	return func(arrays [][]byte) {
		_ = divide(compiled.View[Z](arrays[2]), compiled.View[Z](arrays[0]), compiled.View[Z](arrays[1])) // they have one length, and do not overlap
	}
}

// Function implements Track. The baseline is the same work by Go's math or math/cmplx.
func (c *CPU) Function(ctx context.Context, heat Heat, function subject.Function) ([]Result, error) {
	runners, err := runnersOf(function, heat.Format)
	if err != nil {
		return nil, err
	}
	return race(ctx, heat.Plan, c.load(heat, functionWorkload(function, heat.Format, true)).entrants(runners, nil))
}

// Refuses implements Track.
func (*CPU) Refuses(function subject.Function) error {
	_, err := runnersOf(function, fp.F32)
	return err
}
