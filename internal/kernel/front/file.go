package front

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/types"
	"io/fs"
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// A File is kernel code from outside the module, which could hold anything.
type File struct {
	Name string
	Text []byte
	// Package is the name under which its functions are linked, whatever it calls itself.
	Package string
	// Beside is the folder of a kernel package. The file sees that as if it were a part of it, but its own declarations
	// come first.
	Beside string
	// Example is a declaration for errors to show, as the way to take and return complex numbers.
	Example string
	// Check returns the first part of the syntax that is beyond the caller's limits, and why, or else nil. It must bound
	// the depth of nesting, and whatever else could make the type checker's work grow.
	Check func(*ast.File) (part ast.Node, reason string)
}

// LowerFile returns a file's functions and tables in the order of their declarations, and the place of its package
// clause as an error without a reason. The Go compiler never sees the file, so it needs no T(x*y).
func LowerFile(sources fs.FS, given File) (functions []*kernel.Function, start *kernel.Error, err error) {
	l := newLoader(sources)
	l.example = ", as in " + given.Example
	// A //line comment would make errors point elsewhere.
	file, err := l.parse(given.Name, bytes.ReplaceAll(given.Text, []byte("//line "), []byte("//     ")))
	if err != nil {
		return nil, nil, err
	}
	if part, reason := given.Check(file); part != nil {
		return nil, nil, l.errorAt(part.Pos(), "%s", reason)
	}
	if constant := oversizedConstant(file); constant != nil {
		return nil, nil, l.errorAt(constant.Pos(), "the constants here have too many digits, or exponents far beyond any format's; together they may take %d bits", maxConstantBits)
	}
	host, err := l.load(modulePath + given.Beside)
	if host == nil {
		return nil, nil, cmp.Or[error](err, &fs.PathError{Op: "open", Path: given.Beside, Err: fs.ErrNotExist})
	}
	// With the host's import path, the file may use its unexported fields and methods.
	file.Name.Name = given.Package
	source := &sourcePackage{Package: types.NewPackage(host.Path(), given.Package), files: []*ast.File{file}}
	own := topLevelNames(file)
	for _, name := range host.Scope().Names() {
		if !slices.Contains(own, name) {
			source.Scope().Insert(host.Scope().Lookup(name))
		}
	}
	if err := l.check(source); err != nil {
		return nil, nil, err
	}
	functions, err = l.lowerPackage(source)
	return functions, l.errorAt(file.Package, ""), err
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
