package front

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/argand/argand/internal/kernel"
)

func (l *lowering) statements(statements []ast.Stmt) []*kernel.Node {
	var lowered []*kernel.Node
	for _, statement := range statements {
		if statement == nil {
			continue
		}
		for _, n := range l.statement(statement) {
			lowered = append(lowered, l.located(n, statement))
		}
	}
	return lowered
}

func (l *lowering) located(statement *kernel.Node, at ast.Node) *kernel.Node {
	if statement.Line == 0 {
		statement.Line = l.fileSet.PositionFor(at.Pos(), false).Line - l.firstLine
	}
	return statement
}

func (l *lowering) statement(statement ast.Stmt) []*kernel.Node {
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
		return nil
	case *ast.BlockStmt:
		return l.statements(statement.List)
	case *ast.DeclStmt:
		return l.localDeclaration(statement.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if statement.Tok == token.ASSIGN || statement.Tok == token.DEFINE {
			return l.assignment(statement.Lhs, statement.Rhs)
		}
		operator := statement.Tok - token.ADD_ASSIGN + token.ADD
		left := l.place(statement.Lhs[0])
		return []*kernel.Node{assign(left, l.binary(statement, operator, left, statement.Rhs[0]))}
	case *ast.IncDecStmt:
		left := l.place(statement.X)
		return []*kernel.Node{assign(left, l.stepped(statement, left))}
	case *ast.ReturnStmt:
		return l.returning(statement)
	case *ast.IfStmt:
		return append(l.statements([]ast.Stmt{statement.Init}), kernel.NewNode(kernel.If, "",
			l.expression(statement.Cond), block(l.statements(statement.Body.List)), block(l.statements([]ast.Stmt{statement.Else}))))
	case *ast.SwitchStmt:
		return l.switching(statement)
	case *ast.ForStmt:
		return l.countedLoop(statement)
	case *ast.RangeStmt:
		return l.rangeLoop(statement)
	case *ast.BranchStmt:
		return []*kernel.Node{l.branch(statement)}
	case *ast.ExprStmt:
		l.expression(statement.X)
		l.refuse(statement, "the result of this call is not used, and a kernel function does nothing else")
	}
	l.refuse(statement, "this statement is not in the kernel language, which has assignments, if, switch, for and return")
	return nil
}

func assign(left, right *kernel.Node) *kernel.Node {
	return kernel.NewNode(kernel.Assign, "", left, right)
}

// stepped returns the value that ++ or -- gives.
func (l *lowering) stepped(statement *ast.IncDecStmt, value *kernel.Node) *kernel.Node {
	one := kernel.NewConstant(value.Type, 1)
	if l.isFloat(l.info.TypeOf(statement.X)) {
		one = &kernel.Node{Op: kernel.Literal, Type: value.Type, Name: "1"}
	}
	if statement.Tok == token.INC {
		return kernel.NewNode(kernel.Add, value.Type, value, one)
	}
	return kernel.NewNode(kernel.Sub, value.Type, value, one)
}

func (l *lowering) localDeclaration(declaration *ast.GenDecl) []*kernel.Node {
	if declaration.Tok != token.VAR {
		return nil
	}
	var lowered []*kernel.Node
	for _, spec := range declaration.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
			if len(spec.Values) == 0 {
				lowered = append(lowered, l.declare(l.info.Defs[name], kernel.NewNode(kernel.Zero, l.typeOf(name))))
			}
		}
		if len(spec.Values) > 0 {
			lowered = append(lowered, l.assignment(names, spec.Values)...)
		}
	}
	return lowered
}

// place lowers what is assigned to.
func (l *lowering) place(expression ast.Expr) *kernel.Node {
	place := l.expression(expression)
	if place.Root().Op != kernel.Local {
		l.refuse(expression, "a table is constant, and cannot be assigned to")
	}
	if name, isName := ast.Unparen(expression).(*ast.Ident); isName && l.counters[l.info.ObjectOf(name)] {
		l.refuse(expression, "only its loop may change the counter %s", name.Name)
	}
	return place
}

