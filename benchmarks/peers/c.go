package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
)

//go:embed c/*.c
var cSources embed.FS

// A library is C loops in this process, so that they run on the same memory as the rest.
type library struct {
	handle uintptr
	repeat uintptr // the function of repeat.c
	calls  uintptr // the library whose functions its loops apply, if any
}

// compileC builds a file with $CC, or else cc, and loads it.
func compileC(ctx context.Context, file string, flags ...string) (_ *library, about string, err error) {
	folder, err := os.MkdirTemp("", "argand-peers-")
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = os.RemoveAll(folder) }()

	compiler, path := cmp.Or(os.Getenv("CC"), "cc"), filepath.Join(folder, "loops.so")
	version, err := exec.CommandContext(ctx, compiler, "--version").Output()
	if err != nil {
		return nil, "", fmt.Errorf("%w; install a C compiler or name one in CC", err)
	}
	flags = append([]string{"-O3", "-march=native"}, flags...)
	build := exec.CommandContext(ctx, compiler, append(flags, "-shared", "-fPIC", "-o", path, "-x", "c", "-")...)
	loops, err := cSources.ReadFile("c/" + file)
	repeating, repeatingErr := cSources.ReadFile("c/repeat.c")
	if err := cmp.Or(err, repeatingErr); err != nil {
		return nil, "", err
	}
	build.Stdin = bytes.NewReader(slices.Concat(loops, repeating))
	if output, err := build.CombinedOutput(); err != nil {
		return nil, "", fmt.Errorf("%s %s: %w: %s", compiler, strings.Join(flags, " "), err, output)
	}
	handle, err := dlopen(path)
	if err != nil {
		return nil, "", err
	}
	repeat, err := dlsym(handle, "repeat")
	if err != nil {
		return nil, "", err
	}
	name, _, _ := strings.Cut(string(version), "\n")
	return &library{handle: handle, repeat: repeat}, name + ", " + strings.Join(flags, " "), nil
}

// contender is not installed if the library is nil. A loop takes dst, x, y, their length, and a function if it applies one.
func (l *library) contender(name, loop string, function uintptr, c call) (contender, error) {
	if l == nil {
		return contender{}, nil
	}
	address, err := dlsym(l.handle, loop)
	return l.repeating(name, address, function, c), err
}

func (l *library) repeating(name string, loop, function uintptr, c call) contender {
	dst, x, y := c.dst.slice(), c.operands[0].slice(), c.operands[len(c.operands)-1].slice()
	peer := writing(name, c.dst, nil)
	peer.time = func(runs int) (time.Duration, error) {
		start := time.Now()
		callC(l.repeat, uintptr(runs), loop, uintptr(dst.Start), uintptr(x.Start), uintptr(y.Start), uintptr(dst.Length), function)
		return time.Since(start), nil
	}
	return peer
}

func loadSLEEF(ctx context.Context, env string) (_ *library, about string, err error) {
	if !lanes.HasVectors {
		return nil, "", errors.New("the comparison is with its AVX2 functions, and this build or this processor has no vector code")
	}
	path := "libsleef.so"
	if runtime.GOOS == "darwin" {
		path = "libsleef.dylib"
	}
	if env != "" {
		path = filepath.Join(env, "lib", path)
	}
	sleef, err := dlopen(path)
	if err != nil {
		return nil, "", err
	}
	loops, _, err := compileC(ctx, "vectors.c")
	if err != nil {
		return nil, "", err
	}
	loops.calls = sleef
	if versioned, err := filepath.EvalSymlinks(path); err == nil {
		path = versioned
	}
	return loops, "SLEEF's 1-ulp AVX2 functions, from " + filepath.Base(path), nil
}

func (b *bench) bySLEEF(c call) (contender, error) {
	if b.sleef == nil {
		return contender{}, nil
	}
	function, err := dlsym(b.sleef.calls, fmt.Sprintf("Sleef_%s%s_u10avx2", c.Name, map[fp.Format]string{fp.F32: "f8", fp.F64: "d4"}[c.dst.format]))
	if err != nil {
		return contender{}, err
	}
	return b.sleef.contender("SLEEF", fmt.Sprint(c.dst.element, "_", len(c.operands)), function, c)
}
