//go:build !purego

package quick

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func vector64(dst, x, y []complex64) int

//go:noescape
func vector128(dst, x, y []complex128) int
