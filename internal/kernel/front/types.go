package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/argand/argand/internal/kernel"
)

type positioned = interface{ Pos() token.Pos }

var basicTypes = map[types.BasicKind]kernel.Type{
	types.Bool: kernel.Bool, types.UntypedBool: kernel.Bool,
	types.Int32: kernel.I32, types.Uint32: kernel.U32, types.Int64: kernel.I64, types.Uint64: kernel.U64,
	types.Float32: kernel.F32, types.Float64: kernel.F64,
}

var ordinals = []string{"first", "second", "third", "fourth"}

func (l *lowering) typeOf(expression ast.Expr) kernel.Type {
	return l.lowerType(l.info.TypeOf(expression), expression)
}

func (l *lowering) lowerType(t types.Type, at positioned) kernel.Type {
	if t == nil {
		l.refuse(at, "this has no value")
	}
	structName := "Record"
	if named, isNamed := types.Unalias(t).(*types.Named); isNamed && named.Obj().Pkg() != nil {
		if structName = qualifiedName(named.Obj()); structName == "fp.Format" || structName == "soft.Format" {
			return kernel.FormatValue
		}
	}
	if typeParam, isParam := types.Unalias(t).(*types.TypeParam); isParam {
		return kernel.TypeParameter(typeParam.Index())
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		if lowered, found := basicTypes[underlying.Kind()]; found {
			return lowered
		}
		if underlying.Info()&types.IsInteger != 0 {
			l.refuse(at, "%s is not in the kernel language; use int32, uint32, int64 or uint64, as in i := int32(0)", types.Default(t))
		}
		if underlying.Info()&types.IsComplex != 0 {
			l.refuse(at, "the type %s is not in the kernel language; keep the parts apart%s", t, l.example)
		}
	case *types.Array:
		element := l.lowerType(underlying.Elem(), at)
		if length := underlying.Len(); length < 1 || length > int64(kernel.MaxScalars/len(element.Scalars())) {
			l.refuse(at, "an array must hold from 1 to %d numbers", kernel.MaxScalars)
		}
		return kernel.ArrayOf(int(underlying.Len()), element)
	case *types.Struct:
		return l.structType(structName, underlying.NumFields(), underlying.Field, at)
	case *types.Tuple:
		if underlying.Len() == 1 {
			return l.lowerType(underlying.At(0).Type(), at)
		}
		return l.structType("", underlying.Len(), underlying.At, at)
	}
	l.refuse(at, "the type %s is not in the kernel language, which has booleans, sized integers, floats, structs and arrays", t)
	return ""
}

func (l *lowering) structType(name string, count int, field func(int) *types.Var, at positioned) kernel.Type {
	fields, scalars := make([]kernel.Field, count), 0
	taken := map[string]bool{}
	for i := range fields {
		if field(i).Embedded() {
			l.refuse(at, "embedded fields are not in the kernel language; give %s a name", field(i).Name())
		}
		fields[i] = kernel.Field{Name: field(i).Name(), Type: l.lowerType(field(i).Type(), at)}
		if fields[i].Name == "" && i < len(ordinals) {
			fields[i].Name = ordinals[i]
		}
		for fields[i].Name == "" || fields[i].Name == "_" || taken[fields[i].Name] {
			fields[i].Name += "part" + strconv.Itoa(i+1)
		}
		taken[fields[i].Name] = true
		scalars += len(fields[i].Type.Scalars())
	}
	if scalars < 1 || scalars > kernel.MaxScalars {
		l.refuse(at, "a struct must hold from 1 to %d numbers", kernel.MaxScalars)
	}
	return kernel.StructOf(name, fields)
}

func (l *lowering) constraint(typeParam *types.TypeParam) kernel.Constraint {
	if named, isNamed := types.Unalias(typeParam.Constraint()).(*types.Named); isNamed && named.Obj().Pkg() != nil {
		switch qualifiedName(named.Obj()) {
		case "fp.Float":
			return kernel.AnyFloat
		case "word.Word":
			return kernel.AnyWord
		}
	}
	l.refuse(typeParam.Obj(), "the constraint of %s must be fp.Float or word.Word", typeParam)
	return ""
}

// isFloat reports whether a type is a float, or a type parameter that ranges over floats.
func (l *lowering) isFloat(t types.Type) bool {
	if typeParam, isParam := types.Unalias(t).(*types.TypeParam); isParam {
		return l.constraint(typeParam) == kernel.AnyFloat
	}
	basic, isBasic := t.Underlying().(*types.Basic)
	return isBasic && basic.Info()&types.IsFloat != 0
}
