//go:build !js

package argand

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestNoTestIsEmbedded(t *testing.T) {
	for _, files := range []fs.FS{Sources, Kernels} {
		if err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, "_test.go") || path.Base(name) == "testdata" || name == "internal/testing" {
				t.Errorf("%s is embedded", name)
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSourcesHoldAllThatTheWebAssemblyIsBuiltFrom(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-json=ImportPath,Module,GoFiles,SFiles,EmbedFiles", "./wasm", "./wasm/editor")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var checked []string
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg struct {
			ImportPath string
			Module     struct {
				Path string
				Main bool
			}
			GoFiles, SFiles, EmbedFiles []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		if !pkg.Module.Main {
			continue
		}
		for _, file := range slices.Concat(pkg.GoFiles, pkg.SFiles, pkg.EmbedFiles) {
			file = path.Join(".", strings.TrimPrefix(pkg.ImportPath, pkg.Module.Path), file)
			checked = append(checked, file)
			if _, err := fs.Stat(Sources, file); err != nil {
				t.Errorf("the page is built from %s, which sources.go does not embed; run go generate ./wgsl", file)
			}
		}
	}
	if !slices.Contains(checked, "core/fp/format.go") {
		t.Errorf("the imports of wasm/ were not followed: %v", checked)
	}
}
