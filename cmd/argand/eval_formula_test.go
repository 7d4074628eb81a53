//go:build !js

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestEvalFindsAFormulasVariables(t *testing.T) {
	var names, cells []string
	for i := range 16 {
		names, cells = append(names, fmt.Sprintf("v%x", i)), append(cells, fmt.Sprintf("%d,1", i))
	}
	for _, test := range []struct{ why, args, in, want string }{
		{"by name", "d/(e*d+t) --real t", "t,note,e,d\n4,first,1i,2i", "0,1"},
		{"pairs in any spelling", "a+2*b+4*c", "Im(c),br,a_im,bi,a_re,Re(c)\n100,2,10,20,1,3", "17,450"},
		{"a magnitude and an angle", "2*h", "h_mag,h_phase [deg]\n3,90", "0,6"},
		{"alphabetical without a header", "z-w", "1 2 10 20", "9,18"},
		{"or as the head lists them", "f(z,w)=z-w", "1 2 10 20", "-9,-18"},
		{"a pair and a real, by order", "z*t --real t", "2 3 4", "6,8"},
		{"a,b,c,d are no pairs", "a+2*b+4*c+8*d", "d,c,b,a\n1,0,0,1", "9,0"},
		{"x, y and z are not by position", "y-z --real y,z", "x,z,y\n100,1,3", "2"},
		{"re and im are variables", "re+2*im", "im,re\n1,3", "5,0"},
		{"and have parts", "2*re", "re_im,re_re\n1,3", "6,2"},
		{"so are r and theta", "r*theta --real r,theta", "theta,r\n2,3", "6"},
		{"and xr and xi", "xr-xi", "xi,xr\n1,3", "2,0"},
		{"time is no index", "time*z --real time", "time,z\n2,1i", "0,2"},
		{"nor is id", "id-no --real id,no", "id,no\n5,1", "4"},
		{"case tells variables apart", "e-E", "e_re,E_re,e_im,E_im\n5,1,20,10", "4,10"},
		{"and else does not matter", "v/z0", "V [V],Z0\n6,2", "3,0"},
		{"underscores", "h_1-h_2", "h_2_re,h_2_im,h_1_re,h_1_im\n1,2,10,20", "9,18"},
		{"a header that reads as numbers", "I-J", "J,I\n1,3", "2,0"},
		{"a header in a comment", "b-a --real a,b", "# b a\n5 1", "4"},
		{"a real column, as for csqrt", "sqrt(z)", "z\n-4", "0,2"},
		{"eval's own output", "2*w", "im,re\n1,3", "6,2"},
		{"Touchstone", "S11*freq --real freq", "# GHz S RI\n2 3 4", "6,8"},
		{"picked", "a-b --columns q,p", "p,q\n1,3", "2,0"},
		{"the most variables", strings.Join(names, "+"), strings.Join(cells, ","), "120,16"},
		{"no variable", "1+2i", "7", "1,2"},
		{"a scheme", "z/z --scheme naive --format f32", "1e30 0", "nan,0"},
		{"an arithmetic", "x*x-1 --real x --arith fma --format f32 --hex", "0x1.0008p0", "0x1.0004p-12"},
		{"the fast tier", "2*sqrt(x) --real x --tier fast", "9", "6"},
	} {
		stdout, stderr, _ := piped(t, test.in+"\n", strings.Fields("eval "+test.args+" -")...)
		if _, rows, _ := strings.Cut(stdout, "\n"); rows != test.want+"\n" {
			t.Errorf("%s: got %q, want %q\n%s", test.why, stdout, test.want, stderr)
		}
	}
}

