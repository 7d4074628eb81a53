package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
)

// renamed has the types whose Go names are JavaScript's own, or say too little without their package.
var renamed = map[string]string{
	"formula.Error": "FormulaFault",
	"lab.Number":    "Real", "lab.Class": "ErrorClass", "lab.Method": "SchemeUnder", "lab.Map": "ErrorMap",
	"scene.View": "MapView", "scene.Window": "PlaneWindow", "profile.Request": "ProfileRequest", "conformal.Plane": "ImagePlane", "axis.Bin": "UlpsBin",
	"profile.Chart": "ProfileChart", "profile.Curve": "ProfileCurve", "conformal.Lines": "SourceLines",
	"gpu.Info": "Adapter", "main.openResult": "Device", "main.typedArrays": "ArrayClasses",
}

// unlikeGo has the types whose JSON does not follow from their declarations.
var unlikeGo = map[string]struct{ form, about string }{
	"fp.Format":      {quoted(fp.NamedFormats(), " | ") + " | " + sizedFormat, "A binary floating-point format: by its name, or by the bits of its exponent and its fraction."},
	"lab.Arithmetic": {`"ieee" | "hardware" | ` + quoted(subject.Modifiers, " | ") + " | `${" + quoted(subject.Modifiers, " | ") + "}+${string}`", "How each operation rounds: modifiers are joined by `+`. All but `hardware` give the same bits on every device."},
	"lab.Roundoffs":  {"number | null", "|ẑ − z| / |z| in roundoffs, or an error in ulps; null if it is infinite."},
}

var goNil = regexp.MustCompile(`\bnil\b`)

// A translator declares each named type when it first meets it.
type translator struct {
	*program
	declared map[string]string // Go's name, by TypeScript's
	used     map[string]bool
	text     string
	err      error
}

// take returns the declarations since it was last called, and the names that they use.
func (t *translator) take() (text string, used map[string]bool) {
	text, used = t.text, t.used
	t.text, t.used = "", map[string]bool{}
	return text, used
}

func namesOf(named *types.Named) (inGo, inTypeScript string) {
	name := named.Obj().Name()
	inGo = named.Obj().Pkg().Name() + "." + name
	return inGo, cmp.Or(renamed[inGo], strings.ToUpper(name[:1])+name[1:])
}

func comment(indent, text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(text, "\n", "\n"+indent+" * ") + " */\n"
}

func (t *translator) typeOf(of types.Type) string {
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		return t.declare(of)
	case *types.Pointer:
		return t.typeOf(of.Elem())
	case *types.Slice:
		return t.typeOf(of.Elem()) + "[]"
	case *types.Array:
		return "[" + strings.Join(slices.Repeat([]string{t.typeOf(of.Elem())}, int(of.Len())), ", ") + "]"
	case *types.Map:
		return fmt.Sprintf("Partial<Record<%s, %s>>", t.typeOf(of.Key()), t.typeOf(of.Elem()))
	case *types.Struct:
		if of.NumFields() == 0 {
			return "Record<string, never>"
		}
	case *types.Basic:
		if of.Info()&types.IsNumeric != 0 {
			return "number"
		}
		return strings.Replace(of.Name(), "bool", "boolean", 1)
	}
	t.err = errors.Join(t.err, fmt.Errorf("%v has no form in TypeScript", of))
	return "never"
}

func (t *translator) declare(named *types.Named) string {
	inGo, name := namesOf(named)
	t.used[name] = true
	if other, found := t.declared[name]; found {
		if other != inGo {
			t.err = errors.Join(t.err, fmt.Errorf("%s and %s would both be %s; add one of them to renamed", other, inGo, name))
		}
		return name
	}
	t.declared[name] = inGo
	var declaration string
	if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
		bases, members := t.members(name, fields)
		if declaration = "interface " + name; bases != nil {
			declaration += " extends " + strings.Join(bases, ", ")
		}
		declaration += " {\n" + members + "}"
	} else {
		declaration = fmt.Sprintf("type %s = %s;", name, cmp.Or(unlikeGo[inGo].form, constantsOf(named), t.typeOf(named.Underlying())))
	}
	about := strings.Replace(t.comments[named.Obj().Pos()], named.Obj().Name()+" ", name+" ", 1)
	t.text += "\n" + comment("", cmp.Or(unlikeGo[inGo].about, about)) + "export " + declaration + "\n"
	return name
}

// constantsOf returns the union of a string type's constants.
func constantsOf(named *types.Named) string {
	var values []string
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, isConstant := scope.Lookup(name).(*types.Const); isConstant && c.Type() == named && c.Val().Kind() == constant.String {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	return quoted(values, " | ")
}

// members returns what a struct embeds, and its properties. One that embeds its namesake takes that one's for its own.
func (t *translator) members(owner string, fields *types.Struct) (bases []string, text string) {
	for i := range fields.NumFields() {
		field, tag := fields.Field(i), reflect.StructTag(fields.Tag(i))
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		pointer, isPointer := field.Type().(*types.Pointer)
		if field.Embedded() && name == "" {
			base := field.Type()
			if isPointer {
				base = pointer.Elem()
			}
			if _, baseName := namesOf(base.(*types.Named)); baseName == owner {
				bases, text = t.members(owner, base.Underlying().(*types.Struct))
			} else {
				bases = append(bases, t.typeOf(base))
			}
			continue
		}
		if name == "-" || !field.Exported() {
			continue
		}
		form, isOptional := strings.ReplaceAll(tag.Get("ts"), "'", `"`), strings.Contains(options, "omit")
		switch {
		case form == "division": // it is absent only for another subject
			form, isOptional = t.typeOf(field.Type()), false
		case form == "nullable" || form == "" && isPointer && !isOptional:
			form = t.typeOf(field.Type()) + " | null"
		case strings.Contains(options, "string"):
			form = "string"
		case form == "":
			form = t.typeOf(field.Type())
		}
		none := "null"
		if name = cmp.Or(name, field.Name()); isOptional {
			name, none = name+"?", "absent"
		}
		text += comment("  ", goNil.ReplaceAllString(t.comments[field.Pos()], none)) + "  " + name + ": " + form + ";\n"
	}
	return bases, text
}

// calls declares a program's table of methods. Each is made by a generic function that returns a bridge.Method, and whose
// type arguments are the request and the result.
func (t *translator) calls(name, path string) string {
	text := "\nexport interface " + name + " {\n"
	for _, file := range t.files[path] {
		comments := ast.NewCommentMap(t.fileSet, file, file.Comments)
		for node := range ast.Preorder(file) {
			row, isRow := node.(*ast.KeyValueExpr)
			if !isRow {
				continue
			}
			if made, isMethod := t.methodMaker(row.Value); isMethod {
				for _, group := range comments[row] {
					text += comment("  ", group.Text())
				}
				text += fmt.Sprintf("  %s: { request: %s; result: %s };\n", types.ExprString(row.Key), t.typeOf(made.At(0)), t.typeOf(made.At(1)))
			}
		}
	}
	return text + "}\n"
}

func (t *translator) methodMaker(value ast.Expr) (typeArguments *types.TypeList, found bool) {
	call, isCall := value.(*ast.CallExpr)
	if !isCall {
		return nil, false
	}
	maker, _ := call.Fun.(*ast.Ident)
	if qualified, isQualified := call.Fun.(*ast.SelectorExpr); isQualified {
		maker = qualified.Sel
	}
	instance := t.info.Instances[maker]
	signature, isFunction := instance.Type.(*types.Signature)
	return instance.TypeArgs, isFunction && strings.HasSuffix(signature.Results().String(), "/bridge.Method)")
}
