package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

// Reductions returns what eval offers beside the functions. Each turns all the rows into one, and has no Kernel.
func Reductions() []Function {
	var all []Function
	product := Bound{NoSteps, "normwise within 2 roundoffs, with no overflow or underflow on the way"}
	for _, row := range []row{
		{"x → r", rounded, "sum"},
		{"x → r", product, "product"},
		{"x y → r", rounded, "dot"},
		{"z → z", rounded, "csum"},
		{"z → z", product, "cproduct"},
		{"z w → z", rounded, "cdot cdot_conj"},
	} {
		for name := range strings.FieldsSeq(row.names) {
			reduction := row.function(Function{Tier: Precise, Formats: fp.Formats(), Soft: true}, "", "", name)
			reduction.Kernel = ""
			all = append(all, reduction)
		}
	}
	return all
}

// IsReduction reports whether f is one of the Reductions.
func (f Function) IsReduction() bool { return f.Kernel == "" }

// LookupForEval is Lookup among the Reductions too, with the tier by its name.
func LookupForEval(name, tierName string) (Function, error) {
	tier, err := ParseTier(tierName)
	if err != nil {
		return Function{}, err
	}
	reductions := Reductions()
	switch i := slices.IndexFunc(reductions, func(f Function) bool { return f.Name == fold(name) }); {
	case i < 0:
		return Lookup(name, tier)
	case tier != Precise:
		return Function{}, fmt.Errorf("the %s tier has no %s; the precise tier has", tier, fold(name))
	default:
		return reductions[i], nil
	}
}
