package truth

import (
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
)

func resultOf(f fp.Format, parts floats) (got [2]uint64) {
	copy(got[:], encode(f, parts...))
	return got
}

func isClose(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-6*max(min(want, 1e300), 1)
}

func TestUlps(t *testing.T) {
	for _, row := range []struct {
		why       string
		f         fp.Format
		text      string
		got, want float64
	}{
		{"a third of a step", fp.F64, "1/3", 1.0 / 3, 1.0 / 3},
		{"the ulp is that of the true value", fp.F32, "1 - 2^-26", 1 + 0x1p-23, 2.25},
		{"a value that cannot be told from 1 has its ulp", fp.F32, "sin(1)^2 + cos(1)^2", 1 - 0x1p-24, 0.5},
		{"below the normal range the ulp stays", fp.F16, "2^-26", -0x1p-24, 1.25},
		{"a true zero", fp.F16, "0*1", 1, 0x1p24},
		{"an infinity is a step above the largest value", fp.F16, "65504 - 32", inf, 2},
		{"so is a true value beyond it", fp.F64, "exp(1e300)", math.MaxFloat64, 1},
		{"an overflow is met", fp.F64, "-exp(710)", -inf, 0},
		{"an infinity of the wrong sign", fp.F16, "1e9", -inf, 4096},
		{"a NaN", fp.F32, "1", nan, inf},
		{"in e4m3 a NaN is an overflow", fp.E4M3, "-1000", nan, 0},
		{"and a step above 448", fp.E4M3, "448", nan, 1},
		{"but only there", fp.E4M3, "400", nan, inf},
	} {
		v := New(find(t, row.text), row.f).At(nil)
		if got := v.Ulps(row.f, 0, row.f.FromFloat64(row.got)); !isClose(got, row.want) {
			t.Errorf("%s: %v is %v ulps from %s, want %v", row.why, row.got, got, row.text, row.want)
		}
	}
}

func TestRoundoffs(t *testing.T) {
	for _, row := range []struct {
		why  string
		f    fp.Format
		text string
		got  floats
		want float64
	}{
		{"the error is normwise", fp.F32, "3+4i", floats{3, 4 + 0x1p-21}, 8.0 / 5},
		{"a real value", fp.F64, "1/3", floats{1.0 / 3}, 0.5},
		{"a small part may be all wrong", fp.F32, "1+1e-30i", floats{1, 0x1p-30}, 0x1p-6},
		{"the modulus counts as at least the least normal value", fp.F64, "0+0i", floats{0x1p-1074, 0}, 2},
		{"a false infinity", fp.F32, "3+4i", floats{inf, 4}, inf},
		{"a NaN", fp.F32, "3+4i", floats{3, nan}, inf},
		{"the same infinities", fp.F32, "1e50+4i", floats{inf, 7}, 0},
		{"an infinity of the wrong sign", fp.F32, "1e50+4i", floats{-inf, 4}, inf},
		{"a NaN beside the right infinity", fp.F32, "1e50+4i", floats{inf, nan}, inf},
		{"a finite result of an overflow", fp.F32, "2^129+0i", floats{0x1p127, 0}, 0x1p24 * 0.75},
		{"of a far one too", fp.F64, "exp(1e300)+0i", floats{1, 1}, 0x1p53},
		{"in e4m3 a NaN is an overflow", fp.E4M3, "-1000+i", floats{nan, 1}, 0},
	} {
		v := New(find(t, row.text), row.f).At(nil)
		if got := v.Roundoffs(row.f, resultOf(row.f, row.got)); !isClose(got, row.want) {
			t.Errorf("%s: %v is %v roundoffs from %s, want %v", row.why, row.got, got, row.text, row.want)
		}
	}
}

func TestConforms(t *testing.T) {
	const halfPi = math.Pi / 2
	for _, row := range []struct {
		text             string
		args             floats
		allowed, refused []floats
	}{
		{"log", floats{-1}, []floats{{nan}, {-nan}}, []floats{{-inf}}},
		{"rsqrt", floats{minusZero}, []floats{{-inf}}, []floats{{inf}, {-math.MaxFloat64}}},
		{"exp", floats{-inf}, []floats{{0}}, []floats{{minusZero}, {0x1p-1074}}},
		{"atan", floats{inf}, []floats{{halfPi}, {halfPi + 0x1p-52}}, []floats{{halfPi + 0x1p-51}, {-halfPi}}},
		{"fmin", floats{0, minusZero}, []floats{{0}, {minusZero}}, []floats{{nan}}},
		{"csqrt", floats{-inf, nan}, []floats{{nan, inf}, {nan, -inf}}, []floats{{nan, nan}, {0, inf}}},
		{"ctanh", floats{0, inf}, []floats{{0, nan}, {nan, nan}}, []floats{{minusZero, nan}, {1, nan}}},
		{"ctan", floats{inf, 0}, []floats{{nan, 0}, {nan, nan}}, []floats{{0, nan}}},
		{"cacosh", floats{0, nan}, []floats{{nan, halfPi}, {nan, -halfPi}, {nan, nan}}, []floats{{nan, 0}}},
		{"cmul", floats{inf, inf, 1, 0}, []floats{{inf, inf}, {nan, -inf}}, []floats{{nan, nan}}},
		{"cmul", floats{inf, 0, 0, 0}, []floats{{nan, nan}, {nan, 0}}, []floats{{0, 0}, {inf, 0}}},
		{"cdiv", floats{1, 1, inf, nan}, []floats{{0, 0}, {minusZero, 0}}, []floats{{nan, nan}, {0, 1}}},
		{"cdiv_smith", floats{1, 0, 0, 0}, []floats{{inf, nan}, {inf, 0}}, []floats{{nan, nan}}},
		{"cpow", floats{0, 0, -1, 0}, []floats{{inf, nan}, {inf, 0}, {nan, nan}}, []floats{{0, 0}}},
		{"cpow", floats{0, 0, 0, 0}, []floats{{1, 0}, {nan, nan}}, []floats{{0, 0}}},
		{"cpow", floats{2, 0, 1, nan}, []floats{{nan, nan}}, []floats{{2, 0}}},
		{"exp(z) - 1", floats{nan, 1}, []floats{{nan, nan}}, []floats{{nan, 0}}},
		{"1/z + 1", floats{0, 0}, []floats{{inf, nan}, {inf, minusZero}}, nil},
	} {
		v := New(find(t, row.text), fp.F64).At(encode(fp.F64, row.args...))
		for i, got := range append(row.allowed, row.refused...) {
			if want := i < len(row.allowed); v.Conforms(fp.F64, resultOf(fp.F64, got), 1) != want {
				t.Errorf("%s%v = %v conforms: %v, want %v", row.text, row.args, got, !want, want)
			}
		}
	}
}
