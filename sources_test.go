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

func TestSourcesHoldAllThatTheWebAssemblyIsBuiltFrom(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-json=ImportPath,Module,GoFiles,SFiles,EmbedFiles", "./wasm/...")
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
		if pkg.ImportPath == pkg.Module.Path {
			pkg.EmbedFiles = nil // Sources itself, in which the page reads only kernel files
		}
		for _, file := range slices.Concat(pkg.GoFiles, pkg.SFiles, pkg.EmbedFiles) {
			file = path.Join(".", strings.TrimPrefix(pkg.ImportPath, pkg.Module.Path), file)
			checked = append(checked, file)
			if _, err := fs.Stat(Sources, file); err != nil || slices.Contains(strings.Split(file, "/"), "testdata") {
				t.Errorf("the page is built from %s, which sources.go does not embed", file)
			}
		}
	}
	if !slices.Contains(checked, "core/fp/format.go") {
		t.Errorf("the imports of wasm/ were not followed: %v", checked)
	}
}
