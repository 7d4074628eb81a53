package fp_test

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/truth/oracle"
)

func requireParses(t *testing.T, f fp.Format, text string, want uint64) {
	if got, err := f.Parse(text); err != nil || !f.Same(got, want) {
		t.Helper()
		t.Fatalf("%v: %.200q reads as %s, %v; want %s", f, text, f.Hex(got), err, f.Hex(want))
	}
}

func TestParse(t *testing.T) {
	zeros := strings.Repeat("0", 200_000)
	for _, test := range []struct {
		why, text string
		want      float64
	}{
		{"no whole part", "+.5", 0.5},
		{"no fraction", "-3.E+0", -3},
		{"hex needs no exponent", "0XE", 14},
		{"in hex, e is a digit", "0x1e0p-4", 30},
		{"hex with leading zeros", "-0x0.00000000000000000000018P88", -1.5},
		{"a zero keeps its sign", "-0.0e99999", math.Copysign(0, -1)},
		{"so does an underflow", "-1e-400", math.Copysign(0, -1)},
		{"an overflow is no error", "1e400", math.Inf(1)},
		{"an exponent past 64 bits", "-1e" + strings.Repeat("9", 100), math.Inf(-1)},
		{"a hex exponent past 64 bits", "0x1p-18446744073709551616", 0},
		{"an exponent padded with zeros", "1e" + zeros + "1", 10},
		{"a long whole part and the exponent that undoes it", "15" + zeros + "e-200001", 1.5},
		{"a long fraction and the exponent that undoes it", "0." + zeros + "15e200001", 1.5},
		{"the same in hex", "0x3" + zeros + "p-800001", 1.5},
		{"infinity, short", "-Inf", math.Inf(-1)},
		{"infinity, long", "+INFINITY", math.Inf(1)},
		{"C prints a NaN's sign", "-nan", math.NaN()},
	} {
		t.Run(test.why, func(t *testing.T) {
			for _, f := range fp.Formats() {
				requireParses(t, f, test.text, oracle.Encode(f, test.want))
			}
		})
	}
}

func TestParseRefusesWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{
		"", "-", ".", "e5", "1e", "1e+", "1e1.5", "1.2.3", "1,5", " 1", "1 ", "--1", "1_000", "0x1_0p0", "0x", "0x.", "0xp1",
		"0x1p", "0x1pa", "0x-1", "0xg", "1p3", "1f", "in", "infinite", "nan(1)", "١", "1\x00", strings.Repeat("9", 1e6) + "x",
	} {
		for _, f := range fp.Formats() {
			_, err := f.Parse(text)
			quoted := strconv.Quote(text[:min(len(text), 40)])
			if err == nil || !strings.HasPrefix(err.Error(), quoted) || len(err.Error()) > 120 {
				t.Errorf("%v: %s gives the error %v; want a short one that starts with the text", f, quoted, err)
			}
		}
	}
}

// The texts just beside a midpoint are those that a reader gets wrong if it rounds to float64 first, or stops early.
func TestParseAtMidpoints(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		eachValue(f, 1000, func(x uint64) {
			if x > f.Max() || f.Width() == 16 && x%7 != 0 && x != f.Max() {
				return
			}
			v := oracle.Decode(f, x)
			stepExponent := max(math.Ilogb(v), f.MinExponent()) - f.Precision() + 1
			odd := int64(math.Ldexp(v, 1-stepExponent)) + 1
			midpoint := new(big.Float).SetMantExp(new(big.Float).SetInt64(odd), stepExponent-1)
			even := x + x&1

			digits, exponent, _ := strings.Cut(midpoint.Text('e', 800), "e")
			last := strings.LastIndexAny(digits, "123456789")
			less := digits[:last] + string(digits[last]-1) + strings.ReplaceAll(digits[last+1:], "0", "9")
			requireParses(t, f, digits+"e"+exponent, even)
			requireParses(t, f, digits[:last+1]+"e"+exponent, even)
			requireParses(t, f, digits+"1e"+exponent, x+1)
			requireParses(t, f, less+"e"+exponent, x)

			requireParses(t, f, fmt.Sprintf("0x%xp%d", odd, stepExponent-1), even)
			requireParses(t, f, fmt.Sprintf("0x%x.%0800dp%d", odd, 1, stepExponent-1), x+1)
			requireParses(t, f, fmt.Sprintf("0x%x.%s", odd-1, strings.Repeat("f", 800))+fmt.Sprint("p", stepExponent-1), x)
		})
	})
}

