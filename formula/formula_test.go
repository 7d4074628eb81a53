package formula

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/compiled"
	language "github.com/argand/argand/internal/subject/formula"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkBits holds a formula of a real x and a complex z and w to its kernel, which is what a GPU runs. It does so apart, in
// place, and with x and w as single numbers.
func checkBits(t *testing.T, text string) {
	text = "f(x, z, w) = " + text
	t.Run(text, func(t *testing.T) {
		t.Parallel()
		checkBitsIn[float32, complex64](t, text)
		checkBitsIn[float64, complex128](t, text)
	})
}

func checkBitsIn[T fp.Float, Z complex64 | complex128](t *testing.T, text string) {
	const n = 2*compiled.BlockLength + 37
	format, parsed := fp.FormatOf[T](), must(language.Parse(text, language.Options{Real: []string{"x"}}))
	function := must(parsed.Function(language.Way{}))
	if function.Check(format) != nil {
		return
	}
	kernel := must(column.Compile(function.Candidate().Library, function.Kernel, kernel.Target{Format: format})).NewRunner()
	random, f, parts := rand.New(rand.NewPCG(1, 2)), must(Compile(text)), parsed.Kind().Scalars()
	specials := append(cases.Specials(format), format.NaN(), format.Neg(format.NaN()), format.Inf(), 0)

	for _, way := range []string{"apart", "in place", "numbers", "special numbers"} {
		in, want := column.New(5, n), column.New(parts, n)
		for i, values := range in {
			for row := range values {
				values[row] = format.FromFloat64(random.NormFloat64())
				if row > compiled.BlockLength && random.IntN(2) == 0 {
					values[row] = specials[random.IntN(len(specials))]
				}
				switch isNumber := i == 0 || i > 2; {
				case isNumber && way == "numbers":
					values[row] = values[0]
				case isNumber && way == "special numbers":
					values[row] = []uint64{0: 0, 3: format.Inf(), 4: format.Neg(format.NaN())}[i]
				}
			}
		}
		kernel.Run(in, want)
		x, z, w, results := interleaved[T](in[:1]), interleaved[T](in[1:3]), interleaved[T](in[3:]), make([]T, n*parts)
		complexOf := func(parts []T) []Z { return compiled.View[Z](core.AsBytes(must(core.ViewParts(parts)))) }
		operands := []any{x, complexOf(z), complexOf(w)}
		if way == "in place" {
			results = [][]T{1: x, 2: z}[parts]
		} else if way != "apart" {
			operands[0], operands[2] = x[0], complexOf(w)[0]
		}
		var dst any = results
		if parts == 2 {
			dst = complexOf(results)
		}
		if err := f.Eval(dst, operands...); err != nil {
			t.Fatal(err)
		}
		for i, got := range results {
			if row := i / parts; !format.Same(fp.Bits(got), want[i%parts][row]) {
				t.Fatalf("%v, %s: part %d of element %d is %x, want %x, for the parts %#x", format, way, i%parts, row, got,
					format.Float64(want[i%parts][row]), []uint64{in[0][row], in[1][row], in[2][row], in[3][row], in[4][row]})
			}
		}
	}
}

func interleaved[T fp.Float](columns [][]uint64) (parts []T) {
	for row := range columns[0] {
		for _, values := range columns {
			parts = append(parts, fp.FromBits[T](values[row]))
		}
	}
	return parts
}

// The arguments are computed, so that their NaNs are the processor's.
func TestEveryFunctionHasTheBitsOfTheKernel(t *testing.T) {
	for i, function := range subject.All(subject.Precise) {
		if strings.HasSuffix(function.Name, "32") || len(function.Params) == 0 || testing.Short() && i%16 != 0 {
			continue
		}
		var args []string
		for i, param := range function.Params {
			args = append(args, map[bool][2]string{true: {"z*x", "w + z"}, false: {"x*re(z)", "im(w) - x"}}[param.Kind == subject.Complex][i%2])
		}
		text := function.Name + "(" + strings.Join(args, ", ") + ")"
		if len(function.Results) == 2 {
			text = "a, b = " + text + "; complex(a, b)"
		} else if function.Results[0].Kind == subject.Boolean {
			text += " ? 1 : 0"
		}
		checkBits(t, text)
	}
}

