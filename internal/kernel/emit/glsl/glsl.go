// Package glsl spells GLSL ES 3.00, which is the language of WebGL 2.
package glsl

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// Preamble must come before the declarations. Without it, a fragment shader's integers may have only 16 bits.
const Preamble = "precision highp float;\nprecision highp int;"

// Language needs the passes of a shader, for plain code and an arithmetic that has UnfusedFMA and no f16 of the adapter's.
type Language struct{ emit.LikeC }

//go:embed primitives.glsl
var primitives string

func (Language) Primitives() string             { return primitives }
func (Language) IsPredeclared(name string) bool { return slices.Contains(predeclared, name) }

func (Language) IsKeyword(name string) bool {
	stem := strings.TrimLeft(name, "iubdhf")
	isType := func(kind string) bool {
		rest, found := strings.CutPrefix(stem, kind)
		return found && rest != "" && rest[0] <= 'Z'
	}
	return slices.Contains(keywords, name) || slices.ContainsFunc([]string{"vec", "mat", "sampler", "mage"}, isType) || emit.MayBeMacro(name)
}

func (l Language) Struct(name string, fields []string) string {
	return "struct " + name + " " + l.Fields(fields) + ";"
}

func (Language) Opening(*emit.Printer, *kernel.Function) (keywords string, statements []string) {
	return "", nil
}

func (l Language) Type(u *emit.Unit, t kernel.Type) string {
	if t.IsArray() {
		length, element := t.Array()
		return fmt.Sprintf("%s[%d]", u.TypeName(asElement(element)), length)
	}
	component, count := u.Components(t)
	scalar := map[kernel.Type]string{kernel.Bool: "bool", kernel.I32: "int", kernel.U32: "uint", kernel.F32: "float"}[component]
	if count == 1 {
		return scalar
	}
	return fmt.Sprintf("%svec%d", strings.TrimPrefix(scalar[:1], "f"), count)
}

// asElement puts an array in a struct, since there are no arrays of arrays.
func asElement(t kernel.Type) kernel.Type {
	if t.IsArray() {
		return kernel.StructOf("glsl.row", []kernel.Field{{Name: "at", Type: t}})
	}
	return t
}

func elements(p *emit.Printer, n *kernel.Node) []emit.Code {
	codes := p.Operands(n)
	for i, element := range n.Args {
		if n.Type.IsArray() && element.Type.IsArray() {
			codes[i] = emit.Call(p.TypeName(asElement(element.Type)), codes[i])
		}
	}
	return codes
}

func (Language) Table(p *emit.Printer, name string, value *kernel.Node) string {
	typeName := p.TypeName(value.Type)
	if value.Op != kernel.Compose {
		return "const " + typeName + " " + name + " = " + p.Expression(value).Text + ";"
	}
	return "const " + typeName + " " + name + " = " + emit.Entries(typeName+"(", elements(p, value), ");")
}

func (Language) Variable(p *emit.Printer, name string, t kernel.Type, value *kernel.Node, _ bool) string {
	if value == nil {
		return p.TypeName(t) + " " + name
	}
	return p.TypeName(t) + " " + name + " = " + p.Expression(value).Text
}

func (Language) Spell(p *emit.Printer, n *kernel.Node) emit.Code {
	if name, isBuiltin := n.Op.Builtin(); isBuiltin {
		return p.Apply(strings.Replace(strings.ToLower(name), "atan2", "atan", 1), n)
	}
	switch n.Op {
	case kernel.Constant:
		switch {
		case !p.Arithmetic.IsNative(n.Type):
		case p.NeedsBits(n):
			return emit.Call(p.Primitive("f32_from_bits"), emit.Unsigned(n.Value, "u"))
		default:
			return emit.Decimal(n.Type.Format(), n.Value, "")
		}
	case kernel.Zero:
		return p.Expression(emit.Zeros(n.Type))
	case kernel.Compose:
		return emit.Call(p.TypeName(n.Type), elements(p, n)...)
	case kernel.Index:
		if n.Type.IsArray() {
			return p.Usual(n).Then(".at")
		}
	case kernel.RoundToEven:
		return p.Apply("roundEven", n)
	case kernel.ToWord:
		return p.Apply("floatBitsToUint", n)
	case kernel.FromWord:
		return p.Apply("uintBitsToFloat", n)
	}
	return p.Usual(n)
}

// keywords are GLSL's keywords and reserved words, apart from its vectors, matrices, samplers and images.
var keywords = strings.Fields(`active asm attribute bool break buffer case cast centroid class coherent common const continue default discard
	do double else enum extern external false filter fixed flat float for goto half highp if in inline inout input int interface invariant
	layout long lowp main mediump namespace noinline noperspective out output partition patch precise precision public readonly resource restrict
	return sample shared short sizeof smooth static struct subroutine superp switch template this true typedef uint uniform union unsigned
	using varying void volatile while writeonly`)

// predeclared are the built-ins that printed code uses.
var predeclared = strings.Fields(`abs acos asin atan ceil cos cosh exp exp2 floatBitsToUint floor inversesqrt log log2 max min pow roundEven
	sin sinh sqrt tan tanh trunc uintBitsToFloat`)
