//go:build !js

package main

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/internal/subject/library"
)

func TestTheGeneratedLibraryIsFresh(t *testing.T) {
	modules, err := lower(argand.Kernels)
	if err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir("../library/ir"); len(entries) != len(modules) {
		t.Errorf("there are %d kernel packages and %d files of IR; run go generate ./wgsl", len(modules), len(entries))
	}
	for name, module := range modules {
		if committed, _ := os.ReadFile("../library/ir/" + name + ".ir"); !bytes.Equal(committed, module) {
			t.Errorf("%s.ir is stale; run go generate ./wgsl", name)
		}
	}
}

func TestTheCompiledTableIsFresh(t *testing.T) {
	want, err := compiledTable()
	if got, _ := os.ReadFile("../compiled/table.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("internal/subject/compiled/table.go is stale (%v); run: go generate ./wgsl", err)
	}
}

func TestTheEmbeddedListsAreFresh(t *testing.T) {
	want, err := embeddedLists("../../..")
	if got, _ := os.ReadFile("../../../sources.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("sources.go is stale (%v); run: go generate ./wgsl", err)
	}
}

func TestTheVectorCodeIsFresh(t *testing.T) {
	modules, err := lower(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	files, err := vectorFiles(library.Link(slices.Collect(maps.Values(modules))...))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile("../../../" + name); !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run: go generate ./wgsl", name)
		}
	}
}
