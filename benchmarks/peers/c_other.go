//go:build !((linux || darwin) && (amd64 || arm64))

package main

import (
	"context"
	"errors"
)

func compileC(context.Context, ...string) (*cLoops, error) {
	return nil, errors.New("the C loops are loaded only on Linux and macOS, on amd64 and arm64")
}
