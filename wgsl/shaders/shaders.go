// Package shaders holds Argand's hand-written WGSL: entry points, reductions and the studies' passes. Each file says
// what it does, and what the host adds to it. Everything numerical in them is a call of printed kernel code.
//
// It is for the packages of this module. For WGSL to paste into a shader of your own, see package wgsl.
package shaders

import "embed"

//go:embed *.wgsl
var files embed.FS

// Source returns the text of NAME.wgsl, which must exist.
func Source(name string) string {
	text, err := files.ReadFile(name + ".wgsl")
	if err != nil {
		panic(err)
	}
	return string(text)
}
