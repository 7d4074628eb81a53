package kernel

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
)

func (a Arithmetic) floatEvaluator(s Signature) Evaluator {
	from, to, meaning := s.Operands[0].Format(), s.Result.Format(), floatMeanings.of(s.Op)
	evaluate := func(x, y, z uint64) uint64 { return meaning(from, x, y, z) }
	switch builtin := s.Op.Facts().builtin.(type) {
	case func(float32) float32:
		return func(x, _, _ uint64) uint64 { return fp.Bits(builtin(fp.FromBits[float32](x))) }
	case func(x, y float32) float32:
		return func(x, y, _ uint64) uint64 { return fp.Bits(builtin(fp.FromBits[float32](x), fp.FromBits[float32](y))) }
	}
	switch {
	case s.Op == Convert:
		evaluate = conversion(to, from)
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
var floatMeanings = meanings[func(f fp.Format, x, y, z uint64) uint64]{
	{Add, func(f fp.Format, x, y, _ uint64) uint64 { return f.Add(x, y) }},
	{Sub, func(f fp.Format, x, y, _ uint64) uint64 { return f.Sub(x, y) }},
	{Mul, func(f fp.Format, x, y, _ uint64) uint64 { return f.Mul(x, y) }},
	{Div, func(f fp.Format, x, y, _ uint64) uint64 { return f.Div(x, y) }},
	{Sqrt, func(f fp.Format, x, _, _ uint64) uint64 { return f.Sqrt(x) }},
	{FMA, fp.Format.FMA},
	{Min, func(f fp.Format, x, y, _ uint64) uint64 { return soft.Min(soft.Format(f), x, y) }},
	{Max, func(f fp.Format, x, y, _ uint64) uint64 { return soft.Max(soft.Format(f), x, y) }},
	{RoundToEven, func(f fp.Format, x, _, _ uint64) uint64 { return soft.RoundToEven(soft.Format(f), x) }},
	{Scale, func(f fp.Format, x, n, _ uint64) uint64 { return f.Scale(x, int(int32(n))) }},
	{Exponent, func(f fp.Format, x, _, _ uint64) uint64 { return int32Bits(f.Exponent(x)) }},
	{Negate, func(f fp.Format, x, _, _ uint64) uint64 { return f.Neg(x) }},
	{NativeNegate, func(f fp.Format, x, _, _ uint64) uint64 { return f.Neg(x) }},
	{Abs, func(f fp.Format, x, _, _ uint64) uint64 { return f.Abs(x) }},
	{NativeAbs, func(f fp.Format, x, _, _ uint64) uint64 { return f.Abs(x) }},
	{CopySign, func(f fp.Format, x, y, _ uint64) uint64 { return f.CopySign(x, y) }},
	{Flush, func(f fp.Format, x, _, _ uint64) uint64 { return flushed(f, x) }},
	{SignBit, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.SignBit(x)) }},
	{IsNaN, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.IsNaN(x)) }},
	{IsInf, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.IsInf(x)) }},
	{IsFinite, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.IsFinite(x)) }},
	{IsNormal, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.IsNormal(x)) }},
	{IsZero, func(f fp.Format, x, _, _ uint64) uint64 { return BoolBits(f.IsZero(x)) }},
	{Equal, func(f fp.Format, x, y, _ uint64) uint64 { return BoolBits(f.Equal(x, y)) }},
	{NotEqual, func(f fp.Format, x, y, _ uint64) uint64 { return BoolBits(!f.Equal(x, y)) }},
	{Less, func(f fp.Format, x, y, _ uint64) uint64 { return BoolBits(f.Less(x, y)) }},
	{LessEqual, func(f fp.Format, x, y, _ uint64) uint64 { return BoolBits(f.LessEqual(x, y)) }},
	{Keep, sameBits}, {Bits, sameBits}, {ToWord, sameBits}, {FromWord, sameBits},
}

func sameBits(_ fp.Format, x, _, _ uint64) uint64 { return x }

// conversion converts between formats, where the zero format stands for int32. Every value of either is an f64, so the
// way through that rounds only once.
func conversion(to, from fp.Format) Evaluator {
	switch {
	case from == 0:
		return func(n, _, _ uint64) uint64 { return to.FromFloat64(float64(int32(n))) }
	case to == 0:
		return func(x, _, _ uint64) uint64 {
			return uint64(uint32(soft.ToInt32(soft.Format(fp.F64), fp.F64.Convert(from, x))))
		}
	}
	return func(x, _, _ uint64) uint64 { return to.Convert(from, x) }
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
