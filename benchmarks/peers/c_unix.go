//go:build (linux || darwin) && (amd64 || arm64)

package main

import "github.com/ebitengine/purego"

func dlopen(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

var dlsym, callC = purego.Dlsym, purego.SyscallN
