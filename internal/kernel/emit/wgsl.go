package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/wgsl/shaders"
)

// WGSL is that Language. It needs pass.ForShaders.
type WGSL struct {
	usesF16 bool
}

// Preamble returns what must come before the declarations so far, if anything.
func (w *WGSL) Preamble() []string {
	if w.usesF16 {
		return []string{"enable f16;"}
	}
	return nil
}

var primitivesWGSL = shaders.Source("primitives")

func (*WGSL) IsKeyword(name string) bool         { return slices.Contains(keywords, name) }
func (*WGSL) IsPredeclared(name string) bool     { return slices.Contains(predeclared, name) }
func (*WGSL) Primitives() string                 { return primitivesWGSL }
func (*WGSL) Typed(name, typeName string) string { return name + ": " + typeName }
func (*WGSL) Condition(c Code) string            { return c.Text }

func (*WGSL) Signature(name, params, result string) string {
	return name + "(" + params + ") -> " + result
}

func (*WGSL) Opening(*Printer, *kernel.Function) (keywords string, statements []string) {
	return "fn ", nil
}

func (*WGSL) HasConstantParams() bool { return true }

func (w *WGSL) Type(u *Unit, t kernel.Type) string {
	if t.IsArray() {
		length, element := t.Array()
		return fmt.Sprintf("array<%s, %d>", u.TypeName(element), length)
	}
	component, count := u.Components(t)
	w.usesF16 = w.usesF16 || component == "f16"
	switch {
	case count == 1:
		return string(component)
	case component == kernel.Bool || component == "f16":
		return fmt.Sprintf("vec%d<%s>", count, component)
	}
	return fmt.Sprintf("vec%d%c", count, component[0])
}

func (*WGSL) Struct(name string, fields []string) string {
	return "struct " + name + " {\n    " + strings.Join(fields, ",\n    ") + ",\n}"
}

func (*WGSL) Table(p *Printer, name string, value *kernel.Node) string {
	if value.Op != kernel.Compose {
		return "const " + name + " = " + p.Expression(value).Text + ";"
	}
	return "const " + name + " = " + Entries(p.TypeName(value.Type)+"(", p.Operands(value), ");")
}

func (*WGSL) Variable(p *Printer, name string, t kernel.Type, value *kernel.Node, isAssigned bool) string {
	switch {
	case value == nil:
		return "var " + name + ": " + p.TypeName(t)
	case isAssigned:
		return "var " + name + " = " + p.Expression(value).Text
	}
	return "let " + name + " = " + p.Expression(value).Text
}

func (*WGSL) Spell(p *Printer, n *kernel.Node) Code {
	if name, isBuiltin := n.Op.Builtin(); isBuiltin {
		return p.Apply(strings.ToLower(name[:1])+name[1:], n)
	}
	switch n.Op {
	case kernel.Constant:
		return constantInWGSL(p, n)
	case kernel.Zero:
		return Call(p.TypeName(n.Type))
	case kernel.RoundToEven:
		return p.Apply("round", n)
	case kernel.Select:
		return p.Apply("select", n)
	case kernel.LeadingZeros:
		return Call("i32", p.Usual(n))
	case kernel.ToWord, kernel.FromWord:
		return recast(p.Unit, n.Type, n.Args[0].Type, p.Expression(n.Args[0]))
	case kernel.And, kernel.Or: // on booleans too, which then need no branch
		return Infix(p.Expression(n.Args[0]), string(n.Op), p.Expression(n.Args[1]))
	case kernel.Equal, kernel.NotEqual:
		if n.Args[0].Type.IsWide() {
			return Call(map[kernel.Op]string{kernel.Equal: "all", kernel.NotEqual: "any"}[n.Op], p.Usual(n))
		}
	}
	return p.Usual(n)
}

func constantInWGSL(p *Printer, n *kernel.Node) Code {
	switch {
	case n.Type == kernel.I32 && n.Value == 1<<31:
		return Code{Text: "i32(-0x80000000)"}
	case n.Type == kernel.I32:
		code := p.Usual(n)
		code.Text += "i"
		return code
	case !p.Arithmetic.IsNative(n.Type):
		return p.Usual(n)
	case p.NeedsBits(n):
		return Call(p.Primitive(p.TypeName(n.Type)+"_from_bits"), Unsigned(n.Value, "u"))
	}
	return Decimal(n.Type.Format(), n.Value, map[string]string{"f32": "f", "f16": "h"}[p.TypeName(n.Type)])
}

// recast gives a value, or its bits, the other's type.
func recast(u *Unit, to, from kernel.Type, x Code) Code {
	switch toName, fromName := u.TypeName(to), u.TypeName(from); {
	case toName == fromName:
		return x
	case toName == "f16":
		return Call(u.Primitive("f16_from_bits"), x)
	case fromName == "f16":
		return Call(u.Primitive("f16_bits"), x)
	case to == kernel.Bool || to == kernel.I32 || from == kernel.Bool || from == kernel.I32:
		return Call(toName, x)
	default:
		return Call("bitcast<"+toName+">", x)
	}
}

// keywords are WGSL's keywords and reserved words.
var keywords = strings.Fields(`alias break case const const_assert continue continuing default diagnostic discard else enable false
	fn for if let loop override requires return struct switch true var while
	NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array cast catch
	class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval
	constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends
	extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import
	inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new
	nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset
	partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless register
	reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std
	subroutine super target template this thread_local throw trait try type typedef typeid typename typeof union unless
	unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`)

// predeclared are the types and built-ins that emitted code uses, which a local of that name would hide.
var predeclared = strings.Fields(`abs acos all any array asin atan atan2 bitcast bool ceil cos cosh exp exp2 f16 f32
	floor fma i32 inverseSqrt log log2 max min pow round select sin sinh sqrt tan tanh trunc u32 vec2 vec2f vec2i vec2u vec4u`)
