package formula

import (
	"errors"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject"
)

func parsed(t testing.TB, text string, reals ...string) *Formula {
	t.Helper()
	f, err := Parse(text, Options{Real: reals})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// computed returns the scalars of a formula's value in f64.
func computed(t testing.TB, f *Formula, way Way, arithmetic kernel.Arithmetic, args ...float64) (results []float64) {
	t.Helper()
	c, err := f.Under(way, arithmetic)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{valueKernel, NodesKernel} {
		if err := c.Library.Verify(name); err != nil {
			t.Fatalf("%s: %v", f.Text, err)
		}
	}
	program, err := column.Compile(c.Library, c.Kernel, kernel.Target{Format: fp.F64, Arithmetic: arithmetic})
	if err != nil {
		t.Fatalf("%s: %v", f.Text, err)
	}
	in, out := column.New(len(args), 1), column.New(len(program.Outputs), 1)
	for i, x := range args {
		in[i][0] = math.Float64bits(x)
	}
	program.NewRunner().Run(in, out)
	for _, result := range out {
		results = append(results, math.Float64frombits(result[0]))
	}
	return results
}

var minusZero, inf = math.Copysign(0, -1), math.Inf(1)

type floats = []float64

func TestValues(t *testing.T) {
	for _, test := range []struct {
		why, text, reals string
		args, want       floats
	}{
		{"a power binds more tightly than a sign", "-x^2", "x", floats{3}, floats{-9}},
		{"powers group to the right", "2^x^2", "x", floats{3}, floats{512}},
		{"an exponent may have a sign", "x**-2*4", "x", floats{4}, floats{0.25}},
		{"the rest group to the left", "x - 1 - 2 + 12/x/2", "x", floats{3}, floats{2}},
		{"variables go in alphabetical order", "b - A", "A b", floats{1, 5}, floats{4}},
		{"unless a head lists them", "f(b, a) = b - a", "a b", floats{1, 5}, floats{-4}},
		{"the quadratic formula", "d = sqrt(b^2 - 4*a*c); (-b + d)/(2*a)", "a b c", floats{1, -5, 6}, floats{3}},
		{"a real is never promoted", "sqrt(x)", "x", floats{-4}, floats{math.NaN()}},
		{"and a complex is complex", "sqrt(z)", "", floats{-4, minusZero}, floats{0, -2}},
		{"a real term leaves the imaginary zero", "1 + z", "", floats{1, minusZero}, floats{2, minusZero}},
		{"a real factor makes no NaN", "2*z", "", floats{inf, 1}, floats{inf, 2}},
		{"i only swaps and negates", "i*z", "", floats{minusZero, inf}, floats{-inf, minusZero}},
		{"so does 1j", "z/1j", "", floats{0, inf}, floats{inf, minusZero}},
		{"an imaginary factor", "z*2i", "", floats{inf, 0}, floats{minusZero, inf}},
		{"an imaginary term", "z + 2i", "", floats{minusZero, 1}, floats{minusZero, 3}},
		{"taken away", "z - 2i", "", floats{minusZero, 1}, floats{minusZero, -1}},
		{"or taken from", "2i - z", "", floats{0, 1}, floats{minusZero, 1}},
		{"parts put together", "x - i*y", "x y", floats{minusZero, 0}, floats{minusZero, minusZero}},
		{"i squared is real", "i^2*x", "x", floats{3}, floats{-3}},
		{"i cubed is not", "i^3*x", "x", floats{3}, floats{0, -3}},
		{"over an imaginary", "x/2i + 3i/2i", "x", floats{3}, floats{1.5, -1.5}},
		{"an imaginary over a complex", "25i/z", "", floats{3, 4}, floats{4, 3}},
		{"a real over a complex", "25/z", "", floats{3, 4}, floats{3, -4}},
		{"a whole exponent multiplies", "z^5", "", floats{1, 1}, floats{-4, -4}},
		{"and may be 0", "z^0*z^1", "", floats{1, 2}, floats{1, 2}},
		{"another does not", "z^0.5", "", floats{-4, 0}, floats{0, 2}},
		{"powers of 2 and 10 are numbers", "2^-1074*x + 0*10^308", "x", floats{1}, floats{5e-324}},
		{"numbers as in files", "0x1p-3 + 0x1.8 + 1_000 + 1.5f + 1D1 + .5 + 2.", "", nil, floats{1015.625}},
		{"text from a slide", "2·π × x − x ÷ 2", "x", floats{1}, floats{2*math.Pi - 0.5}},
		{"or from a program", "np.sqrt(x) + std::exp(0) + math.pi*0", "x", floats{4}, floats{3}},
		{"a choice", "abs(z) < 1 ? 1 : abs(z) >= 5 && !(re(z) != 3) ? 2i : z", "", floats{3, 4}, floats{0, 2}},
		{"its other side", "x > 1 || isnan(x) ? 1 : 2", "x", floats{1}, floats{2}},
		{"parts", "complex(im(z), re(conj(z))) + norm(z) + arg(1)", "", floats{3, 4}, floats{29, 3}},
		{"two results", "f, n = frexp(x); ldexp(f, n + 1) + ilogb(x) + lgamma(1)", "x", floats{12}, floats{27}},
		{"names that a shader reserves", "fn = _ + θ; var = fn*fn; var", "_ θ", floats{1, 2}, floats{9}},
		{"a scheme by name", "cdiv_naive(z, z)", "", floats{1e200, 0}, floats{math.NaN(), 0}},
	} {
		got := computed(t, parsed(t, test.text, strings.Fields(test.reals)...), Way{}, kernel.Arithmetic{}, test.args...)
		for i := range max(len(got), len(test.want)) {
			if len(got) != len(test.want) || !fp.F64.Same(math.Float64bits(got[i]), math.Float64bits(test.want[i])) {
				t.Errorf("%s: %s of %v is %v, want %v", test.why, test.text, test.args, got, test.want)
				break
			}
		}
	}
}

func TestASchemeDoesTheOperatorAlone(t *testing.T) {
	naive := Way{Scheme: subject.Builtin("divide.Naive")}
	for text, fails := range map[string]bool{"z/z": true, "1e200/z": true, "cdiv(z, z)": false, "z/1e200": false} {
		if got := computed(t, parsed(t, text), naive, kernel.Arithmetic{}, 1e200, 0); (got[0] != 1) != fails {
			t.Errorf("%s is %v", text, got)
		}
	}
}

func TestOnlyAProductInPlaceIsFused(t *testing.T) {
	const x = 1 + 0x1p-30
	for text, want := range map[string]float64{"x*x - y": 0x1p-60, "y + -(x^2)": -0x1p-60, "p = x*x; p - y": 0} {
		f := parsed(t, text, "x", "y")
		if got := computed(t, f, Way{}, kernel.Arithmetic{Contract: true}, x, 1+0x1p-29); got[0] != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
		if got := computed(t, f, Way{}, kernel.Arithmetic{}, x, 1+0x1p-29); got[0] != 0 {
			t.Errorf("%s is %v without fma", text, got)
		}
	}
}

func TestEveryFunctionCanBeCalled(t *testing.T) {
	for _, function := range subject.All(subject.Precise) {
		if strings.HasSuffix(function.Name, "32") {
			continue
		}
		var args []string
		for _, param := range function.Params {
			args = append(args, map[bool]string{true: "z", false: "x"}[param.Kind == subject.Complex])
		}
		text := function.Name + "(" + strings.Join(args, ", ") + ")"
		if len(function.Results) == 2 {
			text = "a, b = " + text + "; a + b"
		} else if function.Results[0].Kind == subject.Boolean {
			text += " ? 1 : 0"
		}
		f := parsed(t, "f(x, z) = "+text, "x")
		for _, tier := range []subject.Tier{subject.Precise, subject.Fast} {
			compiled, err := f.Function(Way{Tier: tier})
			if _, lacks := subject.Lookup(function.Name, tier); err != nil && (lacks != nil || function.Name == "ldexp") {
				continue
			}
			if err == nil {
				err = compiled.Candidate().Library.Verify(compiled.Kernel)
			}
			if err != nil {
				t.Errorf("%s in the %s tier: %v", text, tier, err)
			}
		}
	}
}

func TestTextbookFormsAreRightWhereNothingIsHard(t *testing.T) {
	const z, w = 0.7 + 0.4i, 1.5 + 0.5i
	want := map[string]complex128{
		"csqrt": cmplx.Sqrt(z), "cexp": cmplx.Exp(z), "clog": cmplx.Log(z), "clog10": cmplx.Log10(z), "cpow": cmplx.Pow(z, w),
		"csin": cmplx.Sin(z), "ccos": cmplx.Cos(z), "ctan": cmplx.Tan(z), "csinh": cmplx.Sinh(z), "ccosh": cmplx.Cosh(z), "ctanh": cmplx.Tanh(z),
		"casin": cmplx.Asin(z), "cacos": cmplx.Acos(z), "catan": cmplx.Atan(z), "casinh": cmplx.Asinh(z), "cacosh": cmplx.Acosh(z),
		"catanh": cmplx.Atanh(z), "cmul": z * w, "cdiv": z / w, "clog1p": cmplx.Log(1 + z), "cexpm1": cmplx.Exp(z) - 1,
	}
	for name, x := range map[string]float64{
		"cabs": cmplx.Abs(z), "hypot": cmplx.Abs(z), "log1p": math.Log1p(0.7), "expm1": math.Expm1(0.7), "erfc": math.Erfc(0.7),
		"sinh": math.Sinh(0.7), "cosh": math.Cosh(0.7), "tanh": math.Tanh(0.7), "asinh": math.Asinh(0.7), "acosh": math.Acosh(1.5), "atanh": math.Atanh(0.7),
	} {
		want[name] = complex(x, 0)
	}
	for name := range textbook {
		f := Of(*entry(name))
		args, scalars := floats{real(z), imag(z), real(w), imag(w)}, 0
		for _, v := range f.Variables {
			scalars += v.Kind.Scalars()
		}
		if name == "acosh" {
			args[0] = 1.5
		}
		got := append(computed(t, f.Textbook(), Way{}, kernel.Arithmetic{}, args[:scalars]...), 0)
		if !(cmplx.Abs(complex(got[0], got[1])-want[name]) < 1e-14) {
			t.Errorf("%s gives %v, want %v", name, got, want[name])
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		text      string
		character int
		reason    string
	}{
		{"", 1, "not the end"},
		{"1 + sqr(z)", 5, "did you mean sqrt?"},
		{"exp(z) + lgo(z)", 10, "did you mean log?"},
		{"ln(z)", 1, "did you mean log?"},
		{"arcsinh(z)", 1, "did you mean asinh?"},
		{"eil(z)", 1, "did you mean ceil?"},
		{"θ + wibble(z)", 5, "there is no function wibble"},
		{"2z", 2, "write 2*z"},
		{"z(z + 1)", 1, "a product needs its *"},
		{"(z + 1)(z - 1)", 8, "a product needs its *"},
		{"(exp(z) - 1/z", 1, "not closed"},
		{"exp(z))", 7, "closes none"},
		{"z +* 2", 4, `not "*"`},
		{"1,5*z", 2, "a decimal has a point"},
		{"|z|", 1, "abs(z)"},
		{"z.^2", 2, "no dot"},
		{"z\x00", 2, "not in the language"},
		{"\xff", 1, "not in the language"},
		{"atan2(z)", 1, "atan2(y, x)"},
		{"erf(2*z)", 6, "declare its variables real"},
		{"z < 1 ? 1 : 2", 1, "only real numbers have an order"},
		{"0 < 1 < 2 ? 1 : 2", 7, "do not chain"},
		{"abs(z) < 1", 8, "a number is wanted"},
		{"z ? 1 : 2", 1, "a comparison is wanted"},
		{"abs(z) < 1 ? 1", 15, `":" is wanted`},
		{"1 if z else 2", 3, "x < 0 ? a : b"},
		{"y = 2*z", 3, "no formula follows"},
		{"z + 1; z", 6, "needs a name"},
		{"z = z + 1; z", 1, "already stands for"},
		{"i = 2; i", 1, "only a new name"},
		{"f(z) = z + w", 12, "the only variable is z"},
		{"f(z, z) = z", 6, "twice"},
		{"sincos(1)", 1, "two results"},
		{"a, b = exp(1); a", 4, "two results"},
		{"sum(z)", 1, "one row"},
		{"to_f32(1)", 1, "just one"},
		{"0x3f800000", 1, "encoding"},
		{"1e99999999999999999999", 1, "at most 9999"},
		{"2^10000", 2, "at most 9999"},
		{strings.Repeat("(", 100) + "z", MaxDepth + 1, "nested more than 64"},
		{strings.Repeat("z+", 300) + "z", 2 * (MaxOperations + 1), "at most 256 operations"},
		{strings.Repeat("sin(z)+", 40) + "z", 7*MaxCalls + 1, "at most 32 functions"},
		{"a+b+c+d+e+f+g+h+j+k+l+m+n+o+p+q+r", 33, "at most 16 variables"},
		{strings.Repeat("z+", 1<<24), MaxLength + 1, "at most 2000 characters"},
	} {
		_, err := Parse(test.text, Options{})
		refusal, isRefusal := errors.AsType[*Error](err)
		if !isRefusal || refusal.Character != test.character || !strings.Contains(refusal.Reason, test.reason) || len(err.Error()) > 400 {
			t.Errorf("%.40q: got %v, want %q at %d", test.text, err, test.reason, test.character)
		}
	}
	_, err := Parse("1 + sqr(z)", Options{})
	if want := "the formula, character 5: there is no function sqr; did you mean sqrt?\n  1 + sqr(z)\n      ^"; err.Error() != want {
		t.Errorf("got\n%v", err)
	}
	if _, err := Parse("x + 1", Options{Real: []string{"y"}}); err == nil || !strings.Contains(err.Error(), "the only variable is x") {
		t.Errorf("a real that is no variable: %v", err)
	}
}

func TestANameIsAFunction(t *testing.T) {
	for text, want := range map[string]string{" CSqrt ": "csqrt", "cdiv-smith": "cdiv_smith", "cdiv - smith": "cdiv - smith", "1e3": "1e3", "z": "z", "pi": "pi"} {
		if f, err := Find(text, subject.Precise, Options{}); err != nil || f.Text != want || (f.Named == nil) == IsName(text) {
			t.Errorf("%q: %+v, %v", text, f, err)
		}
	}
	for text, want := range map[string]string{"csqrtt": "did you mean csqrt?", "abs": "did you mean cabs?", "wibble": "the precise tier has"} {
		if _, err := Find(text, subject.Precise, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAFormulaIsCompiledOnce(t *testing.T) {
	first, _ := parsed(t, "z*z + 1").Function(Way{})
	second, _ := parsed(t, "z*z  + 1").Function(Way{})
	other, _ := parsed(t, "z*z + 1", "z").Function(Way{})
	if first.Candidate() != second.Candidate() || first.Candidate() == other.Candidate() {
		t.Error("programs are found by the candidate, which must be the same just for the same formula")
	}
}

// FuzzParse checks that any text is refused at a place within it, or else compiles, and is printed as it reads.
func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"(exp(z) - 1)/z", "z - i*sqrt(i*z + 1)*sqrt(i*z - 1)", "d = sqrt(b^2 - 4*a*c); (-b + d)/(2*a)", "f(x, y) = -x**-y^2i/i",
		"abs(x) < 1e-5 || !isnan(1) ? 1 + x/2 : 0x1p-3j", "s, c = sincos(re(z)); s - - -c*π", "ilogb(2)^-3 != 1 == 2 ? nan() : inf",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text, Options{})
		if refusal, isRefusal := errors.AsType[*Error](err); err != nil {
			if !isRefusal || refusal.Character < 1 || refusal.Character > len(text)+1 || err.Error() == "" {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		function, err := formula.Function(Way{})
		if err == nil {
			err = errors.Join(function.Candidate().Library.Verify(valueKernel), function.Candidate().Library.Verify(NodesKernel))
		}
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		printed := formula.Syntax.String()
		again, err := Parse(printed, Options{Variables: formula.Variables})
		if err != nil && !strings.Contains(err.Error(), "at most 2000") && !strings.Contains(err.Error(), "nested") {
			t.Fatalf("%q is printed as %q: %v", text, printed, err)
		}
		if err == nil && (again.Syntax.String() != printed || len(again.Nodes) != len(formula.Nodes)) {
			t.Fatalf("%q is printed as %q, and that as %q", text, printed, again.Syntax)
		}
	})
}
