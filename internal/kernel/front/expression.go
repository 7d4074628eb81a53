package front

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/big"

	"github.com/argand/argand/internal/kernel"
)

func (l *lowering) expression(expression ast.Expr) *kernel.Node {
	if known := l.info.Types[expression]; known.Value != nil {
		return l.constant(expression, known.Value, known.Type)
	}
	switch expression := expression.(type) {
	case *ast.ParenExpr:
		return l.expression(expression.X)
	case *ast.Ident:
		return l.variable(expression)
	case *ast.SelectorExpr:
		return l.selector(expression)
	case *ast.IndexExpr:
		array := l.expression(expression.X)
		return kernel.NewNode(kernel.Index, l.typeOf(expression), array, l.count(expression.Index))
	case *ast.CompositeLit:
		return l.composite(expression)
	case *ast.UnaryExpr:
		return l.unary(expression)
	case *ast.BinaryExpr:
		return l.binary(expression, expression.Op, l.expression(expression.X), expression.Y)
	case *ast.CallExpr:
		return l.call(expression)
	}
	l.typeOf(expression) // its type usually says more about why
	l.refuse(expression, "this expression is not in the kernel language")
	return nil
}

func (l *lowering) constant(expression ast.Expr, value constant.Value, t types.Type) *kernel.Node {
	n := kernel.NewConstant(l.lowerType(t, expression), 0)
	switch {
	case n.Type == kernel.Bool:
		if constant.BoolVal(value) {
			n.Value = 1
		}
	case n.Type == kernel.F32:
		rounded, _ := constant.Float32Val(constant.ToFloat(value))
		n.Value = uint64(math.Float32bits(rounded + 0)) // a constant is never −0
	case n.Type == kernel.F64:
		rounded, _ := constant.Float64Val(constant.ToFloat(value))
		n.Value = math.Float64bits(rounded + 0)
	case l.isFloat(t):
		return &kernel.Node{Op: kernel.Literal, Type: n.Type, Name: exactText(value)}
	default:
		n.Value = integerBits(value, n.Type)
	}
	if name, isNamed := ast.Unparen(expression).(*ast.Ident); isNamed && n.Type != kernel.Bool {
		n.Name = name.Name
	}
	return n
}

// exactText spells a constant in hex, with the 512 bits to which the Go compiler holds it.
func exactText(value constant.Value) string {
	number := new(big.Float).SetPrec(512)
	switch exact := constant.Val(constant.ToFloat(value)).(type) {
	case *big.Rat:
		number.SetRat(exact)
	case *big.Float:
		number.Set(exact)
	}
	return number.Text('x', -1)
}

func integerBits(value constant.Value, t kernel.Type) uint64 {
	value = constant.ToInt(value)
	if unsigned, fits := constant.Uint64Val(value); fits {
		return unsigned
	}
	signed, _ := constant.Int64Val(value)
	if t == kernel.I32 {
		return uint64(uint32(signed))
	}
	return uint64(signed)
}

// count lowers an index or a shift count. A constant one may have any type.
func (l *lowering) count(expression ast.Expr) *kernel.Node {
	if value := l.info.Types[expression].Value; value != nil {
		return kernel.NewConstant(kernel.U32, min(integerBits(value, kernel.U64), math.MaxUint32))
	}
	count := l.expression(expression)
	if count.Type != kernel.I32 && count.Type != kernel.U32 && count.Type != kernel.FormatValue {
		l.refuse(expression, "an index or a shift count must be an int32 or a uint32")
	}
	return count
}

func (l *lowering) variable(name *ast.Ident) *kernel.Node {
	object, isVariable := l.info.ObjectOf(name).(*types.Var)
	if !isVariable {
		l.refuse(name, "%s is not a variable; a function can only be called", name.Name)
	}
	t := l.lowerType(object.Type(), name)
	if local, isLocal := l.locals[object]; isLocal {
		return kernel.NewLocal(local, t)
	}
	return &kernel.Node{Op: kernel.Table, Type: t, Name: qualifiedName(object)}
}

func (l *lowering) selector(selector *ast.SelectorExpr) *kernel.Node {
	selection := l.info.Selections[selector]
	if selection == nil {
		return l.variable(selector.Sel)
	}
	if selection.Kind() != types.FieldVal {
		l.refuse(selector, "a method can only be called")
	}
	return member(l.expression(selector.X), selection.Index()[0])
}

func member(record *kernel.Node, i int) *kernel.Node {
	_, fields := record.Type.Struct()
	return &kernel.Node{Op: kernel.Member, Type: fields[i].Type, Name: fields[i].Name, Value: uint64(i), Args: []*kernel.Node{record}}
}

func (l *lowering) composite(literal *ast.CompositeLit) *kernel.Node {
	composed := kernel.NewNode(kernel.Compose, l.typeOf(literal))
	if len(literal.Elts) == 0 {
		return kernel.NewNode(kernel.Zero, composed.Type)
	}
	for _, t := range composed.Type.Members() {
		composed.Args = append(composed.Args, kernel.NewNode(kernel.Zero, t))
	}
	position := 0
	for _, element := range literal.Elts {
		if keyed, isKeyed := element.(*ast.KeyValueExpr); isKeyed {
			position, element = l.position(literal, keyed.Key), keyed.Value
		}
		composed.Args[position] = l.expression(element)
		position++
	}
	return composed
}

func (l *lowering) position(literal *ast.CompositeLit, key ast.Expr) int {
	record, isStruct := l.info.TypeOf(literal).Underlying().(*types.Struct)
	if !isStruct {
		return int(l.count(key).Value)
	}
	position := 0
	for record.Field(position).Name() != key.(*ast.Ident).Name {
		position++
	}
	return position
}

func (l *lowering) unary(unary *ast.UnaryExpr) *kernel.Node {
	t, operand := l.typeOf(unary), l.expression(unary.X)
	if unary.Op == token.ADD {
		return operand
	}
	return kernel.NewNode(map[token.Token]kernel.Op{token.SUB: kernel.Negate, token.NOT: kernel.Not, token.XOR: kernel.Invert}[unary.Op], t, operand)
}

func (l *lowering) binary(at ast.Node, operator token.Token, left *kernel.Node, right ast.Expr) *kernel.Node {
	op := kernel.Op(operator.String())
	switch {
	case !left.Type.IsScalar():
		l.refuse(at, "structs and arrays cannot be compared; compare their parts")
	case op == kernel.ShiftLeft || op == kernel.ShiftRight:
		return kernel.NewNode(op, left.Type, left, l.count(right))
	case op.IsComparison():
		return kernel.NewNode(op, kernel.Bool, left, l.expression(right))
	case (op == kernel.Div || op == kernel.Remainder) && left.Type != kernel.I32 && left.Type != kernel.U32 && !l.isFloat(l.info.TypeOf(right)):
		l.refuse(at, "integers can be divided only as int32 or uint32, which is all that a GPU has")
	}
	return kernel.NewNode(op, left.Type, left, l.expression(right))
}
