//argand:kernel

// Package pair holds a number as the unevaluated sum of two floats, which nearly doubles the precision.
//
// With u the unit roundoff, every bound here assumes finite operands, and that neither a head overflows nor a tail
// underflows: on a GPU that flushes subnormals, an f32 pair has its full precision only above 2^−100. Every
// intermediate of an error-free transformation passes through fp.Keep, since an optimiser that reassociates would
// otherwise prove the tail to be zero; the product from fp.TwoProduct has passed one already. The bounds hold with a
// division and a square root that err by 2.5 ulp.
package pair

import "github.com/argand/argand/core/fp"

// Pair is the number Head + Tail, where Tail is at most a few units in the last place of Head.
type Pair[T fp.Float] struct{ Head, Tail T }

// Of returns x as a pair.
func Of[T fp.Float](x T) Pair[T] { return Pair[T]{x, 0} }

// As returns x in generic code that has found T to be its type.
func As[T, Known fp.Float](x Pair[Known]) Pair[T] { return Pair[T]{T(x.Head), T(x.Tail)} }

// Sum returns a + b exactly.
func Sum[T fp.Float](a, b T) Pair[T] {
	a, b = fp.Keep(a), fp.Keep(b)
	sum := fp.Keep(a + b)
	bShare := fp.Keep(sum - a)
	aShare := fp.Keep(sum - bShare)
	return Pair[T]{sum, fp.Keep(fp.Keep(a-aShare) + fp.Keep(b-bShare))}
}

// FastSum returns big + small exactly, in half the operations of Sum, if big is a multiple of the last place of
// small: so if it is zero or the larger, or if it is an integer and |small| < 2^24.
func FastSum[T fp.Float](big, small T) Pair[T] {
	big, small = fp.Keep(big), fp.Keep(small)
	sum := fp.Keep(big + small)
	return Pair[T]{sum, fp.Keep(small - fp.Keep(sum-big))}
}

// FastSumOfKept is FastSum without the barriers on its operands, for those in which a compiler can find no sum to
// regroup and no rounding to skip: constants, and values that have passed a barrier, times a power of two.
func FastSumOfKept[T fp.Float](big, small T) Pair[T] {
	sum := fp.Keep(big + small)
	return Pair[T]{sum, fp.Keep(small - fp.Keep(sum-big))}
}

// Product returns a·b exactly.
func Product[T fp.Float](a, b T) Pair[T] {
	product, lost := fp.TwoProduct(a, b)
	return Pair[T]{product, fp.Keep(lost)}
}

// Remainder returns n − q·d, rounded once, where n has passed a barrier and n − q·d is exact for the rounded product:
// so if q·d is zero, or within a factor of two of n.
func Remainder[T fp.Float](n, q, d T) T {
	if fp.IsF64[T]() {
		return fp.FMA(-q, d, n)
	}
	if mulAddIsFused() {
		return fp.Keep(fp.MulAdd(-q, d, n))
	}
	back, lost := fp.TwoProduct(q, d)
	return fp.Keep(fp.Keep(n-back) - lost)
}

// mulAddIsFused is a constant for each arithmetic: the last bit of this square survives only in a fused operation.
func mulAddIsFused() bool { return fp.MulAdd[float32](1+0x1p-12, 1+0x1p-12, -1-0x1p-11) != 0 }

// Value returns x rounded to one float.
func (x Pair[T]) Value() T { return fp.Keep(x.Head) + fp.Keep(x.Tail) }

// Normalized returns the same number with a head that is its rounded value.
func (x Pair[T]) Normalized() Pair[T] { return FastSum(x.Head, x.Tail) }

// Neg returns −x.
func (x Pair[T]) Neg() Pair[T] { return Pair[T]{-x.Head, -x.Tail} }

// Times returns x·power, where power is ± a power of two, exactly.
func (x Pair[T]) Times(power T) Pair[T] { return Pair[T]{T(x.Head * power), T(x.Tail * power)} }

