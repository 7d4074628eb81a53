//go:build linux

package manual

import (
	"strings"
	"testing"

	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/testing/ctest"
	"github.com/argand/argand/internal/testing/testenv"
)

func TestTheHeadersExamples(t *testing.T) {
	header, err := paste.Source(paste.C, paste.Options{}, "cdiv", "csqrt")
	if err != nil {
		t.Fatal(err)
	}
	// The folders are Debian's.
	for language, command := range map[string]string{
		"c":    "gcc -std=c99",
		"cpp":  "g++ -I/usr/include/eigen3 -I/usr/include/trilinos -ltrilinos_kokkoscore",
		"cuda": "nvcc -cubin -Werror all-warnings",
	} {
		for _, example := range blocks(t, language) {
			if !strings.Contains(example.code, `"argand.h"`) {
				continue
			}
			t.Run(language, func(t *testing.T) {
				t.Parallel()
				if language == "cuda" {
					if _, err := ctest.Compile(t, command, header, example.code); err != nil {
						t.Error(err)
					}
					return
				}
				if _, err := ctest.Compile(t, command, "", "int main(void) { return 0; }"); err != nil {
					testenv.Missing(t, err)
				}
				if got := string(ctest.Output(t, command, header, example.code, nil)); got != "0 1\n" {
					t.Errorf("%s prints %q:\n%s", example.page, got, example.code)
				}
			})
		}
	}
}
