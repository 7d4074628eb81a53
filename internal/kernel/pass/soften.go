package pass

import (
	"cmp"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// Soften turns each operation on floats that is not left to the adapter into a call of package soft, on encodings. A
// float type that is not the adapter's then only holds values: nothing but ToWord, FromWord and Select is applied to it.
func Soften(c *Context, body *kernel.Node) *kernel.Node {
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch name, isBuiltin := n.Op.Builtin(); {
		case n.Op == kernel.Bits:
			return converted(n.Type, c.toWord(n.Args[0]))
		case n.Op == kernel.FromBits:
			return kernel.NewNode(kernel.FromWord, n.Type, truncated(n.Args[0], n.Type.Format()))
		case n.Op == kernel.Keep && (c.plain || !c.IsNative(n.Type)):
			return n.Args[0]
		case isBuiltin && !c.IsNative(n.Type):
			c.Err = cmp.Or(c.Err, fmt.Errorf("%s uses the adapter's own %s, which needs hardware arithmetic", c.Function.Name, name))
		case c.IsSoft(n):
			return c.softCall(unmirrored(n))
		}
		return n
	})
}

// IsSoft reports whether a node is an operation for package soft.
func (p *Pipeline) IsSoft(n *kernel.Node) bool {
	facts := n.Op.Facts()
	if facts.Soft == "" && facts.Mirrors == "" {
		return false
	}
	isTrusted := facts.Native == kernel.Always || facts.Native == kernel.IfPlain && p.plain || facts.Native == kernel.IfFused && !p.UnfusedFMA
	needsSoft := func(t kernel.Type) bool { return t.IsFloat() && !(isTrusted && p.IsNative(t)) }
	return needsSoft(n.Type) || needsSoft(n.Args[0].Type)
}

func (c *Context) softCall(n *kernel.Node) *kernel.Node {
	args := n.WithArgs(c.toWord).Args
	switch {
	case n.Type.IsFloat():
		return kernel.NewNode(kernel.FromWord, n.Type, call(c.SoftFunction(n), kernel.WordType(n.Type.Format()), args...))
	case n.Op == kernel.NotEqual:
		return kernel.NewNode(kernel.Not, n.Type, call(c.SoftFunction(n), n.Type, args...))
	}
	return call(c.SoftFunction(n), n.Type, args...)
}

// SoftFunction returns the function that does a soft operation, or nil after an error.
func (p *Pipeline) SoftFunction(n *kernel.Node) *kernel.Function {
	to, from := n.Type.Format(), n.Args[0].Type.Format()
	name, formats := unmirrored(n).Op.Facts().Soft, []fp.Format{from}
	switch {
	case n.Op != kernel.Convert:
	case from == 0:
		name, formats = "FromInt32", []fp.Format{to}
	case to == 0:
		name = "ToInt32"
	default:
		formats = []fp.Format{to, from}
	}
	var words []kernel.Type
	for _, format := range formats {
		words = append(words, kernel.WordType(format))
	}
	formats[0] |= fp.Format(n.Rounding)
	return p.instance("soft."+name, words, formats...)
}

// toWord returns a float's encoding, and any other value as it is.
func (c *Context) toWord(n *kernel.Node) *kernel.Node {
	switch {
	case !n.Type.IsFloat():
		return n
	case n.Op == kernel.FromWord:
		return n.Args[0]
	case n.Op == kernel.Constant && c.IsNative(n.Type):
		return kernel.NewConstant(kernel.U32, n.Value)
	}
	return kernel.NewNode(kernel.ToWord, kernel.WordType(n.Type.Format()), n)
}

// truncated returns as many of an integer's lower bits as a format has.
func truncated(bits *kernel.Node, format fp.Format) *kernel.Node {
	word := converted(kernel.WordType(format), bits)
	if format.Width() >= 32 {
		return word
	}
	return kernel.NewNode(kernel.And, word.Type, word, kernel.NewConstant(word.Type, 1<<format.Width()-1))
}
