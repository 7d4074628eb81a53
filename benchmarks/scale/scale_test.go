//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryStudyRunsAtBothSizes(t *testing.T) {
	argand := filepath.Join(t.TempDir(), "argand")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", argand, "../../cmd/argand").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var table strings.Builder
	if err := run(t.Context(), &table, settings{argand, "cpu", 1, 0.001}); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(table.String(), "× ±"); rows != len(studies) {
		t.Errorf("%d of %d studies have a ratio:\n%s", rows, len(studies), &table)
	}
	if err := run(t.Context(), &table, settings{argand, "abacus", 1, 0.001}); err == nil || !strings.Contains(err.Error(), "--device") {
		t.Errorf("a study that fails gave %v", err)
	}
}
