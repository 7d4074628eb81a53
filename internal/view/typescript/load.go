package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	module        = "github.com/argand/argand/"
	labProgram    = module + "wasm"
	editorProgram = module + "wasm/editor"
)

// A program is the WebAssembly programs and all that they import.
type program struct {
	fileSet  *token.FileSet
	packages map[string]*types.Package
	files    map[string][]*ast.File
	info     *types.Info
	comments map[token.Pos]string // of types and fields, by the place of their names
}

func (p *program) Import(path string) (*types.Package, error) {
	return cmp.Or(p.packages[path], p.packages["vendor/"+path]), nil
}

// load checks declarations only, but for the programs' own tables of methods. That takes a tenth of the time of a build.
func load(root string) (*program, error) {
	list := exec.Command("go", "list", "-e", "-deps", "-f", `{{.ImportPath}}|{{.Dir}}|{{join .GoFiles " "}}`, labProgram, editorProgram)
	list.Dir, list.Env, list.Stderr = root, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	listing, err := list.Output()
	if err != nil {
		return nil, err
	}
	p := &program{
		fileSet: token.NewFileSet(), packages: map[string]*types.Package{}, files: map[string][]*ast.File{},
		info: &types.Info{Instances: map[*ast.Ident]types.Instance{}}, comments: map[token.Pos]string{},
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(line, "|")
		path := fields[0]
		for name := range strings.FieldsSeq(fields[2]) {
			file, err := parser.ParseFile(p.fileSet, filepath.Join(fields[1], name), nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			if p.files[path] = append(p.files[path], file); strings.HasPrefix(path, module) {
				ast.Inspect(file, p.noteComment)
			}
		}
		config := types.Config{Importer: p, IgnoreFuncBodies: path != labProgram && path != editorProgram}
		if p.packages[path], err = config.Check(path, p.fileSet, p.files[path], p.info); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		p.packages["unsafe"] = types.Unsafe
	}
	return p, nil
}

func (p *program) noteComment(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GenDecl:
		if node.Tok == token.TYPE {
			p.comments[node.Specs[0].Pos()] = node.Doc.Text()
		}
	case *ast.Field:
		p.comments[node.Pos()] = node.Doc.Text() + node.Comment.Text()
	}
	return true
}
