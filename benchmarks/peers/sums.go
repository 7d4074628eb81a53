package main

import (
	"fmt"
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/vec"
)

const loopName = "a Go loop"

func (b *bench) sumTables() []table {
	t := table{name: "sums", about: fmt.Sprintf("slices of %d, with normally distributed parts", b.short), targets: []*target{{peer: loopName, each: 0.3}}}
	t.rows = append(t.rows, sumRows[float32](b.short, element{fp.F32, 1}, nil)...)
	t.rows = append(t.rows, sumRows[float64](b.short, element{fp.F64, 1}, nil)...)
	t.rows = append(t.rows, sumRows(b.short, element{fp.F32, 2}, func(x, y []complex64) (sum complex64) {
		for i, z := range x {
			sum += complex(real(z), -imag(z)) * y[i]
		}
		return sum
	})...)
	t.rows = append(t.rows, sumRows(b.short, element{fp.F64, 2}, func(x, y []complex128) (sum complex128) {
		for i, z := range x {
			sum += complex(real(z), -imag(z)) * y[i]
		}
		return sum
	})...)
	return []table{t}
}

func sumRows[E vec.Number](n int, e element, dotConj func(x, y []E) E) []row {
	// A term takes the two operands, widened, and returns the factors of which it is the product.
	add := func(name string, exact func(x, y []E) (E, error), plain func(x, y []E) E, term func(z, w complex128) (_, _ complex128)) row {
		return row{fmt.Sprint(name, "/", e), func() (race, error) {
			random := newRandom()
			x, y, dst := e.drawn(n, random.NormFloat64), e.drawn(n, random.NormFloat64), e.zeros(1)
			xs, ys, sum := view[E](x), view[E](y), &view[E](dst)[0]
			return race{n, []contender{
				writing("Argand", dst, func() (err error) { *sum, err = exact(xs, ys); return err }),
				writing(loopName, dst, func() error { *sum = plain(xs, ys); return nil }),
			}, judgeOfSum(x, y, term)}, nil
		}}
	}
	rows := []row{
		add("Sum", func(x, _ []E) (E, error) { return vec.Sum(x), nil }, sumLoop[E], func(z, _ complex128) (_, _ complex128) { return z, 1 }),
		add("Dot", vec.Dot[E], dotLoop[E], func(z, w complex128) (_, _ complex128) { return z, w }),
	}
	if dotConj != nil {
		rows = append(rows, add("DotConj", vec.DotConj[E], dotConj, func(z, w complex128) (_, _ complex128) { return complex(real(z), -imag(z)), w }))
	}
	return rows
}

func sumLoop[E vec.Number](x, _ []E) (sum E) {
	for _, z := range x {
		sum += z
	}
	return sum
}

func dotLoop[E vec.Number](x, y []E) (sum E) {
	y = y[:len(x)]
	for i, z := range x {
		sum += z * y[i]
	}
	return sum
}

// judgeOfSum adds in package big, with more bits than these terms span.
func judgeOfSum(x, y array, term func(z, w complex128) (_, _ complex128)) func(array) verdict {
	wide := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(1000) }
	at := func(a array, i int) complex128 {
		if a.parts == 1 {
			return complex(a.at(i), 0)
		}
		return complex(a.at(2*i), a.at(2*i+1))
	}
	sums := [2]*big.Float{wide(0), wide(0)}
	for i := range x.length() {
		z, w := term(at(x, i), at(y, i))
		for k, factors := range [4][2]float64{{real(z), real(w)}, {-imag(z), imag(w)}, {real(z), imag(w)}, {imag(z), real(w)}} {
			sums[k/2].Add(sums[k/2], wide(0).Mul(wide(factors[0]), wide(factors[1])))
		}
	}
	return func(result array) (v verdict) {
		for part := range result.parts {
			miss, _ := wide(0).Sub(wide(result.at(part)), sums[part]).Float64()
			v.ulps = max(v.ulps, math.Ldexp(math.Abs(miss), x.format.Precision()-sums[part].MantExp(nil)))
		}
		if v.ulps > 0.5 {
			v.misrounded = 1
		}
		return v
	}
}
