package lab

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/trial"
)

const (
	quadratic = "d = sqrt(b^2 - 4*a*c); (-b + d)/(2*a)"
	rump      = "333.75*b^6 + a^2*(11*a^2*b^2 - b^6 - 121*b^4 - 2) + 5.5*b^8 + a/(2*b)"
	slit      = "z - i*sqrt(i*z + 1)*sqrt(i*z - 1)"
)

// explained takes the real variables and the values as lists with spaces between.
func explained(t *testing.T, f fp.Format, text, reals, values string, also ...string) *Explanation {
	t.Helper()
	explanation, err := New(nil).Explain(t.Context(), ExplainRequest{
		Subject: Subject{Text: text, Real: strings.Fields(reals), Also: also}, Format: f, Arguments: must(trial.Assignments(strings.Fields(values))),
	})
	if err != nil {
		t.Fatal(err)
	}
	must(json.Marshal(explanation))
	return explanation
}

func culpritOf(a Attempt) (culprit Step) {
	if i := slices.IndexFunc(a.Trace, func(s Step) bool { return s.Culprit }); i >= 0 {
		culprit = a.Trace[i]
	}
	return culprit
}

func TestTheRightOperationIsBlamed(t *testing.T) {
	for _, test := range []struct {
		why, text, reals, values string
		culprit, event           string
		cause                    Cause
	}{
		{"the small root", quadratic, "a b c", "a=1 b=3e3 c=1", "-b + d", "cancellation", Unstable},
		{"the same in complex numbers", quadratic, "", "a=1 b=3e3+1e3i c=1", "-b + d", "cancellation", Unstable},
		{"a double root is the problem's fault", quadratic, "a b c", "a=1 b=2.2 c=1.209999", "b^2 - 4*a*c", "cancellation", IllConditioned},
		{"Rump", rump, "a b", "a=77617 b=33096", strings.TrimSuffix(rump, " + a/(2*b)"), "cancellation", IllConditioned},
		{"not the division, which cancels too", "(exp(z) - 1)/z", "", "z=1e-4+1e-4i", "exp(z) - 1", "cancellation", Unstable},
		{"nor where all is lost", "2*(exp(z) - 1)/z", "", "z=1e-20+1e-20i", "exp(z) - 1", "cancellation", Unstable},
		{"nor a division by the zero that is left", "1/(exp(x) - 1)", "x", "x=1e-20", "exp(x) - 1", "cancellation", Unstable},
		{"there the division is", "expm1(z)/z", "", "z=1e-5+2e-5i", "expm1(z)/z", "cancellation", Unstable},
		{"the versine", "1 - cos(x)", "x", "x=1e-3", "1 - cos(x)", "cancellation", Unstable},
		{"of a complex number", "1 - cos(x)", "", "x=1e-9", "1 - cos(x)", "cancellation", Unstable},
		{"a part that is taken out", "3*re(exp(z) - 1)", "", "z=1e-4+1e-9i", "exp(z) - 1", "cancellation", Unstable},
		{"a steep function", "log(1 + x)", "x", "x=1e-5", "log(1 + x)", "magnification", Unstable},
		{"a steep problem", "sin(x*y)", "x y", "x=1000.1 y=3000.3", "sin(x*y)", "magnification", IllConditioned},
		{"a root of a number below zero", "sqrt(x + 1 - 1 - x + y)", "x y", "x=1e-20 y=1e-30", "x + 1 - 1", "cancellation", Unstable},
		{"the wrong side of a cut", "sqrt(-1 + i*(y + (x + 1) - 1 - x))", "x y", "x=1e-17 y=5e-18", "sqrt(-1 + i*(y + (x + 1) - 1 - x))", "branch cut", BranchCut},
		{"a comparison", "x + 1 > 1 ? 5 : 7", "x", "x=1e-20", "x + 1 > 1 ? 5 : 7", "jump", Jump},
		{"not the product that has the sum too", "s = a + b; s*(s - a)", "a b", "a=1 b=1e-6", "s - a", "cancellation", Unstable},
		{"Heron", "s = (a + b + c)/2; sqrt(s*(s - a)*(s - b)*(s - c))", "a b c", "a=100000 b=100000 c=0.00029", "s - a", "cancellation", Unstable},
		{"rounding an argument cannot ruin its small part", "im(z) + 1 - 1", "", "z=1+1e-9i", "im(z) + 1 - 1", "cancellation", Unstable},
		{"an overflow far beyond every format", "log(1 + exp(x))", "x", "x=1e9", "exp(x)", "overflow", Unstable},
		{"the side that is not taken does no harm", "x < 1 ? 1 - cos(x) : log(-x)", "x", "x=1e-3", "1 - cos(x)", "cancellation", Unstable},
	} {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			a := explained(t, f, test.text, test.reals, test.values).Schemes[0]
			if culprit := culpritOf(a); culprit.Source != test.culprit || culprit.Event != test.event || a.Cause != test.cause {
				t.Errorf("%s, in %v: %s blames %q (%s, %s): %s", test.why, f, test.text, culprit.Source, culprit.Event, a.Cause, a.Diagnosis)
			}
		}
	}
	for values, want := range map[string]string{"x=1 y=1e30": "overflow", "x=0 y=1e-30": "underflow"} {
		if culprit := culpritOf(explained(t, fp.F32, "sqrt(x^2 + y^2)", "x y", values).Schemes[0]); culprit.Source != "y^2" || culprit.Event != want {
			t.Errorf("at %s: %+v", values, culprit)
		}
	}
}

