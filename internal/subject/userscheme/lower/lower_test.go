package lower

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/userscheme"
	"github.com/argand/argand/internal/testing/testenv"
)

const preamble = "package mine\n\nimport \"github.com/argand/argand/core/fp\"\n\n"

// scheme puts statements on line 6, and declarations from line 10 on.
func scheme(statements, declarations string) string {
	return preamble + "func Mine[T fp.Float](a, b, c, d T) (re, im T) {\n" + statements + "\nreturn a, b\n}\n\n" + declarations
}

func accept(source string) (*kernel.Library, *userscheme.Scheme, error) {
	lowered, err := Scheme(argand.Sources, "mine.go", []byte(source))
	if err != nil {
		return nil, nil, err
	}
	linked, err := lowered.Link()
	return linked, lowered, err
}

// doubling returns functions f0, f1, … of which each calls the next twice.
func doubling(signature, twice, last string) string {
	var text strings.Builder
	const letters = "abcdefghijklmnoqrstuvwxyzABCDEFGHIJKLMN"
	for i := range len(letters) - 1 {
		text.WriteString("func f" + letters[i:i+1] + signature + " { return " + strings.ReplaceAll(twice, "next", "f"+letters[i+1:i+2]) + " }; ")
	}
	return text.String() + "func fN" + signature + " { return " + last + " }"
}

