package main

import (
	"encoding/csv"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/lab"
)

func TestSubjectsAsPeopleTypeThem(t *testing.T) {
	t.Chdir(t.TempDir())
	checkCommands(t, []commandCase{
		{line: "explain -z^2 z=-3", stdout: "The right answer is -9+0i"},
		{line: "explain --real x -x*2 -3", stdout: "The right answer is 6\n"},
		{line: "explain csqrt -4-0i", stdout: "The right answer is 0-2i"},
		{line: "explain z*w z=(1,2),w=2", stdout: "The right answer is 2+4i"},
		{line: "explain 0.1+0.2-0.3", stdout: "The right answer is 0\n"},
		{line: "explain -3+4i -i", stdout: "(-3+4i) / (0-1i)"},
		{line: "explain 1/z z=0", stdout: "not judged"},
		{line: "explain clog z=0", stdout: "special values"},
		{line: "explain x/y x=1e300 y=1e300 --scheme naive", stdout: "x/y is inaccurate: it gives nan"},
		{line: "explain 1+2x 3", refusal: "the dividend"},
		{line: "explain e^z z=1", refusal: "Euler's number is exp(1)"},
		{line: "explain exp(z) - 1 z=1", refusal: "put all of that in quotes"},
		{line: "explain z*z z=1 z=2", refusal: "twice"},
		{line: "explain sqr(z) 2", refusal: "did you mean sqrt?"},
		{line: "explain erf(x) x=1", refusal: "add --real x"},
		{line: "explain z*z z=1 -format f32", refusal: "unknown shorthand flag"},
		{line: "survey x*y --real x,y --range x=1:2 y=3 --samples 10", stdout: "x from 1 to 2 and y = 3"},
		{line: "survey log(1+z) --samples 10 --replay 3 --format f16", stdout: "log(1+z) at z = "},
		{line: "survey --also z --samples 10", refusal: "none was given"},
		{line: "survey --range x=1:2", refusal: "only the variables"},
		{line: "ulps x*y --real x,y y=3 --range x=1:2 --samples 200 --also x+x+x", stdout: "x+x+x"},
		{line: "ulps sin cos --also x", refusal: "one subject"},
		{line: "ulps x*x --real x --format e5m2 --exhaustive", stdout: "e5m2       248"},
		{line: "map log(1+z) --size 8 --pixel 4,4", stdout: "The operation log(1 + z)"},
		{line: "map z*z --against exp(2*log(z)) --size 8 --json", stdout: `"title":"z*z against exp(2*log(z))"`},
		{line: "map x-y --real x,y --range y=2:3,x=-1:1 --size 8 --json", stdout: `"viewport":{"left":-1,"right":1,"bottom":2,"top":3}`},
		{line: "map sin(x) --real x --values -o line.png", refusal: "no plane"},
		{line: "map --values -o division.png", refusal: "needs a function or a formula"},
		{line: "eval x*0.1-0.3 - --real x --tier exact", stdin: "3\n", stdout: "value\n0\n"},
		{line: "eval clog - --tier exact", stdin: "-inf,1\n0,-0\n", stdout: "re,im\ninf,3.141592653589793\n-inf,-0\n"},
		{line: "eval sqrt(-1+i*(exp(x)*exp(-x)-1)) - --real x --tier exact", stdin: "x\n0\n0.5\n", refusal: "standard input, row 3: the true value is undecided"},
		{line: "eval cproduct - --tier exact", stdin: "1,2\n", refusal: "the tier exact has no"},
	})
}

func TestMapsOfFormulasAreDrawn(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"sqrt(z^2-1) --values --size 20", "1-cos(x) --real x --range 1e-6:inf", "x*y --real x,y y=3", "clog --size 20"} {
		printed(t, "map -o out.png "+line)
		file, err := os.Open("out.png")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := png.Decode(file); err != nil {
			t.Errorf("%s: %v", line, err)
		}
		_ = file.Close()
		_ = os.Remove("out.png")
	}
}

