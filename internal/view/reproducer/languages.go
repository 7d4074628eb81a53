package reproducer

import (
	"strings"

	"github.com/argand/argand/core/fp"
)

// A language says how a program is spelled.
type language struct {
	title, command       string
	comment, indent, gap string
	types                map[fp.Format]string // the formats that it has
	imports              func(code string) string
	main                 string // around BODY

	declaration   string // of TYPE, NAME and VALUE
	guarded       string // the same, where the compiler must neither fold nor fuse the value
	castsProducts bool   // a conversion is what keeps a product from being fused
	raises        bool   // a division by zero is an exception
	discard       string // makes use of every operand, where an unused one is an error

	infinity, nan, negativeZero string
	library                     map[string]string // its own names for functions on f64
	definitions                 map[string]string // the helpers that stand in for the rest
	rounder                     string            // defines a format's helper, from its name, precision, least exponent, largest value and overflow

	printer     string // of a label and two parts, as decimals and as hex floats
	ownDivision string // with T for the type of a part
	ownParts    [2]string
	exactCall   string // of the format and a type; empty if Argand has no library in the language
}

// holder returns the type that holds a format's values.
func (l *language) holder(f fp.Format) string {
	if name, native := l.types[f]; native {
		return name
	}
	return l.types[fp.F64]
}

func (l *language) cast(f fp.Format, value string) string { return l.holder(f) + "(" + value + ")" }

var languages = map[string]*language{"go": &golang, "c++": &cpp, "python": &python}

var golang = language{
	title: "Go", command: "go run main.go", comment: "//", indent: "\t", gap: "\n\n",
	types: map[fp.Format]string{fp.F32: "float32", fp.F64: "float64"},
	imports: func(code string) string {
		paths := "\t\"fmt\"\n\t\"math\"\n"
		if strings.Contains(code, "\tx, y := divide.ExactBits(") {
			paths += "\n\t\"github.com/argand/argand/core/divide\"\n\t\"github.com/argand/argand/core/fp\"\n"
		}
		return "package main\n\nimport (\n" + paths + ")\n\nvar inf, nan = math.Inf(1), math.NaN()\n\n"
	},
	main:        "func main() {\nBODY\n}\n",
	declaration: "NAME := VALUE", guarded: "NAME := VALUE", castsProducts: true, discard: "_, _, _, _ = a, b, c, d",
	infinity: "inf", nan: "nan", negativeZero: "math.Copysign(0, -1)",
	library: map[string]string{"abs": "math.Abs", "sqrt": "math.Sqrt", "scale": "math.Ldexp", "fma": "math.FMA"},
	definitions: map[string]string{
		"nearest": `// nearest rounds x to a narrower format, a tie to even.
func nearest(x float64, precision, minExponent int, largest, overflow float64) float64 {
	_, exponent := math.Frexp(x)
	unit := math.Ldexp(1, max(exponent-1, minExponent)-precision+1)
	if x = math.RoundToEven(x/unit) * unit; math.Abs(x) > largest {
		return math.Copysign(overflow, x)
	}
	return x
}`,
		"fmaToOdd": `// fmaToOdd returns x*y + z with its last bit set if it is inexact, so that it can safely be rounded again.
func fmaToOdd(x, y, z float64) float64 {
	product := x * y // exact, for factors of 26 bits or fewer
	sum := product + z
	lost := (product - (sum - (sum - product))) + (z - (sum - product))
	if math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, lost*inf)
	}
	return sum
}`,
		"zero": `// zero returns the format's own zero for a zero or a NaN.
func zero(x, own float64) float64 {
	if math.Abs(x) > 0 {
		return x
	}
	return own
}`,
		"flush": `func flush[T float32 | float64](x, leastNormal T) T {
	if -leastNormal < x && x < leastNormal {
		return x * 0
	}
	return x
}`,
	},
	rounder:     "func %v(x float64) float64 { return nearest(x, %d, %d, %s, %s) }",
	printer:     `fmt.Printf("%s: %%v %%v = %%[1]x %%[2]x\n", %s, %s)`,
	ownDivision: "own := complex(a, b) / complex(c, d)", ownParts: [2]string{"real(own)", "imag(own)"},
	exactCall: `f, _ := fp.ParseFormat("%v")
encode := func(x %[2]s) uint64 { return f.FromFloat64(float64(x)) }
x, y := divide.ExactBits(f, encode(a), encode(b), encode(c), encode(d))
re, im := %[2]s(f.Float64(x)), %[2]s(f.Float64(y))`,
}

