// Package wgsl writes Argand's functions as self-contained WGSL.
package wgsl

//go:generate go run ../internal/kernel/generate ..
