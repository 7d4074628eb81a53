package formula

// The textbook forms are on the parts x and y, with the precise tier's real functions, so that whatever goes wrong is the
// formula's doing. These are the pieces that several share.
const (
	parts = "x = re(z); y = im(z); "
	// halves gives the parts of sinh and cosh of u + vi, from (e^z ∓ e^−z)/2.
	halves = "up = exp(u); down = exp(-u); s = sin(v); c = cos(v); " +
		"sh = complex((up*c - down*c)/2, (up*s - down*-s)/2); ch = complex((up*c + down*c)/2, (up*s + down*-s)/2); "
	hyperbolic = "u = re(z); v = im(z); " + halves
	circular   = "u = -im(z); v = re(z); " + halves
	// root gives √(a + bi) as p + qi, and logarithm gives log(u + vi).
	root      = "r = sqrt(a*a + b*b); p = sqrt((r + a)/2); q = copysign(sqrt((r - a)/2), b); "
	logarithm = "l = complex(log(sqrt(u*u + v*v)), atan2(v, u)); "
	cosine    = parts + "a = 1 - (x*x - y*y); b = -(x*y + y*x); " + root
)

var textbook = map[string]string{
	"csqrt":  "a = re(z); b = im(z); " + root + "complex(p, q)",
	"cexp":   parts + "r = exp(x); complex(r*cos(y), r*sin(y))",
	"clog":   "u = re(z); v = im(z); " + logarithm + "l",
	"clog10": "u = re(z); v = im(z); " + logarithm + "l/2.30258509299404568401799145468436421",
	"cpow": "u = re(z); v = im(z); " + logarithm + "r = exp(re(w)*re(l) - im(w)*im(l)); t = re(w)*im(l) + im(w)*re(l); " +
		"complex(r*cos(t), r*sin(t))",
	"csinh":  hyperbolic + "sh",
	"ccosh":  hyperbolic + "ch",
	"ctanh":  hyperbolic + "cdiv_naive(sh, ch)",
	"csin":   circular + "sh/i",
	"ccos":   circular + "ch",
	"ctan":   circular + "cdiv_naive(sh/i, ch)",
	"casin":  cosine + "u = p - y; v = q + x; " + logarithm + "l/i",
	"cacos":  cosine + "u = x - q; v = y + p; " + logarithm + "l/i",
	"catan":  parts + "q = cdiv_naive(complex(x, 1 + y), complex(-x, 1 - y)); u = re(q); v = im(q); " + logarithm + "i*l/2",
	"casinh": parts + "a = x*x - y*y + 1; b = x*y + y*x; " + root + "u = x + p; v = y + q; " + logarithm + "l",
	"cacosh": parts + "a = x*x - y*y - 1; b = x*y + y*x; " + root + "u = x + p; v = y + q; " + logarithm + "l",
	"catanh": parts + "q = cdiv_naive(complex(1 + x, y), complex(1 - x, -y)); u = re(q); v = im(q); " + logarithm + "l/2",

	"cabs":   parts + "sqrt(x*x + y*y)",
	"cmul":   "complex(re(z)*re(w) - im(z)*im(w), re(z)*im(w) + im(z)*re(w))",
	"cdiv":   "cdiv_naive(z, w)",
	"clog1p": "log(1 + z)", "cexpm1": "exp(z) - 1",
	"log1p": "log(1 + x)", "expm1": "exp(x) - 1", "hypot": "sqrt(x*x + y*y)", "erfc": "1 - erf(x)",
	"sinh": "(exp(x) - exp(-x))/2", "cosh": "(exp(x) + exp(-x))/2", "tanh": "(exp(x) - exp(-x))/(exp(x) + exp(-x))",
	"asinh": "log(x + sqrt(x*x + 1))", "acosh": "log(x + sqrt(x*x - 1))", "atanh": "log((1 + x)/(1 - x))/2",
}

// Textbook returns a function of the catalogue as a first course states it, or nil if there is no such form.
func (f *Formula) Textbook() *Formula {
	text, has := textbook[f.Text]
	if !has || f.Named == nil {
		return nil
	}
	form, _ := Parse(text, Options{Variables: f.Variables}) // a test reads them all
	return form
}