// AddFloat returns x + y, normalized, with a relative error of a few u².
func (x Pair[T]) AddFloat(y T) Pair[T] {
	sum := Sum(x.Head, y)
	return FastSum(sum.Head, sum.Tail+x.Tail)
}

// Add returns x + y, normalized, within a few u²·(|x| + |y|). Where the heads may cancel and the operands are
// exact, AddCancelling does better.
func (x Pair[T]) Add(y Pair[T]) Pair[T] {
	sum := Sum(x.Head, y.Head)
	return FastSum(sum.Head, sum.Tail+(x.Tail+y.Tail))
}

// Sub returns x − y, as Add does.
func (x Pair[T]) Sub(y Pair[T]) Pair[T] { return x.Add(y.Neg()) }

// AddCancelling returns x + y, normalized, with a relative error of 3u² however much normalized operands cancel.
func (x Pair[T]) AddCancelling(y Pair[T]) Pair[T] {
	heads, tails := Sum(x.Head, y.Head), Sum(x.Tail, y.Tail)
	sum := FastSum(heads.Head, heads.Tail+tails.Head)
	return FastSum(sum.Head, sum.Tail+tails.Tail)
}

// MulFloat returns x·y with a relative error of a few u².
func (x Pair[T]) MulFloat(y T) Pair[T] {
	head, lost := fp.TwoProduct(x.Head, y)
	return Pair[T]{head, T(x.Tail*y) + lost}
}

// Mul returns x·y with a relative error of a few u².
func (x Pair[T]) Mul(y Pair[T]) Pair[T] {
	head, lost := fp.TwoProduct(x.Head, y.Head)
	return Pair[T]{head, T(x.Head*y.Tail) + (T(x.Tail*y.Head) + lost)}
}

// RoundedProduct returns Mul as one float.
func (x Pair[T]) RoundedProduct(y Pair[T]) T {
	product := x.Mul(y)
	return product.Head + fp.Keep(product.Tail)
}

// Squared returns x² with a relative error of a few u².
func (x Pair[T]) Squared() Pair[T] {
	head, lost := fp.TwoProduct(x.Head, x.Head)
	return Pair[T]{head, T((x.Head+x.Head)*x.Tail) + lost}
}

// Div returns x/y with a relative error below 100u². Both y and 1/y must be normal.
func (x Pair[T]) Div(y Pair[T]) Pair[T] {
	// The two divisions do not wait for each other, and on a GPU they are one.
	return x.DivByReciprocal(y, x.Head/y.Head, 1/y.Head)
}

// DivByReciprocal is Div, given the quotient of the heads and the reciprocal of y's, each within a few ulps.
func (x Pair[T]) DivByReciprocal(y Pair[T], quotient, reciprocal T) Pair[T] {
	quotient = fp.Keep(quotient)
	residual := Remainder(fp.Keep(x.Head), quotient, y.Head)
	return Pair[T]{quotient, T(fp.MulAdd(-quotient, y.Tail, residual+x.Tail) * reciprocal)}
}

// Sqrt returns √x, for x ≥ 0, with a relative error below 100u².
func (x Pair[T]) Sqrt() Pair[T] {
	root := fp.Keep(fp.Sqrt(x.Head))
	divisor := root
	if root < fp.MinNormal[T]() {
		divisor = fp.MinNormal[T]() // the root is 0, and so is the residual
	}
	return Pair[T]{root, T((Remainder(fp.Keep(x.Head), root, root) + x.Tail) * (0.5 / divisor))}
}

// PositiveRoot is Sqrt for x > 0.
func (x Pair[T]) PositiveRoot() Pair[T] {
	root := fp.Keep(fp.Sqrt(x.Head))
	return Pair[T]{root, T((Remainder(fp.Keep(x.Head), root, root) + x.Tail) * (0.5 / root))}
}
