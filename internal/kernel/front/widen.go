package front

import (
	"go/ast"
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// widenDirective sends the formats that Go lacks through f32. Written out, that would be a second call, and too much for
// Go to inline the function.
const widenDirective = "//argand:widen"

func widens(doc *ast.CommentGroup) bool {
	return doc != nil && slices.ContainsFunc(doc.List, func(line *ast.Comment) bool { return line.Text == widenDirective })
}

// widened turns the body "return f(x)" into "if fp.IsF64[T]() { return f(x) }; return T(f(float32(x)))".
func (l *lowering) widened(declaration *ast.FuncDecl, body *kernel.Node) *kernel.Node {
	t, direct := kernel.TypeParameter(0), body.Args[0]
	isNotT := func(n *kernel.Node) bool { return n.Type != t }
	if direct.Op != kernel.Return || direct.Args[0].Op != kernel.Call || isNotT(direct.Args[0]) ||
		!slices.Equal(direct.Args[0].Types, []kernel.Type{t}) || slices.ContainsFunc(direct.Args[0].Args, isNotT) {
		l.refuse(declaration, "after %s, a function must only return a call whose arguments and result are of its type parameter", widenDirective)
	}
	inF32 := &kernel.Node{Op: kernel.Call, Type: kernel.F32, Name: direct.Args[0].Name, Types: []kernel.Type{kernel.F32}}
	for _, arg := range direct.Args[0].Args {
		inF32.Args = append(inF32.Args, kernel.NewNode(kernel.Convert, kernel.F32, arg))
	}
	isF64 := &kernel.Node{Op: kernel.IsF64, Type: kernel.Bool, Types: []kernel.Type{t}}
	return block([]*kernel.Node{
		{Op: kernel.If, Line: direct.Line, Args: []*kernel.Node{isF64, body, block(nil)}},
		{Op: kernel.Return, Line: direct.Line, Args: []*kernel.Node{kernel.NewNode(kernel.Convert, t, inF32)}},
	})
}
