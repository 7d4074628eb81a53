//go:build amd64 || arm64

package gpu

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// systemPaths are beside the program, in the system's folder and on PATH. Windows's own search would also take a library
// from the current folder, which may be anyone's download.
func systemPaths() []string {
	system, _ := windows.GetSystemDirectory() // without it, there is one place less to look
	return pathsIn("wgpu_native.dll", append([]string{programFolder(), system}, filepath.SplitList(os.Getenv("PATH"))...)...)
}

func prefixPaths(prefixes ...string) []string {
	return pathsIn(`Library\bin\wgpu_native.dll`, prefixes...)
}

// openShared finds the library's own dependencies beside it, beside the program or in the system's folder.
func openShared(path string) (uintptr, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return 0, err
	}
	// The library goes on to load drivers by their bare names, so the system's folder takes the current one's place in
	// that search too.
	system, err := windows.GetSystemDirectory()
	if err == nil {
		err = windows.SetDllDirectory(system)
	}
	if err != nil {
		return 0, err
	}
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	return uintptr(library), err
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(library), name)
}
