package main

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

// exactRoutines lists, by the folder of their package, the routines of the correctly rounded arithmetic. Its kernels are
// put together by hand, since each has several routines or a state.
var exactRoutines = map[string][]routine{
	"internal/numeric/quick": {
		concrete("bracket.Quotient64", fp.F32, 2, 2).inStagesOf(18),
		concrete("bracket.TiedQuotient64", fp.F32, 2, 2),
		concrete("bracket.UntiedQuotient128", fp.F64, 2, 2).inStagesOf(50),
		concrete("bracket.Quotient128", fp.F64, 2, 2).inStagesOf(50),
		concrete("bracket.ScaledQuotient128", fp.F64, 2, 2),
	},
	"internal/numeric/products": slices.Concat(
		[]routine{concrete("bracket.UntiedProduct64", fp.F32, 2, 2)},
		inBothFormats("bracket.Product", 2, 2),
		inBothFormats("bracket.TiedProduct", 2, 2),
		inBothFormats("bracket.ProductPlus", 2, 2, 2),
		inBothFormats("bracket.Norm", 2),
		inBothFormats("products.RealQuotient", 1, 2),
		inBothFormats("products.Reciprocal", 2),
		[]routine{concrete("products.ScaledRealQuotient", fp.F64, 1, 2), concrete("products.ScaledReciprocal", fp.F64, 2)},
	),
	"internal/numeric/reduce": asFolds(
		inBothFormats("reduce.Extent", 1),
		inBothFormats("reduce.FoldTerm", 1),
		inBothFormats("reduce.FoldProduct", 1, 1),
		inBothFormats("reduce.FoldImaginaryPart", 2, 2),
		inBothFormats("reduce.FoldImaginaryPartConj", 2, 2),
		inBothFormats("reduce.FoldEveryProduct", 1, 1),
		inBothFormats("reduce.FoldEveryImaginaryPart", 2, 2),
		inBothFormats("reduce.FoldEveryImaginaryPartConj", 2, 2),
	),
}

// concrete names a routine's variable after its function.
func concrete(function string, format fp.Format, operands ...int) routine {
	_, name, _ := strings.Cut(function, ".")
	return routine{variable: strings.ToLower(name[:1]) + name[1:], function: function, format: format, operands: operands}
}

// inStagesOf is for a routine that was measured to be quicker so.
func (r routine) inStagesOf(length int) routine {
	r.stageLength = length
	return r
}

func inBothFormats(function string, operands ...int) []routine {
	narrow, wide := concrete(function, fp.F32, operands...), concrete(function, fp.F64, operands...)
	narrow.variable, wide.variable = narrow.variable+"F32", wide.variable+"F64"
	return []routine{narrow, wide}
}

func asFolds(lists ...[]routine) []routine {
	all := slices.Concat(lists...)
	for i := range all {
		all[i].folds = true
	}
	return all
}
