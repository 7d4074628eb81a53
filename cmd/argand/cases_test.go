//go:build !js

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func casesOf(t *testing.T, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	status = run(t.Context(), append([]string{"cases"}, args...), strings.NewReader(""), &out, &errs)
	return out.String(), errs.String(), status
}

func TestCasesNamesItsColumns(t *testing.T) {
	for _, test := range []struct {
		args, start string
		rows        int
	}{
		{"", "a,b,c,d\n", 10_000},
		{"clog1p --samples 2e4", "z_re,z_im\n1e-18,1e-18\n", 20_000},
		{"atan2 --samples 1 --format f32 --hex", "y,x\n0x1.2725dep-60,0x1.2725dep-60\n", 1},
		{"z*x --real x --samples 5", "x,z_re,z_im\n", 5},
		{"from_f32 --samples 1", "x\n1e-18\n", 1},
	} {
		stdout, stderr, _ := casesOf(t, strings.Fields(test.args)...)
		if rows := strings.Count(stdout, "\n") - 1; !strings.HasPrefix(stdout, test.start) || rows != test.rows {
			t.Errorf("cases %s wrote %d rows, %.60q; want %d, %q\n%s", test.args, rows, stdout, test.rows, test.start, stderr)
		}
	}
}

// A .npy array holds the bits, so text that gives the same results was read back exactly.
func TestCasesReadBack(t *testing.T) {
	for _, test := range []struct{ name, format, dtype, shape string }{
		{"csqrt", "f64", "<c16", "(600,)"},
		{"cpow", "f64", "<c16", "(600, 2)"},
		{"cdiv", "f32", "<c8", "(600, 2)"},
		{"atan2", "f16", "<f2", "(600, 2)"},
		{"ldexp", "f64", "<f8", "(600, 2)"},
		{"ldexp", "f32", "<f8", "(600, 2)"},
		{"real_cdiv", "bf16", "<f4", "(600, 3)"},
	} {
		results := map[string]string{}
		for _, kind := range []string{"csv", "npy"} {
			path := filepath.Join(t.TempDir(), "cases."+kind)
			_, stderr, _ := casesOf(t, test.name, "--samples", "600", "--format", test.format, "-o", path)
			file, err := os.ReadFile(path)
			if err != nil || kind == "npy" && !(bytes.Contains(file, []byte(test.dtype)) && bytes.Contains(file, []byte(test.shape))) {
				t.Fatalf("%s wrote %.100q (%v), want %s of %s\n%s", test.name, file, err, test.shape, test.dtype, stderr)
			}
			results[kind], stderr, _ = piped(t, "", "eval", test.name, path, "--format", test.format)
			if strings.Count(results[kind], "\n") != 601 || strings.Contains(stderr, "note") {
				t.Errorf("eval %s of the %s gave %.60q\n%s", test.name, kind, results[kind], stderr)
			}
		}
		if results["csv"] != results["npy"] {
			t.Errorf("%s: the text and the array give different results", test.name)
		}
	}
}

func TestCasesRefuses(t *testing.T) {
	for args, want := range map[string]string{
		"csqrt --samples 1e12": "from 1 to 10,000,000",
		"csqrt --samples 0":    "from 1 to",
		"csqr":                 "did you mean csqrt",
		"1+2":                  "has no variable",
		"z+":                   "character 3",
		"--real x":             "there is no formula",
		"csqrt clog":           `no use for the argument "clog"`,
		"csqrt -o cases.xlsx":  "cannot write .xlsx",
		"ilogb":                "no error to measure",
		"z_re+z --real z_re":   "two columns",
		"csqrt --format f128":  "--format",
	} {
		if stdout, stderr, status := casesOf(t, strings.Fields(args)...); status == 0 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("cases %s: status %d, %.40q and %q; want an error with %q", args, status, stdout, stderr, want)
		}
	}
}
