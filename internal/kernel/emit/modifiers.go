package emit

import (
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// Negation and fp.Abs are integer code, so that they keep the bits of subnormals, zeros and NaNs. Where the value only
// feeds one of the adapter's own operations, which promises none of that, they can be the adapter's too. A GPU then
// folds them into that instruction.
const (
	ownNegate kernel.Op = "own -"
	ownAbs    kernel.Op = "own abs"
)

// withModifiers returns a function's body with those in its comparisons and fused multiply-adds.
func (p *printer) withModifiers(body *kernel.Node) *kernel.Node {
	// A compiler may take fma(-x, y, x * y) for zero. The library has fp.TwoProduct for that, but a user may write it.
	if strings.HasPrefix(p.source.Name, kernel.UserPackage+".") {
		return body
	}
	// An addend must have passed a barrier: a compiler may take fma(x, y, -(x * y)) for zero.
	isKept := map[string]bool{}
	markLocals(body, isKept, func(value *kernel.Node) bool { return value.Op == kernel.Keep || value.Op == kernel.Constant })
	var rewrite func(*kernel.Node) *kernel.Node
	rewrite = func(n *kernel.Node) *kernel.Node {
		n = withArgs(n, rewrite)
		for i, arg := range n.Args {
			switch {
			case !p.arithmetic.IsNative(arg.Type):
			case arg.Op == kernel.Abs && n.Op.IsComparison():
				arg.Op = ownAbs
			case arg.Op == kernel.Negate && n.Op == kernel.FMA && !p.arithmetic.UnfusedFMA:
				if i < 2 || arg.Args[0].Op == kernel.Local && isKept[arg.Args[0].Name] {
					arg.Op = ownNegate
				}
			}
		}
		return n
	}
	return rewrite(body)
}
