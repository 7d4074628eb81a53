//go:build !js

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
)

func TestEval(t *testing.T) {
	for _, test := range []struct{ why, args, in, want, note string }{
		{"a huge argument", "sin", "1e22", "sin\n-0.8522008497671888\n", ""},
		{"the sides of a cut", "csqrt", "re,im\n-4,0\n-4,-0", "re,im\n0,2\n0,-2\n", ""},
		{"complex cells", "cmul", "1+2i 3+4i", "re,im\n-5,10\n", ""},
		{"a complex and a real argument", "cmul_real --hex", "1 2 3", "re,im\n0x1.8p+01,0x1.8p+02\n", ""},
		{"a scheme", "cdiv_naive --format f32", "1e30 0 1e30 0", "re,im\nnan,0\n", ""},
		{"an integer result", "frexp --hex", "0.1875", "fraction,exponent\n0x1.8p-01,-2\n", ""},
		{"an integer that the format cannot hold", "ldexp --format e5m2 --hex", "x,n\n0x1p-16,31", "ldexp\n0x1p+15\n", ""},
		{"a boolean", "isnan", "nan\n1", "isnan\n1\n0\n", ""},
		{"an f32 result", "to_f32", "0.1\n1e300", "to_f32\n0.1\ninf\n", ""},
		{"an f32 argument", "from_f32", "0.1\n1e300", "from_f32\n0.10000000149011612\ninf\n", "overflowed in f32"},
		{"no argument", "nan", "1\n2", "nan\nnan\nnan\n", ""},
		{"atan2 takes y first", "atan2", "0,2", "atan2\n0\n", ""},
		{"or by name", "atan2", "x,y\n1,0", "atan2\n0\n", "read by name"},
		{"the fast tier is f32", "sqrt --tier fast", "2", "sqrt\n1.4142135\n", "computing in f32"},
		{"and narrower", "sqrt --tier fast --format bf16 --hex", "2", "sqrt\n0x1.6ap+00\n", ""},
		{"an exact sum", "sum", "1e300\n1\n-1e300", "sum\n1\n", ""},
		{"over several batches", "sum --format f32", strings.Repeat("1\n", 70_000), "sum\n70000\n", ""},
		{"a product", "product", "0x1p1000\n0x1p1000\n-0x3p-1000\n0x1p-1000", "product\n-3\n", ""},
		{"a complex product", "cproduct", "1+2i\n3+4i", "re,im\n-5,10\n", ""},
		{"a dot product", "dot", "1 2\n3 4", "dot\n14\n", ""},
		{"a complex one", "cdot", "1+2i 3+4i\n1i 1i", "re,im\n-6,10\n", ""},
		{"an inner product", "cdot_conj", "1+2i 3+4i\n1i 1i", "re,im\n12,-2\n", ""},
	} {
		stdout, stderr, status := piped(t, test.in+"\n", strings.Fields("eval "+test.args+" -")...)
		if status != 0 || stdout != test.want || !strings.Contains(stderr, test.note) || strings.Contains(stderr, "note") != (test.note != "") {
			t.Errorf("%s: status %d, %q, want %q\n%s", test.why, status, stdout, test.want, stderr)
		}
	}
}

func TestEvalOnTheGPU(t *testing.T) {
	name := gputest.Open(t).Info().String()
	for function, want := range map[string]string{"cadd": "re,im\n4,6\n0,2\n", "cdot_conj": "re,im\n12,-2\n"} {
		stdout, stderr, _ := piped(t, "1+2i 3+4i\n1i 1i\n", "eval", function, "-", "--device", "gpu", "--format", "f16")
		if stdout != want || !strings.Contains(stderr, name) {
			t.Errorf("%s gave %q, want %q\n%s", function, stdout, want, stderr)
		}
	}
}

func TestEvalWritesArraysOfEachKind(t *testing.T) {
	for _, test := range []struct{ function, header, readBack, want string }{
		{"fabs", "'<f4', 'fortran_order': False, 'shape': (2,)", "neg", "neg\n-0.1\n-12\n"},
		{"ilogb", "'<i4', 'fortran_order': False, 'shape': (2,)", "from_i32", "from_i32\n-4\n3\n"},
		{"frexp", "'<f8', 'fortran_order': False, 'shape': (2, 2)", "ldexp", "ldexp\n0.10000000149011612\n-12\n"},
		{"signbit", "'|b1', 'fortran_order': False, 'shape': (2,)", "", "\x00\x01"},
	} {
		path := filepath.Join(t.TempDir(), "out.npy")
		_, stderr, _ := piped(t, "0.1\n-12\n", "eval", test.function, "-", "--format", "f32", "-o", path)
		file, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(file), test.header) {
			t.Fatalf("%s wrote %q (%v)\n%s", test.function, file, err, stderr)
		}
		_, got, _ := strings.Cut(string(file), "\n")
		if test.readBack != "" {
			got, stderr, _ = piped(t, "", "eval", test.readBack, path)
		}
		if got != test.want {
			t.Errorf("the results of %s read back as %q, want %q\n%s", test.function, got, test.want, stderr)
		}
	}
}

func TestEvalRefuses(t *testing.T) {
	for _, test := range []struct{ args, in, want string }{
		{"sine -", "1", `no function "sine"`},
		{"sin", "1", "eval needs FILE"},
		{"erf - --tier fast", "1", "the precise tier has"},
		{"sin - --tier fast --format f64", "1", "does not run in f64"},
		{"pow -", "1", "each row needs x,y"},
		{"sin -", "1+2i", "row 1"},
		{"sin -", "angle [deg]\n90", "decibels or degrees"},
		{"cpolar -", "mag,phase [deg]\n2,90", "decibels or degrees"},
		{"cpolar -", "dB,rad\n20,1", "decibels or degrees"},
		{"cpolar -", "# GHz S MA\n1 .5 90", "decibels or degrees"},
		{"ldexp -", "1 2\n1 2.5", "row 2, column 2: this must be a whole number"},
		{"ldexp -", "1 3e9", "must be a whole number"},
		{"sum -", "1\n2\nthree", "row 3"},
	} {
		stdout, stderr, status := piped(t, test.in+"\n", strings.Fields("eval "+test.args)...)
		if status == 0 || stdout != "" || !strings.Contains(stderr, test.want) {
			t.Errorf("eval %s: status %d, %q and %q; want an error with %q", test.args, status, stdout, stderr, test.want)
		}
	}
}
