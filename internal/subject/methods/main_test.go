//go:build !js

package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheMethodsAreFresh(t *testing.T) {
	const root = "../../../"
	want, err := methods(root)
	if got, _ := os.ReadFile(root + output); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale (%v); run: go generate ./wgsl", output, err)
	}
}
