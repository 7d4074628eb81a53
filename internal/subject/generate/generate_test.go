//go:build !js

package main

import (
	"bytes"
	"os"
	"testing"
)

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