func TestFormulasHaveTheBitsOfTheKernel(t *testing.T) {
	for _, text := range []string{
		"z/(w*z + x)", "(z)", "(w)", "2*pi", "0.1 + 1e-50i", "exp(x*i)*z", "z^7 - 1/w^2", "unused = sin(z); x",
		"a = z + w; b = a*a; c = b - a; a", "d = sqrt(w^2 - 4*z); (-w + d)/(2*x)", "z - i*sqrt(i*z + 1)*sqrt(i*z - 1)",
		"x < 0 && !(re(z) >= 1) || z == w ? z : x", "abs(x) < 1e-5 ? 1 + x/2 : (exp(x) - 1)/x", "z != w ? x : 2",
		// Here the sign of a NaN shows in a number.
		"copysign(re(z), x/x)", "signbit(x*re(z)) ? 1 : 2", "im(sqrt(z*x))", "re(z/(w + w*x)) + 1", "z*copysign(1, 0/x)",
	} {
		checkBits(t, text)
	}
}

func TestLongSlicesOnAllCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	const n = 200_003
	f, start, e := must(Compile("d/(e*d + t)")), make([]complex128, n), make([]complex128, n)
	for i := range start {
		start[i], e[i] = complex(float64(i), 1), complex(0.5, -float64(i%7))
	}
	var callers sync.WaitGroup
	for caller := range 3 {
		callers.Go(func() {
			d := slices.Clone(start)
			err := f.Eval(d, d, e, caller)
			for i, z := range core.View128(start) {
				if want := z.Div(core.FromComplex128(e[i]).Mul(z).AddReal(float64(caller))).Complex128(); err != nil || d[i] != want {
					t.Errorf("element %d is %v with the error %v, want %v", i, d[i], err, want)
					return
				}
			}
		})
	}
	callers.Wait()
}

func TestANumberIsRoundedOnce(t *testing.T) {
	f, dst := must(Compile("(x)")), make([]float32, 1)
	// By way of float64 this would be a tie, and round down. It is a variable, so that the test compiles where int is short.
	large := int64(1<<54 + 1<<30 + 1)
	if err := f.Eval(dst, int(large)); err != nil || dst[0] != float32(int(large)) {
		t.Errorf("got %x and the error %v, want %x", dst[0], err, float32(int(large)))
	}
	if err := f.Eval([]float64(nil), []float64{}); err != nil {
		t.Errorf("empty slices give %v", err)
	}
}

func TestMistakesAreNamedAndNothingIsWritten(t *testing.T) {
	for text, want := range map[string]string{"": "character 1", "x +": "character 4", "\u00a0 exp": `character 3: "exp" is a name`, "sinn(x)": "did you mean sin", strings.Repeat("(", 3000): "2000"} {
		if f, err := Compile(text); f != nil || !errors.As(err, new(*Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want an *Error with %q", text, err, want)
		}
	}
	if err := must(Compile("erf(x)")).Eval([]float32{0}, 1i); !errors.As(err, new(*Error)) {
		t.Errorf("%v is not an *Error", err)
	}

	start := []complex64{1, 2, 3, 4}
	z, x := slices.Clone(start), []float32{1, 2, 3}
	f := must(Compile("erf(x)*z"))
	for want, args := range map[string][]any{
		"dst must be a slice of float32":              {1.5, x, z[:3]},
		"and is <nil>":                                {nil, x, z[:3]},
		"its 2 variables (x, z), and has 1":           {z[:3], x},
		"the operand of x is []int;":                  {z[:3], []int{1, 2, 3}, z[:3]},
		"of x is []float64, and dst is []complex64":   {z[:3], []float64{1, 2, 3}, z[:3]},
		"of z has 4 elements, and dst has 3":          {z[:3], x, z},
		"of z overlaps dst":                           {z[1:], x, z[:3]},
		"of x overlaps dst":                           {z[:3], core.AsParts(core.View64(z))[:3], 1i},
		"erf takes a real number here":                {z[:3], 1i, z[:3]},
		"so dst must be []float32, and not []complex": {z[:3], x, 2},
	} {
		if err := f.Eval(args[0], args[1:]...); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(z, start) {
			t.Errorf("got the error %v and the memory %v, want %q and no change", err, z, want)
		}
	}
}