func TestEachOperationHasItsTrueValue(t *testing.T) {
	e := explained(t, fp.F64, rump, "a b", "a=77617 b=33096")
	// Rump's value is −2 + a/2b = −54767/66192.
	if want := strconv.FormatFloat(-54767.0/66192, 'g', -1, 64); e.Exact.Text != want || culpritOf(e.Schemes[0]).True.Text != "-2" {
		t.Errorf("got %s, want %s; the sum is %s, want -2", e.Exact.Text, want, culpritOf(e.Schemes[0]).True.Text)
	}
}

func TestConditionNumbers(t *testing.T) {
	for _, test := range []struct {
		text, reals, values string
		want                float64
	}{
		{"exp(z)", "", "z=3+4i", 5},
		{"csqrt", "", "z=-4-0i", 0.5},
		{"z^3", "", "z=1+2i", 3},
		{"x - y", "x y", "x=1.0009765625 y=1", 2049},
		{"log", "", "x=1.0009765625", 1 / math.Log1p(0x1p-10)},
		{"sin", "", "x=1e300", math.Abs(1e300 / math.Tan(1e300))},
		{"exp(x)", "x", "x=1e6", 1e6},
		{"exp(x)", "x", "x=-1e9", 1e9},
		{"erfc", "", "x=1000", 2e6 + 1}, // 2x² + 1 − 1/x² + …
		{"z^2000", "", "z=1e300", 2000},
		{"abs(z)", "", "z=3+4i", 1},
		{"norm(z)", "", "z=1+1i", 2},
		{"re(z)", "", "z=3+4i", 5.0 / 3},
		{"im(z) + 1", "", "z=3", 3},
		{"z + 2*conj(z)", "", "z=1i", 3},
		{"sqrt(complex(1, 0) - z)", "", "z=2", 1},
		{"sincos", "", "x=1", math.Tan(1)},
	} {
		if got := explained(t, fp.F64, test.text, test.reals, test.values).Condition; got == nil || !(math.Abs(float64(*got)/test.want-1) <= 1e-9) {
			t.Errorf("%s at %s: got %s, want %v", test.text, test.values, must(json.Marshal(got)), test.want)
		}
	}
	if got := explained(t, fp.F64, "exp(x)", "x", "x=-1e300").Condition; got != nil && math.Abs(float64(*got)/1e300-1) > 1e-9 {
		t.Errorf("a condition number of 1e300 is given as %v", *got)
	}
}

func TestOnlyAPoleIsCalledOne(t *testing.T) {
	for _, test := range [][3]string{
		{"log(1 + exp(x))", "x=1e9", "is beyond the largest f64"},
		{"log(exp(x))", "x=-1e9", "is below the smallest f64"},
		{"1/(x + 1 - 1)", "x=1e-20", "at a pole"},
	} {
		trace := explained(t, fp.F64, test[0], "x", test[1]).Schemes[0].Trace
		if !slices.ContainsFunc(trace, func(s Step) bool { return strings.Contains(s.Note, test[2]) }) {
			t.Errorf("%s at %s: %+v", test[0], test[1], trace)
		}
	}
}

func TestTheOtherBranchMayBeTheSubjects(t *testing.T) {
	for _, test := range []struct {
		text, rewrite, values string
		want                  Cause
	}{
		{"sqrt(z^2)", "z", "z=-2+1i", BranchCut},
		{"log(z^2)", "2*log(z)", "z=-1+0i", BranchCut},
		{"2*log(z)", "log(z^2)", "z=-1+0i", BranchCut},
		{"log(exp(z))", "z", "z=1+4i", BranchCut},
		{"asin(sin(z))", "z", "z=2+1i", BranchCut},
		{"sqrt(z^2)", "2*z", "z=-2+1i", OtherValue},
		{"log(z)", "log(-z)", "z=2+1i", OtherValue},
	} {
		if a := explained(t, fp.F64, test.text, "", test.values, test.rewrite).Schemes[1]; a.Cause != test.want {
			t.Errorf("%s for %s: %s", test.rewrite, test.text, a.Diagnosis)
		}
	}
}

