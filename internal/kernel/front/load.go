// Package front lowers the kernel language to generic IR. What it cannot lower is a *kernel.Error with the file, the
// line and the reason. It alone imports go/types, so that a page which only runs ready-made IR need not download that.
package front

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

const modulePath = "github.com/argand/argand/"

// A file's first line says what it is to the front end.
const (
	kernelDirective     = "//argand:kernel\n"     // lowered
	intrinsicsDirective = "//argand:intrinsics\n" // read for its declarations; the IR's consumers know their meaning
)

// sourcePackage is the part of a Go package that the kernel language sees.
type sourcePackage struct {
	*types.Package
	files      []*ast.File
	intrinsics bool
}

// loader type-checks packages of the module whose root is sources.
type loader struct {
	sources  fs.FS
	fileSet  *token.FileSet
	info     *types.Info
	packages map[string]*sourcePackage // by import path
	example  string                    // ends the refusal of a complex type
}

func newLoader(sources fs.FS) *loader {
	return &loader{
		sources: sources, fileSet: token.NewFileSet(), packages: map[string]*sourcePackage{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
	}
}

// Lower lowers every kernel package of the module whose root is sources, and returns their IR by package name.
func Lower(sources fs.FS) (map[string]kernel.Module, error) {
	l := newLoader(sources)
	modules := map[string]kernel.Module{}
	var all []*kernel.Function
	err := fs.WalkDir(sources, ".", func(directory string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "node_modules" || name == "testdata" || name != "." && name[0] == '.' {
			return fs.SkipDir
		}
		source, err := l.load(modulePath + directory)
		if err != nil || source == nil || source.intrinsics {
			return err
		}
		if modules[source.Name()] != nil {
			return fmt.Errorf("%s: another kernel package is called %s, and functions are linked by that name", directory, source.Name())
		}
		functions, err := l.lowerPackage(source)
		if err != nil {
			return err
		}
		all = append(all, functions...)
		modules[source.Name()], err = kernel.Encode(functions)
		return err
	})
	if err != nil {
		return nil, err
	}
	return modules, checkFusion(all)
}

// load returns nil for a package that has no file for the front end.
func (l *loader) load(importPath string) (*sourcePackage, error) {
	if source, found := l.packages[importPath]; found {
		return source, nil
	}
	l.packages[importPath] = nil // an import cycle ends here, as an import of no kernel package
	directory, inModule := strings.CutPrefix(importPath, modulePath)
	if !inModule || !fs.ValidPath(directory) || strings.ContainsAny(directory, `*?[\`) {
		return nil, nil
	}
	names, err := fs.Glob(l.sources, path.Join(directory, "*.go"))
	if err != nil {
		return nil, err
	}
	source := &sourcePackage{}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		text, err := fs.ReadFile(l.sources, name)
		if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(text, []byte(intrinsicsDirective)) {
			source.intrinsics = true
		} else if !bytes.HasPrefix(text, []byte(kernelDirective)) {
			continue
		}
		file, err := l.parse(name, text)
		if err != nil {
			return nil, err
		}
		source.files = append(source.files, file)
	}
	if len(source.files) == 0 {
		return nil, nil
	}
	source.Package = types.NewPackage(importPath, source.files[0].Name.Name)
	if err := l.check(source); err != nil {
		return nil, err
	}
	l.packages[importPath] = source
	return source, nil
}

func (l *loader) parse(name string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(l.fileSet, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if list, found := errors.AsType[scanner.ErrorList](err); found {
		return nil, &kernel.Error{File: name, Line: list[0].Pos.Line, Column: list[0].Pos.Column, Reason: list[0].Msg + wayOut(list[0].Msg)}
	}
	return file, err
}

// check type-checks a package. Of intrinsics it wants only signatures, so what their bodies import may be missing.
func (l *loader) check(source *sourcePackage) error {
	var first error
	config := types.Config{IgnoreFuncBodies: source.intrinsics}
	config.Error = func(err error) {
		// What is merely unused does not change what code means. Other soft errors do: a broken constraint is one.
		problem, _ := errors.AsType[types.Error](err)
		isUnused := problem.Soft && strings.Contains(problem.Msg, "and not used")
		if first == nil && !source.intrinsics && !isUnused {
			first = l.errorAt(problem.Pos, "%s%s", problem.Msg, wayOut(problem.Msg))
		}
	}
	imported := map[string]*types.Package{}
	for _, file := range source.files {
		for _, spec := range file.Imports {
			importPath := strings.Trim(spec.Path.Value, "\"`")
			dependency, err := l.load(importPath)
			switch {
			case err != nil:
				return err
			case dependency != nil:
				imported[importPath] = dependency.Package
			case !source.intrinsics:
				return l.errorAt(spec.Pos(), "package %s is not in the kernel language; %score/fp has Abs, Sqrt, FMA, Scale and the like", importPath, modulePath)
			}
		}
	}
	config.Importer = importer(imported)
	_ = types.NewChecker(&config, l.fileSet, source.Package, l.info).Files(source.files) // config.Error has seen it
	return first
}

// wayOut returns advice for those of Go's own errors that a first kernel often meets, or "".
func wayOut(message string) string {
	switch {
	case strings.HasPrefix(message, "expected 'package'"):
		return "; begin the file with a line such as: package mine"
	case message == "undefined: fp":
		return `; add: import "` + modulePath + `core/fp"`
	case strings.Contains(message, "untyped float constant") && (strings.HasSuffix(message, "to type T") || strings.Contains(message, "as T value")):
		return "; T stands for every format, so build a large constant from fp.Max[T]() or fp.Scale(T(1), n)"
	}
	return ""
}

type importer map[string]*types.Package

func (i importer) Import(importPath string) (*types.Package, error) {
	if found := i[importPath]; found != nil {
		return found, nil
	}
	return nil, fs.ErrNotExist
}

func (l *loader) errorAt(pos token.Pos, reason string, args ...any) *kernel.Error {
	at := l.fileSet.PositionFor(pos, false)
	return &kernel.Error{File: at.Filename, Line: at.Line, Column: at.Column, Reason: fmt.Sprintf(reason, args...)}
}

func (l *loader) lowerPackage(source *sourcePackage) ([]*kernel.Function, error) {
	var functions []*kernel.Function
	for _, file := range source.files {
		for _, declaration := range file.Decls {
			lowered, err := l.lowerDeclaration(declaration)
			if err != nil {
				return nil, err
			}
			functions = append(functions, lowered...)
		}
	}
	return functions, nil
}