var refusals = []struct {
	source string
	line   int
	reason string
}{
	{scheme("a = a +* ;", ""), 6, "expected operand"},
	{scheme("a = e", ""), 6, "undefined: e"},
	{scheme("n := 3; _ = n", ""), 6, "int is not in the kernel language"},
	{scheme("for i := range 3 { _ = i }", ""), 6, "int is not in the kernel language"},
	{scheme("p := &a; _ = p", ""), 6, "the type *T"},
	{scheme("s := []T{a}; _ = s", ""), 6, "the type []T"},
	{scheme("z := complex128(1); _ = z", ""), 6, "the type complex128"},
	{scheme(`_ = "text"`, ""), 6, "strings"},
	{scheme("f := func() T { return a }; a = f()", ""), 6, "closures"},
	{scheme("for a > 1 { a /= 2 }", ""), 6, "a loop must count"},
	{scheme("for { a /= 2 }", ""), 6, "a loop must count"},
	{scheme("for i := int32(0); i < 3; i++ { i-- }", ""), 6, "only its loop"},
	{scheme("for i := int32(0); i < fp.Exponent(a); i++ { a++ }", ""), 6, "must be constants"},
	{scheme("for i := int32(0); i < 3; i += 0 { a++ }", ""), 6, "must be constants"},
	{scheme("for i := uint32(3); i >= 0; i-- { a++ }", ""), 6, "more than 4096 trips"},
	{scheme("for range 4000 { for range 4000 { a++ } }", ""), 5, "loops do the work"},
	{scheme("again: a++; goto again", ""), 6, "not in the kernel language"},
	{scheme("switch { case a > 0: break }", ""), 6, "only the switch"},
	{scheme("defer Naive(a, b, c, d)", ""), 6, "not in the kernel language"},
	{scheme("panic(a)", ""), 6, "panic is not in the kernel language"},
	{scheme("Naive(a, b, c, d)", ""), 6, "not used"},
	{scheme("a = T(fp.Bits(a))", ""), 6, "only to and from int32"},
	{scheme("_ = fp.Bits(a) / fp.Bits(b)", ""), 6, "only as int32 or uint32"},
	{scheme("var big [1 << 30]T; a = big[0]", ""), 6, "from 1 to 2048"},
	{scheme("var big [2000]T; big[fp.Exponent(a)] = a; a = big[fp.Exponent(b)]; b = big[fp.Exponent(c)]"+strings.Repeat("; a += big[fp.Exponent(a)]", 20), ""), 5, "as large as"},
	{scheme("limits[0] = 1", "var limits = [2]float32{}"), 6, "a table is constant"},
	{scheme("", "var limit = fp.Max[float32]()"), 10, "only constants"},
	{scheme("a = f(a)", "func f[T fp.Float](x T) T { return g(x) }\nfunc g[T fp.Float](x T) T { return f(x) }"), 11, "calls itself"},
	{scheme("a = fa(a)", doubling("[T fp.Float](x T) T", "next(next(x))", "x * x")), 5, "as large as"},
	{scheme("a = fa(a)", doubling("[T fp.Float](x T) T", "next(next(x))", "x")), 5, "steps once its calls are inlined"},
	{scheme("n := fp.Exponent(a); for range 300 { for range 300 { n++ } }; a = T(n)", ""), 5, "steps once its calls are inlined"},
	{scheme("a = fp.Scale(a, fp.Abs(fp.Exponent(c)))", ""), 6, "int32 does not satisfy fp.Float"},
	{scheme("for i, j := range int32(2) { a += T(i + j) }", ""), 6, "only one iteration variable"},
	{scheme("if a > 1e300 { a = 0 }", ""), 6, "fp.Max[T]()"},
	{scheme("a = 0x1p600", ""), 6, "fp.Max[T]()"},
	{scheme("a = T(1e-600000000 + 1)", ""), 6, "far beyond any format's"},
	{scheme("a = T(0X1P-2_000_000_000 + 1)", ""), 6, "far beyond any format's"},
	{scheme("a = T(real(1e-99999999999999999999i + 1))", ""), 6, "far beyond any format's"},
	{scheme("const x = 1e-300; "+strings.Repeat("{ const x = x*x*x*x*x*x*x*x; ", 7)+"a = x + 1"+strings.Repeat("}", 7), ""), 6, "far beyond any format's"},
	{scheme("a = z + 1", "const (z = y*y*y*y*y*y*y*y*y; y = x*x*x*x*x*x*x*x*x; x = 1e-300)"), 6, "far beyond any format's"},
	{scheme("", "var table = [2]float64{1, 1e-600000000 + 1}"), 10, "far beyond any format's"},
	{scheme("a = T(fa(1))", doubling("(n int32) int32", "next(2*n) + next(2*n+1)", "n")), 10, "folding the constants"},
	{scheme("a = "+strings.Repeat("(", 100)+"a"+strings.Repeat(")", 100), ""), 6, "nested more than 64"},
	{scheme("", "type t [1]struct{a, b struct{a, b struct{a, b struct{a, b struct{a, b bool}}}}}"), 10, "at most 4 structs"},
	{scheme("", "type p[T fp.Float] struct{a, b T}; var x p[p[p[float32]]]"), 10, "must be a float type"},
	{scheme("", "//argand:widen\nfunc f[T fp.Float](x T) T { return x * x }"), 11, "must only return a call"},
	{scheme("", "func f[X any](x X) X { return x }"), 10, "[T fp.Float]"},
	{scheme(strings.Repeat("// a long comment\n", 2000), ""), 1, "at most 32 KiB"},
	{"package mine\n\nimport (\"github.com/argand/argand/core/fp\"; \"github.com/argand/argand/internal/numeric/quick\")\n" +
		"func Mine[T fp.Float](a, b, c, d T) (re, im T) {\nreturn quick.Quotient(a, b, c, d)\n}", 5, "call it under quick.Compiled"},
	{scheme("", "//line other.go:99\nvar x = y"), 11, "undefined: y"},
	{"package mine\n\nimport \"math\"\n", 3, "package math is not in the kernel language"},
	{"package mine\n\nfunc Mine(a, b, c, d float64) (re, im float64) { return a, b }\n", 1, "there is no scheme here"},
	{"package mine\n\nfunc Mine(x, y complex128) complex128 { return x / y }\n", 3, userscheme.Form},
	{"package mine\n\nfunc Mine[T fp.Float](a, b, c, d T) (re, im T) { return a, b }\n", 3, "add: import"},
	{"", 1, "package mine"},
}

func TestRefusalsNameTheLineAndTheReason(t *testing.T) {
	for _, test := range refusals {
		_, _, err := accept(test.source)
		refusal, isLocated := errors.AsType[*kernel.Error](err)
		if !isLocated || refusal.File != "mine.go" || refusal.Line != test.line || !strings.Contains(refusal.Reason, test.reason) {
			t.Errorf("got %v, want mine.go:%d and %q, for\n%.400s", err, test.line, test.reason, test.source)
		}
	}
}

func TestWhatIsUnusedIsNoError(t *testing.T) {
	source := strings.Replace(scheme("spare := c", ""), "\n\nfunc", "\nimport p \"github.com/argand/argand/core/precise\"\nfunc", 1)
	if _, _, err := accept(source); err != nil {
		t.Error(err)
	}
}

