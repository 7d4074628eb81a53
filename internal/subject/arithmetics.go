package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// An Arithmetic is a way of rounding that a user can ask for.
type Arithmetic struct {
	Name, Summary string
	Rules         kernel.Arithmetic
}

func (a Arithmetic) String() string { return a.Name }

// Modifiers are what "+" joins into an arithmetic, in the order of its name. It may have only one direction.
var Modifiers = []Arithmetic{
	{"ftz", "subnormals flushed", kernel.Arithmetic{Flush: true}},
	{"fma", "products fused", kernel.Arithmetic{Contract: true}},
	{"up", "rounded toward +∞", kernel.Arithmetic{Rounding: fp.Up}},
	{"down", "rounded toward −∞", kernel.Arithmetic{Rounding: fp.Down}},
	{"zero", "rounded toward 0", kernel.Arithmetic{Rounding: fp.TowardZero}},
	{"sat", "overflow saturates", kernel.Arithmetic{Rounding: fp.Saturate}},
	{"f32", "computed in f32", kernel.Arithmetic{InF32: true}},
}

// Arithmetics are the usual ones, which the page offers first.
var Arithmetics = []Arithmetic{
	{"ieee", "as the standard says", kernel.Arithmetic{}},
	Modifiers[0],
	Modifiers[1],
	{"ftz+fma", "both", kernel.Arithmetic{Flush: true, Contract: true}},
	{hardware, "this adapter’s own", kernel.Arithmetic{Hardware: true}},
}

const hardware = "hardware"

// What ParseArithmetic takes, in words.
const (
	ModifierChoices   = "any of ftz, fma, sat, f32 and one of up, down and zero, joined as in ftz+fma"
	ArithmeticChoices = "ieee; hardware; or " + ModifierChoices
)

// ParseArithmetic returns the rules of an arithmetic. The empty name is ieee.
func ParseArithmetic(name string) (rules kernel.Arithmetic, err error) {
	if name == "" || name == hardware {
		return kernel.Arithmetic{Hardware: name == hardware}, nil
	}
	for word := range strings.SplitSeq(name, "+") {
		i := slices.IndexFunc(Modifiers, func(m Arithmetic) bool { return m.Name == word })
		switch {
		case word == "ieee":
			continue
		case word == hardware:
			return rules, fmt.Errorf("the arithmetic %.40q joins hardware to something else, but an adapter's own floats take no modifier", name)
		case i < 0:
			return rules, fmt.Errorf("unknown arithmetic %.40q; choose %s", name, ArithmeticChoices)
		}
		added := Modifiers[i].Rules
		if was, is := rules.Rounding.Direction(), added.Rounding.Direction(); was != fp.Nearest && is != fp.Nearest && was != is {
			return rules, fmt.Errorf("the arithmetic %.40q rounds both %v and %v; choose one direction", name, was, is)
		}
		rules.Flush, rules.Contract, rules.InF32 = rules.Flush || added.Flush, rules.Contract || added.Contract, rules.InF32 || added.InF32
		rules.Rounding |= added.Rounding
	}
	return rules, nil
}

// ParseArithmeticIn is ParseArithmetic, and refuses an arithmetic that means nothing in a format.
func ParseArithmeticIn(f fp.Format, name string) (kernel.Arithmetic, error) {
	rules, err := ParseArithmetic(name)
	if err == nil && rules.InF32 && f == fp.F64 {
		err = fmt.Errorf("the arithmetic %s computes narrower values in f32, and f64 is wider; choose a format such as bf16", name)
	}
	return rules, err
}

// ArithmeticName is the inverse of ParseArithmetic. It is empty for rules that a user cannot ask for.
func ArithmeticName(rules kernel.Arithmetic) string {
	switch {
	case rules.UnfusedFMA || rules.LooseDivision:
		return ""
	case rules.Hardware:
		return hardware
	case rules == kernel.Arithmetic{}:
		return "ieee"
	}
	var words []string
	for _, m := range Modifiers {
		switch own := m.Rules; {
		case own.Flush && rules.Flush, own.Contract && rules.Contract, own.InF32 && rules.InF32, own.Rounding&rules.Rounding&fp.Saturate != 0,
			own.Rounding != fp.Nearest && own.Rounding == rules.Rounding.Direction():
			words = append(words, m.Name)
		}
	}
	return strings.Join(words, "+")
}
