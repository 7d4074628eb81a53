//go:build !((linux || darwin) && (amd64 || arm64))

package main

import "errors"

func dlopen(string) (uintptr, error) {
	return 0, errors.New("C is loaded only on Linux and macOS, on amd64 and arm64")
}

// Nothing is loaded, so nothing calls these.
var (
	dlsym func(library uintptr, name string) (uintptr, error)
	callC func(function uintptr, args ...uintptr)
)
