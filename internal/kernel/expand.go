package kernel

import (
	"slices"
	"strings"
	"unicode"
)

// maxExpandedSize is the size, in Cost's instructions, of a shift by a masked count in 64 bits.
const maxExpandedSize = 6

// expandCall replaces a call of a private one-line helper on integers by that line, or returns nil. Software adapters
// spend more on inlining such a call than on the code in it, and a constant argument often folds the line further.
func (s *specialization) expandCall(call *Node) *Node {
	callee := call.Callee
	if call.Op != Call || strings.IndexFunc(unqualified(callee.Name), unicode.IsUpper) == 0 || callee.Cost.Size > maxExpandedSize ||
		len(callee.Body.Args) != 1 || callee.Body.Args[0].Op != Return {
		return nil
	}
	line, uses, plain := callee.Body.Args[0].Args[0], map[string]int{}, true
	line.Walk(func(n *Node) {
		plain = plain && n.Type.IsScalar() && !n.Type.IsFloat() && n.Op != Call
		if n.Op == Local {
			uses[n.Name]++
		}
	})
	for i, param := range callee.Params {
		isAtom := call.Args[i].Op == Local || call.Args[i].Op == Constant
		plain = plain && (isAtom || uses[param.Name] < 2)
	}
	if !plain {
		return nil
	}
	return line.Rewrite(func(n *Node) *Node {
		if n.Op == Local {
			return call.Args[slices.IndexFunc(callee.Params, func(param Field) bool { return param.Name == n.Name })]
		}
		return s.simplify(n)
	})
}
