package server

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// manifestFile lies in each folder that a site was written to, and is no part of the site.
const manifestFile = ".argand-site.json"

// A manifest has the digest of each file of a site, by name.
type manifest map[string]string

func digestOf(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

func manifestOf(files map[string][]byte) manifest {
	m := manifest{}
	for name, content := range files {
		m[name] = digestOf(content)
	}
	return m
}

// readManifest returns an empty one for a folder that has none, or a damaged one.
func readManifest(dir string) (m manifest) {
	text, _ := os.ReadFile(filepath.Join(dir, manifestFile))
	if json.Unmarshal(text, &m) != nil {
		return nil
	}
	return m
}

func (m manifest) write(dir string) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, manifestFile), text)
}

// digestAt returns a file's digest, or "" if it cannot be read.
func digestAt(dir, name string) string {
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	return digestOf(content)
}

// isWhole reports whether a folder holds a site just as it was written.
func isWhole(dir string) bool {
	m := readManifest(dir)
	for name, digest := range m {
		if digestAt(dir, name) != digest {
			return false
		}
	}
	return m != nil
}

// exportedTo returns the manifest of the export in a folder. The first release wrote none, and its export is known by its
// page. The bytes of its programs and scripts depend on the Go that built them, so those are taken as they are.
func exportedTo(dir string) manifest {
	first := manifest{indexFile: "246cd5078c7d0f9f41da9947", "page.css": "afd73498ae842bad2d02fb6e", "icon.svg": "6d779a17e47c3c0078d07e23"}
	if m := readManifest(dir); m != nil || digestAt(dir, indexFile) != first[indexFile] {
		return m
	}
	for _, name := range []string{labFile, "editor.wasm", "measure.wasm", "argand.js", "lab.js", "page.js", "worker.js"} {
		first[name] = digestAt(dir, name)
	}
	return first
}
