package front

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// The limits on a user's source. They keep the type checker's own work small; kernel.Library.CheckScheme bounds what
// the code costs to compile and to run.
const (
	MaxSourceBytes = 32 << 10
	maxNesting     = 64
	maxTypes       = 4 // declared types, and apart from them struct types: each can multiply the size of the next
	maxFields      = 8
)

const schemeForm = "func Name[T fp.Float](a, b, c, d T) (re, im T)"

// Scheme is a user's division scheme, lowered.
type Scheme struct {
	Name     string        `json:"name"`     // of its Go function
	Function string        `json:"function"` // the name by which it is linked
	Module   kernel.Module `json:"module"`
}

// LowerScheme lowers a user's Go file. Its scheme is the first exported function of the form
// func(a, b, c, d T) (re, im T), or failing that the first of that form. The file sees the kernel code of package divide
// as if it were a part of it, but its own declarations come first. Its functions are linked under the package name
// kernel.UserPackage. The Go compiler never sees it, so it needs no T(x*y).
func LowerScheme(sources fs.FS, fileName string, text []byte) (*Scheme, error) {
	if len(text) > MaxSourceBytes {
		return nil, &kernel.Error{File: fileName, Line: 1, Reason: "a scheme's source may be at most 32 KiB"}
	}
	l := newLoader(sources)
	// A //line comment would make errors point elsewhere.
	file, err := l.parse(fileName, bytes.ReplaceAll(text, []byte("//line "), []byte("//     ")))
	if err != nil {
		return nil, err
	}
	if err := l.checkLimits(file); err != nil {
		return nil, err
	}
	catalogue, err := l.load(modulePath + "core/divide")
	if err != nil {
		return nil, err
	}
	if catalogue == nil {
		return nil, &fs.PathError{Op: "open", Path: "core/divide", Err: fs.ErrNotExist}
	}
	// With the catalogue's import path, the file may use its unexported fields and methods.
	file.Name.Name = kernel.UserPackage
	source := &sourcePackage{Package: types.NewPackage(catalogue.Path(), kernel.UserPackage), files: []*ast.File{file}}
	own := topLevelNames(file)
	for _, name := range catalogue.Scope().Names() {
		if !slices.Contains(own, name) {
			source.Scope().Insert(catalogue.Scope().Lookup(name))
		}
	}
	if err := l.check(source); err != nil {
		return nil, err
	}
	functions, err := l.lowerPackage(source)
	if err != nil {
		return nil, err
	}
	entry := findScheme(file, functions)
	if entry == "" {
		return nil, l.errorAt(file.Package, "there is no scheme here; write %s", schemeForm)
	}
	module, err := kernel.Encode(functions)
	return &Scheme{Name: entry, Function: kernel.UserPackage + "." + entry, Module: module}, err
}

func topLevelNames(file *ast.File) []string {
	var names []string
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
			return false
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return true
	})
	return names
}

func findScheme(file *ast.File, functions []*kernel.Function) (name string) {
	for _, declaration := range file.Decls {
		declaration, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || declaration.Recv != nil {
			continue
		}
		isIt := func(f *kernel.Function) bool {
			return f.Name == kernel.UserPackage+"."+declaration.Name.Name && f.IsScheme()
		}
		if slices.ContainsFunc(functions, isIt) && (name == "" || declaration.Name.IsExported() && !token.IsExported(name)) {
			name = declaration.Name.Name
		}
	}
	return name
}

func (l *loader) checkLimits(file *ast.File) (err error) {
	var typeNames []string
	structs := 0
	refuse := func(n ast.Node, reason string, args ...any) {
		if err == nil {
			err = l.errorAt(n.Pos(), reason, args...)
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
			l.checkConstraints(n.TypeParams, refuse)
		case *ast.TypeSpec:
			if typeNames = append(typeNames, n.Name.Name); len(typeNames) > maxTypes {
				refuse(n, "a scheme may declare at most %d types", maxTypes)
			}
			l.checkConstraints(n.TypeParams, refuse)
		case *ast.StructType:
			if structs++; structs > maxTypes || n.Fields.NumFields() > maxFields {
				refuse(n, "a scheme may have at most %d structs, of at most %d fields", maxTypes, maxFields)
			}
		}
		return err == nil
	})
	ast.Inspect(file, func(n ast.Node) bool {
		if instance, isIndex := n.(*ast.IndexExpr); isIndex {
			name, isName := ast.Unparen(instance.X).(*ast.Ident)
			if _, isPlain := instance.Index.(*ast.Ident); isName && !isPlain && slices.Contains(typeNames, name.Name) {
				refuse(n, "a type argument must be a float type")
			}
		}
		return err == nil
	})
	if err == nil { // the nesting is known to be shallow
		if constant := oversizedConstant(file); constant != nil {
			refuse(constant, "the constants here have too many digits, or exponents far beyond any format's; together they may take %d bits", maxConstantBits)
		}
	}
	return err
}

func (l *loader) checkConstraints(typeParams *ast.FieldList, refuse func(ast.Node, string, ...any)) {
	if typeParams == nil {
		return
	}
	constraint, isQualified := typeParams.List[0].Type.(*ast.SelectorExpr)
	if typeParams.NumFields() > 1 || !isQualified || constraint.Sel.Name != "Float" {
		refuse(typeParams, "a scheme's functions and types may have one type parameter, [T fp.Float]")
	}
}
