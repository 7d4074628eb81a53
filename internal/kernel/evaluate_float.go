package kernel

import (
	"math"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

func (a Arithmetic) floatEvaluator(s Signature) Evaluator {
	var evaluate Evaluator
	switch name, isBuiltin := s.Op.Builtin(); {
	case isBuiltin:
		evaluate = builtinEvaluator(name)
	case s.Op == Convert:
		evaluate = conversion(s.Result.Format(), s.Operands[0].Format())
	case s.Op == FromBits:
		mask := uint64(1)<<s.Result.Format().Width() - 1
		evaluate = func(x, _, _ uint64) uint64 { return x & mask }
	case s.Operands[0] == F64:
		evaluate = softEvaluator[uint64](s.Op, soft.Format(fp.F64))
	default:
		evaluate = softEvaluator[uint32](s.Op, soft.Format(s.Operands[0].Format()))
	}
	if a.LooseDivision && s.Result == F32 && (s.Op == Div || s.Op == Sqrt) {
		evaluate = loosened(evaluate)
	}
	if a.Flushes(s.Op) {
		in, out := flusher(s.Operands[0]), flusher(s.Result)
		unflushed := evaluate
		evaluate = func(x, y, z uint64) uint64 { return out(unflushed(in(x), in(y), in(z))) }
	}
	return evaluate
}

func softEvaluator[W word.Word](op Op, f soft.Format) Evaluator {
	unary := func(operation func(soft.Format, W) W) Evaluator {
		return func(x, _, _ uint64) uint64 { return uint64(operation(f, W(x))) }
	}
	binary := func(operation func(soft.Format, W, W) W) Evaluator {
		return func(x, y, _ uint64) uint64 { return uint64(operation(f, W(x), W(y))) }
	}
	classifier := func(is func(soft.Format, W) bool) Evaluator {
		return func(x, _, _ uint64) uint64 { return BoolBits(is(f, W(x))) }
	}
	switch op {
	case Add:
		return binary(soft.Add[W])
	case Sub:
		return binary(soft.Sub[W])
	case Mul:
		return binary(soft.Mul[W])
	case Div:
		return binary(soft.Div[W])
	case Min:
		return binary(soft.Min[W])
	case Max:
		return binary(soft.Max[W])
	case CopySign:
		return binary(soft.CopySign[W])
	case Negate:
		return unary(soft.Neg[W])
	case Abs:
		return unary(soft.Abs[W])
	case Sqrt:
		return unary(soft.Sqrt[W])
	case RoundToEven:
		return unary(soft.RoundToEven[W])
	case SignBit:
		return classifier(soft.SignBit[W])
	case IsNaN:
		return classifier(soft.IsNaN[W])
	case IsInf:
		return classifier(soft.IsInf[W])
	case IsFinite:
		return classifier(soft.IsFinite[W])
	case IsNormal:
		return classifier(soft.IsNormal[W])
	case IsZero:
		return classifier(soft.IsZero[W])
	case FMA:
		return func(x, y, z uint64) uint64 { return uint64(soft.FMA(f, W(x), W(y), W(z))) }
	case Scale:
		return func(x, n, _ uint64) uint64 { return uint64(soft.Scale(f, W(x), int32(n))) }
	case Exponent:
		return func(x, _, _ uint64) uint64 { return uint64(uint32(soft.Exponent(f, W(x)))) }
	case Keep, Bits:
		return func(x, _, _ uint64) uint64 { return x }
	}
	return comparison(op,
		func(x, y uint64) bool { return soft.Equal(f, W(x), W(y)) },
		func(x, y uint64) bool { return soft.Less(f, W(x), W(y)) },
		func(x, y uint64) bool { return soft.LessEqual(f, W(x), W(y)) })
}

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

func flusher(t Type) func(uint64) uint64 {
	f := soft.Format(t.Format())
	switch {
	case !t.IsFloat():
		return func(x uint64) uint64 { return x }
	case t.IsWide():
		return func(x uint64) uint64 { return soft.Flush(f, x) }
	}
	return func(x uint64) uint64 { return uint64(soft.Flush(f, uint32(x))) }
}

// loosened moves a normal f32 result by −2 to 2 steps, chosen by a hash of it: with its rounding, 2.5 ulp at worst.
func loosened(evaluate Evaluator) Evaluator {
	isNormal := func(x uint64) bool { return soft.IsNormal(soft.Format(fp.F32), uint32(x)) }
	return func(x, y, z uint64) uint64 {
		const goldenRatio = 0x9e3779b97f4a7c15
		result := evaluate(x, y, z)
		moved := result + ((x+result<<32)*goldenRatio>>32)%5 - 2
		if !isNormal(result) || !isNormal(moved) {
			return result
		}
		return moved
	}
}

// Builtin returns the Go name of the WGSL built-in that op is, if it is one.
func (op Op) Builtin() (name string, is bool) { return strings.CutPrefix(string(op), "builtin.") }

func builtinEvaluator(name string) Evaluator {
	function := map[string]func(x, y float32) float32{"Atan2": builtin.Atan2, "Pow": builtin.Pow}[name]
	if function == nil {
		unary := map[string]func(float32) float32{
			"Sin": builtin.Sin, "Cos": builtin.Cos, "Tan": builtin.Tan, "Asin": builtin.Asin, "Acos": builtin.Acos,
			"Atan": builtin.Atan, "Sinh": builtin.Sinh, "Cosh": builtin.Cosh, "Tanh": builtin.Tanh, "Exp": builtin.Exp,
			"Exp2": builtin.Exp2, "Log": builtin.Log, "Log2": builtin.Log2, "Floor": builtin.Floor, "Ceil": builtin.Ceil,
			"Trunc": builtin.Trunc, "InverseSqrt": builtin.InverseSqrt,
		}[name]
		function = func(x, _ float32) float32 { return unary(x) }
	}
	return func(x, y, _ uint64) uint64 {
		return uint64(math.Float32bits(function(math.Float32frombits(uint32(x)), math.Float32frombits(uint32(y)))))
	}
}
