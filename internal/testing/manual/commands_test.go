//go:build !js

package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// shortened runs a study on a small part of its operands. Of the few commands that cannot be cut down, it has the flags read.
const shortened = `set -e -o pipefail
argand() {
  case "$*" in
    *--shard*|*merge*|*--exhaustive*|bench*gpu*|ulps|probe*) "$ARGAND" "$@" --help ;;
    census*) "$ARGAND" "$@" --shard 1000/1048576 ;;
    survey*|ulps*) "$ARGAND" "$@" --samples 256 ;;
    bench*) "$ARGAND" "$@" --rounds 1 --size 1 ;;
    map*) "$ARGAND" "$@" --size 64 ;;
    *) "$ARGAND" "$@" ;;
  esac
}
`

// inFull undoes that for a transcript, whose output must be what the reader will see.
const inFull = `argand() { "$ARGAND" "$@"; }; `

// inShell returns a function that runs command lines in a folder with the files that the manual names.
func inShell(t *testing.T) func(t *testing.T, line string) string {
	gputest.Open(t)
	folder := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", folder, "./cmd/argand")
	build.Dir = testenv.Root(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	run := func(t *testing.T, line string) string {
		t.Helper()
		var complaints strings.Builder
		shell := exec.CommandContext(t.Context(), "bash", "-c", shortened+line)
		shell.Dir, shell.Env, shell.Stderr = folder, append(os.Environ(), "ARGAND="+filepath.Join(folder, "argand")), &complaints
		output, err := shell.Output()
		if err != nil {
			t.Errorf("%s: %v\n%s", line, err, &complaints)
		}
		return string(output)
	}
	run(t, `printf '#!/bin/sh\necho -5,10,3,4,1,2 | sed 1ia,b,c,d,re,im\n' >my-test; chmod +x my-test
		echo -5,10,3,4 >rows.csv; argand divide rows.csv -o z.npy`)
	return run
}

var callsArgand = regexp.MustCompile(`(^|\| |do )argand `)

func TestCommands(t *testing.T) {
	run := inShell(t)
	for _, example := range blocks(t, "sh") {
		for line := range strings.Lines(example.code) {
			if callsArgand.MatchString(line) {
				run(t, line)
			}
		}
	}
	for _, transcript := range blocks(t, "console") {
		for _, exchange := range strings.Split("\n"+transcript.code, "\n$ ")[1:] {
			line, want, _ := strings.Cut(strings.TrimSpace(exchange), "\n")
			if file, shows := strings.CutPrefix(line, "cat "); shows {
				run(t, "cat >"+file+" <<'END'\n"+want+"\nEND")
			} else if got := strings.TrimSpace(run(t, inFull+line)); got != want {
				t.Errorf("%s: %s prints\n%s\nand not\n%s", transcript.page, line, got, want)
			}
		}
	}
	for _, example := range blocks(t, "go") {
		if isScheme(example.code) {
			if got := run(t, "cat >mine.go <<'END'\n"+example.code+"END\nargand divide --scheme-file mine.go - <<<-5,10,3,4"); got != "re,im\n1,2\n" {
				t.Errorf("the scheme of %s gives %s", example.page, got)
			}
		}
	}
}

func isScheme(code string) bool { return strings.HasPrefix(code, "package mine") }
