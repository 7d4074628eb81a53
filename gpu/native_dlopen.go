//go:build (linux || darwin) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/ebitengine/purego"
)

func libraryFile() string {
	if runtime.GOOS == "darwin" {
		return "libwgpu_native.dylib"
	}
	return "libwgpu_native.so"
}

// systemPaths are beside the program and where the system keeps libraries. Given a bare name, Linux's loader looks only
// there, but macOS's would also take a library from the current folder.
func systemPaths() []string {
	if runtime.GOOS != "darwin" {
		return append(pathsIn(libraryFile(), programFolder()), libraryFile())
	}
	named := filepath.SplitList(os.Getenv("DYLD_LIBRARY_PATH") + ":" + os.Getenv("DYLD_FALLBACK_LIBRARY_PATH"))
	return pathsIn(libraryFile(), slices.Concat([]string{programFolder()}, named, []string{"/usr/local/lib", "/opt/homebrew/lib"})...)
}

func prefixPaths(prefixes ...string) []string { return pathsIn("lib/"+libraryFile(), prefixes...) }

func openShared(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return purego.Dlsym(library, name)
}
