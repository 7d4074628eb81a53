package pass

import "github.com/argand/argand/internal/kernel"

// UseModifiers leaves some negations and absolute values to the adapter. They are integer code otherwise, so that they
// keep the bits of subnormals, zeros and NaNs. That is needless where the value only feeds one of the adapter's own
// comparisons or fused multiply-adds, which promise none of it, and a GPU then folds them into that instruction.
func UseModifiers(c *Context, body *kernel.Node) *kernel.Node {
	// A compiler may take fma(-x, y, x * y) for zero. The library has fp.TwoProduct for that, but other code may write it.
	if !c.Hardware || c.Function.Foreign {
		return body
	}
	// An addend must have passed a barrier: a compiler may take fma(x, y, -(x * y)) for zero.
	isKept := map[string]bool{}
	markLocals(body, isKept, func(value *kernel.Node) bool { return value.Op == kernel.Keep || value.Op == kernel.Constant })
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		return n.WithArgs(func(arg *kernel.Node) *kernel.Node {
			switch {
			case arg.Op == kernel.Abs && n.Op.IsComparison() && c.IsNative(arg.Type):
				return kernel.NewNode(kernel.NativeAbs, arg.Type, arg.Args...)
			case arg.Op == kernel.Negate && n.Op == kernel.FMA && !c.IsSoft(n):
				if x := arg.Args[0]; arg != n.Args[2] || x.Op == kernel.Local && isKept[x.Name] {
					return kernel.NewNode(kernel.NativeNegate, arg.Type, x)
				}
			}
			return arg
		})
	})
}
