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
		{line: "explain x<1?x:2 --real x 1", stdout: "The right answer is 2\n"},
		{line: "explain x<1?x:2 1", refusal: "--real x"},
		{line: "explain 2z 1", refusal: "write 2*z"},
		{line: "explain z z=1", stdout: "The right answer is 1+0i"},
		{line: "explain pi", stdout: "The right answer is 3.141592653589793"},
		{line: "explain theta --real theta 2", stdout: "The right answer is 2\n"},
		{line: "explain wibble wibble=2", refusal: "if it is a variable"},
		{line: "explain sqrt z=-4+0i", refusal: "csqrt"},
		{line: "explain sqrt -4+0i", refusal: "csqrt"},
		{line: "explain sin(exp(x)) --real x 1e5", stdout: "exp(x) is so large"},
		{line: "explain x+1 --real x x=1e400", stdout: "The variable x is beyond"},
		{line: "explain modf 1.5", stdout: "The right answer is 0.5, 1\n"},
		{line: "explain modf 1.5", stdout: "fraction  whole"},
		{line: "explain 1-cos(x) --real x 1e-9", stdout: "  zero  "},
		{line: "survey 1-cos(x) --real x --samples 10", stdout: "), zero, overflow"},
		{line: "map 1-cos(z) --size 4 --json", stdout: "also by cancellation"},
		{line: "map 1-cos(z) --size 4 -o zero.png", stdout: " zero "},
		{line: "map z*z --scheme naive --size 4 --json", refusal: "no such division"},
		{line: "map z*z --against naive --size 4 --json", refusal: "no such division"},
		{line: "eval z*z - --scheme naive", stdin: "1,2\n", refusal: "no such division"},
		{line: "ulps z*z --scheme naive --samples 10", refusal: "no such division"},
		{line: "map z*z --also z/(1/z) --scheme naive --size 4 --json", stdout: "z/(1/z) with naive"},
		{line: "ulps z*z --also z/(1/z) --scheme naive --samples 10", stdout: "z/(1/z) with naive"},
		{line: "map 1-cos(x) --real x -o line.png --size 64", refusal: "no --size"},
		{line: "map 1-cos(x) --real x -o line.png --dark", refusal: "no --dark"},
		{line: "map 1-cos(x) --real x -o line.png --view plane", refusal: "no --view"},
		{line: "eval cproduct - --tier exact", stdin: "1,2\n", refusal: "the tier exact has no"},
	})
}

func TestNothingEmptyIsTaken(t *testing.T) {
	for _, args := range [][]string{
		{"ulps", ""}, {"explain", ""}, {"explain", " ", "1"}, {"survey", ""},
		{"explain", "z*z", "1", "--also", ""}, {"ulps", "z*z", "--also", ""}, {"survey", "z*z", "--also", " "}, {"map", "z*z", "--json", "--also", ""},
	} {
		if _, stderr, status := piped(t, "", args...); status == 0 || !strings.Contains(stderr, "is empty") {
			t.Errorf("%q: %s", args, stderr)
		}
	}
	if _, stderr, status := casesOf(t, ""); status == 0 || !strings.Contains(stderr, "is empty") {
		t.Errorf("cases: %s", stderr)
	}
}

func TestAChoiceIsMadeInEveryFormat(t *testing.T) {
	for _, f := range fp.Formats() {
		checkCommands(t, []commandCase{{line: "eval x>0?1:2 - --real x --device cpu --format " + f.String(), stdin: "1\n-1\n", stdout: "value\n1\n2\n"}})
	}
}

