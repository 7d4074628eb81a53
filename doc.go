// Package argand holds the sources from which the argand command builds its page. The library itself is in the
// packages core, gpu and wgsl, and the studies are in lab.
package argand

//go:generate go run ./internal/view/typescript .
