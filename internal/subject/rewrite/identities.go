package rewrite

import (
	"strings"
	"sync"

	"github.com/argand/argand/internal/subject/formula"
)

// table has an identity on each line, and the better of two that fit one expression comes first.
//
// A letter stands for any expression, but z only for a complex one, and b only for one whose sign is not plain to see. An
// identity that is for reals alone has a function or a comparison on its right that refuses a complex number. The left
// side fits in any order of its terms or factors, among others, and with either sign.
const table = `
log(1 + exp(x)) = max(x, 0) + log1p(exp(-abs(x)))
log1p(exp(x)) = max(x, 0) + log1p(exp(-abs(x)))
log(exp(x) + exp(y)) = max(x, y) + log1p(exp(-abs(x - y)))
log(exp(z) + exp(y)) = z + log1p(exp(y - z))
log(exp(x) - 1) = x + log(-expm1(-x))
log(tgamma(x)) = lgamma(x)
log(abs(tgamma(x))) = lgamma(x)
log(sqrt(x^2 + 1) + x) = asinh(x)
log(sqrt(x^2 + 1) - x) = -asinh(x)
log(sqrt(x^2 - 1) + x) = acosh(x)
log(sqrt(x - 1)*sqrt(x + 1) + x) = acosh(x)
log((1 + x)/(1 - x)) = 2*atanh(x)
log(1 + x) - log(1 - x) = 2*atanh(x)
log(x) - log(y) = log1p((x - y)/y)
log(1 + x) = log1p(x)
log2(1 + x) = log1p(x)/log(2)
log10(1 + x) = log1p(x)/log(10)
log(x/y) = log1p((x - y)/y)
log(cos(x)) = log1p(-2*sin(x/2)^2)

(exp(x) - exp(-x))/(exp(x) + exp(-x)) = tanh(x)
(exp(x) - 1)/(exp(x) + 1) = tanh(x/2)
(1 - exp(x))/(1 + exp(x)) = -tanh(x/2)
sinh(x)/cosh(x) = tanh(x)
exp(x)/(1 + exp(x)) = 1/(1 + exp(-x))
exp(x)/(1 + exp(x)) = x < 0 ? exp(x)/(1 + exp(x)) : 1/(1 + exp(-x))
exp(x)/(exp(x) - 1) = -1/expm1(-x)
exp(x) + exp(-x) - 2 = 4*sinh(x/2)^2
exp(x) - exp(-x) = 2*sinh(x)
exp(x) - 1/exp(x) = 2*sinh(x)
exp(x)/2 - exp(-x)/2 = sinh(x)
(exp(x) + exp(-x))/2 = cosh(x)
exp(x) - 1 = expm1(x)
exp(x)*y - y = y*expm1(x)
exp(x) - exp(y) = exp(y)*expm1(x - y)
exp(x) - exp(y) = x < y ? exp(y)*expm1(x - y) : -exp(x)*expm1(y - x)
exp2(x) - 1 = expm1(x*log(2))
exp10(x) - 1 = expm1(x*log(10))

1 - cos(x) = 2*sin(x/2)^2
1 + cos(x) = 2*cos(x/2)^2
cosh(x) - 1 = 2*sinh(x/2)^2
1 - cos(x)^2 = sin(x)^2
1 - sin(x)^2 = cos(x)^2
cosh(x)^2 - 1 = sinh(x)^2
1 - tanh(x)^2 = 1/cosh(x)^2
1 - tanh(x) = 2/(1 + exp(2*x))
1 + tanh(x) = 2/(1 + exp(-2*x))
cosh(x) - sinh(x) = exp(-x)
cos(x)^2 - sin(x)^2 = cos(2*x)
tan(x) - sin(x) = 2*tan(x)*sin(x/2)^2
sin(x) - sin(y) = 2*cos((x + y)/2)*sin((x - y)/2)
cos(x) - cos(y) = -2*sin((x + y)/2)*sin((x - y)/2)
sin(pi*x) = sinpi(x)
cos(pi*x) = cospi(x)
tan(pi*x) = tanpi(x)
1 - erf(x) = erfc(x)
1 + erf(x) = erfc(-x)
1 - erfc(x) = erf(x)
1 - phi(x) = phi(-x)

sqrt(norm(x)) = abs(x)
sqrt(re(x)^2 + im(x)^2) = abs(x)
sqrt(x^2 + y^2) = hypot(x, y)
sqrt(x^2 + y^2 + u^2) = hypot(hypot(x, y), u)
sqrt(x^2) = fabs(x)
sqrt(z^2 + 1) = sqrt(1 + i*z)*sqrt(1 - i*z)
sqrt(1 - x^2) = sqrt(1 - x)*sqrt(1 + x)
sqrt(x^2 - 1) = sqrt(x - 1)*sqrt(x + 1)
sqrt(z^2 - 1) = signbit(re(z)) ? sqrt(-z - 1)*sqrt(1 - z) : sqrt(z - 1)*sqrt(z + 1)
sqrt(x^2 - y^2) = sqrt(fabs(x) - y)*sqrt(fabs(x) + y)
sqrt(x) - b = b <= 0 ? sqrt(x) - b : (x - b^2)/(sqrt(x) + b)
sqrt(z) - b = re(conj(b)*sqrt(z)) <= 0 ? sqrt(z) - b : (z - b^2)/(sqrt(z) + b)
sqrt(x) - y = (x - y^2)/(sqrt(x) + y)
hypot(x, y) - x = x <= 0 ? hypot(x, y) - x : y*(y/(hypot(x, y) + x))
hypot(y, x) - x = x <= 0 ? hypot(y, x) - x : y*(y/(hypot(y, x) + x))

(1 + x)^2 - 1 = x*(2 + x)
(1 + x)^y - 1 = expm1(y*log1p(x))
x^2 - y^2 = (x - y)*(x + y)
z^2 + y^2 = (z + i*y)*(z - i*y)
x^y - 1 = expm1(y*log(x))
(1 + x)^y = exp(y*log1p(x))
x/y - u/v = (x*v - u*y)/(y*v)
x/y - 1 = (x - y)/y

x*y + u = fma(x, y, u)
`

type identity struct {
	text     string
	from, to *formula.Expr
}

// isFused reports whether the identity only saves a rounding, which makes it the last resort.
func (id identity) isFused() bool { return id.to.Text == "fma" }

var identities = sync.OnceValue(func() (all []identity) {
	for line := range strings.SplitSeq(table, "\n") {
		if left, right, isIdentity := strings.Cut(line, " = "); isIdentity {
			from, _ := formula.Read(left) // a test reads them all
			to, _ := formula.Read(right)
			all = append(all, identity{line, from.Value, to.Value})
		}
	}
	return all
})
