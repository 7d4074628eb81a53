// Command header times the division that "argand c cdiv" prints, beside the C compiler's own complex division.
//
//	go run ./benchmarks/header [COMPILER FLAG…]
//
// By default it takes gcc -O3 -march=native, for which the targets are set.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/argand/argand/internal/paste"
)

//go:embed c/divide.c
var program string

// targets are the least speeds, over that of the compiler's own division.
var targets = map[string]float64{"argand_cdivf": 1, "argand_cdiv": 0.5}

func main() {
	command := os.Args[1:]
	if len(command) == 0 {
		command = []string{"gcc", "-O3", "-march=native"}
	}
	if err := run(context.Background(), os.Stdout, command); err != nil {
		fmt.Fprintln(os.Stderr, "header:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, command []string) error {
	header, err := paste.Source(paste.C, paste.Options{}, "cdiv")
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "argand-header-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := os.WriteFile(filepath.Join(folder, "argand.h"), []byte(header), 0o600); err != nil {
		return err
	}
	path := filepath.Join(folder, "divide")
	build := exec.CommandContext(ctx, command[0], append(command[1:], "-I", folder, "-o", path, "-x", "c", "-", "-lm")...)
	build.Stdin = strings.NewReader(program)
	if complaints, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, complaints)
	}
	rows, err := exec.CommandContext(ctx, path).Output()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s, on 4,096 quotients with normally distributed parts. Medians of 101 rounds in turns.\n", strings.Join(command, " "))
	for row := range bytes.Lines(rows) {
		var name string
		var ours, own, ratio float64
		if _, err := fmt.Sscan(string(row), &name, &ours, &own, &ratio); err != nil {
			return err
		}
		fmt.Fprintf(out, "%-12s  %5.2f ns, beside %5.2f ns for z / w: %.2f× as fast (target %g×)\n", name, ours, own, ratio, targets[name])
	}
	return nil
}