func TestEachSchemesFileIsAUsersSchemeWithTheSameBits(t *testing.T) {
	for _, s := range divide.Schemes() {
		source, err := fs.ReadFile(argand.Sources, "core/divide/"+s.File)
		if err != nil {
			t.Fatal(err)
		}
		// As an editor on Windows would save it.
		linked, lowered, err := accept("\uFEFF" + strings.ReplaceAll(string(source), "\n", "\r\n"))
		if err != nil {
			t.Errorf("%s: %v", s.Name, err)
			continue
		}
		tracer, err := trace.New(linked, lowered.Function, kernel.Target{Format: fp.F32})
		if err != nil {
			t.Fatal(err)
		}
		for _, z := range cases.Random(fp.F32, 1, 200) {
			re, im := s.F32(fp.FromBits[float32](z[0]), fp.FromBits[float32](z[1]), fp.FromBits[float32](z[2]), fp.FromBits[float32](z[3]))
			if got := tracer.Run(z[:]...).Results; !fp.F32.Same(got[0], fp.Bits(re)) || !fp.F32.Same(got[1], fp.Bits(im)) {
				t.Fatalf("%s, lowered as %s, differs; see: %s", s.Name, lowered.Name, cases.Command(fp.F32, z))
			}
		}
	}
}

// IR reaches the lab as bytes, which need not have come from this package.
func TestDamagedIRIsRefusedOrRuns(t *testing.T) {
	_, lowered, err := accept(scheme(`p := pair[T]{x: a}
		for i := range int32(3) { if fp.IsNaN(b) { break }; b += p.x*T(table[i]) + fp.Max[T]() }
		a, _ = fp.TwoProduct(a, fp.Scale(c, int32(fp.Bits(d)>>3)))
		a, b = Naive(a, b, c, 2)`, "type pair[T fp.Float] struct{ x, y T }\nvar table = [...]float32{1, 2: 3}"))
	if err != nil {
		t.Fatal(err)
	}
	// Each trial puts a copy of one field of the JSON in the place of another.
	fields := regexp.MustCompile(`"[otnv]":("[^"]*"|\d+)`).FindAllIndex(lowered.Module, -1)
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range testenv.Count(400) {
		to, from := fields[random.IntN(len(fields))], fields[random.IntN(len(fields))]
		damaged := *lowered
		damaged.Module = slices.Concat(lowered.Module[:to[0]], lowered.Module[from[0]:from[1]], lowered.Module[to[1]:])
		linked, err := damaged.Link()
		if outcomes[err == nil]++; err == nil {
			runAndPrint(t, linked, damaged.Function)
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("%d were linked and %d refused", outcomes[true], outcomes[false])
	}
}

func runAndPrint(t *testing.T, linked *kernel.Library, function string) {
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Contract: true}}
	tracer, err := trace.New(linked, function, target)
	if err != nil {
		t.Fatal(err)
	}
	tracer.Run(1, 0x3f800000, 0x7f800000, 0)
	if _, _, err := (plan.Plan{Candidate: subject.Candidate{Library: linked, Kernel: function, Arithmetic: target.Arithmetic}, Working: target.Format, SizeLimit: math.MaxFloat64}).RowsShader(); err != nil {
		t.Fatal(err)
	}
}

// Whatever is typed is refused with its place, or else it traces and becomes WGSL.
func FuzzScheme(f *testing.F) {
	for _, test := range refusals {
		if len(test.source) < 400 {
			f.Add(test.source)
		}
	}
	f.Add(scheme("for i := range int32(2) { a, b = b+T(i), max(a, c/d) }", ""))
	f.Add(scheme("p := pair[T]{x: a}; switch n := fp.Exponent(b); n { case 1, 2: a = p.sum() + T(table[n]) }",
		"type pair[T fp.Float] struct{ x, y T }\nfunc (p pair[T]) sum() T { return p.x + p.y }\nvar table = [...]float32{1, 2: 3}"))
	f.Fuzz(func(t *testing.T, source string) {
		linked, lowered, err := accept(source)
		if err != nil {
			if _, isLocated := errors.AsType[*kernel.Error](err); !isLocated {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		runAndPrint(t, linked, lowered.Function)
	})
}
