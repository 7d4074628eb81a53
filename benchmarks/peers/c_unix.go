//go:build (linux || darwin) && (amd64 || arm64)

package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
)

//go:embed c/divide.c
var cSource string

// compileC builds the C loops with $CC, or else cc, and loads them, so that they run on the same memory as the rest.
func compileC(ctx context.Context, flags ...string) (*cLoops, error) {
	folder, err := os.MkdirTemp("", "argand-peers-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()

	compiler, path := cmp.Or(os.Getenv("CC"), "cc"), filepath.Join(folder, "divide.so")
	version, err := exec.CommandContext(ctx, compiler, "--version").Output()
	if err != nil {
		return nil, fmt.Errorf("%w; install a C compiler or name one in CC", err)
	}
	flags = append([]string{"-O3", "-march=native"}, flags...)
	build := exec.CommandContext(ctx, compiler, append(flags, "-shared", "-fPIC", "-o", path, "-x", "c", "-")...)
	build.Stdin = strings.NewReader(cSource)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s %s: %w: %s", compiler, strings.Join(flags, " "), err, output)
	}

	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	loops := &cLoops{}
	name, _, _ := strings.Cut(string(version), "\n")
	loops.compiler = name + ", " + strings.Join(flags, " ")
	if loops.divide64, err = loadLoop[complex64](library, "divide64"); err != nil {
		return nil, err
	}
	loops.divide128, err = loadLoop[complex128](library, "divide128")
	return loops, err
}

func loadLoop[Z number](library uintptr, name string) (loop[Z], error) {
	function, err := purego.Dlsym(library, name)
	return func(dst, x, y []Z) error {
		purego.SyscallN(function, uintptr(unsafe.Pointer(&dst[0])), uintptr(unsafe.Pointer(&x[0])), uintptr(unsafe.Pointer(&y[0])), uintptr(len(dst)))
		return nil
	}, err
}