func TestTextsReadBack(t *testing.T) {
	inEachFormat(t, func(t *testing.T, f fp.Format) {
		eachValue(f, 5000, func(x uint64) {
			requireParses(t, f, f.Text(x), x)
			requireParses(t, f, f.Hex(x), x)
			if !f.IsFinite(x) || f.SignBit(x) {
				return
			}
			exact, ok := new(big.Rat).SetString(f.ExactText(x))
			if !ok || exact.Cmp(new(big.Rat).SetFloat64(oracle.Decode(f, x))) != 0 {
				t.Fatalf("the exact text of %s is %s", f.Hex(x), f.ExactText(x))
			}
		})
	})
}

// This search tries the decimals on both sides of each value, at each length in turn.
func TestTextIsTheShortestAndThenTheNearest(t *testing.T) {
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16} {
		for x := uint64(1); x <= f.Max(); x++ {
			v := oracle.Decode(f, x)
			digits, exponentText, _ := strings.Cut(strings.Replace(fmt.Sprintf("%.14e", v), ".", "", 1), "e")
			exponent, _ := strconv.Atoi(exponentText)
			var best []float64
			for n := 1; best == nil; n++ {
				floor, _ := strconv.Atoi(digits[:n])
				for _, whole := range []int{floor, floor + 1} {
					candidate, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", whole, exponent-n+1), 64)
					if f.FromFloat64(candidate) == x {
						best = append(best, candidate)
					}
				}
			}
			first, last := best[0], best[len(best)-1]
			got, _ := strconv.ParseFloat(f.Text(x), 64)
			if got != first && got != last || math.Abs(got-v) > 1.000001*min(math.Abs(first-v), math.Abs(last-v)) {
				t.Fatalf("%v: the text of %s is %s, want the nearest of %v", f, f.ExactText(x), f.Text(x), best)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	for _, f := range fp.Formats() {
		spellings := map[uint64][3]string{
			f.Neg(0):            {"-0", "-0x0p+00", "-0"},
			f.FromFloat64(-0.5): {"-0.5", "-0x1p-01", "-0.5"},
			f.Neg(f.NaN()):      {"nan", "nan", "nan"},
			f.FromFloat64(3):    {"3", "0x1.8p+01", "3"},
		}
		if f.HasInfinity() {
			spellings[f.Inf()], spellings[f.Neg(f.Inf())] = [3]string{"inf", "inf", "inf"}, [3]string{"-inf", "-inf", "-inf"}
		}
		for x, want := range spellings {
			if got := [3]string{f.Text(x), f.Hex(x), f.ExactText(x)}; got != want {
				t.Errorf("%v: %#x is written %q, want %q", f, x, got, want)
			}
		}
	}
}

var grammar = regexp.MustCompile(
	`^(?i)[+-]?(?:inf|infinity|nan|(?:\d+\.?\d*|\.\d+)(?:e[+-]?(\d+))?|0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?(\d+))?)$`)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"0.1", "-1e-45", "464.0000000000000000001", "0x1.8p-3", "0xe", "65520", "1.00048828125000000000001", "1_0", "nan",
		"2.4703282292062328e-324", "3.4028235677973366e38", "1e999999999999", "007.",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		match := grammar.FindStringSubmatch(text)
		for _, format := range fp.Formats() {
			x, err := format.Parse(text)
			if (err == nil) != (match != nil) {
				t.Fatalf("%v: %q gives the error %v, and the grammar's match is %q", format, text, err, match)
			}
			if err != nil {
				continue
			}
			requireParses(t, format, format.Text(x), x)
			if exponent := match[1] + match[2]; len(exponent) > 4 {
				continue // math/big would write the power out
			}
			if exact, ok := new(big.Rat).SetString(text); ok && exact.Sign() != 0 {
				want := oracle.Ratio(format, new(big.Float).SetInt(exact.Num()), new(big.Float).SetInt(exact.Denom()))
				requireParses(t, format, text, want)
			}
		}
	})
}

func BenchmarkLiterals(b *testing.B) {
	for _, f := range []fp.Format{fp.F16, fp.F32, fp.F64} {
		x := f.FromFloat64(math.Pi)
		text := f.Text(x)
		b.Run(f.String()+"/parse", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = f.Parse(text)
			}
		})
		b.Run(f.String()+"/print", func(b *testing.B) {
			b.ReportAllocs()
			var buffer []byte
			for b.Loop() {
				buffer = f.AppendDecimal(buffer[:0], x)
			}
		})
	}
}
