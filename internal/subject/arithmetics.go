package subject

import "github.com/argand/argand/internal/kernel"

// An Arithmetic is a way of rounding that a user can ask for.
type Arithmetic struct {
	Name, Summary string
	Rules         kernel.Arithmetic
}

func (a Arithmetic) String() string { return a.Name }

// Arithmetics is the list from which the command and the page take theirs.
var Arithmetics = []Arithmetic{
	{"ieee", "as the standard says", kernel.Arithmetic{}},
	{"ftz", "subnormals flushed", kernel.Arithmetic{Flush: true}},
	{"fma", "products fused", kernel.Arithmetic{Contract: true}},
	{"ftz+fma", "both", kernel.Arithmetic{Flush: true, Contract: true}},
	{"hardware", "this adapter’s own", kernel.Arithmetic{Hardware: true}},
}

// ArithmeticNamed returns the rules of one of Arithmetics.
func ArithmeticNamed(name string) (rules kernel.Arithmetic, known bool) {
	for _, a := range Arithmetics {
		if a.Name == name {
			return a.Rules, true
		}
	}
	return rules, false
}

// ArithmeticName is the inverse of ArithmeticNamed.
func ArithmeticName(rules kernel.Arithmetic) string {
	for _, a := range Arithmetics {
		if a.Rules == rules {
			return a.Name
		}
	}
	return ""
}
