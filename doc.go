// Package argand holds the sources from which the argand command builds its page. The library itself is in
// core and the packages under it, and in formula, gpu and wgsl. The studies are in lab.
package argand

//go:generate go run ./internal/view/typescript .
