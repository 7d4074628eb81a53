// Package single has package cmath's elementary functions for one value at a time, with the same bits. Where the processor
// has AVX2 and FMA, their common paths are assembly: the Go compiler inlines so little of the source that it runs at half
// that speed. All but this file is generated.
package single
