//go:build !js

package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

// refit runs a script in a folder of its own, and returns what it generated.
func refit(t *testing.T, pkg, name string, script []byte) ([]byte, error) {
	testenv.RequireProgram(t, "sollya")
	t.Chdir(t.TempDir())
	t.Setenv("GOPACKAGE", pkg)
	if err := os.WriteFile(name+".sollya", script, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := generate(name + ".sollya"); err != nil {
		return nil, err
	}
	return os.ReadFile(name + "_fit.go")
}

func TestTheCommittedFitsAreRepeatable(t *testing.T) {
	scripts := []string{"internal/numeric/elementary/constants.sollya", "core/precise/elementary.sollya"}
	root := testenv.Root(t)
	if testenv.Long() {
		scripts, _ = fs.Glob(os.DirFS(root), "*/*/*.sollya")
	}
	for _, path := range scripts {
		t.Run(path, func(t *testing.T) {
			stem := filepath.Join(root, strings.TrimSuffix(path, ".sollya"))
			script, err := os.ReadFile(stem + ".sollya")
			if err != nil {
				t.Fatal(err)
			}
			fresh, err := refit(t, filepath.Base(filepath.Dir(stem)), filepath.Base(stem), script)
			if err != nil {
				t.Fatal(err)
			}
			if committed, _ := os.ReadFile(stem + "_fit.go"); !bytes.Equal(fresh, committed) {
				t.Errorf("the generated file is stale; run: go generate ./%s", filepath.Dir(path))
			}
		})
	}
}

func TestAFailedFitNamesItself(t *testing.T) {
	_, err := refit(t, "p", "bad", []byte(`polynomial("broken", "has no fit.", 0, 0);`))
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v, want an error that names the declaration", err)
	}
}
