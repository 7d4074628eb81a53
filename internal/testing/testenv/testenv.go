// Package testenv tells tests about the machine that they run on.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// Long reports whether ARGAND_LONG=1 asks for larger samples than CI has time for.
func Long() bool { return os.Getenv("ARGAND_LONG") == "1" }

// Sweeps reports whether to run the sweeps that take minutes each. A long run does, but not again on each of the slow
// targets, which it tests under -short.
func Sweeps() bool { return Long() && !testing.Short() }

// Count returns how many samples a test should draw: n, times 20 in a long run, and divided by 20 under -short.
func Count(n int) int {
	if Long() {
		n *= 20
	}
	if testing.Short() {
		n /= 20
	}
	return n
}

// IsInTurn picks one case in every few, and in a long run all of them. Which one depends on the number in ARGAND_TURN,
// which scripts/test takes from the commit, so that no case is always left out.
func IsInTurn(index, few int) bool {
	turn, _ := strconv.ParseUint(os.Getenv("ARGAND_TURN"), 10, 31) // without one, it is 0
	return (index+int(turn))%few == 0 || Long()
}

// Missing ends a test that needs something which is not installed. It fails the
// test in CI, where everything must run, and skips it elsewhere.
func Missing(t testing.TB, why error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must run this test, but: %v", why)
	}
	t.Skip(why)
}

// RequireProgram ends a test as [Missing] does, unless a program is on PATH.
func RequireProgram(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, fmt.Errorf("this test needs %s to be installed: %w", name, err))
	}
}

// Shared returns the path of a public test file in the folder "shared" beside the
// checkout. It skips the test only if that whole folder is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	folder := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("this test reads the public file %s from ../shared: %v", name, err)
	}
	path := filepath.Join(folder, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}

// Root returns the root of the checkout, the nearest folder above the test with a go.mod.
func Root(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			t.Skip("this test reads files of the checkout, and runs outside it")
		}
		folder = parent
	}
}