var cpp = language{
	title: "C++", command: "c++ main.cpp && ./a.out (and without -ffast-math)", comment: "//", indent: "    ", gap: "\n\n",
	types:   map[fp.Format]string{fp.F32: "float", fp.F64: "double"},
	imports: func(string) string { return "#include <cmath>\n#include <complex>\n#include <cstdio>\n\n" },
	main: `void show(const char *label, double re, double im) { std::printf("%s: %.17g %.17g = %a %a\n", label, re, im, re, im); }

// What is volatile can be neither worked out by the compiler nor fused with a sum.
int main() {
BODY
    return 0;
}
`,
	declaration: "TYPE NAME = VALUE;", guarded: "volatile TYPE NAME = VALUE;",
	infinity: "INFINITY", nan: "NAN", negativeZero: "-0.0",
	library: map[string]string{"abs": "std::fabs", "sqrt": "std::sqrt", "scale": "std::ldexp", "fma": "std::fma"},
	definitions: map[string]string{
		"nearest": `// Rounds x to a narrower format, a tie to even.
double nearest(double x, int precision, int minExponent, double largest, double overflow) {
    double unit = std::exp2(std::fmax(std::isfinite(x) ? std::logb(x) : 0, minExponent) - precision + 1);
    x = std::nearbyint(x / unit) * unit;
    return std::fabs(x) > largest ? std::copysign(overflow, x) : x;
}`,
		"fmaToOdd": `// Returns x*y + z with its last bit set if it is inexact, so that it can safely be rounded again.
double fmaToOdd(double x, double y, double z) {
    double product = x * y; // exact, for factors of 26 bits or fewer
    double sum = product + z;
    double lost = (product - (sum - (sum - product))) + (z - (sum - product));
    bool even = std::fmod(sum, std::exp2(std::logb(sum) - 51)) == 0;
    return std::fabs(lost) > 0 && even ? std::nextafter(sum, lost * INFINITY) : sum;
}`,
		"zero": `// Returns the format's own zero for a zero or a NaN.
double zero(double x, double own) { return std::fabs(x) > 0 ? x : own; }`,
		"flush": `double flush(double x, double leastNormal) { return std::fabs(x) < leastNormal ? x * 0 : x; }`,
	},
	rounder:     "double %v(double x) { return nearest(x, %d, %d, %s, %s); }",
	printer:     `show("%s", %s, %s);`,
	ownDivision: "auto own = std::complex<T>(+a, +b) / std::complex<T>(+c, +d);", ownParts: [2]string{"own.real()", "own.imag()"},
}

var python = language{
	title: "Python", command: "python3 main.py", comment: "#", gap: "\n\n\n",
	types: map[fp.Format]string{fp.F64: "float"},
	imports: func(code string) string {
		if strings.Contains(code, "def fma(") {
			return "import math\nfrom fractions import Fraction\n\n\n"
		}
		return "import math\n\n\n"
	},
	main:        "def show(label, re, im):\n    print(label + \":\", re, im, \"=\", re.hex(), im.hex())\n\n\nBODY\n",
	declaration: "NAME = VALUE", guarded: "NAME = VALUE", raises: true,
	infinity: "math.inf", nan: "math.nan", negativeZero: "-0.0",
	library: map[string]string{"abs": "abs", "sqrt": "math.sqrt"},
	definitions: map[string]string{
		"nearest": `def nearest(x, precision, min_exponent, largest, overflow):
    """Rounds x to a narrower format, a tie to even."""
    if abs(x) < 2 * largest:
        unit = math.ldexp(1, max(math.frexp(x)[1] - 1, min_exponent) - precision + 1)
        x = math.copysign(round(x / unit) * unit, x)
    return math.copysign(overflow, x) if abs(x) > largest else x`,
		"fmaToOdd": `def fmaToOdd(x, y, z):
    """Returns x*y + z with its last bit set if it is inexact, so that it can safely be rounded again."""
    product = x * y  # exact, for factors of 26 bits or fewer
    total = product + z
    lost = (product - (total - (total - product))) + (z - (total - product))
    if abs(lost) > 0 and total / math.ulp(total) % 2 == 0:
        return math.nextafter(total, lost * math.inf)
    return total`,
		"fma": `def fma(x, y, z):
    """Returns x*y + z, rounded once."""
    if not (math.isfinite(x) and math.isfinite(y)):
        return x * y + z
    if not math.isfinite(z):
        return z
    exact = Fraction(x) * Fraction(y) + Fraction(z)
    try:
        return float(exact) if exact else x * y + z
    except OverflowError:
        return math.inf if exact > 0 else -math.inf`,
		"scale": `def scale(x, n):
    try:
        return math.ldexp(x, n)
    except OverflowError:
        return x * math.inf`,
		"divideByZero": `def divideByZero(x, zero):
    """Returns what IEEE 754 does, where Python would raise an exception."""
    return x * math.copysign(math.inf, zero)`,
		"zero": `def zero(x, own):
    """Returns the format's own zero for a zero or a NaN."""
    return x if abs(x) > 0 else own`,
		"flush": `def flush(x, least_normal):
    return x * 0 if abs(x) < least_normal else x`,
	},
	rounder:     "def %v(x):\n    return nearest(x, %d, %d, %s, %s)",
	printer:     `show("%s", %s, %s)`,
	ownDivision: "own = complex(a, b) / complex(c, d)", ownParts: [2]string{"own.real", "own.imag"},
}
