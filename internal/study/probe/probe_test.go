package probe

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/testing/gputest"
)

// known holds what shaders written by hand showed of each software adapter.
var known = map[string]map[string]string{
	"llvmpipe": {
		"subnormal-results": "kept", "contraction": "no", "nan-unequal": "false", "large-divisor": "0.5",
		"division-rounding": "0%", "sqrt-rounding": "0%", "sin-small": "1e-05", "sin-huge": "-1",
	},
	"swiftshader": {
		"subnormal-results": "flushed", "contraction": "no", "fma": "no", "reassociation": "kept", "nan-unequal": "false",
		"large-divisor": "0.5", "division-rounding": "0%", "sqrt-rounding": "0%", "sin-small": "1.0016665e-05", "sin-huge": "1",
	},
}

func TestCard(t *testing.T) {
	device := gputest.Open(t)
	card, err := Examine(t.Context(), device, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, answers := range known {
		if !strings.Contains(strings.ToLower(device.Info().Name), name) {
			continue
		}
		if len(card.Verdict.Faults) > 0 {
			t.Errorf("%s is not trusted: %v", name, card.Verdict.Faults)
		}
		for key, want := range answers {
			if got := card.Findings[slices.IndexFunc(card.Findings, func(f Finding) bool { return f.Key == key })]; got.Answer != want {
				t.Errorf("got %+v, want %s", got, want)
			}
		}
	}
	for _, builtin := range card.Builtins {
		if builtin.Judged < builtinSamples/2 {
			t.Errorf("only %d samples of %s were judged", builtin.Judged, builtin.Expression)
		}
	}
}

func TestALooseAdapterGetsTheSoftArithmetic(t *testing.T) {
	verdict, err := gpu.Guarded(&gputest.Miscompiling{Device: gputest.Open(t), Change: strings.NewReplacer("q.a / q.b", "q.a / q.b * 1.000001").Replace}).Verdict(t.Context())
	if err != nil || len(verdict.Faults) != 1 || verdict.Arithmetic() != (kernel.Arithmetic{}) {
		t.Errorf("got %+v, %v; want one fault", verdict, err)
	}
}

func TestRequirementsPassTheTruthAndFailAnError(t *testing.T) {
	for _, r := range requirements() {
		rows := r.draw(500)
		results := make([]float32, len(rows))
		for factor, wantBroken := range map[float64]bool{1: false, 1.01: true} {
			for i, row := range rows {
				results[i] = float32(factor * r.truth(float64(row[0]), float64(row[1]), float64(row[2])))
			}
			if found := r.judge(rows, results); found.Broken > 0 != wantBroken {
				t.Errorf("%v times the truth: %+v", factor, found)
			}
		}
	}
}

func TestBoundsAreTheSpecifications(t *testing.T) {
	for _, test := range []struct {
		got  interval
		want float64 // the greatest value allowed
	}{
		{one.plus(exactly(0x1p-30)), 1 + 0x1p-23},
		{exactly(3).over(exactly(2)), 1.5 + 2.5*0x1p-23},
		{exactly(10.5).power(math.Exp2), 1024*math.Sqrt2 + 24*0x1p-13},
		{one.log(), 0x1p-21},
		{exactly(8).logarithm(math.Log2), 3 + 3*0x1p-22},
		{exactly(0).circular(math.Sin), 0x1p-11},
		{exactly(4).circular(math.Sin), math.Inf(1)},
		{one.over(exactly(2e38)), math.Inf(1)},
	} {
		if test.got.high != test.want && !(math.Abs(test.got.high/test.want-1) < 1e-14) {
			t.Errorf("got %v, want up to %v", test.got, test.want)
		}
	}
}
