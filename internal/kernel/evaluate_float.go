package kernel

import (
	"cmp"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

func (a Arithmetic) floatEvaluator(s Signature) Evaluator {
	from, to := s.Operands[0].Format(), s.Result.Format()
	rounder := to.With(s.Rounding)
	var evaluate Evaluator
	switch meaning := cmp.Or(s.Op.Facts().builtin, floatMeanings.of(s.Op)).(type) {
	case func(fp.Format, uint64) uint64:
		evaluate = func(x, _, _ uint64) uint64 { return meaning(from, x) }
	case func(fp.Format, uint64, uint64) uint64:
		evaluate = func(x, y, _ uint64) uint64 { return meaning(from, x, y) }
	case func(fp.Rounder, uint64) uint64:
		evaluate = func(x, _, _ uint64) uint64 { return meaning(rounder, x) }
	case func(fp.Rounder, uint64, uint64) uint64:
		evaluate = func(x, y, _ uint64) uint64 { return meaning(rounder, x, y) }
	case func(fp.Rounder, uint64, uint64, uint64) uint64:
		evaluate = func(x, y, z uint64) uint64 { return meaning(rounder, x, y, z) }
	case func(fp.Format, uint64) bool:
		evaluate = func(x, _, _ uint64) uint64 { return BoolBits(meaning(from, x)) }
	case func(fp.Format, uint64, uint64) bool:
		evaluate = func(x, y, _ uint64) uint64 { return BoolBits(meaning(from, x, y)) }
	case func(float32) float32:
		evaluate = func(x, _, _ uint64) uint64 { return fp.Bits(meaning(fp.FromBits[float32](x))) }
	case func(x, y float32) float32:
		evaluate = func(x, y, _ uint64) uint64 { return fp.Bits(meaning(fp.FromBits[float32](x), fp.FromBits[float32](y))) }
	}
	switch {
	case s.Op == Convert:
		evaluate = conversion(rounder, to, from)
	case s.Op == RoundToEven:
		evaluate = func(x, _, _ uint64) uint64 { return soft.RoundToEven(soft.Format(to)|soft.Format(s.Rounding), x) }
	case s.Op == FromBits:
		mask := uint64(1)<<to.Width() - 1
		evaluate = func(x, _, _ uint64) uint64 { return x & mask }
	case a.LooseDivision && to == fp.F32 && (s.Op == Div || s.Op == Sqrt):
		evaluate = loosened(evaluate)
	}
	if !a.Flushes(s.Op) {
		return evaluate
	}
	return func(x, y, z uint64) uint64 {
		return flushed(to, evaluate(flushed(from, x), flushed(from, y), flushed(from, z)))
	}
}

// floatMeanings take the format of the first operand.
var floatMeanings = meanings[any]{
	{Add, fp.Rounder.Add}, {Sub, fp.Rounder.Sub}, {Mul, fp.Rounder.Mul}, {Div, fp.Rounder.Div}, {Sqrt, fp.Rounder.Sqrt}, {FMA, fp.Rounder.FMA},
	{Negate, fp.Format.Neg}, {NativeNegate, fp.Format.Neg}, {Abs, fp.Format.Abs}, {NativeAbs, fp.Format.Abs},
	{CopySign, fp.Format.CopySign}, {SignBit, fp.Format.SignBit}, {IsNaN, fp.Format.IsNaN}, {IsInf, fp.Format.IsInf},
	{IsFinite, fp.Format.IsFinite}, {IsNormal, fp.Format.IsNormal}, {IsZero, fp.Format.IsZero},
	{Equal, fp.Format.Equal}, {Less, fp.Format.Less}, {LessEqual, fp.Format.LessEqual},
	{Keep, sameBits}, {Bits, sameBits}, {ToWord, sameBits}, {FromWord, sameBits}, {Flush, flushed},
	{NotEqual, func(f fp.Format, x, y uint64) bool { return !f.Equal(x, y) }},
	{Min, func(f fp.Format, x, y uint64) uint64 { return soft.Min(soft.Format(f), x, y) }},
	{Max, func(f fp.Format, x, y uint64) uint64 { return soft.Max(soft.Format(f), x, y) }},
	{Scale, func(r fp.Rounder, x, n uint64) uint64 { return r.Scale(x, int(int32(n))) }},
	{Exponent, func(f fp.Format, x uint64) uint64 { return int32Bits(f.Exponent(x)) }},
}

func sameBits(_ fp.Format, x uint64) uint64 { return x }

// conversion converts between formats, where the zero format stands for int32. Every value of either is an f64, so the
// way through that rounds only once.
func conversion(rounder fp.Rounder, to, from fp.Format) Evaluator {
	switch {
	case from == 0:
		return func(n, _, _ uint64) uint64 { return rounder.FromFloat64(float64(int32(n))) }
	case to == 0:
		return func(x, _, _ uint64) uint64 {
			return uint64(uint32(soft.ToInt32(soft.Format(fp.F64), fp.F64.Convert(from, x))))
		}
	}
	return func(x, _, _ uint64) uint64 { return rounder.Convert(from, x) }
}

// flushed leaves alone what is no float, and so has the zero format.
func flushed(f fp.Format, x uint64) uint64 {
	if f == 0 {
		return x
	}
	return soft.Flush(soft.Format(f), x)
}

// loosened moves a normal f32 result by −2 to 2 steps, chosen by a hash of it: with its rounding, 2.5 ulp at worst.
func loosened(evaluate Evaluator) Evaluator {
	return func(x, y, z uint64) uint64 {
		const goldenRatio = 0x9e3779b97f4a7c15
		result := evaluate(x, y, z)
		moved := result + ((x+result<<32)*goldenRatio>>32)%5 - 2
		if !fp.F32.IsNormal(result) || !fp.F32.IsNormal(moved) {
			return result
		}
		return moved
	}
}
