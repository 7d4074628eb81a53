package main

import (
	"cmp"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/formula"
	language "github.com/argand/argand/internal/subject/formula"
)

const timedFormula = "d/(e*d + t)"

func (b *bench) formulaTables() []table {
	t := table{
		name:    "formula",
		about:   fmt.Sprintf("%s on %d complex64, for a real number t; numexpr has no complex64, so it computes in complex128", timedFormula, b.formula),
		targets: []*target{{peer: "NumPy", each: 2, only: "one core"}, {peer: "numexpr", each: 1}},
		rows:    []row{b.formulaRow("one core", 1)},
	}
	if b.cores > 1 {
		t.rows = append(t.rows, b.formulaRow("all cores", b.cores))
	}
	return []table{t}
}

func (b *bench) formulaRow(name string, cores int) row {
	return row{name, func() (race, error) {
		const t = 0x1p-7
		z, random := element{fp.F32, 2}, newRandom()
		dst, d, e := z.zeros(b.formula), z.drawn(b.formula, random.NormFloat64), z.drawn(b.formula, random.NormFloat64)
		f, err := formula.Compile(timedFormula)
		parsed, parseErr := language.Parse(timedFormula, language.Options{Real: []string{"t"}})
		if err := cmp.Or(err, parseErr, b.python.load([]string{"d", "e"}, []array{d, e}, dst)); err != nil {
			return race{}, err
		}
		ours := writing("Argand", dst, func() error { return f.Eval(view[complex64](dst), view[complex64](d), view[complex64](e), t) })
		if cores > 1 {
			ours = b.onAllCores(ours)
		}
		// NumPy is given its quickest form, in place. The formula as written would allocate arrays.
		all := []contender{ours, b.python.contender("NumPy", fmt.Sprintf("np.multiply(e, d, out=dst); np.add(dst, %v, out=dst); np.divide(d, dst, out=dst)", t), 1)}
		if b.python != nil && b.python.hasNumexpr {
			statement := fmt.Sprintf("ne.evaluate(%q, {'d': d, 'e': e, 't': %v}, out=dst, casting='same_kind')", timedFormula, t)
			all = append(all, b.python.contender("numexpr", statement, cores))
		}
		return race{b.formula, all, judgeOf(parsed, d, e, element{fp.F32, 1}.drawn(min(b.formula, judged), func() float64 { return t }))}, nil
	}}
}
