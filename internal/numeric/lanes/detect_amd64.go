//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// HasVectors reports whether a Routine can run here.
var HasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA
