package vector

import (
	"math/bits"

	"github.com/argand/argand/internal/kernel"
)

// integer completes the mnemonic of an instruction on integers of a width.
func integer(stem string, width int) string { return stem + map[int]string{32: "D", 64: "Q"}[width] }

// The selectors of VPSHUFD that copy each lane's lower or upper half to the other, and that of VPBLENDD for upper halves.
const (
	bothLower   = 0xa0
	bothUpper   = 0xf5
	upperHalves = 0xaa
)

// onIntegers returns no value for what AVX2 lacks.
func (f *follower) onIntegers(s kernel.Signature, args []scalar) scalar {
	x, y := args[0], args[len(args)-1]
	width := 32
	if x.IsWide() {
		width = f.width
	}
	switch s.Op {
	case kernel.Convert:
		return f.resize(x, s.Result)
	case kernel.And:
		return scalar{value: f.and(x.value, y.value), fits: x.fits || y.fits}
	case kernel.AndNot:
		return scalar{value: f.and(x.value, f.not(y.value)), fits: x.fits}
	case kernel.Or:
		return scalar{value: f.or(x.value, y.value), fits: x.fits && y.fits}
	case kernel.Xor:
		return scalar{value: f.xor(x.value, y.value), fits: x.fits && y.fits}
	case kernel.Invert:
		return scalar{value: f.not(x.value)}
	case kernel.Negate:
		return scalar{value: f.op(integer("VPSUB", width), f.zeros(), x.value)}
	case kernel.Add:
		return scalar{value: f.sum(width, x.value, y.value)}
	case kernel.Sub:
		if y.isKnown {
			return scalar{value: f.sum(width, x.value, f.splat(-y.bits))}
		}
		return scalar{value: f.op(integer("VPSUB", width), x.value, y.value)}
	case kernel.Mul:
		if width == 32 {
			return scalar{value: f.op("VPMULLD", x.value, y.value)}
		}
	case kernel.ShiftLeft, kernel.ShiftRight:
		return f.shift(s.Op, width, x, y)
	case kernel.Equal, kernel.NotEqual, kernel.Less, kernel.LessEqual, kernel.Min, kernel.Max:
		f.needWhole(x, y)
		return f.order(s.Op, width, x, y)
	}
	return scalar{}
}

// needWhole refuses an operation that would read the half of a 64-bit integer that its lane has no room for.
func (f *follower) needWhole(operands ...scalar) {
	for _, x := range operands {
		if f.width == 32 && x.IsWide() && !x.fits {
			f.refuse("this needs all 64 bits of an integer, among float32; convert it to 32 bits first")
		}
	}
}

// sum adds integers, and joins the constants of two sums.
func (g *graph) sum(width int, x, y *value) *value {
	mnemonic := integer("VPADD", width)
	if x.isConstant() {
		x, y = y, x
	}
	switch {
	case x.isConstant():
		return g.splat(x.bits + y.bits)
	case y.isConstant() && x.mnemonic == mnemonic && x.args[1].isConstant():
		return g.op(mnemonic, x.args[0], g.sum(width, x.args[1], y))
	}
	return g.op(mnemonic, x, y)
}

func (f *follower) resize(x scalar, to kernel.Type) scalar {
	switch {
	case x.IsWide() == to.IsWide():
		return x
	case f.width == 32:
		return scalar{value: x.value, fits: !x.IsSigned()}
	case x.IsWide() && x.low != nil:
		return scalar{value: x.low}
	case x.IsWide():
		return x
	case x.IsSigned():
		signs := f.opWith("VPSRAD", 31, f.opWith("VPSHUFD", bothLower, x.value))
		return scalar{value: f.opWith("VPBLENDD", upperHalves, x.value, signs), low: x.value}
	case x.fits:
		return x
	}
	return scalar{value: f.and(x.value, f.splat(1<<32-1)), fits: true, low: x.value}
}

