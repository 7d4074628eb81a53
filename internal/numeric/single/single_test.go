package single

import (
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/cmath"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/regions"
	"github.com/argand/argand/internal/testing/testenv"
)

func twins[T fp.Float]() map[string][2]any {
	return map[string][2]any{
		"cabs": {Abs[T], cmath.Abs[T]}, "carg": {Arg[T], cmath.Arg[T]}, "cpolar": {Polar[T], cmath.Polar[T]},
		"csqrt": {Sqrt[T], cmath.Sqrt[T]}, "crsqrt": {Rsqrt[T], cmath.Rsqrt[T]}, "cexp": {Exp[T], cmath.Exp[T]}, "cexpm1": {Expm1[T], cmath.Expm1[T]},
		"clog": {Log[T], cmath.Log[T]}, "clog10": {Log10[T], cmath.Log10[T]}, "clog1p": {Log1p[T], cmath.Log1p[T]},
		"csin": {Sin[T], cmath.Sin[T]}, "ccos": {Cos[T], cmath.Cos[T]}, "ctan": {Tan[T], cmath.Tan[T]},
		"csinh": {Sinh[T], cmath.Sinh[T]}, "ccosh": {Cosh[T], cmath.Cosh[T]}, "ctanh": {Tanh[T], cmath.Tanh[T]},
		"casin": {Asin[T], cmath.Asin[T]}, "cacos": {Acos[T], cmath.Acos[T]}, "catan": {Atan[T], cmath.Atan[T]},
		"casinh": {Asinh[T], cmath.Asinh[T]}, "cacosh": {Acosh[T], cmath.Acosh[T]}, "catanh": {Atanh[T], cmath.Atanh[T]},
		"cpow": {Pow[T], cmath.Pow[T]}, "cpow_real": {PowReal[T], cmath.PowReal[T]},
	}
}

func call[T fp.Float](function any, x [4]T) (re, im T) {
	switch f := function.(type) {
	case func(T, T) T:
		return f(x[0], x[1]), 0
	case func(T, T) (T, T):
		return f(x[0], x[1])
	case func(T, T, T) (T, T):
		return f(x[0], x[1], x[2])
	}
	return function.(func(T, T, T, T) (T, T))(x[0], x[1], x[2], x[3])
}

// In a long run, each function gets 10^8 arguments in each format.
func TestTheBitsAreThoseOfPortableGo(t *testing.T) {
	t.Run("f32", checkBits[float32])
	t.Run("f64", checkBits[float64])
}

func checkBits[T fp.Float](t *testing.T) {
	f := fp.FormatOf[T]()
	s, all := regions.NewSampler(f, 16), slices.Concat(regions.Plane, regions.Finer)
	var pool [][4]T
	for i := range 20_000 {
		x := [4]T{T(s.NormFloat64()), T(s.NormFloat64()), T(s.NormFloat64()), T(s.NormFloat64())}
		if re, im := all[s.IntN(len(all))].EitherWay(s); i%4 == 0 {
			x[0], x[1] = T(re), T(im)
		}
		if specials := cases.Specials(f); i%16 == 1 {
			x[s.IntN(4)] = fp.FromBits[T](specials[s.IntN(len(specials))])
		}
		pool = append(pool, x)
	}
	count := len(pool)
	if testenv.Sweeps() {
		count = 1e8
	}
	for _, function := range subject.All(subject.Precise) {
		if function.Soft || !strings.HasPrefix(function.Kernel, "cmath.") {
			continue
		}
		t.Run(function.Name, func(t *testing.T) {
			t.Parallel()
			twin, random := twins[T]()[function.Name], regions.NewSampler(f, 17)
			for i := range count {
				x := pool[i%len(pool)]
				for part := 0; i >= len(pool) && part < len(x); part++ {
					x[part] = fp.FromBits[T](fp.Bits(x[part]) ^ random.Uint64()>>(65-f.Precision()+i%23))
				}
				re, im := call(twin[0], x)
				if wantRe, wantIm := call(twin[1], x); !f.Same(fp.Bits(re), fp.Bits(wantRe)) || !f.Same(fp.Bits(im), fp.Bits(wantIm)) {
					t.Fatalf("%s%x = %x, %x, and in portable Go %x, %x", function.Name, x, re, im, wantRe, wantIm)
				}
			}
		})
	}
}
