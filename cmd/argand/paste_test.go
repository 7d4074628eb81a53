//go:build !js

package main

import (
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/ctest"
)

func TestAUsersSchemeIsPrinted(t *testing.T) {
	t.Chdir(t.TempDir())
	const scheme = `package mine

import "github.com/argand/argand/core/fp"

func Parts[T fp.Float](a, b, c, d T) (x, y T) { return a / c, b / d }`
	writeFiles(t, map[string][]byte{"by-parts.go": []byte(scheme), "real.go": []byte(scheme)})
	const program = `#include <stdio.h>
#include "argand.h"

int main(void) {
	const argand_cdouble z = {6, 8}, w = {3, 2}, q = argand_cdiv_by_parts(z, w), r = argand_f(argand_cadd(q, w));
	printf("%g %g", r.re, r.im);
}`
	if got := string(ctest.Output(t, "gcc "+ctest.Strict, printed(t, "c --scheme-file by-parts.go cadd f(z)=2*z"), program, nil)); got != "10 12" {
		t.Errorf("the program prints %s", got)
	}
	if code := printed(t, "glsl --scheme-file by-parts.go --format e3m2 --arith up"); !strings.Contains(code, "uvec2 argand_cdiv_by_parts_e3m2(uvec2 z, uvec2 w) {") {
		t.Errorf("got\n%s", code)
	}
	for line, want := range map[string]string{
		"c --scheme-file by-parts.go --scheme-file real.go": "takes one --scheme-file",
		"c --scheme-file real.go cdiv_real":                 "would both declare argand_cdiv_real",
		"wgsl --scheme-file by-parts.go --tier fast":        "the fast tier has no schemes",
		"wgsl --scheme-file none.go":                        "none.go",
	} {
		if stdout, stderr, status := typed(t, line); status != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, and %s", line, status, stderr)
		}
	}
}
