// Package library holds the generic IR of every kernel package, ready made, so that running it needs no front end.
// After a change to kernel code, "go generate ./wgsl" rewrites it.
package library

import (
	"embed"
	"io/fs"
	"sync"

	"github.com/argand/argand/internal/kernel"
)

//go:embed ir/*.ir
var files embed.FS

// Builtin returns the library of all Argand's kernel code.
var Builtin = sync.OnceValue(func() *kernel.Library {
	names, _ := fs.Glob(files, "ir/*.ir") // embedded files cannot fail to be read
	modules := make([]kernel.Module, len(names))
	for i, name := range names {
		modules[i], _ = files.ReadFile(name)
	}
	return Link(modules...)
})

// Link returns a library of modules that were lowered from Argand's kernel code.
func Link(modules ...kernel.Module) *kernel.Library {
	return kernel.NewLibrary("quick.Compiled").With(modules...)
}
