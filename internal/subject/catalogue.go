package subject

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

const schemePrefix = "cdiv_"

var (
	exact    = Bound{0, "exact"}
	rounded  = Bound{0, "correctly rounded"}
	builtIns = Bound{NoSteps, "as accurate as the adapter's built-ins"}
	graphics = Bound{NoSteps, "for 2^-6 ≤ |z| ≤ 2^6, away from poles and branch points, an error that is small beside max(1, |result|)"}
	inRange  = Bound{NoSteps, "within 8 roundoffs normwise, beyond what the built-ins lose, wherever arguments and result are normal"}
	power    = Bound{NoSteps, "normwise within (2 + 256u·|w|·|log z|)·u, where u is the unit roundoff; " +
		"for a whole w up to 64, a part that does not cancel is within 4 steps"}
)

func within(steps int) Bound {
	if steps == 1 {
		return Bound{1, "within 1 step of the correctly rounded value"}
	}
	return Bound{steps, fmt.Sprintf("within %d steps of the correctly rounded value", steps)}
}

// domains are named in the rows. A function of the fast tier has that of its precise namesake.
var domains = map[string]Arguments{
	"":          {Interval{-inf, inf}, Interval{-5, 5}},
	"unit":      {Interval{-1, 1}, Interval{-1, 1}},
	"0to1":      {Interval{0, 1}, Interval{0, 1}},
	"0to2":      {Interval{0, 2}, Interval{0, 2}},
	"from1":     {Interval{1, inf}, Interval{1, 10}},
	"from-1":    {Interval{-1, inf}, Interval{-1, 5}},
	"from0":     {Interval{0, inf}, Interval{0, 100}},
	"usually0+": {Interval{-inf, inf}, Interval{0, 10}},
}

var inf = math.Inf(1)

// A row is some functions with one form and one bound. Each is its name, then "=GoName" unless the Go name is the name
// capitalised, less a complex function's leading c, and then "@domain" unless it takes any argument.
//
// In a form, z, w and v are complex, n is an
// integer, "is" a boolean and anything else real; a value that ends in 32 is always f32.
type row struct {
	form  string
	bound Bound
	names string
}

var realOperators = []row{
	{"x y → r", rounded, "add sub mul div"},
	{"x → r", exact, "neg"},
	{"x y → is", exact, "equal less less_equal=LessEqual"},
	{"x32 → r", rounded, "from_f32=FromF32"},
	{"x → r32", rounded, "to_f32=ToF32"},
	{"n → r", rounded, "from_i32=FromI32"},
}

var preciseReal = []row{
	{"x → r", within(1), `acos@unit acosh@from1 asin@unit asinh atan atanh@unit cbrt cos cosh cospi exp exp2 exp10 expm1
		log@from0 log10@from0 log2@from0 log1p@from-1 rcbrt rsqrt@from0 sin sinh sinpi tan tanh tanpi`},
	{"y x → r", within(1), "atan2"},
	{"x y → r", within(1), "hypot pow@usually0+"},
	{"x → sin cos", within(1), "sincos"},
	{"x → r", within(2), "erf erfc erfinv@unit erfcinv@0to2 phi probit@0to1 tgamma@usually0+"},
	{"x → lgamma n:sign", within(2), "lgamma@usually0+"},
	{"x → r", rounded, "sqrt@from0"},
	{"x y c → r", rounded, "fma"},
	{"x y → r", rounded, "fdim scalb"},
	{"x n → r", rounded, "ldexp scalbn"},
	{"x → r", exact, "ceil fabs floor logb nearbyint round trunc"},
	{"x y → r", exact, "copysign fmax fmin fmod nextafter remainder"},
	{"x y → remainder n:quotient", exact, "remquo"},
	{"x → fraction n:exponent", exact, "frexp"},
	{"x → fraction whole", exact, "modf"},
	{"x → n", exact, "fpclassify ilogb"},
	{"x → is", exact, "isfinite isinf isnan isnormal signbit"},
	{"→ r", exact, "nan"},
}

var fastReal = []row{
	{"x → r", builtIns, "acos asin atan cos cosh exp exp2 log log10 log2 rsqrt sin sinh sqrt tan tanh"},
	{"y x → r", builtIns, "atan2"},
	{"x y → r", builtIns, "fmod pow"},
	{"x → sin cos", builtIns, "sincos"},
	{"x → r", builtIns, "ceil fabs floor round trunc"},
	{"x y → r", builtIns, "fmax fmin"},
	{"x n → r", builtIns, "ldexp"},
	{"x → fraction n:exponent", builtIns, "frexp"},
	{"x → fraction whole", builtIns, "modf"},
	{"x → is", exact, "isfinite isinf isnan signbit"},
}

var complexOperators = []row{
	{"x y → z", exact, "cmplx=Complex"},
	{"z → r", exact, "creal cimag"},
	{"z w → is", exact, "cequal=ComplexEqual"},
	{"z x → is", exact, "cequal_real=ComplexEqualReal"},
	{"z32 → z", rounded, "cfrom_f32=ComplexFromF32"},
	{"z → z32", rounded, "cto_f32=ComplexToF32"},
}

var complexArithmetic = []row{
	{"z → z", exact, "cneg conj=Conj cproj"},
	{"z w → z", rounded, "cadd csub cmul cmul_accurate=Mul"},
	{"z w v → z", rounded, "cmuladd=MulAdd"},
	{"z x v → z", rounded, "cmuladd_real=MulRealAdd"},
	{"z x → z", rounded, "cadd_real=AddReal csub_real=SubReal cmul_real=MulReal cdiv_real=DivReal"},
	{"x z → z", rounded, "real_csub=RealSub real_cdiv=RealDiv"},
	{"z → z", rounded, "crecip"},
	{"z → r", rounded, "cnorm"},
}

var preciseComplex = []row{
	{"z → r", within(1), "cabs carg"},
	{"r theta → z", within(2), "cpolar"},
	{"z → z", within(2), "cexp clog clog10 csqrt csin ccos ctan csinh ccosh ctanh casin cacos catan casinh cacosh catanh clog1p cexpm1 crsqrt"},
	{"z w → z", power, "cpow"},
	{"z x → z", power, "cpow_real=PowReal"},
}

var fastComplex = []row{
	{"z w → z", inRange, "cdiv"},
	{"z → r", inRange, "cabs carg"},
	{"z → z", inRange, "crecip csqrt clog clog10 ctan ctanh"},
	{"z w → z", graphics, "cmul cpow"},
	{"z x → z", graphics, "cpow_real=PowReal"},
	{"z → r", graphics, "cnorm"},
	{"r theta → z", graphics, "cpolar"},
	{"z → z", graphics, "cexp csin ccos csinh ccosh casin cacos catan casinh cacosh catanh"},
}

var catalogue = sync.OnceValue(func() map[Tier][]Function {
	byTier := map[Tier][]Function{}
	add := func(like Function, kernelPackage, trim string, rows ...row) {
		for _, row := range rows {
			for entry := range strings.FieldsSeq(row.names) {
				byTier[like.Tier] = append(byTier[like.Tier], row.function(like, kernelPackage, trim, entry))
			}
		}
	}
	bounded := Function{Tier: Precise, Formats: fp.Formats()}
	soft := Function{Tier: Precise, Formats: fp.Formats(), Soft: true}
	fast := Function{Tier: Fast, Formats: []fp.Format{fp.E4M3, fp.E5M2, fp.F16, fp.BF16, fp.F32}}
	add(soft, "operators", "", realOperators...)
	add(bounded, "precise", "", preciseReal...)
	add(soft, "operators", "c", complexOperators...)
	add(soft, "cmath", "c", complexArithmetic...)
	add(soft, "divide", "", row{"z w → z", rounded, "cdiv=Exact"})
	add(bounded, "cmath", "c", preciseComplex...)
	for _, scheme := range divide.Schemes() {
		soft.Formats = scheme.Formats
		name := schemePrefix + strings.ReplaceAll(scheme.Name, "-", "_")
		add(soft, "divide", "", row{"z w → z", Bound{NoSteps, scheme.Promise}, name + "=" + scheme.Function})
	}
	add(fast, "fast", "", fastReal...)
	add(fast, "cfast", "c", fastComplex...)
	for i, f := range byTier[Fast] {
		namesake := slices.IndexFunc(byTier[Precise], func(p Function) bool { return p.Name == f.Name })
		byTier[Fast][i].Arguments = byTier[Precise][namesake].Arguments
	}
	return byTier
})

func (r row) function(f Function, kernelPackage, trim, entry string) Function {
	entry, domain, _ := strings.Cut(entry, "@")
	f.Arguments = domains[domain]
	name, goName, isSpelled := strings.Cut(entry, "=")
	if !isSpelled {
		goName = strings.TrimPrefix(name, trim)
		goName = strings.ToUpper(goName[:1]) + goName[1:]
	}
	params, results, _ := strings.Cut(r.form, "→")
	f.Name, f.Kernel, f.Bound, f.Params, f.Results = name, kernelPackage+"."+goName, r.bound, values(params), values(results)
	if len(f.Results) == 1 {
		f.Results[0].Name = name
	}
	return f
}

// values reads one side of a form. "n:sign" is an integer called sign.
func values(form string) []Value {
	var all []Value
	for word := range strings.FieldsSeq(form) {
		word, isF32 := strings.CutSuffix(word, "32")
		letter, name, isNamed := strings.Cut(word, ":")
		if !isNamed {
			name = letter
		}
		kind := map[string]Kind{"z": Complex, "w": Complex, "v": Complex, "n": Integer, "is": Boolean}[letter]
		all = append(all, Value{name, kind, isF32})
	}
	return all
}