func TestEvalRefusesWhatAFormulaCouldMisread(t *testing.T) {
	checkCommands(t, []commandCase{
		{line: "eval d*e*t -", stdin: "d,e,snr\n1,2,3\n", refusal: "no column is named for t"},
		{line: "eval z/w -", stdin: "a,b,c,d\n1,2,3,4\n", refusal: "no column is named for w, z"},
		{line: "eval e-E -", stdin: "e,f\n1,2\n", refusal: "no column is named for E"},
		{line: "eval 2*x -", stdin: "x,y\n1,2\n", refusal: "column y may be a part of it"},
		{line: "eval t*z -", stdin: "z,t,t_im\n1i,2,3\n", refusal: "column t_im may be a part of it"},
		{line: "eval 2*z -", stdin: "z_re\n1\n", refusal: "the other is missing"},
		{line: "eval 2*z -", stdin: "z,z_re,z_im\n1,2,3\n", refusal: "two readings"},
		{line: "eval a+b -", stdin: "a,b,a\n1,2,3\n", refusal: "two readings"},
		{line: "eval a+b -", stdin: "1,2,3\n", refusal: "each row needs a_re,a_im,b_re,b_im as real numbers or a,b"},
		{line: "eval 2*x - --real x", stdin: "x\n1+2i\n", refusal: "row 2"},
		{line: "eval 2*x - --real x", stdin: "x_re,x_im\n1,2\n", refusal: "cannot tell what to read"},
		{line: "eval 2*sin(x) - --real x", stdin: "x [deg]\n90\n", refusal: "decibels or degrees"},
		{line: "eval x<y?x:y -", refusal: "add --real x"},
		{line: "eval 2*x - --real y", refusal: "the only variable is x"},
		{line: "eval csqrt - --real z", refusal: "csqrt is a function"},
		{line: "eval sum - --arith ftz", stdin: "1\n", refusal: "takes no arithmetic but up, down, zero and sat"},
		{line: "eval sum - --scheme smith", refusal: "takes no --scheme"},
		{line: "eval z/w - --scheme smith,naive", refusal: "takes one scheme"},
	})
}

func TestAFormulaOfArraysAndWithASchemeFile(t *testing.T) {
	w, z := npyBytes("<c8", "(2,)", []complex64{2, 2i}), npyBytes("<f4", "(2,)", []float32{6, 8})
	archive := func(members ...any) []byte {
		var file bytes.Buffer
		writer := zip.NewWriter(&file)
		for i := 0; i < len(members); i += 2 {
			member, _ := writer.Create(members[i].(string) + ".npy") // a buffer cannot fail
			_, _ = member.Write(members[i+1].([]byte))
		}
		_ = writer.Close()
		return file.Bytes()
	}
	writeFiles(t, map[string][]byte{
		"w.npy": w, "z.npy": z, "named.npz": archive("z", z, "w", w), "numbered.npz": archive("arr_0", w, "arr_1", z), "lone.npz": archive("z", z),
		"swap.go": []byte("package mine\n\nimport \"github.com/argand/argand/core/fp\"\n\nfunc Swap[T fp.Float](a, b, c, d T) (re, im T) { return c, a }\n"),
	})
	const quotients = "re,im\n3,0\n0,-4\n"
	checkCommands(t, []commandCase{
		{line: "eval z/w w.npy z.npy", stdout: quotients},
		{line: "eval z/w named.npz", stdout: quotients},
		{line: "eval z/w numbered.npz", stdout: quotients},
		{line: "eval z/w+1 named.npz --scheme-file swap.go", stdout: "3,6\n1,8\n"},
		{line: "eval z-w z.npy z.npy", stdout: "0,0\n0,0\n"},
		{line: "eval z/w z.npy w.npy", refusal: "z.npy stands where w is read"},
		{line: "eval z/w lone.npz", refusal: "no column is named for w"},
	})
}

func TestWGSLKeepsAFormulaWhole(t *testing.T) {
	var stdout, stderr bytes.Buffer
	run(t.Context(), []string{"wgsl", "csqrt,cdiv-smith", "f(z, t) = s, c = sincos(t); z*complex(c, s)", "--real", "t"}, nil, &stdout, &stderr)
	for _, want := range []string{"fn argand_csqrt(", "fn argand_cdiv_smith(", "fn argand_f(z: vec2f, t: f32) -> vec2f"} {
		if !strings.Contains(stdout.String(), want) {
			t.Errorf("there is no %q\n%s", want, &stderr)
		}
	}
}
