package pass

import "github.com/argand/argand/internal/kernel"

// Flush spells out what a flushing arithmetic does around each soft operation. The adapter's own do as they will.
func Flush(c *Context, body *kernel.Node) *kernel.Node {
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		if !c.Flushes(n.Op) || !c.IsSoft(n) {
			return n
		}
		n = n.WithArgs(c.flushedOperand)
		if n.Type.IsFloat() {
			return kernel.NewNode(kernel.Flush, n.Type, n)
		}
		return n
	})
}

// flushedOperand leaves alone what cannot be subnormal.
func (c *Context) flushedOperand(n *kernel.Node) *kernel.Node {
	if !n.Type.IsFloat() || n.Op == kernel.Flush || c.Flushes(n.Op) || n.Op == kernel.Constant && !n.Type.Format().IsSubnormal(n.Value) {
		return n
	}
	return kernel.NewNode(kernel.Flush, n.Type, n)
}
