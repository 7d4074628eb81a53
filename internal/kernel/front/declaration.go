package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

const maxTypeParams = 4

// lowering is the state of lowering one function or table.
type lowering struct {
	*loader
	firstLine int
	results   *types.Tuple
	result    kernel.Type
	locals    map[types.Object]string
	uses      map[string]int        // how many locals have each source name
	counters  map[types.Object]bool // of loops; they may not be assigned
	inSwitch  bool                  // rather than in a loop, for what break would leave
}

// refuse abandons the lowering; lowerDeclaration turns the panic back into an error.
func (l *lowering) refuse(at positioned, reason string, args ...any) {
	panic(l.errorAt(at.Pos(), reason, args...))
}

func (l *loader) lowerDeclaration(declaration ast.Decl) (functions []*kernel.Function, err error) {
	defer kernel.Recover(&err)
	switch declaration := declaration.(type) {
	case *ast.FuncDecl:
		return []*kernel.Function{l.begin(declaration).function(declaration)}, nil
	case *ast.GenDecl:
		for _, spec := range declaration.Specs {
			if spec, isValue := spec.(*ast.ValueSpec); isValue && declaration.Tok == token.VAR {
				for i := range spec.Names {
					functions = append(functions, l.begin(spec).table(spec, i, declaration.Doc))
				}
			}
		}
	}
	return functions, nil
}

func (l *loader) begin(declaration ast.Node) *lowering {
	return &lowering{
		loader: l, firstLine: l.fileSet.PositionFor(declaration.Pos(), false).Line,
		locals: map[types.Object]string{}, uses: map[string]int{}, counters: map[types.Object]bool{},
	}
}

func (l *lowering) header(name *ast.Ident, doc *ast.CommentGroup) *kernel.Function {
	object := l.info.Defs[name]
	if object == nil || name.Name == "_" {
		l.refuse(name, "a function or table needs a name")
	}
	return &kernel.Function{
		Name: qualifiedName(object), Doc: strings.TrimSpace(doc.Text()),
		File: l.fileSet.PositionFor(name.Pos(), false).Filename, Line: l.firstLine,
	}
}

// qualifiedName returns the name by which a function, a method or a table is linked.
func qualifiedName(object types.Object) string {
	if function, isFunction := object.(*types.Func); isFunction && function.Signature().Recv() != nil {
		if receiver, isNamed := types.Unalias(function.Signature().Recv().Type()).(*types.Named); isNamed {
			return qualifiedName(receiver.Obj()) + "." + object.Name()
		}
	}
	return object.Pkg().Name() + "." + object.Name()
}

func (l *lowering) table(spec *ast.ValueSpec, i int, groupDoc *ast.CommentGroup) *kernel.Function {
	doc := spec.Doc
	if doc == nil {
		doc = groupDoc
	}
	table := l.header(spec.Names[i], doc)
	if len(spec.Values) != len(spec.Names) {
		l.refuse(spec, "a variable outside a function is a constant table, and needs its value")
	}
	table.Body = l.expression(spec.Values[i])
	table.Result = table.Body.Type
	table.Body.Walk(func(n *kernel.Node) {
		if n.Op != kernel.Constant && n.Op != kernel.Compose && n.Op != kernel.Zero {
			l.refuse(spec, "a table may hold only constants")
		}
	})
	return table
}

func (l *lowering) function(declaration *ast.FuncDecl) *kernel.Function {
	function := l.header(declaration.Name, declaration.Doc)
	signature := l.info.Defs[declaration.Name].(*types.Func).Signature()
	if declaration.Body == nil || signature.Results().Len() == 0 {
		l.refuse(declaration, "a function needs a body and a result")
	}
	typeParams := signature.TypeParams()
	if receiver := signature.Recv(); receiver != nil {
		typeParams = signature.RecvTypeParams()
		function.Params = append(function.Params, l.parameter(receiver))
	}
	if typeParams.Len() > maxTypeParams {
		l.refuse(declaration, "a function may have at most %d type parameters", maxTypeParams)
	}
	for typeParam := range typeParams.TypeParams() {
		function.TypeParams = append(function.TypeParams, l.constraint(typeParam))
	}
	for param := range signature.Params().Variables() {
		function.Params = append(function.Params, l.parameter(param))
	}
	l.results = signature.Results()
	l.result = l.lowerType(l.results, declaration)
	function.Result = l.result

	var body []*kernel.Node
	for result := range l.results.Variables() {
		if result.Name() != "" {
			body = append(body, l.declare(result, kernel.NewNode(kernel.Zero, l.lowerType(result.Type(), result))))
		}
	}
	function.Body = block(append(body, l.statements(declaration.Body.List)...))
	if !kernel.Leaves(function.Body) {
		l.refuse(declaration, "%s must end with a return", declaration.Name.Name)
	}
	if widens(declaration.Doc) {
		function.Body = l.widened(declaration, function.Body)
	}
	return function
}

func (l *lowering) parameter(param *types.Var) kernel.Field {
	return kernel.Field{Name: l.nameLocal(param), Type: l.lowerType(param.Type(), param)}
}

func (l *lowering) nameLocal(local types.Object) string {
	l.locals[local] = l.freshName(local.Name())
	return l.locals[local]
}

// freshName makes names unique within a function, so that the IR needs no scopes.
func (l *lowering) freshName(name string) string {
	if name == "" || name == "_" {
		name = "unused"
	}
	if l.uses[name]++; l.uses[name] > 1 {
		return fmt.Sprintf("%s#%d", name, l.uses[name])
	}
	return name
}

func (l *lowering) declare(local types.Object, value *kernel.Node) *kernel.Node {
	return &kernel.Node{Op: kernel.Declare, Name: l.nameLocal(local), Args: []*kernel.Node{value}}
}

// hold gives a value a local of its own, and returns the declaration and a reference to it.
func (l *lowering) hold(name string, value *kernel.Node) (declaration, local *kernel.Node) {
	name = l.freshName(name)
	return &kernel.Node{Op: kernel.Declare, Name: name, Args: []*kernel.Node{value}}, kernel.NewLocal(name, value.Type)
}

func block(statements []*kernel.Node) *kernel.Node {
	return kernel.NewNode(kernel.Block, "", statements...)
}
