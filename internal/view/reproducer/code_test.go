//go:build !js

package reproducer

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/ctest"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/labtest"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/lab"
)

// unruly has names and text that would be code, or a keyword, in one of the languages, and ignores its operand b.
const unruly = `func Unruly[T fp.Float](a, b, c, d T) (lambda, double T) {
	größe := fp.Sqrt(max(fp.Abs(c), fp.Abs(d)))
	return fp.CopySign(a/größe, d), fp.Keep(T(int32('\\'))) - fp.RoundToEven(c)
}`

// A replay is a program, and the result that it must print first.
type replay struct {
	request CodeRequest
	text    string
	want    lab.Complex
}

// replays draws operands that overflow, underflow, cancel or are special, in turn under every scheme, format and arithmetic.
func replays(t *testing.T, language string, count int) []replay {
	l := labtest.WithScheme(t, nil, "mine", unruly)
	schemes, formats, arithmetics := l.Schemes(), append(fp.Formats(), fp.TF32, fp.E4M3FNUZ, fp.E2M3FN), []lab.Arithmetic{lab.IEEE, lab.FTZ, lab.FMA, lab.FTZFMA, lab.IEEE}
	operands := map[fp.Format][][]cases.Division{}
	for _, f := range formats {
		operands[f] = [][]cases.Division{cases.Hard(f), cases.Built(f, 1, 500), cases.Random(f, 1, 500), cases.Special(f)}
	}
	all := fusedNearTies(t, language)
	for i := range count {
		scheme, f := schemes[i%len(schemes)], formats[(i+i/len(schemes))%len(formats)]
		if !scheme.Supports(f) || scheme.Name == "exact" && language != "go" {
			continue
		}
		kind := operands[f][i/3%4]
		z := kind[i*7919%len(kind)]
		request := CodeRequest{
			Language: language, Format: f, Method: lab.Method{Scheme: scheme.Name, Arithmetic: arithmetics[i%len(arithmetics)]},
			Dividend: lab.ComplexOf(f, z[0], z[1]).Hex, Divisor: lab.ComplexOf(f, z[2], z[3]).Hex,
		}
		quotient := must(l.Divide(t.Context(), lab.DivideRequest{Format: f, Method: request.Method, Operands: lab.Operands{A: z[:1], B: z[1:2], C: z[2:3], D: z[3:]}}, nil))
		all = append(all, replay{request, must(CodeOf(l, request)).Text, lab.ComplexOf(f, quotient.Re[0], quotient.Im[0])})
	}
	return all
}

// fusedNearTies has products that are ties, which an addend too small for an f64 to keep must break upwards.
func fusedNearTies(t *testing.T, language string) (all []replay) {
	l := labtest.WithScheme(t, nil, "fused", "func Fused[T fp.Float](a, b, c, d T) (re, im T) { return fp.FMA(a, b, c), fp.FMA(a, b, d) }")
	for _, row := range []struct {
		format   fp.Format
		factors  string
		up, down float64
	}{
		{fp.BF16, "0x1.1p0+0x1.1p0i", 0x1.22p0, 0x1.2p0},
		{fp.F32, "0x1.001p0+0x1.001p0i", 0x1.002002p0, 0x1.002p0},
	} {
		f := row.format
		request := CodeRequest{language, f, lab.Method{Scheme: "fused"}, row.factors, "2^-100-2^-100i"}
		all = append(all, replay{request, must(CodeOf(l, request)).Text, lab.ComplexOf(f, f.FromFloat64(row.up), f.FromFloat64(row.down))})
	}
	return all
}

func runIn(t *testing.T, dir string, files map[string]string, commands ...[]string) (output string) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, words := range commands {
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = dir
		printed, err := command.CombinedOutput()
		if output = string(printed); err != nil {
			t.Fatalf("%s: %v\n%s", words[0], err, output[max(len(output)-3000, 0):])
		}
	}
	return output
}

var referenceLines = regexp.MustCompile(`(?m)^(correctly rounded|\S+'s own).*\n`)

func checkReplays(t *testing.T, all []replay, output string) {
	lines := strings.Split(strings.TrimSpace(referenceLines.ReplaceAllString(output, "")), "\n")
	if len(lines) != len(all) {
		t.Fatalf("%d programs printed %d results:\n%s", len(all), len(lines), output)
	}
	for i, r := range all {
		f, words := r.request.Format, strings.Fields(lines[i])
		got := lab.ComplexOf(f, must(f.Parse(words[1])), must(f.Parse(words[2])))
		// A narrow result that was left unrounded would be rounded by Parse, so it is compared as an f64 too.
		unrounded := f != fp.F32 && !fp.F64.Same(must(fp.F64.Parse(words[1])), fp.F64.Convert(f, must(strconv.ParseUint(r.want.Re.Bits, 0, 64))))
		inHex := lab.ComplexOf(f, must(f.Parse(words[4])), must(f.Parse(words[5])))
		isHex := strings.Contains(words[4], "0x") == strings.Contains(r.want.Re.Hex, "0x")
		if got != r.want || inHex != r.want || !isHex || unrounded {
			t.Errorf("this printed %q, and the lab has %s:\n%s", lines[i], r.want.Text, r.text)
		}
	}
}

