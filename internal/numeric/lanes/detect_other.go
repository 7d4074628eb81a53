//go:build !amd64 || purego

package lanes

// HasVectors reports whether a Routine can run here.
const HasVectors = false
