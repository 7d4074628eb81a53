//go:build !amd64 || purego

package quick

const hasVectors = false

var (
	vector64  func(dst, x, y []complex64) int
	vector128 func(dst, x, y []complex128) int
)
