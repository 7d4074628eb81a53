//go:build !js

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

func TestThePagesTypesAreFresh(t *testing.T) {
	root := testenv.Root(t)
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, folder, name)); string(got) != want {
			t.Errorf("%s/%s is stale; run go generate .", folder, name)
		}
	}
}
