package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
)

// The limits on a user's source. They keep the type checker's own work small; userscheme.Scheme.Link bounds what the
// code costs to compile and to run.
const (
	MaxSourceBytes = 32 << 10
	maxNesting     = 64
	maxTypes       = 4 // declared types, and apart from them struct types: each can multiply the size of the next
	maxFields      = 8
)

// beyondLimits returns the first part of a file that breaks a limit, and the reason, or else nil.
func beyondLimits(file *ast.File) (part ast.Node, why string) {
	var typeNames []string
	structs := 0
	refuse := func(n ast.Node, reason string, args ...any) {
		if part == nil {
			part, why = n, fmt.Sprintf(reason, args...)
		}
	}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > maxNesting {
			refuse(n, "this is nested more than %d deep; give a part of it a name", maxNesting)
		}
		switch n := n.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.BasicLit:
			if n.Kind == token.STRING {
				refuse(n, "strings are not in the kernel language")
			}
		case *ast.FuncLit, *ast.InterfaceType, *ast.MapType, *ast.ChanType:
			refuse(n, "closures, interfaces, maps and channels are not in the kernel language")
		case *ast.FuncType:
			if _, isDeclared := stack[len(stack)-1].(*ast.FuncDecl); !isDeclared {
				refuse(n, "function types are not in the kernel language")
			}
			checkConstraints(n.TypeParams, refuse)
		case *ast.TypeSpec:
			if typeNames = append(typeNames, n.Name.Name); len(typeNames) > maxTypes {
				refuse(n, "a scheme may declare at most %d types", maxTypes)
			}
			checkConstraints(n.TypeParams, refuse)
		case *ast.StructType:
			if structs++; structs > maxTypes || n.Fields.NumFields() > maxFields {
				refuse(n, "a scheme may have at most %d structs, of at most %d fields", maxTypes, maxFields)
			}
		}
		return part == nil
	})
	ast.Inspect(file, func(n ast.Node) bool {
		if instance, isIndex := n.(*ast.IndexExpr); isIndex {
			name, isName := ast.Unparen(instance.X).(*ast.Ident)
			if _, isPlain := instance.Index.(*ast.Ident); isName && !isPlain && slices.Contains(typeNames, name.Name) {
				refuse(n, "a type argument must be a float type")
			}
		}
		return part == nil
	})
	return part, why
}

func checkConstraints(typeParams *ast.FieldList, refuse func(ast.Node, string, ...any)) {
	if typeParams == nil {
		return
	}
	constraint, isQualified := typeParams.List[0].Type.(*ast.SelectorExpr)
	if typeParams.NumFields() > 1 || !isQualified || constraint.Sel.Name != "Float" {
		refuse(typeParams, "a scheme's functions and types may have one type parameter, [T fp.Float]")
	}
}
