package main

import (
	"fmt"
	"math/cmplx"
	"strings"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/products"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

var formats = []fp.Format{fp.F32, fp.F64}

type complex128Value = core.Complex[float64]

// complexFunctions gives each one's name in the catalogue and in NumPy, and its code for one value.
var complexFunctions = []struct {
	name, numpy string
	argand      func(complex128Value) complex128Value
	cmplx       func(complex128) complex128
}{
	{"csqrt", "sqrt", complex128Value.Sqrt, cmplx.Sqrt},
	{"cexp", "exp", complex128Value.Exp, cmplx.Exp},
	{"clog", "log", complex128Value.Log, cmplx.Log},
	{"cpow", "power", nil, nil},
	{"csin", "sin", complex128Value.Sin, cmplx.Sin},
	{"ccos", "cos", complex128Value.Cos, cmplx.Cos},
	{"ctan", "tan", complex128Value.Tan, cmplx.Tan},
	{"csinh", "sinh", complex128Value.Sinh, cmplx.Sinh},
	{"ccosh", "cosh", complex128Value.Cosh, cmplx.Cosh},
	{"ctanh", "tanh", complex128Value.Tanh, cmplx.Tanh},
	{"casin", "arcsin", complex128Value.Asin, cmplx.Asin},
	{"cacos", "arccos", complex128Value.Acos, cmplx.Acos},
	{"catan", "arctan", complex128Value.Atan, cmplx.Atan},
	{"casinh", "arcsinh", complex128Value.Asinh, cmplx.Asinh},
	{"cacosh", "arccosh", complex128Value.Acosh, cmplx.Acosh},
	{"catanh", "arctanh", complex128Value.Atanh, cmplx.Atanh},
}

// realFunctions are the elementary ones that SLEEF has within 1 ulp.
var realFunctions = strings.Fields(`exp exp2 exp10 expm1 log log2 log10 log1p pow cbrt
	sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh`)

func (b *bench) functionTables() (tables []table) {
	inCache := fmt.Sprintf("slices of %d, with normally distributed parts", b.short)
	for i, format := range formats {
		t := table{name: fmt.Sprint("functions/", element{format, 2}), about: inCache, targets: []*target{{peer: "NumPy", mean: []float64{6, 3}[i], each: []float64{2, 1.2}[i]}}}
		for _, f := range complexFunctions {
			t.rows = append(t.rows, b.besideNumPy(f.name, f.numpy, format, b.short))
		}
		tables = append(tables, t)
	}

	scalar := table{name: "scalar/complex128", about: "one value at a time", targets: []*target{{peer: "math/cmplx", mean: 1}}}
	for _, f := range complexFunctions {
		scalar.rows = append(scalar.rows, callRow(f.name, f.name, fp.F64, b.short, func(c call) ([]contender, error) {
			ours, theirs := oneByOne(c, f.argand), oneByOne(c, f.cmplx)
			if f.argand == nil {
				ours, theirs = twoByTwo(c, complex128Value.Pow), twoByTwo(c, cmplx.Pow)
			}
			return []contender{writing("Argand", c.dst, ours), writing("math/cmplx", c.dst, theirs)}, nil
		}))
	}
	tables = append(tables, scalar)

	for _, format := range formats {
		t := table{name: fmt.Sprint("real/", element{format, 1}), about: inCache + " that are in the domain", targets: []*target{{peer: "SLEEF", each: 0.8}}}
		for _, name := range realFunctions {
			t.rows = append(t.rows, callRow(name, name, format, b.short, func(c call) ([]contender, error) {
				sleef, err := b.bySLEEF(c)
				return []contender{c.onSlices(), sleef}, err
			}))
		}
		tables = append(tables, t)
	}
	return tables
}

func (b *bench) besideNumPy(name, numpyName string, format fp.Format, n int) row {
	return callRow(name, name, format, n, func(c call) ([]contender, error) {
		names := []string{"x", "y"}[:len(c.operands)]
		err := b.python.load(names, c.operands, c.dst)
		statement := fmt.Sprintf("np.%s(%s, out=dst)", numpyName, strings.Join(names, ", "))
		if numpyName == "angle" {
			statement = "np.arctan2(x.imag, x.real, out=dst)" // which is np.angle, but allocates nothing
		}
		return []contender{c.onSlices(), b.python.contender("NumPy", statement, 1)}, err
	})
}

// A call is a function of the catalogue, with slices for it.
type call struct {
	subject.Function
	dst      array
	operands []array
}

// newCall draws normally distributed parts, and for a real function draws again until they are in its domain.
func newCall(name string, format fp.Format, n int) (call, error) {
	function, err := subject.Lookup(name, subject.Precise)
	if err != nil {
		return call{}, err
	}
	c, random := call{Function: function, dst: element{format, function.Results[0].Kind.Scalars()}.zeros(n)}, newRandom()
	low := function.Domain.Low
	if function.Usual.Low >= 0 {
		low = function.Usual.Low
	}
	for _, param := range function.Params {
		c.operands = append(c.operands, element{format, param.Kind.Scalars()}.drawn(n, func() float64 {
			for {
				if x := random.NormFloat64(); low < x && x < function.Domain.High {
					return x
				}
			}
		}))
	}
	return c, nil
}

func callRow(name, function string, format fp.Format, n int, contenders func(call) ([]contender, error)) row {
	return row{name, func() (race, error) {
		c, err := newCall(function, format, n)
		if err != nil {
			return race{}, err
		}
		all, err := contenders(c)
		return race{n, all, judgeOf(formula.Of(c.Function), c.operands...)}, err
	}}
}

// onSlices does what the function of package vec does.
func (c call) onSlices() contender {
	var operands []lanes.Slice
	for _, a := range c.operands {
		operands = append(operands, a.slice())
	}
	function, dst := products.Find(c.Kernel), c.dst.slice()
	return writing("Argand", c.dst, func() error {
		if c.dst.format == fp.F32 {
			return function.F32.Run(c.Name, dst, operands...)
		}
		return function.F64.Run(c.Name, dst, operands...)
	})
}

func oneByOne[Z any](c call, f func(Z) Z) func() error {
	dst, x := view[Z](c.dst), view[Z](c.operands[0])
	return func() error {
		for i, z := range x {
			dst[i] = f(z)
		}
		return nil
	}
}

func twoByTwo[Z any](c call, f func(Z, Z) Z) func() error {
	return looping(c, func(dst, x, y []Z) {
		for i, z := range x {
			dst[i] = f(z, y[i])
		}
	})
}

// looping runs a loop over a call's two operands.
func looping[Z any](c call, loop func(dst, x, y []Z)) func() error {
	dst, x, y := view[Z](c.dst), view[Z](c.operands[0]), view[Z](c.operands[1])
	return func() error {
		loop(dst, x, y)
		return nil
	}
}
