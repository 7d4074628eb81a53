package fast_test

import (
	"math"
	"testing"
)

// ulp returns the gap between the f32 values around x.
func ulp(x float64) float64 { return math.Ldexp(1, max(math.Ilogb(x), -126)-23) }

// A tolerance is the absolute error that the WGSL specification allows. Where it says that a function inherits the
// errors of a formula, they are carried through that formula to first order.
type tolerance func(args []float64, want float64) float64

func ulps(count float64) tolerance {
	return func(_ []float64, want float64) float64 { return count * ulp(want) }
}

func absolute(size float64) tolerance { return func([]float64, float64) float64 { return size } }

func ofExp(args []float64, want float64) float64 { return (3 + 2*math.Abs(args[0])) * ulp(want) }

func ofLog(args []float64, want float64) float64 {
	if 0.5 <= args[0] && args[0] <= 2 {
		return 0x1p-21
	}
	return 3 * ulp(want)
}

func ofLog10(args []float64, want float64) float64 {
	return ofLog(args, math.Log2(args[0]))*math.Log10(2) + 2*ulp(want)
}

func ofTan(args []float64, want float64) float64 {
	return 0x1p-11*(1+math.Abs(want))/(math.Abs(math.Cos(args[0]))-0x1p-11) + 2.5*ulp(want)
}

func ofHyperbolic(args []float64, want float64) float64 {
	return (ofExp(args, math.Exp(args[0]))+ofExp(args, math.Exp(-args[0])))/2 + ulp(want)
}

func ofTanh(args []float64, want float64) float64 {
	cosh := math.Cosh(args[0])
	return max(1e-5, 2*ofHyperbolic(args, cosh)/cosh+2.5*ulp(want))
}

func ofArcsine(floor float64) tolerance {
	return func(_ []float64, want float64) float64 { return max(floor, 4096*ulp(want)) }
}

func ofPow(args []float64, want float64) float64 {
	base, y := math.Abs(args[0]), args[1]
	exponent := y * math.Log2(base)
	drift := math.Abs(y)*ofLog([]float64{base}, math.Log2(base)) + ulp(exponent)
	return math.Abs(want)*math.Ln2*drift + ofExp([]float64{exponent}, want)
}

var (
	oneTurn   = sample(evenly(-3.14159, 3.14159))
	positives = append(sample(binades(-126, 127)), sample(evenly(0.25, 4))...)
)

var intervals = []struct {
	name    string
	calls   [][]float64
	want    func(args []float64) []float64
	allowed tolerance
}{
	{"Sin", oneTurn, one(math.Sin), absolute(0x1p-11)},
	{"Cos", oneTurn, one(math.Cos), absolute(0x1p-11)},
	{"Sincos", oneTurn, func(x []float64) []float64 { return []float64{math.Sin(x[0]), math.Cos(x[0])} }, absolute(0x1p-11)},
	{"Tan", sample(evenly(-1.56, 1.56)), one(math.Tan), ofTan},
	{"Asin", sample(evenly(-1, 1)), one(math.Asin), ofArcsine(6.81e-5)},
	{"Acos", sample(evenly(-1, 1)), one(math.Acos), ofArcsine(6.77e-5)},
	{"Atan", sample(signed(binades(-20, 20))), one(math.Atan), ulps(4096)},
	{"Atan2", sample(signed(binades(-20, 20)), signed(binades(-20, 20))), two(math.Atan2), ulps(4096)},
	{"Exp", sample(evenly(-87, 88)), one(math.Exp), ofExp},
	{"Exp2", sample(evenly(-126, 127)), one(math.Exp2), ofExp},
	{"Log", positives, one(math.Log), ofLog},
	{"Log2", positives, one(math.Log2), ofLog},
	{"Log10", positives, one(math.Log10), ofLog10},
	{"Sqrt", positives, one(math.Sqrt), ulps(2*2 + 2.5)}, // an ulp of the reciprocal may be two of the root
	{"Rsqrt", positives, one(func(x float64) float64 { return 1 / math.Sqrt(x) }), ulps(2)},
	{"Sinh", sample(signed(binades(-10, 6.4))), one(math.Sinh), ofHyperbolic},
	{"Cosh", sample(signed(binades(-10, 6.4))), one(math.Cosh), ofHyperbolic},
	{"Tanh", sample(evenly(-10, 10)), one(math.Tanh), ofTanh},
	{"Pow", append(sample(binades(-10, 10), evenly(-9, 9)), sample(signed(binades(-10, 10)), integers(-9, 9))...), two(math.Pow), ofPow},
}

func TestWithinTheSpecificationsIntervals(t *testing.T) {
	onBoth(t, func(t *testing.T, run runner) {
		for _, interval := range intervals {
			var worst float64
			var worstArgs []float64
			for row, got := range run(t, interval.name, interval.calls) {
				args := interval.calls[row]
				for i, want := range interval.want(args) {
					if share := math.Abs(got[i]-want) / interval.allowed(args, want); share > worst || math.IsNaN(share) {
						worst, worstArgs = share, args
					}
				}
			}
			report := t.Logf
			if !(worst <= 1) {
				report = t.Errorf
			}
			report("%s%x errs by %.3g times what WGSL allows", interval.name, worstArgs, worst)
		}
	})
}
