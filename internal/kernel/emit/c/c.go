// Package c spells the part of C99 that is also C++11, CUDA and HIP.
package c

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// Preamble must come before the declarations.
//
//go:embed preamble.h
var Preamble string

//go:embed primitives.h
var primitivesOfAnyWidth string

var primitives = strings.NewReplacer("$W", "32", "$REAL", "float", "$R", "f", "$F", "f", "$LL", "").Replace(primitivesOfAnyWidth) + "\n" +
	strings.NewReplacer("$W", "64", "$REAL", "double", "$R", "d", "$F", "", "$LL", "ll").Replace(primitivesOfAnyWidth)

// Language needs pass.ForC.
type Language struct {
	emit.LikeC
	sizes map[*kernel.Function]int
}

// New returns the Language for one emit.Unit.
func New() Language { return Language{sizes: map[*kernel.Function]int{}} }

func (Language) Primitives() string { return primitives }
func (Language) IsKeyword(name string) bool {
	return slices.Contains(keywords, name) || emit.MayBeMacro(name)
}
func (Language) IsPredeclared(name string) bool { return slices.Contains(predeclared, name) }

func (l Language) Struct(name string, fields []string) string {
	return "typedef struct " + name + " " + l.Fields(fields) + " " + name + ";"
}

func (l Language) Signature(name, params, result string) string {
	if params == "" {
		params = "void"
	}
	return l.LikeC.Signature(name, params, result)
}

var scalars = map[kernel.Type]string{
	kernel.Bool: "bool", kernel.I32: "int32_t", kernel.U32: "uint32_t", kernel.I64: "int64_t", kernel.U64: "uint64_t",
	kernel.F32: "float", kernel.F64: "double",
}

// Type puts an array in a struct, which makes it a value.
func (l Language) Type(u *emit.Unit, t kernel.Type) string {
	if t.IsScalar() {
		return scalars[t]
	}
	length, element := t.Array()
	return u.Declare(t, fmt.Sprintf("array_%d_%s", length, t.Scalars()[0]), func(name string) string {
		return l.Struct(name, []string{fmt.Sprintf("%s at[%d]", u.TypeName(element), length)})
	})
}

// largest is the most operations, with those of its inlined callees, of a function that may be inlined itself. Larger ones are
// mostly rare paths, which would crowd the common ones out of a caller's registers, and make CUDA slow to compile.
const largest = 250

func (l Language) size(function *kernel.Function) int {
	size, found := l.sizes[function]
	if !found {
		function.Body.Walk(func(n *kernel.Node) {
			if n.Op.IsOperation() && n.Op != kernel.Keep {
				size++
			} else if n.Op == kernel.Call && !l.isLarge(n.Callee) {
				size += l.size(n.Callee)
			}
		})
		l.sizes[function] = size
	}
	return size
}

func (l Language) isLarge(function *kernel.Function) bool { return l.size(function) > largest }

func (l Language) Opening(p *emit.Printer, function *kernel.Function) (keywords string, statements []string) {
	isRead := map[string]bool{}
	function.Body.Walk(func(n *kernel.Node) { isRead[n.Name] = isRead[n.Name] || n.Op == kernel.Local })
	for _, param := range function.Params {
		if !isRead[param.Name] {
			statements = append(statements, "(void)"+p.Expression(kernel.NewLocal(param.Name, param.Type)).Text+";")
		}
	}
	if l.isLarge(function) {
		return "ARGAND_LARGE ", statements
	}
	return "ARGAND_INLINE ", statements
}

// Table declares a function, since a constant inside one is the only kind that a host and a device can both read.
func (Language) Table(p *emit.Printer, name string, value *kernel.Node) string {
	typeName, content := p.TypeName(value.Type), initializer(p, value).Text
	if value.Op == kernel.Compose && value.Type.IsArray() {
		content = strings.ReplaceAll(emit.Entries("{{", initializers(p, value), "}}"), "\n", "\n    ")
	}
	return fmt.Sprintf("ARGAND_INLINE const %[1]s *%s(void) {\n    static const %[1]s table = %[3]s;\n    return &table;\n}", typeName, name, content)
}

func (Language) Variable(p *emit.Printer, name string, t kernel.Type, value *kernel.Node, isAssigned bool) string {
	switch {
	case value == nil:
		return p.TypeName(t) + " " + name
	case isAssigned:
		return p.TypeName(t) + " " + name + " = " + initializer(p, value).Text
	}
	return "const " + p.TypeName(t) + " " + name + " = " + initializer(p, value).Text
}

// initializer returns a value for a place whose type is known.
func initializer(p *emit.Printer, n *kernel.Node) emit.Code {
	switch {
	case n.Op == kernel.Zero:
		return initializer(p, emit.Zeros(n.Type))
	case n.Op != kernel.Compose:
		return p.Expression(n)
	case n.Type.IsArray():
		return emit.Code{Text: "{{" + emit.List(initializers(p, n)) + "}}"}
	}
	return emit.Code{Text: "{" + emit.List(initializers(p, n)) + "}"}
}

func initializers(p *emit.Printer, n *kernel.Node) (members []emit.Code) {
	for _, member := range n.Args {
		members = append(members, initializer(p, member))
	}
	return members
}

