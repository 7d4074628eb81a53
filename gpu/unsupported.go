//go:build !js && !((linux || darwin || windows) && (amd64 || arm64) && !android && !ios)

package gpu

import (
	"context"
	"fmt"
	"runtime"
)

func findAdapters(context.Context) ([]adapter, error) {
	return nil, fmt.Errorf("%w on %s/%s; it runs on Linux, macOS and Windows, on amd64 and arm64", ErrNoLibrary, runtime.GOOS, runtime.GOARCH)
}
