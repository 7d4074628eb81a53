package front

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/argand/argand/internal/kernel"
)

func (l *lowering) countedLoop(loop *ast.ForStmt) []*kernel.Node {
	const form = "a loop must count, so that it surely ends: for i := int32(0); i < 8; i++"
	init, _ := loop.Init.(*ast.AssignStmt)
	if init == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 || loop.Cond == nil || loop.Post == nil {
		l.refuse(loop, form)
	}
	object := l.info.Defs[init.Lhs[0].(*ast.Ident)]
	start := l.expression(init.Rhs[0])
	if object == nil || start.Type != kernel.I32 && start.Type != kernel.U32 {
		l.refuse(init, "a loop's counter must be an int32 or a uint32")
	}
	counter := l.nameLocal(object)
	condition, post := l.expression(loop.Cond), l.statement(loop.Post)
	isCounter := func(n *kernel.Node) bool { return n.Op == kernel.Local && n.Name == counter }
	if !condition.Op.IsComparison() || !isCounter(condition.Args[0]) || len(post) != 1 || post[0].Op != kernel.Assign ||
		!isCounter(post[0].Args[0]) || !post[0].Args[1].Op.IsInfix() || !isCounter(post[0].Args[1].Args[0]) {
		l.refuse(loop, form)
	}
	l.counters[object] = true
	return []*kernel.Node{{Op: kernel.For, Name: counter, Args: []*kernel.Node{start, condition, post[0].Args[1], block(l.loopBody(loop.Body))}}}
}

func (l *lowering) loopBody(body *ast.BlockStmt) []*kernel.Node {
	defer func(outer bool) { l.inSwitch = outer }(l.inSwitch)
	l.inSwitch = false
	return l.statements(body.List)
}

func (l *lowering) rangeLoop(loop *ast.RangeStmt) []*kernel.Node {
	if loop.Tok == token.ASSIGN {
		l.refuse(loop, "a range loop must declare its own variables, with :=")
	}
	declared := func(expression ast.Expr) types.Object {
		if name, isName := expression.(*ast.Ident); isName && name.Name != "_" {
			return l.info.Defs[name]
		}
		return nil
	}
	var before, body []*kernel.Node
	var limit *kernel.Node
	array, overArray := l.info.TypeOf(loop.X).Underlying().(*types.Array)
	if overArray {
		limit = kernel.NewConstant(kernel.U32, uint64(array.Len()))
	} else {
		limit = l.count(loop.X)
	}
	var counter *kernel.Node
	if key := declared(loop.Key); key == nil {
		counter = kernel.NewLocal(l.freshName("i"), limit.Type)
	} else {
		counter = kernel.NewLocal(l.nameLocal(key), l.lowerType(key.Type(), key))
		l.counters[key] = true
		if limit.Op == kernel.Constant {
			limit = l.expression(loop.X)
		}
		if counter.Type != kernel.I32 && counter.Type != kernel.U32 {
			l.refuse(key, "a loop's counter must be an int32 or a uint32")
		}
	}
	if element := declared(loop.Value); element != nil {
		elements := l.expression(loop.X)
		if elements.Op != kernel.Table { // Go ranges over a copy
			var declaration *kernel.Node
			declaration, elements = l.hold("elements", elements)
			before = append(before, declaration)
		}
		body = append(body, l.declare(element, kernel.NewNode(kernel.Index, l.lowerType(element.Type(), element), elements, counter)))
	}
	t := counter.Type
	return append(before, &kernel.Node{Op: kernel.For, Name: counter.Name, Args: []*kernel.Node{
		kernel.NewConstant(t, 0), kernel.NewNode(kernel.Less, kernel.Bool, counter, limit),
		kernel.NewNode(kernel.Add, t, counter, kernel.NewConstant(t, 1)), block(append(body, l.loopBody(loop.Body)...)),
	}})
}
