package kit

import (
	"math"
	"slices"

	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/regions"
)

// relations returns the kinds in which one variable is chosen to suit another.
func (d *drawer) relations() (kinds []kind) {
	if len(d.formula.Variables) < 2 || slices.Contains(d.isInteger, true) {
		return nil
	}
	kinds = []kind{d.nearlyEqual, d.hardToRound}
	if len(d.formula.Variables) > 2 {
		kinds = append(kinds, d.cancellingProducts)
	}
	if slices.ContainsFunc(d.formula.Nodes, func(n formula.Node) bool {
		return n.Op == formula.Call && slices.Contains([]string{"pow", "cpow", "cpow_real"}, n.Function.Name)
	}) {
		kinds = append(kinds, d.power, d.power, d.power)
	}
	return kinds
}

// variables splits a row into the scalars of each variable.
func (d *drawer) variables(row []uint64) (all [][]uint64) {
	for _, v := range d.formula.Variables {
		all, row = append(all, row[:v.Kind.Scalars()]), row[v.Kind.Scalars():]
	}
	return all
}

// moderate fills a row, and returns its variables in a random order.
func (d *drawer) moderate(row []uint64) [][]uint64 {
	d.from(regions.Sampler.Moderate)(row)
	all := d.variables(row)
	d.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// nearlyEqual has a variable that shares any number of leading bits with another, or with its negative or its conjugate.
func (d *drawer) nearlyEqual(row []uint64) bool {
	f, all := d.format, d.moderate(row)
	scale := int(d.OneOf(0, d.Signed(float64(d.IntN(f.MaxExponent())))))
	for part := range min(len(all[0]), len(all[1])) {
		all[0][part] = f.Scale(all[0][part], scale)
		x := f.Float64(all[0][part])
		all[1][part] = f.FromFloat64(d.Near(x * (1 + d.OneOf(0, d.Between(-f.Precision(), -2)))))
	}
	return true
}

// hardToRound has real parts whose sum, product, quotient or fused multiply-add ties, cancels or leaves the range.
func (d *drawer) hardToRound(row []uint64) bool {
	d.moderate(row)
	x, y, z := d.source.Triple()
	for i, v := range d.variables(row) {
		v[0] = []uint64{x, y, z}[i%3]
	}
	return true
}

// cancellingProducts has u ≈ −vw as in a multiply-add, u² ≈ 4vw as in a discriminant, or ut ≈ ±vw as in a determinant.
func (d *drawer) cancellingProducts(row []uint64) bool {
	f, all := d.format, d.moderate(row)
	u, v, w := all[0], all[1], all[2]
	product := f.Mul(v[0], w[0])
	switch choice := d.IntN(3); {
	case choice == 0 && len(u) == 2 && len(v) == 2:
		var wIm uint64
		if len(w) == 2 {
			wIm = w[1]
		}
		u[0], u[1] = f.FMA(v[1], wIm, f.Neg(product)), f.Neg(f.FMA(v[0], wIm, f.Mul(v[1], w[0])))
		return true
	case choice == 0:
		u[0] = f.Neg(product)
	case choice == 1 && len(all) > 3:
		u[0] = f.Div(product, all[3][0])
	default:
		u[0], w[0] = f.Scale(f.Sqrt(f.Abs(product)), 1), f.CopySign(w[0], v[0])
	}
	for _, variable := range all {
		clear(variable[1:])
	}
	return true
}

// power has a base that is often near the unit circle, and an exponent that is whole, or keeps the power just in range.
func (d *drawer) power(row []uint64) bool {
	d.moderate(row)
	f, all := d.format, d.variables(row)
	base, exponent := all[0], all[1]
	x, y := d.OneOf(d.Between(-4, 4), d.Anywhere(), d.Near(1+d.Between(-f.Precision(), -2))), d.OneOf(d.Signed(0), d.Small())
	if d.formula.Variables[0].Kind == subject.Real {
		y = 0
	} else if d.IntN(3) == 0 {
		x, y = d.OnUnitCircle()
	}
	copy(base, []uint64{f.FromFloat64(x), f.FromFloat64(y)})
	binades := d.Signed(float64(f.MaxExponent())) * d.OneOf(1, d.Float64())
	inRange := binades / precise.Log2(precise.Hypot(x, y))
	whole, _ := d.WholeAndHalf()
	copy(exponent, []uint64{f.FromFloat64(d.OneOf(whole, inRange, math.Round(inRange))), f.FromFloat64(d.OneOf(0, d.Between(-4, 2)))})
	return true
}

// divisions returns the kinds of quotient that are hard to round. Many make a hard product too.
func (d *drawer) divisions() []kind {
	hard := cases.Hard(d.format)
	d.Shuffle(len(hard), func(i, j int) { hard[i], hard[j] = hard[j], hard[i] })
	kinds := []kind{listed(hard, func() []cases.Division { return nil })}
	for _, built := range cases.Kinds() {
		const batch = 64
		kinds = append(kinds, listed(nil, func() []cases.Division { return built.Divisions(d.format, d.Uint64(), batch) }))
	}
	return kinds
}

// listed gives these divisions, and then as many more as there are.
func listed(divisions []cases.Division, more func() []cases.Division) kind {
	return func(row []uint64) bool {
		if len(divisions) == 0 {
			if divisions = more(); divisions == nil {
				return false
			}
		}
		copy(row, divisions[0][:])
		divisions = divisions[1:]
		return true
	}
}
