// Generate lowers every kernel package and rewrites the IR that package library embeds, the table of package
// compiled, the vector code, and the lists of files that the root package embeds. Its argument is the module's root.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/front"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
)

func main() {
	if err := generate(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(root string) error {
	modules, err := lower(os.DirFS(root))
	if err != nil {
		return err
	}
	linked := library.Link(slices.Collect(maps.Values(modules))...)
	if err := specializeAll(linked); err != nil {
		return err
	}
	vectors, err := vectorFiles(linked)
	if err != nil {
		return err
	}
	for name, text := range vectors {
		if err := os.WriteFile(filepath.Join(root, name), text, 0o644); err != nil {
			return err
		}
	}
	directory := filepath.Join(root, "internal", "subject", "library", "ir")
	if err := errors.Join(os.RemoveAll(directory), os.Mkdir(directory, 0o755)); err != nil {
		return err
	}
	for name, module := range modules {
		if err := os.WriteFile(filepath.Join(directory, name+".ir"), module, 0o644); err != nil {
			return err
		}
	}
	table, err := compiledTable()
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(root, "internal", "subject", "compiled", "table.go"), table, 0o644); err != nil {
		return err
	}
	lists, err := embeddedLists(root)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, "sources.go"), lists, 0o644)
}

// lower returns the IR of every kernel package, with the functions sealed that the catalogue says are.
func lower(sources fs.FS) (map[string]kernel.Module, error) {
	modules, err := front.Lower(sources)
	if err != nil {
		return nil, err
	}
	entries := map[string]subject.Function{}
	for _, function := range subject.All(subject.Precise) {
		entries[function.Kernel] = function
	}
	for name, module := range modules {
		linked := library.Link(module)
		var functions []*kernel.Function
		for _, own := range linked.Names() {
			function, err := linked.Generic(own)
			if err != nil {
				return nil, err
			}
			function.Sealed, function.Overruns = entries[own].IsSealed(), entries[own].Overruns()
			functions = append(functions, function)
		}
		if modules[name], err = kernel.Encode(functions); err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// specializeAll finds what the front end cannot: an intrinsic that the compiler lacks, recursion, and loops without a
// constant bound.
func specializeAll(linked *kernel.Library) error {
	specializer := kernel.NewSpecializer(linked, kernel.Arithmetic{})
	for _, name := range linked.Names() {
		if err := linked.Verify(name); err != nil {
			return err
		}
		for _, format := range []fp.Format{fp.F32, fp.F64} {
			if _, err := specializer.Entry(name, format); err != nil {
				return err
			}
		}
	}
	return nil
}