// mathFunctions are those of math.h for double. IEEE 754 defines each one's result.
var mathFunctions = map[kernel.Op]string{
	kernel.Abs: "fabs", kernel.CopySign: "copysign", kernel.Sqrt: "sqrt", kernel.FMA: "fma", kernel.RoundToEven: "rint", kernel.Scale: "ldexp",
}

func (Language) Spell(p *emit.Printer, n *kernel.Node) emit.Code {
	if name, found := mathFunctions[n.Op]; found {
		return p.Apply(name+floatSuffix(n.Type), n)
	}
	switch n.Op {
	case kernel.Constant:
		return constant(p, n)
	case kernel.Zero:
		return p.Expression(emit.Zeros(n.Type))
	case kernel.Compose:
		return emit.Code{Text: "ARGAND_NEW(" + p.TypeName(n.Type) + ")" + initializer(p, n).Text}
	case kernel.Table:
		return emit.Prefix("*", emit.Call(p.Function(n.Callee)))
	case kernel.Index:
		if table := n.Args[0]; table.Op == kernel.Table {
			return emit.Call(p.Function(table.Callee)).Then("->at" + p.Subscript(n))
		}
		return p.Expression(n.Args[0]).Then(".at" + p.Subscript(n))
	case kernel.Convert, kernel.Bit:
		if from := n.Args[0].Type; from.IsFloat() && !n.Type.IsFloat() {
			return p.Apply(p.Primitive("i32_from_"+string(from)), n)
		}
		return cast(p, n.Type, p.Expression(n.Args[0]))
	case kernel.Join:
		halves := p.Operands(n)
		return emit.Infix(emit.Infix(cast(p, n.Type, halves[1]), "<<", emit.Code{Text: "32"}), "|", halves[0])
	case kernel.ToWord:
		return p.Apply(p.Primitive(string(n.Args[0].Type)+"_bits"), n)
	case kernel.FromWord:
		return p.Apply(p.Primitive(string(n.Type)+"_from_bits"), n)
	case kernel.MulHigh:
		return p.Apply(p.Primitive(string(n.Type)+"_mul_high"), n)
	case kernel.Min, kernel.Max:
		return p.Apply(extreme(p, n), n)
	case kernel.Keep:
		if product := n.Args[0]; product.Op == kernel.Mul {
			return p.Apply(p.Primitive(string(n.Type)+"_mul"), product)
		}
	case kernel.Add, kernel.Sub, kernel.Mul:
		if y := n.Args[1]; n.Type == kernel.I64 { // the first operand widens the second
			return emit.Infix(p.Expression(n.Args[0]), string(n.Op), p.Expression(unwidened(y)))
		}
	}
	return p.Usual(n)
}

func unwidened(n *kernel.Node) *kernel.Node {
	switch {
	case n.Op == kernel.Convert && n.Args[0].Type == kernel.I32:
		return n.Args[0]
	case n.Op == kernel.Constant && n.Value < 1<<31:
		return kernel.NewConstant(kernel.I32, n.Value)
	}
	return n
}

func cast(p *emit.Printer, t kernel.Type, x emit.Code) emit.Code {
	return emit.Prefix("("+p.TypeName(t)+")", x)
}

func floatSuffix(t kernel.Type) string {
	if t == kernel.F32 {
		return "f"
	}
	return ""
}

// extreme declares the Min or the Max of two integers.
func extreme(p *emit.Printer, n *kernel.Node) string {
	title := string(n.Type) + "_" + string(n.Op)
	return p.Declare(title, title, func(name string) string {
		comparison := map[kernel.Op]string{kernel.Min: "<", kernel.Max: ">"}[n.Op]
		return fmt.Sprintf("ARGAND_INLINE %[1]s %s(%[1]s x, %[1]s y) {\n    return x %[3]s y ? x : y;\n}", p.TypeName(n.Type), name, comparison)
	})
}

func constant(p *emit.Printer, n *kernel.Node) emit.Code {
	switch value := int64(n.Value); {
	case n.Type.IsFloat() && p.NeedsBits(n):
		return emit.Call(p.Primitive(string(n.Type)+"_from_bits"), emit.Unsigned(n.Value, "u"))
	case n.Type.IsFloat():
		return emit.Decimal(n.Type.Format(), n.Value, floatSuffix(n.Type))
	case n.Type == kernel.U64:
		return emit.Unsigned(n.Value, "ull")
	case n.Type == kernel.I64 && value == -1<<63:
		return emit.Code{Text: "(-0x7fffffffffffffffll - 1)"}
	case n.Type == kernel.I64:
		return emit.Signed(strconv.FormatInt(max(value, -value), 10)+"ll", value < 0)
	}
	return p.Usual(n)
}

// keywords are those of C and C++ that have no underscore, and the macros in small letters of their usual headers and compilers.
var keywords = strings.Fields(`alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const consteval
	constexpr constinit continue decltype default delete do double else enum explicit export extern false float for friend goto if inline
	int long mutable namespace new noexcept not nullptr operator or private protected public register requires restrict return short
	signed sizeof static struct switch template this throw true try typedef typeid typename typeof union unsigned using virtual void
	volatile while xor
	complex errno far i386 imaginary linux near noreturn small stderr stdin stdout unix`)

// predeclared are the functions that printed code uses.
var predeclared = strings.Fields("copysign copysignf fabs fabsf fma fmaf ldexp ldexpf rint rintf sqrt sqrtf")
