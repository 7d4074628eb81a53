//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// DotNet is Smith's method with the tie |c| = |d| sent to the other branch. That changes only the sign of a zero:
// (1 + i) / (1 − i) has the real part −0 here, and +0 under Smith.
func DotNet[T fp.Float](a, b, c, d T) (re, im T) {
	if fp.Abs(c) == fp.Abs(d) {
		// Smith takes a tie as it comes, so multiplying both operands by −i selects its other formula.
		a, b, c, d = b, -a, d, -c
	}
	return Smith(a, b, c, d)
}
