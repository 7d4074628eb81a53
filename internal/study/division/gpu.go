package division

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/run"
)

// GPU is the engine that runs on a WebGPU device. In a map or a short tally, drawing operands, each scheme and the judging
// are shaders of their own, joined by buffers, so that each is compiled once for all studies. A long tally fuses them.
type GPU struct{ run.Runner }

func ceilDiv(x, y uint64) uint64 { return (x + y - 1) / y }

// wordsOf returns the number of u32 in an encoding.
func wordsOf(f fp.Format) uint64 { return ceilDiv(uint64(f.Width()), 32) }
