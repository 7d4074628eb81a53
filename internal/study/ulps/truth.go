package ulps

import (
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth/oracle"
)

// An Error is how far a result is off. Both figures are as large as can be where just one side is a NaN.
type Error struct {
	Ulps  float64 // from the true value, in units of the last place there
	Steps uint64  // from the correctly rounded value
}

// A truth is the true value of each float result. Nil stands for NaN.
type truth []*big.Float

// truthAt returns the truth for finite arguments, and whether the subject promises anything there. The poles of complex
// functions are left to Annex G.
func (s *Subject) truthAt(args []uint64) (t truth, promised bool) {
	values := make([]float64, len(args))
	for i, arg := range args {
		values[i] = valueOf(s.Inputs[i], arg)
	}
	if t = s.truth(values...); t == nil {
		return make(truth, s.floats), !s.IsComplex() && s.Tier != subject.Fast
	}
	if s.IsComplex() && slices.ContainsFunc(t, (*big.Float).IsInf) {
		return t, false
	}
	if s.Tier == subject.Fast {
		isPlain := func(f fp.Format, x uint64) bool { return f == 0 || f.IsNormal(x) || f.IsZero(x) }
		for i, arg := range args {
			if !isPlain(s.Inputs[i], arg) {
				return t, false
			}
		}
		return t, !slices.ContainsFunc(t, func(x *big.Float) bool { return !isPlain(s.Output, oracle.Round(s.Output, x)) })
	}
	return t, true
}

// rounded returns the correctly rounded results.
func (t truth) rounded(f fp.Format) []uint64 {
	encodings := make([]uint64, len(t))
	for i, x := range t {
		if encodings[i] = f.NaN(); x != nil {
			encodings[i] = oracle.Round(f, x)
		}
	}
	return encodings
}

// judge returns the error of one of a subject's Parts.
func (t truth) judge(f fp.Format, got []uint64, part int) Error {
	if part == len(t) {
		return Error{Ulps: t.roundoffs(f, got)}
	}
	if t[part] == nil {
		if f.IsNaN(got[part]) {
			return Error{}
		}
		return Error{inf, math.MaxUint64}
	}
	x, want := got[part], oracle.Round(f, t[part])
	if f.IsNaN(x) {
		// In e4m3 an overflow is a NaN.
		if f.HasInfinity() || f.Abs(want) < f.Max() {
			return Error{inf, math.MaxUint64}
		}
		x = f.CopySign(f.Max()+1, want)
	}
	value, exact := clamped(f, x), new(big.Float).Abs(t[part])
	if limit := clamped(f, f.Max()+1); exact.Cmp(limit) > 0 {
		exact = limit
	}
	binade := f.MinExponent()
	if exact.Sign() != 0 {
		binade = max(binade, min(exact.MantExp(nil)-1, f.MaxExponent()))
	}
	if t[part].Signbit() {
		value.Neg(value)
	}
	ulps, _ := value.SetMantExp(value.Sub(value, exact), f.Precision()-1-binade).Float64()
	return Error{math.Abs(ulps), soft.Steps(soft.Format(f), x, want)}
}

// clamped returns the value of an encoding, where the one after the largest finite value is one step above that.
func clamped(f fp.Format, x uint64) *big.Float {
	value := new(big.Float).SetPrec(128).SetFloat64(f.Float64(min(f.Abs(x), f.Max())))
	if f.Abs(x) > f.Max() {
		value.Add(value, big.NewFloat(math.Ldexp(1, f.MaxExponent()-f.Precision()+1)))
	}
	if f.SignBit(x) {
		value.Neg(value)
	}
	return value
}

// roundoffs returns |ẑ − z|/|z| in units of half the epsilon, where |z| counts as at least the least normal value. It is
// 0 where z overflows.
func (t truth) roundoffs(f fp.Format, got []uint64) float64 {
	if slices.ContainsFunc(t.rounded(f), func(x uint64) bool { return !f.IsFinite(x) }) {
		return 0
	}
	if !f.IsFinite(got[0]) || !f.IsFinite(got[1]) {
		return inf
	}
	binade := f.MinExponent()
	for _, x := range t {
		if x.Sign() != 0 {
			binade = max(binade, x.MantExp(nil))
		}
	}
	scaled := func(x *big.Float) float64 {
		value, _ := new(big.Float).SetMantExp(x, -binade).Float64()
		return value
	}
	gap := func(i int) float64 { return scaled(new(big.Float).Sub(clamped(f, got[i]), t[i])) }
	size := max(math.Hypot(scaled(t[0]), scaled(t[1])), math.Ldexp(1, f.MinExponent()-binade))
	return math.Ldexp(math.Hypot(gap(0), gap(1))/size, f.Precision())
}
