//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"github.com/ebitengine/purego"
)

// libraryVersion is the major version of wgpu-native that native_abi.go describes.
// Each major version lays out its structs differently, so another would crash.
const libraryVersion = 27

// loadLibrary loads the file that ARGAND_WGPU_LIB names, or else the first of the
// right version beside the program, in the system, the conda prefix or the user's cache.
func loadLibrary() (*library, error) {
	if path := os.Getenv("ARGAND_WGPU_LIB"); path != "" {
		shared, err := openShared(path)
		if err != nil {
			return nil, fmt.Errorf("%w: ARGAND_WGPU_LIB=%s does not load (%w); unset it, and if need be %s", ErrNoLibrary, path, err, installAdvice())
		}
		lib, err := bindLibrary(shared, "ARGAND_WGPU_LIB="+path)
		if err != nil {
			return nil, fmt.Errorf("%w; unset it, and if need be %s", err, installAdvice())
		}
		return lib, nil
	}
	problem := ErrNoLibrary
	for _, path := range libraryPaths() {
		shared, err := openShared(path)
		if err != nil {
			if _, absent := os.Stat(path); absent == nil && filepath.IsAbs(path) {
				problem = fmt.Errorf("%w: %s does not load (%w)", ErrNoLibrary, path, err)
			}
			continue
		}
		var lib *library
		if lib, problem = bindLibrary(shared, path); problem == nil {
			return lib, nil
		}
	}
	return nil, fmt.Errorf("%w; %s", problem, installAdvice())
}

func libraryPaths() []string {
	return append(systemPaths(), prefixPaths(os.Getenv("CONDA_PREFIX"), cachePrefix())...)
}

// pathsIn returns a file's path in each folder. It leaves out any that is relative, and so depends on the current one.
func pathsIn(file string, folders ...string) (paths []string) {
	for _, folder := range folders {
		if filepath.IsAbs(folder) {
			paths = append(paths, filepath.Join(folder, file))
		}
	}
	return paths
}

// programFolder returns the folder of the running program, or "" if that is not known.
func programFolder() string {
	program, err := os.Executable()
	if err != nil {
		return ""
	}
	return filepath.Dir(program)
}

// cachePrefix is the conda prefix that scripts/test fills, or "" if the user has no cache.
func cachePrefix() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "argand", "tools")
}

func installAdvice() string {
	command := "micromamba install -y"
	if prefix := cachePrefix(); prefix != "" {
		if _, err := os.Stat(filepath.Join(prefix, "conda-meta")); err != nil {
			command = "micromamba create -y"
		}
		command += ` -p "` + prefix + `"`
	}
	return fmt.Sprintf("install version %[2]d with\n  %[1]s -c conda-forge wgpu-native=%[2]d\n"+
		"(conda and mamba take the same arguments, and any other version can stay), or unpack a v%[2]d archive from\n"+
		"https://github.com/gfx-rs/wgpu-native/releases and set ARGAND_WGPU_LIB to the shared library in its folder lib",
		command, libraryVersion)
}

// bindLibrary points each field of a library at the C function of the same name.
func bindLibrary(shared uintptr, name string) (*library, error) {
	getVersion, err := findSymbol(shared, "wgpuGetVersion")
	if err != nil {
		return nil, fmt.Errorf("%w: %s is some other library", ErrNoLibrary, name)
	}
	packed, _, _ := purego.SyscallN(getVersion)
	if err := checkVersion(uint32(packed), name); err != nil {
		return nil, err
	}
	lib := new(library)
	for field, function := range reflect.ValueOf(lib).Elem().Fields() {
		address, err := findSymbol(shared, "wgpu"+field.Name)
		if err != nil {
			return nil, fmt.Errorf("%w: %s lacks wgpu%s", ErrLibraryVersion, name, field.Name)
		}
		purego.RegisterFunc(function.Addr().Interface(), address)
	}
	return lib, nil
}

// checkVersion takes a version as wgpuGetVersion packs it: a byte for each of four numbers.
func checkVersion(v uint32, name string) error {
	switch {
	case v == 0:
		return fmt.Errorf("%w: %s was built without a version number, and %d is needed", ErrLibraryVersion, name, libraryVersion)
	case v>>24 != libraryVersion:
		return fmt.Errorf("%w: %s is %s, and %d is needed", ErrLibraryVersion, name, versionText(v), libraryVersion)
	}
	return nil
}

func versionText(v uint32) string {
	return fmt.Sprintf("%d.%d.%d.%d", v>>24, byte(v>>16), byte(v>>8), byte(v))
}
