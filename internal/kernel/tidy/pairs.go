package tidy

import (
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// Complex returns the type of a complex number with these parts.
func (t *Tidier) Complex(part kernel.Type) kernel.Type {
	return t.Type(kernel.StructOf("", []kernel.Field{{Name: "re", Type: part}, {Name: "im", Type: part}}))
}

// Type returns the type that tidied code has in place of another. Structs of one shape become one type.
func (t *Tidier) Type(old kernel.Type) kernel.Type {
	if _, found := t.types[old]; !found {
		t.types[old] = t.newType(old)
	}
	return t.types[old]
}

func (t *Tidier) newType(old kernel.Type) kernel.Type {
	switch {
	case old.IsArray():
		length, element := old.Array()
		return kernel.ArrayOf(length, t.Type(element))
	case old.IsStruct():
	case t.Vectors && old.IsWide():
		return kernel.U64
	case old == kernel.FormatValue, t.Vectors && old.IsFloat() && !t.Arithmetic.IsNative(old):
		return kernel.U32
	default:
		return old
	}
	name, fields := old.Struct()
	for i := range fields {
		fields[i].Type = t.Type(fields[i].Type)
	}
	part := fields[0].Type
	switch isPair := len(fields) == 2 && part == fields[1].Type && part.IsScalar(); {
	case isPair && t.Vectors:
		return emit.Vector(part)
	case isPair && part.IsFloat() && fields[0].Name == "first": // results without names
		return t.Complex(part)
	}
	renewed := kernel.StructOf(name, fields)
	if t.shapes[renewed.Shape()] == "" {
		t.shapes[renewed.Shape()] = renewed
	}
	return t.shapes[renewed.Shape()]
}

// paramsOf returns the caller's description of a function, or else pairs each re with an im, and each zRe with a zIm.
func (t *Tidier) paramsOf(f *kernel.Function) (params []Param) {
	if known := t.Params[f.Name]; known != nil {
		return known
	}
	for rest := f.Params; len(rest) > 0; rest = rest[1:] {
		stem, isReal := strings.CutSuffix(rest[0].Name, "Re")
		imaginary := stem + "Im"
		if rest[0].Name == "re" {
			stem, imaginary, isReal = "z", "im", true
		}
		isComplex := isReal && stem != "" && len(rest) > 1 && rest[1] == kernel.Field{Name: imaginary, Type: rest[0].Type} &&
			rest[0].Type.IsScalar() && (t.Vectors || rest[0].Type.IsFloat())
		if params = append(params, Param{stem, isComplex}); isComplex {
			rest = rest[1:]
		}
	}
	return params
}

func (t *Tidier) pairArguments(args []*kernel.Node, params []Param) (paired []*kernel.Node) {
	for _, param := range params {
		if param.IsComplex {
			paired, args = append(paired, kernel.NewNode(kernel.Compose, t.Complex(args[0].Type), args[0], args[1])), args[2:]
		} else {
			paired, args = append(paired, args[0]), args[1:]
		}
	}
	return paired
}

// mostUsesOfAPart is how often a part called, say, c may be written as w.x, before it keeps its name.
const mostUsesOfAPart = 3

// pairParams gives a function one parameter for each complex number.
func (t *Tidier) pairParams(f *kernel.Function, params []Param) {
	scalars, assigned := f.Params, f.Body.Assigned()
	f.Params = nil
	var parts []*kernel.Node
	var meanings []string
	doc, keepsNames := f.Doc, false
	for _, param := range params {
		if !param.IsComplex {
			f.Params, scalars = append(f.Params, kernel.Field{Name: scalars[0].Name, Type: t.Type(scalars[0].Type)}), scalars[1:]
			continue
		}
		whole := kernel.NewLocal(param.Name+"#"+scalars[0].Name, t.Complex(scalars[0].Type))
		f.Params = append(f.Params, kernel.Field{Name: whole.Name, Type: whole.Type})
		for i, scalar := range scalars[:2] {
			parts = append(parts, declaration(scalar.Name, Member(cloned(whole), i)))
			keepsNames = keepsNames || !namesAPart(scalar.Name) && (assigned[scalar.Name] || mentions(scalar.Name, f.Body) > mostUsesOfAPart)
		}
		sum := scalars[0].Name + " + " + scalars[1].Name + "i"
		if strings.Contains(doc, "("+sum+")") {
			meanings = append(meanings, param.Name+" is "+sum)
		}
		doc, scalars = strings.ReplaceAll(doc, "("+sum+")", param.Name), scalars[2:]
	}
	if !keepsNames {
		if !strings.Contains(doc, "\n") {
			f.Doc = doc
		} else if meanings != nil { // a longer one may go on to speak of the parts
			f.Doc += "\n\nHere " + strings.Join(meanings, ", and ") + "."
		}
		parts = slices.DeleteFunc(parts, func(part *kernel.Node) bool {
			if !assigned[part.Name] {
				substitute(part.Name, part.Args[0], f.Body)
			}
			return !assigned[part.Name]
		})
	}
	f.Body.Args = append(parts, f.Body.Args...)
}

// namesAPart reports whether a name says no more than which part of a complex number it is.
func namesAPart(local string) bool {
	name := kernel.SourceName(local)
	return name == "re" || name == "im" || strings.HasSuffix(name, "Re") || strings.HasSuffix(name, "Im")
}

// Member returns a field of a struct.
func Member(whole *kernel.Node, i int) *kernel.Node {
	_, fields := whole.Type.Struct()
	return &kernel.Node{Op: kernel.Member, Type: fields[i].Type, Name: fields[i].Name, Value: uint64(i), Args: []*kernel.Node{whole}}
}