func (f *follower) shift(op kernel.Op, width int, x, by scalar) scalar {
	stem := "VPSLL"
	if op == kernel.ShiftRight {
		f.needWhole(x)
		if stem = "VPSRL"; x.IsSigned() && (width == 64 || !x.IsWide()) {
			stem = "VPSRA"
		}
	}
	fits, count := op == kernel.ShiftRight && x.fits, int(min(by.bits, 64))
	switch {
	case !by.isKnown && width == 32:
		return scalar{value: f.op(integer(stem+"V", width), x.value, by.value), fits: fits}
	case !by.isKnown && stem == "VPSRA":
		return scalar{}
	case !by.isKnown:
		return scalar{value: f.op(integer(stem+"V", width), x.value, f.and(by.value, f.splat(1<<32-1))), fits: fits}
	case width == 64 && stem == "VPSRA" && count < 32:
		return scalar{value: f.opWith("VPBLENDD", upperHalves, f.opWith("VPSRLQ", count, x.value), f.opWith("VPSRAD", count, x.value))}
	case width == 64 && stem == "VPSRA":
		low := f.opWith("VPSHUFD", bothUpper, f.opWith("VPSRAD", count-32, x.value))
		return scalar{value: f.opWith("VPBLENDD", upperHalves, low, f.opWith("VPSRAD", 31, x.value)), low: low}
	case width == 64 && stem == "VPSLL" && count >= 32 && x.low != nil:
		x.value = x.low
	}
	return scalar{value: f.opWith(integer(stem, width), count, x.value), fits: fits || stem == "VPSRL" && count >= 32}
}

// order compares two integers, or picks one of them.
func (f *follower) order(op kernel.Op, width int, x, y scalar) scalar {
	isSigned := x.IsSigned() && (width == 64 || !x.IsWide())
	atTop := func(mask *value) *value {
		if width < f.width {
			return f.opWith("VPSHUFD", bothLower, mask)
		}
		return mask
	}
	isLess := func(x, y *value) *value {
		if !isSigned && (width < f.width || !f.lacksTopBit(x) || !f.lacksTopBit(y)) {
			// AVX2 compares only signed integers. Adding half the range puts unsigned ones in that order.
			x, y = f.sum(width, x, f.splat(1<<(width-1))), f.sum(width, y, f.splat(1<<(width-1)))
		}
		return atTop(f.op(integer("VPCMPGT", width), y, x))
	}
	switch op {
	case kernel.Equal:
		if y.isKnown && y.bits == 0 && x.mnemonic == "VPAND" && x.args[1].isConstant() {
			if bit := x.args[1].bits << (64 - width); bits.OnesCount64(bit) == 1 {
				return scalar{value: f.not(f.opWith(integer("VPSLL", f.width), bits.LeadingZeros64(bit)+f.width-width, x.args[0]))}
			}
		}
		return scalar{value: atTop(f.op(integer("VPCMPEQ", width), x.value, y.value))}
	case kernel.NotEqual:
		return scalar{value: f.not(f.order(kernel.Equal, width, x, y).value)}
	case kernel.Less:
		return scalar{value: isLess(x.value, y.value)}
	case kernel.LessEqual:
		return scalar{value: f.not(isLess(y.value, x.value))}
	}
	picked := scalar{fits: x.fits && y.fits}
	switch {
	case op == kernel.Min && !isSigned && width == f.width && f.negated(y.value) == x.value:
		picked.value = f.abs(x.value) // the form in which Go can inline the encoding of |x|
	case width == 32:
		picked.value = f.op(map[kernel.Op]string{kernel.Min: "VPMIN", kernel.Max: "VPMAX"}[op]+map[bool]string{true: "SD", false: "UD"}[isSigned], x.value, y.value)
	case op == kernel.Min:
		picked.value = f.choose(isLess(x.value, y.value), x.value, y.value)
	default:
		picked.value = f.choose(isLess(x.value, y.value), y.value, x.value)
	}
	return picked
}