func TestARewriteThatWasGivenIsNotOffered(t *testing.T) {
	for _, given := range []string{"log1p( z )", "clog1p"} {
		for _, r := range explained(t, fp.F64, "log(1 + z)", "", "z=1e-18+1e-18i", given).Rewrites {
			if r.Formula == "log1p(z)" {
				t.Errorf("it is offered beside %s", given)
			}
		}
	}
}

func TestKahansSlitHasBothSides(t *testing.T) {
	for z, re := range map[string]string{"z=0+0.6i": "0.8", "z=-0+0.6i": "-0.8"} {
		e := explained(t, fp.F16, slit, "", z, "z + sqrt(z^2 + 1)", "z + 1")
		own, rewritten, other := e.Schemes[0], e.Schemes[1], e.Schemes[2]
		if e.Exact.Re.Text != re || own.fails() || other.Cause != OtherValue {
			t.Errorf("at %s the true value is %s, and the formula gives %s", z, e.Exact.Text, own.Result.Text)
		}
		if isLeft := re == "-0.8"; rewritten.fails() != isLeft || isLeft && (rewritten.Cause != BranchCut || culpritOf(rewritten).Source != "sqrt(z^2 + 1)") {
			t.Errorf("at %s: %s", z, rewritten.Diagnosis)
		}
	}
}

func TestRewritesAreOfferedOnlyWhereTheyHold(t *testing.T) {
	for _, test := range [][4]string{
		{"(exp(z) - 1)/z", "", "z=1e-8+1e-8i", "expm1(z)/z"},
		{"log(1 + z)", "", "z=1e-18+1e-18i", "log1p(z)"},
		{"sqrt(x^2 + y^2)", "x y", "x=1e200 y=1", "hypot(x, y)"},
		{"sqrt(x + 1) - sqrt(x)", "x", "x=1e12", "1/(sqrt(x + 1) + sqrt(x))"},
		{"x^2 - y^2", "x y", "x=1.0000001 y=1.0000002", "(x - y)*(x + y)"},
		{"1 - cos(x)", "x", "x=1e-5", "2*sin(x/2)^2"},
		{"1 - cos(x)", "x", "x=2", ""},
		{rump, "a b", "a=77617 b=33096", ""},
	} {
		rewrites := append(explained(t, fp.F64, test[0], test[1], test[2]).Rewrites, Rewrite{})
		if r := rewrites[0]; r.Formula != test[3] || r.Formula != "" && (r.After.Here.Normwise > 4 || r.Before.Here.Normwise < 100) {
			t.Errorf("%s at %s: got %+v, want %q", test[0], test[2], r, test[3])
		}
	}
	// √(z − 1)·√(z + 1) is the other root in the left half of the plane.
	for z, isOffered := range map[string]bool{"z=1e200+1e190i": true, "z=-1e200+1e190i": false} {
		split := func(r Rewrite) bool { return r.Formula == "sqrt(z - 1)*sqrt(z + 1)" }
		if rewrites := explained(t, fp.F64, "sqrt(z^2 - 1)", "", z).Rewrites; slices.ContainsFunc(rewrites, split) != isOffered {
			t.Errorf("at %s: %+v", z, rewrites)
		}
	}
}

// undecidable is on the cut of the root, but no finite precision shows that its imaginary part is zero.
const undecidable = "sqrt(-1 + i*(exp(x)*exp(-x) - 1))"

func TestAnUndecidedValueIsNotGuessed(t *testing.T) {
	e := explained(t, fp.F32, undecidable, "x", "x=0.5")
	if e.Schemes[0].Class != Undecided || e.Exact != (Complex{}) || e.Condition != nil {
		t.Errorf("got %+v", e)
	}
	request := EvalRequest{Function: undecidable, Real: []string{"x"}, Tier: "exact", Format: fp.F32, Arguments: [][]uint64{encoded(fp.F32, 0, 0, 0.5)}}
	if _, err := New(nil).Eval(t.Context(), request, nil); err == nil || !strings.HasPrefix(err.Error(), "index 2: the true value is undecided") {
		t.Errorf("got %v", err)
	}
	report := must(New(nil).Survey(t.Context(), SurveyRequest{
		Subject: Subject{Text: undecidable, Real: []string{"x"}}, Format: fp.F32, Samples: 5, Sampling: Sampling{Distribution: "gaussian"},
	}, nil))
	if n := report.Schemes[0].Counts; *n.Undecided != 5 || n.Exact+n.Close+n.failed()+n.Special != 0 {
		t.Errorf("got %+v", n)
	}
}