func TestFlushingReachesFunctions(t *testing.T) {
	const flags = " - --format f32 --arith ftz --device cpu"
	checkCommands(t, []commandCase{
		{line: "eval exp" + flags, stdin: "-100\n0\n", stdout: "exp\n0\n1\n"},
		{line: "eval exp(x) --real x" + flags, stdin: "-100\n", stdout: "value\n0\n"},
		{line: "eval log" + flags, stdin: "1e-40\n", stdout: "log\n-inf\n"},
		{line: "eval sincos" + flags, stdin: "-1e-40\n", stdout: "sin,cos\n-0,1\n"},
		{line: "eval cexp" + flags, stdin: "-100,-1\n", stdout: "re,im\n0,-0\n"},
		{line: "eval ldexp" + flags, stdin: "1,-140\n1,3\n", stdout: "ldexp\n0\n8\n"},
		{line: "eval fabs" + flags, stdin: "-1e-40\n", stdout: "fabs\n1e-40\n"},
		{line: "eval cdiv" + flags, stdin: "1e-40,0,1,0\n", stdout: "re,im\n1e-40,0\n"},
		{line: "explain exp(x) --real x -100 --format f32 --arith ftz", stdout: "exp(x)     0 "},
	})
	for _, function := range subject.All(subject.Precise) {
		if len(function.Params) == 0 {
			continue
		}
		request := lab.EvalRequest{Function: function.Name, Format: function.Formats[len(function.Formats)-1]}
		for _, param := range function.Params {
			request.Arguments = append(request.Arguments, [][]uint64{{0}, {0}}[:param.Kind.Scalars()]...)
		}
		want, err := lab.New(nil).Eval(t.Context(), request, nil)
		request.Arithmetic = lab.FTZ
		if got, flushErr := lab.New(nil).Eval(t.Context(), request, nil); err != nil || flushErr != nil || len(got) != len(want) {
			t.Errorf("%s: %v, %v; %d columns for %d", function.Name, err, flushErr, len(got), len(want))
		}
	}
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
		{line: check + "1/x+log(x) --real x -", stdin: "x,result\n0,5\n-1,7\nnan,1\n", stdout: "3 of 3 rows were not judged", refusal: "nothing was judged"},
		{line: check + "1/x+log(x) --real x -", stdin: "x,result\n0,5\n1,1\n", stdout: "1 of 2 rows was not judged"},
		// In f32, t is −2.
		{line: "audit d/(e*d+t) - --real d,e,t --format f32 --check", stdin: "e,d,t\n1,2,-2.0000001\n1,2,2\n", stdout: "puts 1 of 2 rows on a pole", refusal: "not judged: 1 row"},
		{line: "audit d/(e*d+t) - --real d,e,t --format f32 --check", stdin: "e,d,t\n1,2,-2\n1,2,2\n", stdout: "1 of 2 rows was not judged"},
		{line: "audit atanh - --format f32 --check", stdin: "x\n0.99999999999\n", refusal: "on a pole"},
		{line: check + "frexp -", stdin: "x,result\n8,0.5\n", stdout: "the exponent, which is an integer, was not judged", refusal: "not judged: the exponent"},
		{line: check + "lgamma -", stdin: "x,result\n1,0\n", stdout: "the sign, which"},
		// The large whole part does not excuse the fraction.
		{line: check + "modf -", stdin: "x,result_re,result_im\n1000000000000000.5,0.25,1e15\n", stdout: "0.25, 1e+15 for 0.5, 1e+15", refusal: "your results"},
		{line: "audit z/w - --format f64 --scheme smith,naive", stdin: "z,w\n1e300,1e300\n", stdout: "--format f64 --scheme naive\n"},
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

// TestReportedFormulas reads the rows of the shared folder's data/more-reports.csv that have flags for eval.
func TestReportedFormulas(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "data/more-reports.csv"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	tried := 0
	for _, r := range records {
		if !strings.HasPrefix(r[2], "--") {
			continue
		}
		tried++
		got, _, _ := piped(t, r[3], append([]string{"eval", r[0], "-", "--format", r[1], "--hex"}, strings.Fields(r[2])...)...)
		f, _ := fp.ParseFormat(r[1])
		var want []string
		for part := range strings.FieldsSeq(r[4]) {
			x, _ := f.Parse(part)
			want = append(want, f.Hex(x))
		}
		if !strings.HasSuffix(got, "\n"+strings.Join(want, ",")+"\n") {
			t.Errorf("%s of %s is %q, want %q", r[0], r[3], got, want)
		}
	}
	if tried == 0 {
		t.Errorf("no row was tried: %v", err)
	}
}
