package ulps

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

func subjectOf(t *testing.T, name string, tier subject.Tier, format fp.Format) *Subject {
	t.Helper()
	f, err := formula.Find(name, tier, formula.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewSubject(f, tier, format, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func measure(t *testing.T, samples *Samples, device gpu.Device) []Finding {
	t.Helper()
	findings, err := samples.Measure(t.Context(), run.On(device), nil)
	if err != nil {
		t.Fatalf("%s in %v: %v", samples.Name, samples.Format, err)
	}
	return findings
}

func checkBound(t *testing.T, s *Samples, findings []Finding) {
	t.Helper()
	for i, finding := range findings {
		if finding.Judged == 0 || s.Bound.Steps != subject.NoSteps && finding.Farthest.Steps > uint64(s.Bound.Steps) {
			t.Errorf("%s in %v, %s: %d judged, the farthest %#x", s.Name, s.Format, s.Parts[i], finding.Judged, finding.Farthest)
		}
	}
}

func between(f fp.Format, low, high float64) Axis {
	return NewAxis(f, f.FromFloat64(low), f.FromFloat64(high))
}

func TestBothJudgesCountAlike(t *testing.T) {
	rounding := subjectOf(t, "to_f32", subject.Precise, fp.F64)
	const largest = math.MaxFloat32
	for _, test := range []struct {
		why        string
		got, truth float64
		want       Error
	}{
		{"correctly rounded", 1, 1 + 0x1p-25, Error{0.25, 0}},
		{"below a binade's edge the steps are shorter", 1 - 0x1p-23, 1, Error{1, 2}},
		{"subnormal", 0x3p-149, 0x1p-150, Error{2.5, 3}},
		{"across zero", -0x1p-149, 0x1p-149, Error{2, 2}},
		{"the zeros are one value", math.Copysign(0, -1), 0, Error{}},
		{"an overflow", -inf, -1e300, Error{}},
		{"an infinity is one step on", inf, largest, Error{1, 1}},
		{"a missed overflow", largest, 1e300, Error{1, 1}},
	} {
		got := fp.F32.FromFloat64(test.got)
		value := rounding.Trial.At([]uint64{math.Float64bits(test.truth)})
		quick, exact := distanceOf(Distance(uint32(got), test.truth)), rounding.errorOf(&value, [2]uint64{got}, 0)
		if quick != test.want || exact != test.want {
			t.Errorf("%s: got %v and %v, want %v", test.why, quick, exact, test.want)
		}
	}
	// The error is 2^−22 and the modulus 5, so 0.8 roundoffs.
	same := subjectOf(t, "cproj", subject.Precise, fp.F32)
	z := same.Trial.At([]uint64{fp.F32.FromFloat64(3), fp.F32.FromFloat64(4)})
	if got := same.errorOf(&z, [2]uint64{fp.F32.FromFloat64(3 + 0x1p-22), fp.F32.FromFloat64(4)}, 2); math.Abs(got.Ulps-0.8) > 1e-12 {
		t.Errorf("got %v roundoffs, want 0.8", got.Ulps)
	}
}

func TestEveryFunctionKeepsItsBound(t *testing.T) {
	for tier, formats := range map[subject.Tier][]fp.Format{subject.Precise: {fp.E4M3, fp.F64}, subject.Fast: {fp.F16, fp.F32}} {
		for _, function := range subject.All(tier) {
			for _, format := range formats {
				s, err := NewSubject(formula.Of(function), tier, format, nil)
				isFloat := function.Results[0].Kind == subject.Real || function.Results[0].Kind == subject.Complex
				if err != nil && isFloat && function.Check(format) == nil && !slices.Contains([]string{"nan", "from_i32"}, function.Name) {
					t.Error(err)
				}
				if err == nil {
					samples := s.Random(s.Domain(), uint64(8+testenv.Count(20)), 1)
					checkBound(t, samples, measure(t, samples, nil))
				}
			}
		}
	}
}

func oneArgument[T fp.Float](f func(x T) T) evaluator {
	return func(_ context.Context, in, out [][]uint64) error {
		for row, x := range in[0] {
			out[0][row] = fp.Bits(f(fp.FromBits[T](x)))
		}
		return nil
	}
}

func TestOneWrongResultIsFound(t *testing.T) {
	const culprit = -0x1.0008p0
	for steps, spoil := range map[uint64]func(y float32) float32{
		5:              func(y float32) float32 { return math.Float32frombits(math.Float32bits(y) + 5) },
		math.MaxUint64: func(float32) float32 { return fp.NaN[float32]() },
	} {
		samples := subjectOf(t, "sin", subject.Precise, fp.F32).Every(between(fp.F32, -1.001, -1))
		findings, err := samples.measure(t.Context(), oneArgument(func(x float32) float32 {
			y := float32(math.Sin(float64(x)))
			if x == culprit {
				return spoil(y)
			}
			return y
		}), cpuRows, nil)
		if err != nil {
			t.Fatal(err)
		}
		f := findings[0]
		if fp.F32.Float64(f.Worst.Args[0]) != culprit || f.Farthest.Steps != steps || f.Misrounded != 1 || f.Judged != 8390 {
			t.Errorf("got %d of %d misrounded, the worst %+v", f.Misrounded, f.Judged, f.Worst)
		}
	}
}

func TestAWrongF64TierIsCaught(t *testing.T) {
	s := subjectOf(t, "sin", subject.Precise, fp.F32)
	s.precise = subjectOf(t, "tan", subject.Precise, fp.F32).Function
	_, err := s.Every(between(fp.F32, 1, 1.001)).measure(t.Context(), oneArgument(precise.Tan[float32]), cpuRows, nil)
	if err == nil || !strings.Contains(err.Error(), "disagree") {
		t.Errorf("got %v, want a disagreement", err)
	}
}

func TestWholeFormats(t *testing.T) {
	samples := subjectOf(t, "log", subject.Precise, fp.E5M2).Whole()
	in := column.New(1, int(samples.Count()))
	samples.fill(in, 0)
	if slices.Sort(in[0]); len(slices.Compact(in[0])) != 256 || in[0][255] != 255 {
		t.Errorf("the arguments are %x, want each encoding once", in[0])
	}
	findings := measure(t, samples, nil)
	if checkBound(t, samples, findings); findings[0].Judged != 256 {
		t.Errorf("%d were judged, want 256", findings[0].Judged)
	}
	if count := subjectOf(t, "log", subject.Precise, fp.F32).Whole().Count(); count != 1<<32 {
		t.Errorf("f32 has %d arguments", count)
	}
}

func TestSamplesStayInTheirBins(t *testing.T) {
	s := subjectOf(t, "hypot", subject.Precise, fp.F64)
	for _, axis := range []Axis{s.Domain(), between(fp.F64, -3, 7), between(fp.F64, 1e10, 1e30), between(fp.F64, 2, 2)} {
		samples, in := s.Random(axis, 4000, 1), column.New(2, 4000)
		samples.fill(in, 0)
		for i, x := range in[0] {
			low, high := axis.Bin(samples.binOf(uint64(i)) - 1)
			if y := in[1][i]; !fp.F64.LessEqual(low, x) || !fp.F64.LessEqual(x, high) || !fp.F64.LessEqual(axis.Low, y) || !fp.F64.LessEqual(y, axis.High) {
				t.Fatalf("sample %d is %#x, %#x, outside its bin from %#x to %#x", i, x, y, low, high)
			}
		}
	}
}

// The sweep must find just what the CPU finds of the same adapter's results.
func TestSweepAgreesWithTheCPU(t *testing.T) {
	device := gpu.Guarded(gputest.Open(t))
	// This end of the format has the largest values, the infinity and NaNs.
	last := subjectOf(t, "sqrt", subject.Precise, fp.F32)
	top := between(fp.F32, 0x1.fffp127, math.MaxFloat32)
	for _, samples := range []*Samples{
		last.between(top, top.edges[0], top.edges[top.Bins()]+100),
		subjectOf(t, "sincos", subject.Fast, fp.F32).Every(between(fp.F32, -3.00005, -3)),
		subjectOf(t, "floor", subject.Fast, fp.F32).Every(between(fp.F32, -0x1p-145, 0x1p-145)),
	} {
		program, err := run.On(device).Prepare(t.Context(), samples.Job())
		if err != nil {
			t.Fatal(err)
		}
		want, err := samples.measure(t.Context(), program.Fill, gpuRows, nil)
		if got := measure(t, samples, device); err != nil || !reflect.DeepEqual(got, want) || got[0].Judged == 0 {
			t.Errorf("%s: the sweep finds %+v of %d, and the CPU %+v of %d (%v)", samples.Name, got[0].Worst, got[0].Judged, want[0].Worst, want[0].Judged, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := subjectOf(t, "exp", subject.Precise, fp.F32).Whole().Measure(ctx, run.Runner{}, func(_, _ uint64) { cancel() })
	if cancel(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGaussianSamplesHaveUnitVariance(t *testing.T) {
	const count = 40_000
	in := column.New(2, count)
	subjectOf(t, "csqrt", subject.Precise, fp.F32).Gaussian(count, 1).fill(in, 0)
	for part, column := range in {
		var sum, squares, fourths float64
		for _, bits := range column {
			x := fp.F32.Float64(bits)
			sum, squares, fourths = sum+x/count, squares+x*x/count, fourths+x*x*x*x/count
		}
		// Each limit is four standard errors.
		if math.Abs(sum) > 0.02 || math.Abs(squares-1) > 0.03 || math.Abs(fourths-3) > 0.2 {
			t.Errorf("part %d has the moments %v, %v and %v, want 0, 1 and 3", part, sum, squares, fourths)
		}
	}
}
