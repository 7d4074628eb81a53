package fp_test

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

var directions = []fp.Rounding{fp.Nearest, fp.Up, fp.Down, fp.TowardZero}

var everyRounding = append(directions[:4:4], fp.Saturate, fp.Up|fp.Saturate, fp.Down|fp.Saturate, fp.TowardZero|fp.Saturate)

func requireOracle(t *testing.T, f fp.Format, rounding fp.Rounding, x, y uint64) {
	r, o := f.With(rounding), oracle.Directed{Format: f, Rounding: rounding}
	got := [...]uint64{r.Add(x, y), r.Sub(x, y), r.Mul(x, y), r.Div(x, y)}
	want := [...]uint64{oracle.Add(o, x, y), oracle.Sub(o, x, y), oracle.Mul(o, x, y), oracle.Div(o, x, y)}
	for i := range got {
		if got[i] != want[i] {
			requireSame(t, f, got[i], want[i], fmt.Sprintf("under %v, %c", rounding, "+-*/"[i]), x, y)
		}
	}
}

func TestEveryPairOfUpTo8BitsEqualsTheOracleInEachDirection(t *testing.T) {
	for _, f := range fp.AllFormats() {
		if f.Width() > 8 || testing.Short() && f.Width() > 5 {
			continue
		}
		for _, rounding := range directions {
			eachPair(f, 0, func(x, y uint64) { requireOracle(t, f, rounding, x, y) })
			eachValue(f, 0, func(x uint64) {
				requireSame(t, f, f.With(rounding).Sqrt(x), oracle.Sqrt(oracle.Directed{Format: f, Rounding: rounding}, x), "sqrt", x)
			})
		}
	}
}

func TestEveryFormatUnderEveryRounding(t *testing.T) {
	for _, f := range fp.AllFormats() {
		source, wide := cases.NewSource(f, 2), cases.NewSource(fp.F64, uint64(f))
		for i := range testenv.Count(1200) {
			rounding := everyRounding[i%len(everyRounding)]
			r, o := f.With(rounding), oracle.Directed{Format: f, Rounding: rounding}
			x, y, z := source.Triple()
			requireOracle(t, f, rounding, x, y)
			under := "under " + rounding.String()
			requireSame(t, f, r.FMA(x, y, z), oracle.FMA(o, x, y, z), under+", fma", x, y, z)
			requireSame(t, f, r.Sqrt(x), oracle.Sqrt(o, x), under+", sqrt", x)
			if v, n := oracle.Decode(f, x), i%41-20; !math.IsNaN(v) {
				requireSame(t, f, r.Scale(x, n), oracle.Round(o, new(big.Float).SetMantExp(big.NewFloat(v), n)), under+", scale", x)
			}
			v := math.Float64frombits(wide.Near(f.Exponent(min(max(f.Abs(x), 1), f.Max())), 3))
			requireSame(t, f, r.FromFloat64(v), oracle.Encode(o, v), fmt.Sprintf("%s, %x", under, v))
			requireSame(t, f, f.FromFloat64(v), oracle.Encode(f, v), fmt.Sprintf("%x", v))
			requireSame(t, fp.F64, math.Float64bits(f.Float64(x)), math.Float64bits(oracle.Decode(f, x)), "Float64")
			if back, err := f.Parse(f.Text(x)); err != nil || !f.Same(back, x) {
				t.Fatalf("%v: %s is written %s, which reads as %s", f, f.Hex(x), f.Text(x), f.Hex(back))
			}
		}
	}
}

func TestParseUnderEveryRounding(t *testing.T) {
	for _, f := range fp.NamedFormats() {
		texts := []string{"0", "-0", "0.1", "-0.1", "1e-400", "-1e-400", "1e400", "-1e400", "1.7976931348623158e308", "3e-324"}
		source := cases.NewSource(f, 3)
		for range 40 {
			// A value, and decimals that differ from it by far less than f64 can tell.
			if x := source.Value(); f.IsFinite(x) {
				exact := new(big.Float).SetPrec(4000).SetFloat64(f.Float64(x))
				nudge := new(big.Float).SetMantExp(exact, -90)
				texts = append(texts, f.ExactText(x), f.Hex(x), new(big.Float).Add(exact, nudge).Text('e', 40), new(big.Float).Sub(exact, nudge).Text('e', 40))
			}
		}
		for _, text := range texts {
			exact, _, _ := big.ParseFloat(text, 0, 4000, big.ToNearestEven)
			for _, rounding := range everyRounding {
				got, err := f.With(rounding).Parse(text)
				if want := oracle.Round(oracle.Directed{Format: f, Rounding: rounding}, exact); err != nil || got != want {
					t.Fatalf("%v under %v: %.60s reads as %s, want %s (%v)", f, rounding, text, f.Hex(got), f.Hex(want), err)
				}
			}
		}
	}
}

func TestFormatsByTheirSizes(t *testing.T) {
	for _, f := range fp.AllFormats() {
		if back, err := fp.ParseFormat(f.String()); err != nil || back != f || !f.IsValid() {
			t.Errorf("%v reads as %v (%v)", f, back, err)
		}
	}
	for name, want := range map[string]string{
		"E3M2": "e3m2", "e5m10": "f16", "e8m7": "bf16", "e8m10": "tf32", "e8m23": "f32", "float8_e4m3": "e4m3ieee", "e4m3fn": "e4m3",
		"complex32": "f16", "complex64": "f32", "complex128": "f64",
	} {
		if f, err := fp.ParseFormat(name); err != nil || f.String() != want {
			t.Errorf("%s is %v (%v), want %s", name, f, err, want)
		}
	}
	for _, name := range []string{"e1m2", "e9m2", "e4m0", "e4m24", "e11m52", "e+4m2", "e4m", "em", "e3m3fn", "e260m3", "e4m" + strconv.Itoa(1<<20+3)} {
		if f, err := fp.ParseFormat(name); err == nil {
			t.Errorf("%s is taken for %v", name, f)
		}
	}
}