func TestOtherLibrariesAreAudited(t *testing.T) {
	const check, header = "audit --format f64 --check ", "z_re,z_im,result_re,result_im\n"
	checkCommands(t, []commandCase{
		// NumPy's result: it lost the whole real part.
		{line: check + "clog1p -", stdin: header + "1e-18,1e-18,0,1e-18\n", stdout: "miss on 1 of 1", refusal: "your results"},
		{line: check + "clog1p -", stdin: "z,result\n1e-18+1e-18j,1e-18+1e-18j\n", stdout: "all within"},
		{line: check + "csqrt -", stdin: header + "-4,-0,0,2\n", refusal: "your results"},
		{line: check + "csqrt -", stdin: "z_re,z_im,re,im\n-4,-0,0,2\n", refusal: "two readings"},
		{line: check + "csqrt -", stdin: header + "4,-0,2,0\n", stdout: "signs of zeros", refusal: "your results"},
		{line: check + "csqrt -", stdin: header + "nan,inf,nan,nan\n", stdout: "special values", refusal: "your results"},
		// Annex G leaves the sign of this infinity open.
		{line: check + "csqrt -", stdin: header + "-inf,nan,nan,inf\n-inf,nan,nan,-inf\n", stdout: "all within"},
		{line: check + "log1p -", stdin: "x,result\n1e-20,1e-20\n-1,-inf\n-2,nan\n", stdout: "all within"},
		{line: check + "log1p -", stdin: "x,result\n1e-20,0\n", refusal: "your results"},
		{line: check + "clog - --by part", stdin: header + "0.6,0.8,0,0.9272952180016123\n", refusal: "your results"},
		{line: check + "clog -", stdin: "z\n1e200+1e200i\n", stdout: "textbook"},
		{line: check + "d/(e*d+t) -", stdin: "t,d,e\n1,2,3\n-0.3,0.1,3\n", stdout: "misses row 3", refusal: "in f64, formula"},
		{line: check + "d/(e*d+t) -", stdin: "t,d,e,result\n1,2,3.5,0.25\ninf,1,1,7\n", stdout: "all within"},
		{line: check + "sqrt(-1+i*(exp(x)*exp(-x)-1)) --real x -", stdin: "0.5\n", refusal: "is undecided"},
	})
}

// TestTheKitPassesArgandsOwnFunctions goes through the files, as someone else's library would.
func TestTheKitPassesArgandsOwnFunctions(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, function := range subject.All(subject.Precise) {
		if function.Bound.Steps == subject.NoSteps || len(function.Params) == 0 || function.Results[0].Kind > subject.Complex {
			continue
		}
		for k, f := range fp.Formats() {
			if f != fp.F64 && !testenv.IsInTurn(i+k, 5) {
				continue
			}
			flags := " --format " + f.String()
			printed(t, "cases "+function.Name+flags+" --samples 600 -o cases.csv")
			if stdout, stderr, status := typed(t, "audit "+function.Name+flags+" cases.csv --check --device cpu"); status != 0 {
				t.Errorf("%s in %v:\n%s%s", function.Name, f, stdout, stderr)
			}
		}
	}
}

func TestCandidatesAreTheSchemesOfTheJSON(t *testing.T) {
	for line, want := range map[string]string{
		"survey (exp(z)-1)/z --also expm1(z)/z --samples 50": "formula expm1(z)/z", "survey csqrt --samples 50": "precise textbook",
	} {
		var names []string
		for _, score := range decoded[lab.Report](t, line+" --json").Schemes {
			names = append(names, score.Name)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("%s has %v", line, names)
		}
	}
}

// TestReportedFormulas reads the rows of the shared folder's data/more-reports.csv that ask for the true value.
func TestReportedFormulas(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "data/more-reports.csv"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	tried := 0
	for _, r := range records {
		if r[2] != "--tier exact" {
			continue
		}
		tried++
		got, _, _ := piped(t, r[3], "eval", r[0], "-", "--format", r[1], "--tier", "exact")
		want, _, _ := piped(t, r[4], "eval", "z*1", "-", "--format", r[1])
		if got != want || got == "" {
			t.Errorf("%s of %s is %q, want %q", r[0], r[3], got, want)
		}
	}
	if tried == 0 {
		t.Errorf("no row was tried: %v", err)
	}
}
