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
