package formula

import (
	"math/bits"
	"strconv"

	"github.com/argand/argand/internal/subject"
)

// operators names the function of each operator: for two reals, a complex and a real, a real and a complex, and two
// complex numbers. Where there is none, the operator commutes.
var operators = map[string][4]string{
	"+": {"add", "cadd_real", "", "cadd"},
	"-": {"sub", "csub_real", "real_csub", "csub"},
	"*": {"mul", "cmul_real", "", "cmul"},
	"/": {"div", "cdiv_real", "real_cdiv", "cdiv"},
}

func (c *checker) operator(op string, operands ...value) value {
	x, y := operands[0], operands[len(operands)-1]
	switch {
	case op == NegateOp:
		return c.negated(x)
	case levels[op] == comparing:
		return c.comparison(op, x, y)
	case !x.imaginary && !y.imaginary:
		return c.arithmetic(op, x, y)
	case levels[op] == adding:
		return c.imaginarySum(op, x, y)
	}
	return c.imaginaryProduct(op, x, y)
}

// arithmetic takes values that are not imaginary.
func (c *checker) arithmetic(op string, x, y value) value {
	form := 0
	if c.isFull(x) {
		form++
	}
	if c.isFull(y) {
		form += 2
	}
	if operators[op][form] == "" {
		x, y, form = y, x, 1
	}
	result := c.call(operators[op][form], x, y)
	c.Nodes[result.node].IsOperator = true
	return result
}

// factor returns a real value, or the real factor of an imaginary one.
func (c *checker) factor(v value) value {
	if v.node == unit {
		return c.constant("1")
	}
	return value{node: v.node}
}

func (c *checker) negated(v value) value {
	if c.isFull(v) {
		return c.call("cneg", v)
	}
	return value{c.call("neg", c.factor(v)).node, v.imaginary}
}

// complexOf gives a value the part that it lacks, as +0.
func (c *checker) complexOf(v value) value {
	switch {
	case v.imaginary:
		return c.call("cmplx", c.constant("0"), c.factor(v))
	case c.isFull(v):
		return v
	}
	return c.call("cmplx", v, c.constant("0"))
}

// turned returns v times i, or with back v over i. Neither rounds.
func (c *checker) turned(v value, back bool) value {
	if !c.isFull(v) {
		if v.imaginary != back {
			v = c.negated(v)
		}
		return value{c.factor(v).node, !v.imaginary}
	}
	re, im := c.call("creal", v), c.call("cimag", v)
	if back {
		return c.call("cmplx", im, c.negated(re))
	}
	return c.call("cmplx", c.negated(im), re)
}

func (c *checker) imaginarySum(op string, x, y value) value {
	// An imaginary term meets a complex one with the zero that changes no real part: x + −0, x − 0 and −0 − x.
	padded := func(v value, isSubtracted bool) value {
		if !v.imaginary {
			return v
		}
		zero := c.constant("0")
		if !isSubtracted {
			zero = c.negated(zero)
		}
		return c.call("cmplx", zero, c.factor(v))
	}
	switch {
	case c.isFull(x) || c.isFull(y):
		return c.arithmetic(op, padded(x, false), padded(y, op == "-"))
	case x.imaginary && y.imaginary:
		return value{c.arithmetic(op, c.factor(x), c.factor(y)).node, true}
	case op == "-":
		y = c.negated(y)
	}
	if x.imaginary {
		x, y = y, x
	}
	return c.call("cmplx", x, c.factor(y))
}

// imaginaryProduct moves each i out of the way, so that one real factor or divisor is left to round with.
func (c *checker) imaginaryProduct(op string, x, y value) value {
	switch {
	case y.imaginary:
		if x = c.turned(x, op == "/"); y.node == unit {
			return x
		}
		y = c.factor(y)
	case op == "*":
		return c.imaginaryProduct(op, y, x)
	case c.isFull(y):
		x, y = c.factor(x), c.turned(y, true)
	}
	return value{c.arithmetic(op, c.factor(x), y).node, x.imaginary}
}

func (c *checker) comparison(op string, x, y value) value {
	isComplex := c.kind(x) == subject.Complex || c.kind(y) == subject.Complex
	switch {
	case op == "!=":
		return c.not(c.comparison("==", x, y))
	case op == "==" && isComplex:
		return c.call("cequal", c.complexOf(x), c.complexOf(y))
	case op == "==":
		return c.call("equal", x, y)
	case c.kind(x) == subject.Complex:
		c.refuseComplex(c.at.Args[0], x, "only real numbers have an order")
	case isComplex:
		c.refuseComplex(c.at.Args[1], y, "only real numbers have an order")
	case op[0] == '>':
		x, y = y, x
	}
	if len(op) == 2 {
		return c.call("less_equal", x, y)
	}
	return c.call("less", x, y)
}

// wholeNumber returns the value of a literal such as 3, 2.0 or -1, if that is an int32.
func wholeNumber(e *Expr) (n int, isWhole bool) {
	if e.Op == NegateOp {
		n, isWhole = wholeNumber(e.Args[0])
		return -n, isWhole
	}
	// A longer literal could be rounded to a whole number here.
	x, err := strconv.ParseFloat(e.Text, 64)
	if e.Op != NumberOp || len(e.Text) > 15 || err != nil || !(x < 1<<31) || x == 0 && e.Text != "0" {
		return 0, false
	}
	return int(x), float64(int(x)) == x
}

func (c *checker) power(e *Expr) value {
	base := e.Args[0]
	n, isWhole := wholeNumber(e.Args[1])
	if prefix := map[string]string{"2": "0x1p", "10": "1e"}[base.Text]; isWhole && base.Op == NumberOp && prefix != "" {
		// These are numbers, as they are in files, and round once.
		if max(n, -n) > MaxExponent {
			refuse(e.At, "a number's exponent may be at most %d", MaxExponent)
		}
		return c.constant(prefix + strconv.Itoa(n))
	}
	x := c.number(base)
	if !isWhole {
		y := c.number(e.Args[1])
		c.at = e
		return c.generalPower(x, y)
	}
	c.at = e
	if n == 0 {
		return c.constant("1")
	}
	// From the leading bit of the exponent down, each bit squares, and a bit that is set multiplies too.
	magnitude, result := uint(max(n, -n)), x
	multiply := func(by value, reached uint) {
		first := len(c.Nodes)
		if result = c.operator("*", result, by); result.node >= first && (reached != magnitude || n < 0) {
			exponent := &Expr{Op: NumberOp, Text: strconv.Itoa(int(reached))}
			c.Nodes[result.node].Source = &Expr{Op: "^", Args: []*Expr{base, exponent}, At: e.At}
			c.Nodes[result.node].Imaginary = result.imaginary
		}
	}
	for bit := bits.Len(magnitude) - 2; bit >= 0; bit-- {
		multiply(result, magnitude>>bit&^1)
		if magnitude>>bit&1 == 1 {
			multiply(x, magnitude>>bit)
		}
	}
	if n < 0 {
		return c.operator("/", c.constant("1"), result)
	}
	return result
}

func (c *checker) generalPower(x, y value) value {
	switch {
	case c.kind(y) == subject.Complex:
		return c.call("cpow", c.complexOf(x), c.complexOf(y))
	case c.kind(x) == subject.Complex:
		return c.call("cpow_real", c.complexOf(x), y)
	}
	return c.call("pow", x, y)
}
