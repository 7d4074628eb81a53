package rewrite

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// variables makes z and w complex, and the other letters of the kind given.
func variables(letters string, kind subject.Kind) (all []subject.Value) {
	for name := range strings.FieldsSeq(letters) {
		if all = append(all, subject.Value{Name: name, Kind: kind}); name == "z" || name == "w" {
			all[len(all)-1].Kind = subject.Complex
		}
	}
	return all
}

func parsed(t *testing.T, text string, variables []subject.Value) *formula.Formula {
	t.Helper()
	f, err := formula.Parse(text, formula.Options{Variables: variables})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

const points = 24

// values computes a formula in f64 at seeded points, whose real parts are from 0.2 to 1.8 and imaginary ones within ±0.3.
func values(t *testing.T, f *formula.Formula) (all [points]complex128) {
	t.Helper()
	c, err := f.Under(formula.Way{}, kernel.Arithmetic{})
	if err != nil {
		t.Fatal(err)
	}
	program, err := column.Compile(c.Library, c.Kernel, kernel.Target{Format: fp.F64})
	if err != nil {
		t.Fatalf("%s: %v", f.Text, err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var in [][]uint64
	for _, v := range f.Variables {
		for part, scalars := range column.New(v.Kind.Scalars(), points) {
			for i := range scalars {
				scalars[i] = math.Float64bits([]float64{0.2 + 1.6*random.Float64(), 0.6*random.Float64() - 0.3}[part])
			}
			in = append(in, scalars)
		}
	}
	out := column.New(2, points)
	program.NewRunner().Run(in, out[:len(program.Outputs)])
	for i := range all {
		all[i] = complex(math.Float64frombits(out[0][i]), math.Float64frombits(out[1][i]))
	}
	return all
}

// compare counts the points at which both formulas have a value and agree, and those at which they differ.
func compare(t *testing.T, f, g *formula.Formula) (agree, differ int) {
	t.Helper()
	got := values(t, g)
	for i, want := range values(t, f) {
		if distance := cmplx.Abs(got[i] - want); distance <= 1e-9*(1+cmplx.Abs(want)) {
			agree++
		} else if fp.IsFinite(distance) {
			differ++
		}
	}
	return agree, differ
}

func TestEachIdentityHolds(t *testing.T) {
	for _, id := range identities() {
		checked := false
		for _, kind := range []subject.Kind{subject.Real, subject.Complex} {
			options := formula.Options{Variables: variables("b u v x y z", kind)}
			from, leftErr := formula.Parse(id.from.String(), options)
			to, rightErr := formula.Parse(id.to.String(), options)
			if leftErr != nil || rightErr != nil {
				continue
			}
			checked = true
			if agree, differ := compare(t, from, to); agree < points/4 || differ > 0 || from.Kind() != to.Kind() {
				t.Errorf("%s, for %v letters: holds at %d points and fails at %d", id.text, kind, agree, differ)
			}
		}
		if !checked {
			t.Errorf("%s parses for neither kind", id.text)
		}
	}
}

const quadratic = "d = sqrt(b^2 - 4*a*c); "

func TestTextbookCases(t *testing.T) {
	// Each row is a formula, the operation blamed if that is not the last, and its first rewrites.
	for row := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(`
		(exp(z) - 1)/z | exp(z) - 1 | expm1(z)/z
		(cexp(z) - 1.0)/z | cexp(z) | expm1(z)/z
		1 - exp(-x) | | -expm1(-x)
		-1 - x + exp(x) | | expm1(x) - x
		e = exp(x); (e - 1)/x | e - 1 | expm1(x)/x
		e = exp(x); (e - 1)/e | e - 1 | e = exp(x); expm1(x)/e
		y - y*exp(-x/a) | | -y*expm1(-x/a)
		exp(x) - exp(y) | | exp(y)*expm1(x - y)
		a^x - 1 | | expm1(x*log(a))
		((1 + x)^y - 1)/x | (1 + x)^y - 1 | expm1(y*log1p(x))/x
		pow(1 + x/y, y) | 1 + x/y | exp(y*log1p(x/y))
		(1 + x)^12 | (1 + x)^3 | exp(12*log1p(x))
		log(1 + z) | 1 + z | log1p(z)
		log(1 - x) | | log1p(-x)
		log(x + 1 + y) | x + 1 | log1p(x + y)
		s = x + y; u = s + 1; log(u) | s + 1 | s = x + y; log1p(s)
		log2(1 + x) | | log1p(x)/log(2)
		log10(z + 1) | | log1p(z)/log(10)
		log(x + 1) - log(x) | | log1p(1/x)
		log((1 + x)/(1 - x))/2 | 1 + x | atanh(x)
		sqrt(x^2 + y^2) | y^2 | hypot(x, y)
		1/sqrt(x*x + 1) | x*x | 1/hypot(x, 1)
		sqrt(norm(z)) | norm(z) | abs(z)
		sqrt(x + 1) - sqrt(x) | | 1/(sqrt(x + 1) + sqrt(x))
		sqrt(z + 2) - sqrt(z - 1) | | 3/(sqrt(z + 2) + sqrt(z - 1))
		sqrt(x*x + 1) - x | | x <= 0 ? sqrt(x*x + 1) - x : 1/(sqrt(x*x + 1) + x) | 1/(sqrt(x*x + 1) + x)
		1 - sqrt(1 - x) | | x/(sqrt(1 - x) + 1)
		1 - sqrt(1 - x) | 1 - x | x/(sqrt(1 - x) + 1)
		D(-b + d)/(2*a) | -b + d | Db <= 0 ? (d - b)/(2*a) : -2*c/(d + b) | D-2*c/(d + b)
		D(-b - d)/(2*a) | -b - d | Db >= 0 ? (-d - b)/(2*a) : 2*c/(d - b) | D2*c/(d - b)
		d = sqrt(z*z - w); d - z | | d = sqrt(z*z - w); re(conj(z)*d) <= 0 ? d - z : -w/(d + z)
		x^2 - y^2 | | (x - y)*(x + y)
		z^2 - 1 | | (z - 1)*(z + 1)
		1 - x*x | | (1 - x)*(1 + x)
		sqrt(z^2 - 1) | z^2 - 1 | sqrt(z - 1)*sqrt(z + 1) | signbit(re(z)) ? sqrt(-z - 1)*sqrt(1 - z) : sqrt(z - 1)*sqrt(z + 1) | sqrt((z - 1)*(z + 1))
		(1 - cos(x))/x^2 | 1 - cos(x) | 2*sin(x/2)^2/x^2
		cos(2*z) - 1 | | -2*sin(z)^2
		1 + cos(x) | | 2*cos(x/2)^2
		cosh(x) - 1 | | 2*sinh(x/2)^2
		sin(x + y) - sin(x) | | 2*cos((x + y + x)/2)*sin(y/2)
		cos(x) - cos(y) | | -2*sin((x + y)/2)*sin((x - y)/2)
		1 - cos(x)^2 | | sin(x)^2
		(exp(x) - exp(-x))/2 | exp(x) - exp(-x) | sinh(x)
		p = exp(z); q = exp(-z); (p - q)/(q + p) | p - q | tanh(z)
		(exp(2*x) - 1)/(exp(2*x) + 1) | | tanh(x)
		log(x + sqrt(x*x + 1)) | x + sqrt(x*x + 1) | asinh(x)
		log(z + sqrt(z^2 - 1)) | z^2 | acosh(z)
		1 - erf(x) | | erfc(x)
		1/x - 1/(x + 1) | | 1/(x*(x + 1))
		sin(2*pi*x) | 2*pi*x | sinpi(2*x)
		exp(x)/(1 + exp(x)) | exp(x) | 1/(1 + exp(-x))
		x*exp(x)/(exp(x) + 1) | exp(x) | x/(1 + exp(-x))
		log(1 + exp(x)) | exp(x) | max(x, 0) + log1p(exp(-abs(x)))
		log(exp(a) + exp(b)) | exp(b) | max(a, b) + log1p(exp(-abs(a - b)))
		log(gamma(x)) | gamma(x) | lgamma(x)
		a*b + c | | fma(a, b, c)
		c - a*b | a*b | fma(-a, b, c)`, "D", quadratic)), "\n") {
		cells := strings.Split(row, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		f, want := parsed(t, cells[0], variables("a b c x y z w", subject.Real)), cells[2:]
		blamed := f.Results[0]
		if cells[1] != "" {
			blamed = slices.IndexFunc(f.Nodes, func(n formula.Node) bool { return n.Source != nil && n.Source.String() == cells[1] })
		}
		var got []string
		for _, rewrite := range Without(f, blamed) {
			got = append(got, rewrite.Text)
		}
		if !slices.Equal(got[:min(len(got), len(want))], want) {
			t.Errorf("%s, blaming %q, gives\n%q, want first\n%q", f.Text, cells[1], got, want)
		}
	}
}

func TestNothingIsProposed(t *testing.T) {
	sqrt, _ := formula.Find("csqrt", subject.Precise, formula.Options{})
	unrelated := parsed(t, "atan(z) + (exp(w) - 1)", nil)
	for why, rewrites := range map[string][]Rewrite{
		"a function has no syntax":          Without(sqrt, 1),
		"no node has this number":           append(Without(unrelated, -1), Without(unrelated, 99)...),
		"a variable is no operation":        Without(unrelated, 0),
		"expm1 would not touch the atan(z)": Without(unrelated, 2),
		"sinpi takes no complex number":     Without(parsed(t, "sin(pi*z)", nil), 3),
	} {
		if rewrites != nil {
			t.Errorf("%s, yet there is %v", why, rewrites)
		}
	}
}

func randomText(random *rand.Rand, leaves []string, depth int) string {
	if depth == 0 || random.IntN(6) == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	forms := strings.Fields("A+B A-B A-B A*B A/B -A A^2 A^-3 A*A 1-A A+1 exp(A) sqrt(A) log(A) cos(A) sin(A) exp(A)-1 sqrt(A)-B")
	operand := func() string { return "(" + randomText(random, leaves, depth-1) + ")" }
	return strings.NewReplacer("A", operand(), "B", operand()).Replace(forms[random.IntN(len(forms))])
}

func TestAnyNodeOfARandomFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	proposed := 0
	for i := range 300 {
		leaves, isReal := strings.Fields("x y x y 1 2 4 pi"), i%2 == 0
		if !isReal {
			leaves = append(leaves, "z", "i", "2i")
		}
		text := "d = " + randomText(random, leaves, 2) + "; " + randomText(random, append(leaves, "d", "d"), 3)
		f := parsed(t, text, variables("x y z", subject.Real))
		seen := map[string]bool{}
		for node := range f.Nodes {
			rewrites := Without(f, node)
			if len(rewrites) > mostRewrites {
				t.Errorf("%s has %d rewrites", text, len(rewrites))
			}
			for _, rewrite := range rewrites {
				if seen[rewrite.Text] {
					continue
				}
				seen[rewrite.Text] = true
				g := parsed(t, rewrite.Text, f.Variables)
				if proposed++; g.Kind() != f.Kind() {
					t.Errorf("%s is %v, and %s is not", text, f.Kind(), g.Text)
				}
				// Complex values may be on another branch, and a few points may be ill-conditioned.
				if isReal && i < 160 {
					if agree, differ := compare(t, f, g); differ > agree {
						t.Errorf("%s differs from %s, by %s", g.Text, f.Syntax, rewrite.Identity)
					}
				}
			}
		}
	}
	if proposed < 300 {
		t.Errorf("only %d rewrites were checked", proposed)
	}
}

// Written out, the last definition would have 2^60 terms.
func TestDefinitionsAreNotWrittenOut(t *testing.T) {
	for _, op := range []string{"+", "*"} {
		text := "a0 = exp(z) - 1; "
		for i := range 60 {
			text += fmt.Sprintf("a%d = a%d %s a%[2]d; ", i+1, i, op)
		}
		f := parsed(t, text+"a60", nil)
		if rewrites := Without(f, 3); len(rewrites) == 0 || !strings.HasPrefix(rewrites[0].Text, "a0 = expm1(z); a1 = ") {
			t.Errorf("with %s, the rewrites are %.100v", op, rewrites)
		}
	}
}
