//go:build amd64 || arm64

package gpu

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/argand/argand/internal/testing/testenv"
)

// A library stays loaded, so the steps go from where none may be found to where one must be.
func TestTheLibraryComesOnlyFromATrustedPlace(t *testing.T) {
	built := os.Getenv("ARGAND_TEST_DLLS")
	if built == "" {
		testenv.Missing(t, errors.New("ARGAND_TEST_DLLS must name a folder of the DLLs of testdata/windows; scripts/test wine builds them"))
	}
	t.Chdir(filepath.Join(built, "Library", "bin"))
	t.Setenv("ARGAND_WGPU_LIB", "")
	t.Setenv("CONDA_PREFIX", `..\..`)
	t.Setenv("PATH", ".")
	if _, err := loadLibrary(); !errors.Is(err, ErrNoLibrary) {
		t.Fatalf("with a library in the current folder: got %v, want none", err)
	}
	t.Setenv("PATH", "")
	if _, err := windows.LoadLibrary("dependency.dll"); err == nil {
		t.Fatal("a driver would still be loaded from the current folder")
	}

	t.Chdir(built)
	t.Setenv("CONDA_PREFIX", built)
	if _, err := loadLibrary(); !errors.Is(err, ErrLibraryVersion) || !strings.Contains(err.Error(), "is 99.0.0.0") || !strings.Contains(err.Error(), "wgpu-native=27") {
		t.Fatalf("with a library and its dependency in the conda prefix: got %v, want its version refused, with advice", err)
	}
}
