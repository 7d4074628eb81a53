package lesson

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/lab"
)

func unwatched(uint64, uint64) {}

func onCPU(t *testing.T) *lab.Lab {
	l := lab.New(nil)
	t.Cleanup(func() { l.Close() })
	return l
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTrueDerivativesAreTheClosedForms(t *testing.T) {
	for _, c := range []struct {
		formula, x string
		want       float64
	}{
		{"sin(x)", "1", math.Cos(1)},
		{"log(x)", "0x1p-900", 0x1p900},
		{"atan(x)", "3", 0.1},
		{"1 + x^2", "0x1p-300", 0x1p-299},
		{"x*abs(x)", "-2", 4},
		{"exp(x)", "0", 1},
		{"x^3", "0", 0},
		{"cos(x)", "0", 0},
		{"sin(x)^2 + cos(x)^2", "1", 0},
	} {
		d, err := Differentiate(t.Context(), onCPU(t), DerivativeRequest{c.formula, c.x, fp.F64}, unwatched)
		if err != nil {
			t.Fatal(c.formula, err)
		}
		expectNear(t, c.formula, number(t, d.True), c.want, 3e-16)
		if isAbsolute := d.Y.Label == "absolute error"; isAbsolute != (c.want == 0) {
			t.Errorf("%s has the %s", c.formula, d.Y.Label)
		}
	}
}

func TestDifferencesErrAsTaylorSays(t *testing.T) {
	d, err := Differentiate(t.Context(), onCPU(t), DerivativeRequest{"exp(x)", "1", fp.F64}, unwatched)
	if err != nil {
		t.Fatal(err)
	}
	const h, index = 1e-3, 12
	for m, want := range []float64{h / 2, h * h / 6, h * h / 6} {
		point := d.Lines[m].Points[index]
		expectNear(t, "h", number(t, point.At), h, 0)
		expectNear(t, d.Lines[m].Name, number(t, point.Error), want, 0.03)
		// The axes run from 1e-20 to 1, and from 1e-18 to 10.
		expectNear(t, "x", d.Lines[m].Path[2*index], 17.0/20, 1e-9)
		expectNear(t, "y", d.Lines[m].Path[2*index+1], (math.Log10(want)+18)/19, 1e-4)
	}
	for m, want := range []float64{0, 0, math.E} {
		points := d.Lines[m].Points
		expectNear(t, d.Lines[m].Name+" at the least step", number(t, points[len(points)-1].Result), want, 4e-16)
	}
}

func TestWhatCannotBeDifferentiatedIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"abs(x)", "0", "no derivative"},
		{"x + abs(x)", "0", "no derivative"},
		{"sqrt(x)", "0", "no derivative"},
		{"log(x)", "-1", "no derivative"},
		{"1/x", "0", "no derivative"},
		{"x*y", "1", "only variable is x"},
		{"sin", "1", "only variable is x"},
		{"i*x", "1", "value is real"},
		{"x < 0 ? x : 2*x", "1", "complex x"},
		{"2*x", "inf", "finite"},
	} {
		_, err := Differentiate(t.Context(), onCPU(t), DerivativeRequest{c[0], c[1], fp.F32}, unwatched)
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s at %s: %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func halves(terms []float32) float32 {
	if len(terms) == 1 {
		return terms[0]
	}
	return halves(terms[:len(terms)/2]) + halves(terms[len(terms)/2:])
}

func TestSumsAreThoseOfTheHardwareAndOfLongFloats(t *testing.T) {
	for kind, condition := range map[string]float64{"positive": 1, "tenths": 1, "harmonic": 1, "signed": 0, "cancelling": 2 * 0x1p12} {
		sums, err := Sum(t.Context(), SumRequest{kind, fp.F32}, unwatched)
		if err != nil {
			t.Fatal(err)
		}
		if condition > 0 {
			expectNear(t, kind+" condition", number(t, sums.Condition), condition, 0.03)
		}
		for i := 0; i < len(sums.Lines[0].Points); i += 8 {
			encodings, _ := termsOf(kind, fp.F32, int(number(t, sums.Lines[0].Points[i].At)))
			var terms []float32
			var plain, kahan, c float32
			exact := new(big.Float).SetPrec(300)
			for _, bits := range encodings {
				x := math.Float32frombits(uint32(bits))
				terms, plain = append(terms, x), plain+x
				y := x - c
				kahan, c = kahan+y, kahan+y-kahan-y
				exact.Add(exact, big.NewFloat(float64(x)))
			}
			rounded, _ := exact.Float32()
			sum, _ := exact.Float64()
			for m, want := range []float32{plain, halves(terms), kahan, rounded} {
				point, name := sums.Lines[m].Points[i], kind+" "+sums.Lines[m].Name
				expectNear(t, name, float64(float32(number(t, point.Result))), float64(want), 0)
				expectNear(t, name+" error", number(t, point.Error), math.Abs(float64(want)/sum-1), 0.05)
			}
		}
	}
}

func TestEveryFormatStaysOnThePlot(t *testing.T) {
	for _, f := range fp.NamedFormats() {
		sums, err := Sum(t.Context(), SumRequest{"signed", f}, unwatched)
		if err != nil {
			t.Fatal(err)
		}
		d, err := Differentiate(t.Context(), onCPU(t), DerivativeRequest{"abs(x)", "1", f}, unwatched)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range append(append(sums.Lines, d.Lines...), TrendLine{Name: "guide", Path: sums.Guide}) {
			for _, at := range line.Path {
				if !(at >= 0 && at <= 1) {
					t.Fatalf("%s in %v is at %v", line.Name, f, at)
				}
			}
		}
	}
}

func TestTheBudgetTellsTheProblemFromTheFormula(t *testing.T) {
	held, want := float64(float32(1.0001)), math.Log1p(1e-4)
	harm := math.Abs(math.Log(held)/want-1) * 0x1p24
	ill, err := Apportion(t.Context(), onCPU(t), BudgetRequest{"log(x)", nil, map[string]string{"x": "1.0001"}, fp.F32}, unwatched)
	if err != nil {
		t.Fatal(err)
	}
	expectNear(t, "the condition number", float64(ill.Condition), 1/math.Log(held), 1e-9)
	expectNear(t, "the argument's error", float64(ill.Arguments[0].Error), (held/1.0001-1)*0x1p24, 1e-6)
	expectNear(t, "the inherited error", float64(ill.Inherited), harm, 1e-6)
	expectNear(t, "the true value", number(t, ill.AsTyped), want, 1e-9)

	well, err := Apportion(t.Context(), onCPU(t), BudgetRequest{"log(1 + x)", []string{"log1p(x)"}, map[string]string{"x": "1e-4"}, fp.F32}, unwatched)
	if err != nil {
		t.Fatal(err)
	}
	expectNear(t, "the condition number", float64(well.Condition), 1, 1e-4)
	expectNear(t, "the formula's error", float64(well.Results[0].Own), harm, 1e-3)
	if ill.Results[0].Own > 2 || well.Inherited > 1 || well.Results[1].Total > 3 || well.Results[0].Result != ill.Results[0].Result {
		t.Errorf("%+v\n%+v", ill, well)
	}
}
