//go:build !js

package shrink

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

func runGo(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

// inNode runs a program that is meant to end in a panic.
func inNode(t *testing.T, program []byte) (output, trace string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program.wasm")
	if err := os.WriteFile(file, program, 0o600); err != nil {
		t.Fatal(err)
	}
	script := filepath.Join(runGo(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	command := exec.CommandContext(t.Context(), "node", "--stack-size=4096", script, file)
	command.Env = []string{"GODEBUG=clobberfree=1"} // what is collected too soon then reads wrong
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); !strings.HasPrefix(stderr.String(), "panic: the end") {
		t.Fatalf("the program ended with %v:\n%s%s", err, &stdout, &stderr)
	}
	return stdout.String(), stderr.String()
}

func gzippedSize(content []byte) int {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write(content) // a buffer takes everything
	_ = w.Close()
	return zipped.Len()
}

func TestAShrunkProgramIsSmallerAndDoesTheSame(t *testing.T) {
	testenv.RequireProgram(t, "node")
	file := filepath.Join(t.TempDir(), "program.wasm")
	runGo(t, "build", "-ldflags=-s -w", "-o", file, "./testdata/runtime")
	linked, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	goVersion := runGo(t, "env", "GOVERSION")
	shrunk, err := Module(linked, goVersion)
	if err != nil {
		t.Fatal(err)
	}

	want, _ := inNode(t, linked)
	got, trace := inNode(t, shrunk)
	if got != want {
		t.Errorf("the program printed\n%s\nand before it was shrunk\n%s", got, want)
	}
	if !strings.Contains(trace, "main.crash[...](") || !strings.Contains(trace, "main.main(") {
		t.Errorf("the trace does not name its functions:\n%s", trace)
	}

	if !knowsTablesOf(goVersion) {
		t.Skipf("the tables of %s are left whole; see knowsTablesOf", goVersion)
	}
	if before, after := gzippedSize(linked), gzippedSize(shrunk); after > before*7/10 {
		t.Errorf("%d bytes gzipped became %d", before, after)
	}
}
