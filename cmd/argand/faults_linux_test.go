package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// loadedLibrary returns the file of wgpu-native that this process uses.
func loadedLibrary(t *testing.T) string {
	gputest.Open(t)
	maps, err := os.ReadFile("/proc/self/maps")
	for lines := bufio.NewScanner(bytes.NewReader(maps)); lines.Scan(); {
		if _, path, _ := strings.Cut(lines.Text(), " /"); strings.Contains(path, "libwgpu_native") {
			return "/" + path
		}
	}
	t.Fatal("the library is not loaded", err)
	return ""
}

// A process loads one library, so the test goes on in another, with a library that passes on every call but one.
func TestALibraryThatDropsItsDispatches(t *testing.T) {
	if os.Getenv("ARGAND_TEST_CHILD") == "" {
		testenv.RequireProgram(t, "cc")
		library, dropping := loadedLibrary(t), filepath.Join(t.TempDir(), "dropping.so")
		build := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-o", dropping, "-Wl,--no-as-needed,-rpath,"+filepath.Dir(library), library, "-xc", "-")
		build.Stdin = strings.NewReader("void wgpuComputePassEncoderDispatchWorkgroups(void) {}")
		if output, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ARGAND_TEST_CHILD=1", "ARGAND_WGPU_LIB="+dropping)
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	adapter := gputest.Open(t).Info().Name
	command := func(line string) (status int, stdout, stderr string) {
		var out, complaints strings.Builder
		status = run(t.Context(), strings.Fields(line), strings.NewReader("-5,10,3,4\n"), &out, &complaints)
		return status, out.String(), complaints.String()
	}
	for _, line := range []string{"divide -", "eval cdiv -", "audit --scheme naive -", "survey --scheme naive --samples 1000", "map --scheme naive --size 64 -o -"} {
		if status, stdout, stderr := command(line + " --device gpu"); status != 1 || stdout != "" || !strings.Contains(stderr, "faulty: "+adapter) {
			t.Errorf("%s on the GPU: status %d, with\n%s%s", line, status, stdout, stderr)
		}
		_, want, _ := command(line + " --device cpu")
		if status, stdout, stderr := command(line + " --adapter 1"); status != 0 || stdout != want || !strings.Contains(stderr, "moving to the CPU, because") {
			t.Errorf("%s under auto: status %d, with\n%.500s%s", line, status, stdout, stderr)
		}
	}
	if status, stdout, _ := command("probe"); status != 1 || !strings.Contains(stdout, "NOT right") {
		t.Errorf("probe: status %d, with\n%s", status, stdout)
	}
	for line, want := range map[string]string{"--adapter 99": "found 1: " + adapter, "--adapter 1 --device cpu": "does not go with"} {
		if status, _, stderr := command("divide - " + line); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, with %s", line, status, stderr)
		}
	}
}
