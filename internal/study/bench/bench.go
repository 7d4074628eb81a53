// Package bench times schemes and functions beside their baselines: on the CPU as compiled Go, and on a WebGPU device as
// the shaders of its arrays.
package bench

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/subject"
)

// A Track is a place to race.
type Track interface {
	// Divisions times schemes on copies of a sample of SampleSize operands, which are the columns a, b, c and d.
	Divisions(ctx context.Context, heat Heat, schemes []Scheme, sample [4][]uint64) ([]Result, error)
	// Function times a function on arguments from its usual domain.
	Function(ctx context.Context, heat Heat, function subject.Function) ([]Result, error)
	// Refuses says why a function cannot be timed here, if it cannot.
	Refuses(function subject.Function) error
}

// SampleSize is how many different operands there are: too many for a branch predictor to learn.
const SampleSize = 1 << 16

// JudgedSize is how many of a scheme's quotients are kept to be judged.
const JudgedSize = 1 << 14

// A Heat is the conditions of one comparison.
type Heat struct {
	Format fp.Format
	Bytes  int // the most that the operands and results take together; zero for the track's default
	timing.Plan
}

// A Scheme is a way to divide, under one arithmetic.
type Scheme struct {
	Name, Variant string
	subject.Candidate
	// F32 and F64 are the scheme as compiled Go, where there is such.
	F32 func(a, b, c, d float32) (re, im float32)
	F64 func(a, b, c, d float64) (re, im float64)
}

// Where the operands are while they are worked on.
const (
	InCache  = "cache"
	InMemory = "memory"
	OnDevice = "device"
)

// A Result is the speed of one entrant, in elements a second.
type Result struct {
	Name, Variant string
	Place         string
	Elements      int // how many it goes through before it starts again
	Baseline      string
	Rate, Ratio   timing.Summary
	Quotients     [][]uint64 // of a division: the columns re and im for the first operands of the sample
}

type entrant struct {
	Result
	run      func() error
	items    int // the elements of one run
	baseline int // the index of another entrant, or its own
}

func race(ctx context.Context, plan timing.Plan, entrants []entrant) ([]Result, error) {
	contenders := make([]timing.Contender, len(entrants))
	for i, e := range entrants {
		contenders[i] = timing.Contender{Name: e.Name, Items: e.items, Run: e.run}
	}
	timed, err := timing.Compare(ctx, plan, contenders...)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(entrants))
	for i, e := range entrants {
		e.Baseline, e.Rate, e.Ratio = entrants[e.baseline].Name, timed[i].Rate(), timed[i].Over(timed[e.baseline])
		results[i] = e.Result
	}
	return results, nil
}

// NameOf returns a function's name as arrays take it: "sin", or "fast.sin".
func NameOf(function subject.Function) string {
	if function.Tier == subject.Fast {
		return "fast." + function.Name
	}
	return function.Name
}

// A workload is the arrays of a heat: their types, and the sample of each operand.
type workload struct {
	operands, results []arrays.Type
	samples           [][]byte
}

func divisionWorkload(f fp.Format, sample [4][]uint64) workload {
	z := arrays.Type{Kind: subject.Complex, Format: f}
	return workload{[]arrays.Type{z, z}, []arrays.Type{z}, [][]byte{z.Pack(sample[0], sample[1]), z.Pack(sample[2], sample[3])}}
}

// elements returns the length of the arrays: the largest power of two that fits, and at least one sample.
func (w workload) elements(bytes, largestArray int) int {
	total, largest := 0, 0
	for _, types := range [][]arrays.Type{w.operands, w.results} {
		for _, t := range types {
			total, largest = total+t.Size(), max(largest, t.Size())
		}
	}
	elements := SampleSize
	for 2*elements <= min(bytes/total, largestArray/largest) {
		elements *= 2
	}
	return elements
}
