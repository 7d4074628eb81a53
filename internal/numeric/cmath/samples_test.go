package cmath

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

type sample struct{ z, want complex128 }

type sampleKey struct {
	name string
	f    fp.Format
}

// The references are the dearest part of these tests, so each is computed once.
var (
	knownSamples    = map[sampleKey][]sample{}
	knownPowSamples = map[fp.Format][]powSample{}
)

// samplesOf returns finite arguments from every region, with the correctly rounded values.
func samplesOf(t *testing.T, fn function, f fp.Format) []sample {
	key := sampleKey{fn.name, f}
	if knownSamples[key] == nil {
		var samples []sample
		for _, z := range fn.inputs(f, testenv.Count(map[fp.Format]int{fp.F32: 100, fp.F64: 50}[f])) {
			samples = append(samples, sample{z, reference(t, fn, f, z)})
		}
		knownSamples[key] = samples
	}
	return knownSamples[key]
}

type powSample struct {
	z, w, want complex128
	distance   func(got complex128) float64
}

func powSamplesOf(t *testing.T, f fp.Format) []powSample {
	if knownPowSamples[f] == nil {
		var samples []powSample
		for _, pair := range powInputs(f, testenv.Count(200)) {
			want, distance := powReference(t, f, pair[0], pair[1])
			samples = append(samples, powSample{pair[0], pair[1], want, distance})
		}
		knownPowSamples[f] = samples
	}
	return knownPowSamples[f]
}

func roundoff(f fp.Format) float64 { return math.Ldexp(1, -f.Precision()) }

// inRange reports whether the power is finite, and so large that a subnormal part is no loss to it.
func (s powSample) inRange(f fp.Format) bool {
	return fp.IsFinite(cmplx.Abs(s.want)) && cmplx.Abs(s.want) >= 16*f.Float64(f.MinNormal())
}

// roundoffs returns the normwise relative error.
func (s powSample) roundoffs(f fp.Format, got complex128) float64 {
	return s.distance(got) / cmplx.Abs(s.want) / roundoff(f)
}

// accepts holds a power to its stated bound, or, where it overflows or underflows, its larger part to 4 steps.
func (s powSample) accepts(f fp.Format, got complex128) bool {
	if !s.inRange(f) {
		larger := func(z complex128) float64 { return max(math.Abs(real(z)), math.Abs(imag(z))) }
		return partSteps(f, larger(got), larger(s.want)) <= 4
	}
	logSize := cmplx.Abs(cmplx.Log(s.z/4) + 2*math.Ln2)
	return s.roundoffs(f, got) <= 2+256*roundoff(f)*cmplx.Abs(s.w)*logSize
}