// assignment lowers =, := and var. As in Go, every value and every index is read before any variable changes.
func (l *lowering) assignment(lefts, rights []ast.Expr) []*kernel.Node {
	var before, after, values []*kernel.Node
	hold := func(name string, value *kernel.Node) *kernel.Node {
		declaration, local := l.hold(name, value)
		before = append(before, declaration)
		return local
	}
	for _, right := range rights {
		values = append(values, l.expression(right))
	}
	if len(values) < len(lefts) {
		values = members(hold("results", values[0]))
	}
	changed := map[string]bool{}
	readsChanged := func(n *kernel.Node) (reads bool) {
		n.Walk(func(part *kernel.Node) { reads = reads || part.Op == kernel.Local && changed[part.Name] })
		return reads
	}
	for i, left := range lefts {
		name, isName := ast.Unparen(left).(*ast.Ident)
		if isName && name.Name == "_" {
			continue
		}
		if isName && l.info.Defs[name] != nil {
			before = append(before, l.declare(l.info.Defs[name], values[i]))
			continue
		}
		place := l.place(left)
		if readsChanged(values[i]) {
			values[i] = hold(kernel.SourceName(place.Root().Name), values[i])
		}
		for part := place; part.Op != kernel.Local; part = part.Args[0] {
			if part.Op == kernel.Index && readsChanged(part.Args[1]) {
				part.Args[1] = hold("index", part.Args[1])
			}
		}
		after = append(after, assign(place, values[i]))
		changed[place.Root().Name] = true
	}
	return append(before, after...)
}

func members(record *kernel.Node) []*kernel.Node {
	var all []*kernel.Node
	for i := range record.Type.Members() {
		all = append(all, member(record, i))
	}
	return all
}

func (l *lowering) returning(statement *ast.ReturnStmt) []*kernel.Node {
	var before, values []*kernel.Node
	for _, result := range statement.Results {
		values = append(values, l.expression(result))
	}
	if len(values) == 0 {
		for result := range l.results.Variables() {
			values = append(values, kernel.NewLocal(l.locals[result], l.lowerType(result.Type(), result)))
		}
	}
	if len(values) < l.results.Len() && values[0].Type != l.result { // another function's results, under other names
		declaration, results := l.hold("results", values[0])
		before, values = []*kernel.Node{declaration}, members(results)
	}
	if len(values) > 1 {
		values = []*kernel.Node{kernel.NewNode(kernel.Compose, l.result, values...)}
	}
	return append(before, kernel.NewNode(kernel.Return, "", values[0]))
}

// switching lowers a switch to a chain of ifs.
func (l *lowering) switching(statement *ast.SwitchStmt) []*kernel.Node {
	defer func(outer bool) { l.inSwitch = outer }(l.inSwitch)
	l.inSwitch = true
	lowered := l.statements([]ast.Stmt{statement.Init})
	var tag *kernel.Node
	if statement.Tag != nil {
		if tag = l.expression(statement.Tag); tag.Op != kernel.Local {
			var declaration *kernel.Node
			declaration, tag = l.hold("tag", tag)
			lowered = append(lowered, declaration)
		}
	}
	var cases, otherwise []*kernel.Node
	for _, clause := range statement.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			otherwise = l.statements(clause.Body)
			continue
		}
		cases = append(cases, l.located(kernel.NewNode(kernel.If, "", l.caseCondition(tag, clause), block(l.statements(clause.Body))), clause))
	}
	for _, branch := range slices.Backward(cases) {
		branch.Args = append(branch.Args, block(otherwise))
		otherwise = []*kernel.Node{branch}
	}
	return append(lowered, otherwise...)
}

func (l *lowering) caseCondition(tag *kernel.Node, clause *ast.CaseClause) (condition *kernel.Node) {
	for _, value := range clause.List {
		var matches *kernel.Node
		if tag == nil {
			matches = l.expression(value)
		} else {
			matches = l.binary(value, token.EQL, tag, value)
		}
		if condition != nil {
			matches = kernel.NewNode(kernel.OrElse, kernel.Bool, condition, matches)
		}
		condition = matches
	}
	return condition
}

func (l *lowering) branch(statement *ast.BranchStmt) *kernel.Node {
	switch {
	case statement.Label != nil || statement.Tok == token.FALLTHROUGH:
		l.refuse(statement, "labels, goto and fallthrough are not in the kernel language")
	case statement.Tok == token.CONTINUE:
		return &kernel.Node{Op: kernel.Continue}
	case l.inSwitch:
		l.refuse(statement, "this break would leave only the switch; use if")
	}
	return &kernel.Node{Op: kernel.Break}
}
