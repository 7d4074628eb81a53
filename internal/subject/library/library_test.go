package library

import (
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/internal/kernel/front"
)

func TestTheGeneratedLibraryIsFresh(t *testing.T) {
	modules, err := front.Lower(argand.Kernels)
	if err != nil {
		t.Fatal(err)
	}
	if entries, _ := files.ReadDir("ir"); len(entries) != len(modules) {
		t.Errorf("there are %d kernel packages and %d files of IR; run go generate ./wgsl", len(modules), len(entries))
	}
	for name, module := range modules {
		if committed, _ := files.ReadFile("ir/" + name + ".ir"); string(committed) != string(module) {
			t.Errorf("%s.ir is stale; run go generate ./wgsl", name)
		}
	}
}

func TestEveryFunctionIsWellFormed(t *testing.T) {
	for _, name := range Builtin().Names() {
		if err := Builtin().Verify(name); err != nil {
			t.Error(err)
		}
	}
}
