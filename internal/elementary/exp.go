//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

// ReduceByLn2 returns x as k·ln 2 + head + rest, where |head + rest| < 0.347. The head is exact, and the rest, below
// 2^−11, errs by less than u/1000. |x| must be below 350 in f32 and 5000 in f64.
func ReduceByLn2[T fp.Float](x T) (k int32, head, rest T) {
	n := fp.RoundToEven(T(x * Log2E[T]().Head))
	short, remainder := SplitLn2[T]()
	return int32(n), fp.Keep(fp.MulAdd(-n, short, fp.Keep(x))), fp.Keep(T(-n * remainder))
}

// expm1Reduced returns e^r − 1 for r = head + rest. Only the cubic term, at most 2.1% of the result, is rounded, so
// with the fit's the relative error is below 0.2u.
func expm1Reduced[T fp.Float](head, rest T) pair.Pair[T] {
	r := pair.FastSum(head, rest)
	square := pair.Product(r.Head, r.Head)
	sum := pair.FastSum(r.Head, T(0.5*square.Head))
	tails := fp.MulAdd(r.Tail, sum.Head, r.Tail) + fp.MulAdd(0.5, square.Tail, sum.Tail)
	return pair.FastSum(sum.Head, fp.MulAdd(T(r.Head*square.Head), expm1Series(r.Head), tails))
}

// Exp returns e^x as m·2^scale, with m between 0.7 and 1.42 and within 0.1u, for x in the range of ReduceByLn2.
func Exp[T fp.Float](x pair.Pair[T]) (m pair.Pair[T], scale int32) {
	k, head, rest := ReduceByLn2(x.Head)
	excess := expm1Reduced(head, rest+x.Tail)
	sum := pair.FastSum(1, excess.Head)
	return pair.Pair[T]{Head: sum.Head, Tail: sum.Tail + excess.Tail}, k
}

// Expm1 returns e^x − 1 within 0.25u, for |x| ≤ 80.
func Expm1[T fp.Float](x T) pair.Pair[T] {
	// e^x − 1 = (2^k − 1) + 2^k·(e^r − 1), and the first term is zero or the larger.
	k, head, rest := ReduceByLn2(x)
	excess := expm1Reduced(head, rest)
	power := Pow2[T](k)
	base := pair.FastSum(Select(k < 0, -1, power), Select(k < 0, power, -1))
	sum := pair.FastSum(base.Head, T(power*excess.Head))
	return pair.FastSum(sum.Head, fp.MulAdd(power, excess.Tail, sum.Tail+base.Tail))
}
