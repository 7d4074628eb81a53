package lesson

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// realTrial reads a real formula of real variables, and a finite value for each.
func realTrial(text string, format fp.Format, values map[string]string) (_ *trial.Trial, args []uint64, err error) {
	if err := numeral.CheckFormat(format); err != nil {
		return nil, nil, err
	}
	f, err := formula.Parse(text, formula.Options{Real: formula.VariablesIn(text)})
	if err != nil {
		return nil, nil, err
	}
	if f.Kind() != subject.Real {
		return nil, nil, errors.New("this lesson needs a formula whose value is real")
	}
	t, err := trial.New(f, format)
	if err != nil {
		return nil, nil, err
	}
	args = make([]uint64, t.Scalars())
	if err := t.Fix(args, values); err != nil {
		return nil, nil, err
	}
	for i, v := range f.Variables {
		if _, isGiven := values[v.Name]; !isGiven || !format.IsFinite(args[i]) {
			return nil, nil, fmt.Errorf("%s needs a finite value", v.Name)
		}
	}
	return t, args, nil
}

// trueValue is that of a real formula at arguments of any length, or nil if it has none that is finite.
func trueValue(t *trial.Trial, bits uint, args ...*big.Float) *big.Float {
	given := map[int][]*big.Float{}
	for node, x := range args {
		given[node] = []*big.Float{x}
	}
	exact := t.Trace(given, bits)[t.Results[0]]
	if value := exact.Parts[0]; exact.Status != truth.Special && value != nil && !value.IsInf() {
		return value
	}
	return nil
}