func TestGoReproducersGiveTheLabsBits(t *testing.T) {
	all := replays(t, "go", 42)
	root := testenv.Root(t)
	files := map[string]string{
		"go.mod":  "module replays\n",
		"go.work": fmt.Sprintf("use .\nuse %q\n", root),
	}
	version := regexp.MustCompile(`(?m)^go .*\n`).FindString(string(must(os.ReadFile(filepath.Join(root, "go.mod")))))
	files["go.mod"], files["go.work"] = files["go.mod"]+version, version+files["go.work"]
	var imports, calls string
	for i, r := range all {
		name := fmt.Sprint("p", i)
		files[name+"/main.go"] = strings.NewReplacer("package main", "package "+name, "func main()", "func Main()").Replace(r.text)
		imports, calls = imports+fmt.Sprintf("import \"replays/%s\"\n", name), calls+name+".Main()\n"
	}
	files["main.go"] = "package main\n" + imports + "func main() {\n" + calls + "}\n"
	checkReplays(t, all, runIn(t, t.TempDir(), files, []string{"go", "run", "-mod=readonly", "."}))
}

func TestCppReproducersGiveTheLabsBits(t *testing.T) {
	testenv.RequireProgram(t, "c++")
	all := replays(t, "c++", 130)
	source, calls := "#include <cmath>\n#include <complex>\n#include <cstdio>\n", ""
	for i, r := range all {
		source, calls = source+fmt.Sprintf("namespace p%d {\n%s}\n", i, r.text), calls+fmt.Sprintf("p%d::main();\n", i)
	}
	files := map[string]string{"main.cpp": source + "int main() {\n" + calls + "}\n"}
	checkReplays(t, all, runIn(t, t.TempDir(), files, []string{"c++", "main.cpp"}, []string{"./a.out"}))
}

func TestPythonReproducersGiveTheLabsBits(t *testing.T) {
	testenv.RequireProgram(t, "python3")
	all := replays(t, "python", max(testenv.Count(630), 42))
	files := map[string]string{"all.py": fmt.Sprintf("for i in range(%d): exec(open(f'p{i}.py').read(), {})\n", len(all))}
	for i, r := range all {
		files[fmt.Sprintf("p%d.py", i)] = r.text
	}
	checkReplays(t, all, runIn(t, t.TempDir(), files, []string{"python3", "all.py"}))
}

func TestReproducersSayWhatTheyCannotDo(t *testing.T) {
	for _, row := range []struct {
		language string
		format   fp.Format
		method   lab.Method
		want     string
	}{
		{"python", fp.F32, lab.Method{Scheme: "smith", Arithmetic: lab.IEEE}, "Python has no f32"},
		{"go", fp.E4M3, lab.Method{Scheme: "smith", Arithmetic: lab.IEEE}, "Go has no e4m3"},
		{"c++", fp.F32, lab.Method{Scheme: "naive", Arithmetic: lab.FTZ}, "C++ keeps subnormals"},
		{"c++", fp.F32, lab.Method{Scheme: "exact", Arithmetic: lab.IEEE}, "only the Go reproducer runs it"},
		{"go", fp.F32, lab.Method{Scheme: "smith", Arithmetic: lab.Hardware}, "this one uses ieee"},
	} {
		code := must(CodeOf(lab.New(gputest.Open(t)), CodeRequest{row.language, row.format, row.method, "1e-30", "1e-30+2e-30i"}))
		if !strings.Contains(strings.Join(code.Caveats, " "), row.want) || !strings.Contains(code.Text, row.want) {
			t.Errorf("%+v: the caveats are %q, in\n%s", row, code.Caveats, code.Text)
		}
	}
	if _, err := CodeOf(lab.New(nil), CodeRequest{"cobol", fp.F32, lab.Method{}, "1", "1"}); err == nil || !strings.Contains(err.Error(), "cobol") {
		t.Errorf("an unknown language gives %v", err)
	}
}

func TestCopiedWGSLCompiles(t *testing.T) {
	device := gputest.Open(t)
	l := labtest.WithScheme(t, device, "mine", unruly)
	for method, call := range map[lab.Method]string{
		{Scheme: "baudin-smith", Arithmetic: lab.IEEE}: "argand_cdiv_baudin_smith_f32(vec2u(out), vec2u(3)).x",
		{Scheme: "smith", Arithmetic: lab.Hardware}:    "u32(argand_cdiv_smith(vec2f(f32(out)), vec2f(3)).x)",
		{Scheme: "mine", Arithmetic: lab.FTZ}:          "argand_cdiv_mine_f32(vec2u(out), vec2u(3)).x",
	} {
		text := must(CodeOf(l, CodeRequest{Language: "wgsl", Format: fp.F32, Method: method})).Text
		text += "@group(0) @binding(0) var<storage, read_write> out: u32;\n" +
			"@compute @workgroup_size(1) fn main() { out = " + call + "; }"
		if _, err := device.Compile(t.Context(), text, "main"); err != nil {
			t.Errorf("%v: %v", method, err)
		}
	}
}

func TestAnAddedSchemeRunsInC(t *testing.T) {
	code := must(CodeOf(labtest.WithScheme(t, nil, "mine", unruly), CodeRequest{Language: "c", Format: fp.F64, Method: lab.Method{Scheme: "mine", Arithmetic: lab.FTZ}}))
	const program = `#include <stdio.h>
#include "argand.h"
int main(void) {
	const argand_cdouble z = {6, 0}, w = {2.5, -4}, q = argand_cdiv_mine(z, w);
	printf("%g %g", q.re, q.im);
}`
	if got := string(ctest.Output(t, "gcc "+ctest.Strict, code.Text, program, nil)); got != "-3 90" || len(code.Caveats) != 1 {
		t.Errorf("got %s, and the caveats %q", got, code.Caveats)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
