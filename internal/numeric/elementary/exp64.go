//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// The f64 exponential counts in steps of ln 2/64. What is left is below 0.0055, so its roundings count for little, and
// Taylor's series to r⁶ is within 2^−64.

// StepLn2 is the size of a step.
const StepLn2 = 0.693147180559945309417232121458176568 / 64

// NearestStep returns the integer nearest to x, for |x| < 2^31, in both types. Adding 1.5·2^52 rounds x, and leaves it in
// the low bits.
func NearestStep(x float64) (steps int32, rounded float64) {
	shifted := x + 0x1.8p52
	return int32(fp.Bits(shifted)), shifted - 0x1.8p52
}

// ReduceToSteps returns x as steps·ln 2/64 + head + rest, for |x| < 5000. The head is exact, and the rest within 2^−70.
func ReduceToSteps(x float64) (steps int32, head, rest float64) {
	const short = 0x1.62e42ffp-7 // StepLn2 to 29 bits
	steps, n := NearestStep(float64(x * (1 / StepLn2)))
	return steps, x - float64(n*short), float64(n * (short - StepLn2))
}

// curvature returns e^r − 1 − r.
func curvature(r float64) float64 {
	square := float64(r * r)
	higher := 1.0/24 + float64(r*(1.0/120)) + float64(square*(1.0/720))
	return float64(square*(0.5+float64(r*(1.0/6)))) + float64(float64(square*square)*higher)
}

// ExpOfSteps returns 2^(steps/64)·e^r as (head + tail)·2^scale, within 0.03u. The head is between 0.7 and 1.4, and the
// tail is up to 0.55% of it.
func ExpOfSteps(steps int32, r float64) (head, tail float64, scale int32) {
	steps += 32
	head = powersOfTwo[steps&63][0]
	return head, float64(head*(r+curvature(r))) + powersOfTwo[steps&63][1], steps >> 6
}

// expm1ByTable writes e^x − 1 as (p − 1) + head + (p − 1)·head + p·(e^r − 1 − head), for the power p of the steps. The
// first two terms are summed exactly, and the others are at most 1.4% of the result: 0.1u, with the series.
func expm1ByTable(x float64) pair.Pair[float64] {
	steps, head, rest := ReduceToSteps(x)
	r, row, unit := head+rest, powersOfTwo[(steps+32)&63], Pow2[float64]((steps+32)>>6)
	power, powerTail := float64(row[0]*unit), float64(row[1]*unit)
	// Below 2^53, the 1 is a multiple of the power's last place, which is all that FastSum needs.
	base := pair.FastSum(-1, power)
	if steps >= 53*64 {
		base = pair.Pair[float64]{Head: power, Tail: -1}
	}
	sum := pair.FastSum(base.Head, head)
	tails := fp.MulAdd(base.Head, head, fp.MulAdd(powerTail, r, powerTail)+base.Tail) + sum.Tail
	return pair.FastSum(sum.Head, fp.MulAdd(power, rest+curvature(r), tails))
}
