package front

import (
	"go/ast"
	"go/types"

	"github.com/argand/argand/internal/kernel"
)

func (l *lowering) call(call *ast.CallExpr) *kernel.Node {
	if l.info.Types[call.Fun].IsType() {
		return l.conversion(call)
	}
	n := &kernel.Node{Op: kernel.Call}
	var name *ast.Ident
	switch callee := withoutTypeArguments(call.Fun).(type) {
	case *ast.Ident:
		name = callee
	case *ast.SelectorExpr:
		name = callee.Sel
		if selection := l.info.Selections[callee]; selection != nil {
			l.receiver(n, callee, selection)
		}
	}
	switch object := l.info.Uses[name].(type) {
	case *types.Builtin:
		return l.builtin(call, object.Name())
	case *types.Func:
		n.Type, n.Name = l.typeOf(call), qualifiedName(object)
		if instance, isGeneric := l.info.Instances[name]; isGeneric {
			n.Types = l.typeArguments(instance.TypeArgs, call)
		}
		n.Args = append(n.Args, l.arguments(call)...)
		if source := l.packages[object.Pkg().Path()]; source != nil && source.intrinsics {
			n.Op, n.Name = kernel.Op(n.Name), ""
		}
		return n
	}
	l.refuse(call, "only declared functions and methods can be called")
	return nil
}

func withoutTypeArguments(callee ast.Expr) ast.Expr {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.IndexExpr:
		return ast.Unparen(callee.X)
	case *ast.IndexListExpr:
		return ast.Unparen(callee.X)
	default:
		return callee
	}
}

func (l *lowering) receiver(call *kernel.Node, method *ast.SelectorExpr, selection *types.Selection) {
	named, isNamed := types.Unalias(selection.Recv()).(*types.Named)
	if selection.Kind() != types.MethodVal || !isNamed {
		l.refuse(method, "a method can be called only on a value of its type")
	}
	call.Args = []*kernel.Node{l.expression(method.X)}
	call.Types = l.typeArguments(named.TypeArgs(), method)
}

func (l *lowering) typeArguments(list *types.TypeList, at positioned) []kernel.Type {
	var arguments []kernel.Type
	for argument := range list.Types() {
		arguments = append(arguments, l.lowerType(argument, at))
	}
	return arguments
}

func (l *lowering) arguments(call *ast.CallExpr) []*kernel.Node {
	args := make([]*kernel.Node, len(call.Args))
	for i, arg := range call.Args {
		if _, isSeveral := l.info.TypeOf(arg).(*types.Tuple); isSeveral {
			l.refuse(arg, "assign these results to variables before passing them on")
		}
		args[i] = l.expression(arg)
	}
	return args
}

func (l *lowering) conversion(call *ast.CallExpr) *kernel.Node {
	to, from := l.info.TypeOf(call), l.info.TypeOf(call.Args[0])
	if value := l.info.Types[call.Args[0]].Value; value != nil && (l.isFloat(to) || !l.isFloat(from)) && !isConcreteFloat(from) {
		return l.constant(call.Args[0], value, to) // T(1) is no constant to Go, as T is not known
	}
	n := kernel.NewNode(kernel.Convert, l.typeOf(call), l.arguments(call)...)
	switch operand := n.Args[0].Type; {
	case !operand.IsScalar() && operand != n.Type:
		l.refuse(call, "a struct or an array cannot be converted; build a new one")
	case l.isFloat(to) != l.isFloat(from) && n.Type != kernel.I32 && operand != kernel.I32:
		l.refuse(call, "a float converts only to and from int32; fp.Bits gives its encoding")
	}
	return n
}

func isConcreteFloat(t types.Type) bool {
	basic, isBasic := t.Underlying().(*types.Basic)
	return isBasic && (basic.Kind() == types.Float32 || basic.Kind() == types.Float64)
}

func (l *lowering) builtin(call *ast.CallExpr, name string) *kernel.Node {
	if name != "min" && name != "max" {
		l.refuse(call, "%s is not in the kernel language; min, max and the len of an array variable are", name)
	}
	args := l.arguments(call)
	result := args[0]
	for _, arg := range args[1:] {
		result = kernel.NewNode(kernel.Op(name), result.Type, result, arg)
	}
	return result
}
