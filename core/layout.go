package core

import (
	"fmt"
	"unsafe"

	"github.com/argand/argand/core/fp"
)

// reinterpret returns the memory of s as elements of another type, which must fit it.
func reinterpret[To, From any](s []From) []To {
	var from From
	var to To
	count := func(n int) uintptr { return uintptr(n) * unsafe.Sizeof(from) / unsafe.Sizeof(to) }
	if count(cap(s)) == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), count(cap(s)))[:count(len(s))]
}

// View64 returns the same memory as Complex values. Like every view it copies nothing, so a write through either slice
// shows in both.
func View64(s []complex64) []Complex[float32] { return reinterpret[Complex[float32]](s) }

// View128 returns the same memory as Complex values.
func View128(s []complex128) []Complex[float64] { return reinterpret[Complex[float64]](s) }

// ViewParts returns the memory of re, im, re, im, … as Complex values. An odd length is an error.
func ViewParts[T fp.Float](parts []T) ([]Complex[T], error) {
	if len(parts)%2 != 0 {
		return nil, fmt.Errorf("%d parts do not pair up into complex numbers", len(parts))
	}
	return reinterpret[Complex[T]](parts), nil
}

// ViewBits returns the memory of raw bytes, or of encodings, as values of Z in this processor's byte order. It is an
// error if the memory is not a whole number of them, or does not start at a multiple of a part's size.
func ViewBits[Z Number[Z], W ~uint8 | ~uint16](data []W) ([]Z, error) {
	var z Z
	var w W
	size := unsafe.Sizeof(z)
	if length := uintptr(len(data)) * unsafe.Sizeof(w); length%size != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of complex %v values, which take %d each", length, z.format(), size)
	}
	if len(data) == 0 {
		return nil, nil
	}
	if addressOf(data)%(size/2) != 0 {
		return nil, fmt.Errorf("complex %v values must start at a multiple of %d bytes; copy the data into a slice from MakeAligned",
			z.format(), size/2)
	}
	return reinterpret[Z](data), nil
}

// AsComplex64 returns the same memory as Go's own type.
func AsComplex64(s []Complex[float32]) []complex64 { return reinterpret[complex64](s) }

// AsComplex128 returns the same memory as Go's own type.
func AsComplex128(s []Complex[float64]) []complex128 { return reinterpret[complex128](s) }

// AsParts returns the same memory as re, im, re, im, ….
func AsParts[T fp.Float](s []Complex[T]) []T { return reinterpret[T](s) }

// AsBytes returns the same memory as bytes, ready for a file or a GPU buffer.
func AsBytes[Z Number[Z]](s []Z) []byte { return reinterpret[byte](s) }

// MakeAligned returns n zeros that start at a multiple of twice a part's size, as CUDA, Kokkos and WGSL require; make
// promises only a part's size. As with make, n must not be negative.
//
//go:noinline
func MakeAligned[Z Number[Z]](n int) []Z {
	// Not being inlined keeps the memory off the caller's stack, which may move and lose the alignment.
	var z Z
	size := unsafe.Sizeof(z)
	memory := AsBytes(make([]Z, n, n+1)[:n+1])
	return reinterpret[Z](memory[-addressOf(memory)%size:])[:n:n]
}

func addressOf[E any](s []E) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }
