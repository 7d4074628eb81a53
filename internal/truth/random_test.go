package truth

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// The shapes of random formulas, in which R is a real and C is complex.
var (
	realLeaves    = strings.Fields("x x x y y 1 2 0.5 3 0.1 pi 1e-9")
	complexLeaves = strings.Fields("z z z w w (x+y*i)")
	realShapes    = [][]string{
		strings.Fields("(R+R) (R-R) (R*R) (R/R) (R-1) (-R) R^2 R^3 fma(R,R,R) sqrt(R) abs(R) (R<R?R:R) abs(C) arg(C) re(C) im(C) norm(C)"),
		strings.Fields(`exp(R) exp2(R) exp10(R) expm1(R) log(R) log2(R) log10(R) log1p(R) pow(R,R) rsqrt(R) cbrt(R) rcbrt(R) hypot(R,R)
			sin(R) cos(R) tan(R) sinpi(R) cospi(R) tanpi(R) asin(R) acos(R) atan(R) atan2(R,R) sinh(R) cosh(R) tanh(R) asinh(R) acosh(R)
			atanh(R) erf(R) erfc(R) erfinv(R) erfcinv(R) phi(R) probit(R) tgamma(R) lgamma(R) floor(R) ceil(R) trunc(R) round(R)
			nearbyint(R) fmod(R,R) remainder(R,R) fmax(R,R) fmin(R,R) fdim(R,R) copysign(R,R) nextafter(R,R) logb(R) scalb(R,3)
			(signbit(R)||R!=R?R:R)`),
	}
	complexShapes = [][]string{
		strings.Fields("(C+C) (C-C) (C*C) (C/C) (C-1) (1+C) (R-C) (C*R) (C/R) (R/C) (i*C) (-C) C^2 conj(C) complex(R,R) fma(C,C,C) sqrt(C)"),
		strings.Fields(`exp(C) expm1(C) log(C) log10(C) log1p(C) sqrt(C) rsqrt(C) polar(R,R) pow(C,C) pow(C,R) sin(C) cos(C) tan(C) sinh(C)
			cosh(C) tanh(C) asin(C) acos(C) atan(C) asinh(C) acosh(C) atanh(C)`),
	}
	hole = regexp.MustCompile(`[RC]`)
)

func randomFormula(random *rand.Rand, kind string, depth int) string {
	leaves, shapes := realLeaves, realShapes
	if kind == "C" {
		leaves, shapes = complexLeaves, complexShapes
	}
	if depth <= 0 {
		return leaves[random.IntN(len(leaves))]
	}
	some := shapes[random.IntN(2)]
	return "(" + hole.ReplaceAllStringFunc(some[random.IntN(len(some))], func(kind string) string {
		return randomFormula(random, kind, depth-1-random.IntN(2))
	}) + ")"
}
