package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by scripts/release, through the linker.
var release string

// version is what --version prints: the release, or else the version that the go command recorded.
func version() string {
	name := release
	if build, found := debug.ReadBuildInfo(); found && name == "" {
		name = build.Main.Version
	}
	return fmt.Sprintf("%s, %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
