package precise

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// Dispatch is set in dispatch_test.go. Package gpu imports this one, so only an external test can reach it.
var Dispatch func(t *testing.T, function string, target kernel.Target, in, out [][]uint64) error

func (s subject) runOnGPU(t *testing.T, target kernel.Target, trials []trial) [][]uint64 {
	t.Helper()
	in, out := s.columns(target.Format, trials)
	if err := Dispatch(t, "precise."+s.name, target, in, out); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestF32OnTheAdaptersOwnFloats(t *testing.T) {
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true, UnfusedFMA: true}}
	eachSubject(t, func(t *testing.T, s subject) {
		trials := s.trials(t, fp.F32)
		s.judge(t, fp.F32, trials, s.fromColumns(fp.F32, s.runOnGPU(t, target, trials)))
	})
}

// The adapter computes in integers, so this also ties together the bits of every platform that the test runs on.
func TestF64OnTheAdapterHasTheSameBits(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		trials := thinned(s.trials(t, fp.F64), max(samplesPerRow()/4, 200))
		s.sameBits(t, trials, s.runOnGPU(t, kernel.Target{Format: fp.F64}, trials))
	})
}

// thinned returns about this many trials, evenly spread. A software adapter runs f64 at some thousands a second.
func thinned(trials []trial, count int) (kept []trial) {
	for index := 0; index < len(trials); index += len(trials)/count | 1 {
		kept = append(kept, trials[index])
	}
	return kept
}
