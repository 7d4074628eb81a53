// Package argand holds the sources from which the argand command builds its page. The library itself is in the
// packages core, gpu and wgsl, and the studies are in lab.
package argand

import "embed"

// Sources holds the page, the Go that is compiled to WebAssembly for it, and the recipe that builds them, at their
// paths in the module.
//
//go:embed go.mod go.sum sources.go core gpu internal lab server wasm web wgsl
var Sources embed.FS
