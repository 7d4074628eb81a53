//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// ReduceByLn2 returns x as k·ln 2 + head + rest, where |head + rest| < 0.347. The head is exact, and the rest, below
// 2^−11, errs by less than u/1000. |x| must be below 350 in f32, and 5000 in f64.
func ReduceByLn2[T fp.Float](x T) (k int32, head, rest T) {
	n := fp.RoundToEven(T(x * Log2E[T]().Head))
	short, remainder := SplitLn2[T]()
	return Integer(n), fp.Keep(fp.MulAdd(-n, short, fp.Keep(x))), fp.Keep(T(n * -remainder))
}

// expm1Reduced returns e^r − 1 for r = head + rest. Only the cubic term, at most 2.1% of the result, is rounded, so
// with the fit's the relative error is below 0.2u.
func expm1Reduced(head, rest float32) pair.Pair[float32] {
	r := pair.FastSum(head, rest)
	square := pair.Product(r.Head, r.Head)
	sum := pair.FastSum(r.Head, float32(0.5*square.Head))
	tails := fp.MulAdd(r.Tail, sum.Head, r.Tail) + fp.MulAdd(0.5, square.Tail, sum.Tail)
	return pair.FastSum(sum.Head, fp.MulAdd(float32(r.Head*square.Head), expm1Series(r.Head), tails))
}

// Exp returns e^x as m·2^scale, with m between 0.7 and 1.42 and within 0.1u, for |x| below 350 in f32 and 5000 in f64.
func Exp[T fp.Float](x pair.Pair[T]) (m pair.Pair[T], scale int32) {
	if fp.IsF64[T]() {
		steps, head, rest := ReduceToSteps(float64(x.Head))
		power, tail, scale := ExpOfSteps(steps, head+(rest+float64(x.Tail)))
		return pair.FastSum(T(power), T(tail)), scale
	}
	k, head, rest := ReduceByLn2(float32(x.Head))
	excess := expm1Reduced(head, rest+float32(x.Tail))
	sum := pair.FastSum(1, excess.Head)
	return pair.Pair[T]{Head: T(sum.Head), Tail: T(sum.Tail + excess.Tail)}, k
}

// Expm1 returns e^x − 1 within 0.25u, for |x| ≤ 80.
func Expm1[T fp.Float](x T) pair.Pair[T] {
	if fp.IsF64[T]() {
		return pair.As[T](expm1ByTable(float64(x)))
	}
	// e^x − 1 = (2^k − 1) + 2^k·(e^r − 1), and the first term is zero or the larger.
	k, head, rest := ReduceByLn2(float32(x))
	excess := expm1Reduced(head, rest)
	power := Pow2[float32](k)
	base := pair.FastSum(Select(k < 0, -1, power), Select(k < 0, power, -1))
	sum := pair.FastSum(base.Head, float32(power*excess.Head))
	return pair.As[T](pair.FastSum(sum.Head, fp.MulAdd(power, excess.Tail, sum.Tail+base.Tail)))
}
