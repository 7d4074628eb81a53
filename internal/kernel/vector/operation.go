package vector

import (
	"math"
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// A scalar of the source is a vector here, with a lane for each element.
//
// In lanes of 64 bits, an f32 is held as the f64 of the same value, and a 32-bit integer has anything above it. In
// lanes of 32 bits, a 64-bit integer has only its lower half.
type scalar struct {
	*value
	kernel.Type
	fits bool   // an integer's upper 32 bits are zeros: those of its lane, or those that its lane has no room for
	low  *value // if it is set, it has a 64-bit integer's lower half, and is less work

	isKnown bool
	bits    uint64 // as the source has them, if it is known
}

func (g *graph) floatOf(x float64) *value {
	if g.width == 32 {
		return g.splat(uint64(math.Float32bits(float32(x))))
	}
	return g.splat(math.Float64bits(x))
}

func (f *follower) known(t kernel.Type, bits uint64) scalar {
	s := scalar{value: f.splat(bits), Type: t, fits: bits>>32 == 0, isKnown: true, bits: bits}
	switch {
	case t == kernel.Bool:
		s.value = f.splat(-bits)
	case t == kernel.F32 && f.width == 64:
		s.value = f.floatOf(float64(math.Float32frombits(uint32(bits))))
	}
	return s
}

func (f *follower) operate(s kernel.Signature, args []scalar) scalar {
	if !slices.ContainsFunc(args, func(arg scalar) bool { return !arg.isKnown }) {
		operands := append(args, scalar{}, scalar{})
		return f.known(s.Result, kernel.Arithmetic{}.Evaluator(s)(operands[0].bits, operands[1].bits, operands[2].bits))
	}
	if mirror := s.Op.Facts().Mirrors; mirror != "" {
		s.Op, args = mirror, []scalar{args[1], args[0]}
	}
	x := args[0]
	if f.width == 32 && (s.Result == kernel.F64 || x.Type == kernel.F64) {
		panic(tooWide{})
	}
	var result scalar
	switch {
	case s.Op == kernel.Select:
		return f.merge(args[2].value, args[1:2], args[:1])[0]
	case s.Op == kernel.Keep:
		return x
	case s.Op == kernel.Convert && (x.IsFloat() || s.Result.IsFloat()):
		result.value = f.convert(x, s.Result)
	case x.Type == kernel.Bool:
		result = f.onBooleans(s.Op, args)
	case x.IsFloat() || s.Result.IsFloat():
		result = f.onFloats(s, args)
	default:
		result = f.onIntegers(s, args)
	}
	if result.value == nil {
		panic(rarePath{})
	}
	result.Type = s.Result
	return result
}

func (f *follower) onBooleans(op kernel.Op, args []scalar) scalar {
	x, y := args[0].value, args[len(args)-1].value
	switch op {
	case kernel.Not:
		return scalar{value: f.not(x)}
	case kernel.And, kernel.AndAlso:
		return scalar{value: f.and(x, y)}
	case kernel.Or, kernel.OrElse:
		return scalar{value: f.or(x, y)}
	case kernel.NotEqual:
		return scalar{value: f.xor(x, y)}
	case kernel.Equal:
		return scalar{value: f.not(f.xor(x, y))}
	case kernel.Bit:
		return scalar{value: f.opWith(integer("VPSRL", f.width), f.width-1, x), fits: true}
	}
	return scalar{}
}

// onFloats returns no value for what AVX2 lacks.
func (f *follower) onFloats(s kernel.Signature, args []scalar) scalar {
	x, y, format := args[0].value, args[min(1, len(args)-1)].value, args[0].Format()
	infinity := f.floatOf(math.Inf(1))
	// Go's min gives a NaN if either is one, and takes −0 to be less than +0.
	minimum := func(x, y *value) *value { return f.or(f.op(f.float("VMIN"), x, y), f.op(f.float("VMIN"), y, x)) }
	var v *value
	switch s.Op {
	case kernel.Negate:
		v = f.negate(x)
	case kernel.Abs:
		v = f.abs(x)
	case kernel.CopySign:
		v = f.or(f.abs(x), f.and(y, f.topBit()))
	case kernel.Min:
		v = minimum(x, y)
	case kernel.Max:
		v = f.negate(minimum(f.negate(x), f.negate(y)))
	case kernel.SignBit:
		v = x
	case kernel.IsNaN:
		v = f.compare(unordered, x, x)
	case kernel.IsInf:
		v = f.compare(equal, f.abs(x), infinity)
	case kernel.IsFinite:
		v = f.compare(less, f.abs(x), infinity)
	case kernel.IsNormal:
		v = f.and(f.compare(less, f.abs(x), infinity), f.compare(lessEqual, f.known(args[0].Type, format.MinNormal()).value, f.abs(x)))
	case kernel.IsZero:
		v = f.compare(equal, x, f.zeros())
	case kernel.Equal, kernel.NotEqual, kernel.Less, kernel.LessEqual:
		v = f.compare(map[kernel.Op]int{kernel.Equal: equal, kernel.NotEqual: notEqual, kernel.Less: less, kernel.LessEqual: lessEqual}[s.Op], x, y)
	case kernel.Scale, kernel.Exponent:
	default:
		if f.width == 64 && (s.Result == kernel.F32 || args[0].Type == kernel.F32) {
			f.refuse("%s of a float32 cannot share a path with float64", s.Op)
		}
		return scalar{value: f.arithmetic(s.Op, x, y, args[len(args)-1].value), Type: s.Result, fits: f.width == 32}
	}
	return scalar{value: v}
}

func (f *follower) arithmetic(op kernel.Op, x, y, z *value) *value {
	const nearestQuietly = 8
	switch op {
	case kernel.Bits, kernel.FromBits:
		return x
	case kernel.Add:
		return f.add(x, y)
	case kernel.Sub:
		return f.subtract(x, y)
	case kernel.Mul:
		return f.multiply(x, y)
	case kernel.Div:
		return f.op(f.float("VDIV"), x, y)
	case kernel.Sqrt:
		return f.op(f.float("VSQRT"), x)
	case kernel.FMA:
		return f.fused(x, y, z)
	case kernel.Remainder:
		return f.fused(f.negate(y), z, x)
	case kernel.RoundToEven:
		return f.opWith(f.float("VROUND"), nearestQuietly, x)
	}
	return nil
}

// convert gives a float that is out of the range of int32 the value that compiled Go does on amd64.
func (f *follower) convert(x scalar, to kernel.Type) *value {
	switch {
	case f.width == 32:
		return f.op(map[bool]string{true: "VCVTDQ2PS", false: "VCVTTPS2DQ"}[to.IsFloat()], x.value)
	case to == kernel.I32:
		return f.resized("VPMOVZXDQ", f.resized("VCVTTPD2DQY", x.value))
	case x.Type == kernel.I32:
		// The integer, plus 2^31, becomes the low bits of 2^52.
		biased := f.xor(f.and(x.value, f.splat(1<<32-1)), f.floatOf(0x1p52+0x1p31))
		x.value = f.subtract(biased, f.floatOf(0x1p52+0x1p31))
	}
	if to == kernel.F32 {
		return f.resized("VCVTPS2PD", f.narrowed(x.value))
	}
	return x.value
}

// narrowed returns four f64 values as f32, in a half vector.
func (g *graph) narrowed(x *value) *value {
	if x.mnemonic == "VCVTPS2PD" {
		return x.args[0]
	}
	return g.resized("VCVTPD2PSY", x)
}
