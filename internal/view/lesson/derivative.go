package lesson

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
)

// DerivativeRequest asks for the derivative of a real formula in x.
type DerivativeRequest struct {
	Formula string    `json:"formula"`
	X       string    `json:"x"`
	Format  fp.Format `json:"format"`
}

// Derivatives sets the forward difference, the central difference and the complex step against the step h.
type Derivatives struct {
	Trend
	True string `json:"true"` // the derivative at x as the format holds it
}

// Differentiate rounds every operation to the format, those of the differences too.
func Differentiate(ctx context.Context, l *lab.Lab, request DerivativeRequest, progress lab.Progress) (*Derivatives, error) {
	if formula.IsName(request.Formula) || !slices.Equal(formula.VariablesIn(request.Formula), []string{"x"}) {
		return nil, errors.New("the function must be a formula whose only variable is x, such as sin(x)/x")
	}
	t, args, err := realTrial(request.Formula, request.Format, map[string]string{"x": request.X})
	if err != nil {
		return nil, err
	}
	if _, err := formula.Parse(request.Formula, formula.Options{}); err != nil {
		return nil, errors.New("the complex step needs a formula that also takes a complex x, so it cannot compare x or use a function of reals only")
	}
	f, x := request.Format, args[0]
	slope := trueDerivative(t, f.Float64(x))
	if slope == nil {
		return nil, fmt.Errorf("the function has no derivative that can be found at x = %s", numeral.Decimal(f, x))
	}

	sizes := stepSizes(f)
	var steps, points []uint64
	for _, size := range sizes {
		h := f.FromFloat64(size)
		steps, points = append(steps, h), append(points, f.Sub(x, h), x, f.Add(x, h))
	}
	evaluation := lab.EvalRequest{Function: request.Formula, Real: []string{"x"}, Format: f, Arithmetic: "ieee", Arguments: [][]uint64{points}}
	onAxis, err := l.Eval(ctx, evaluation, progress)
	if err != nil {
		return nil, err
	}
	evaluation.Real, evaluation.Arguments = nil, [][]uint64{slices.Repeat([]uint64{x}, len(steps)), steps}
	offAxis, err := l.Eval(ctx, evaluation, progress)
	if err != nil {
		return nil, err
	}
	// A formula such as abs(x) is real even where x is not.
	imaginary := append(offAxis, make([]uint64, len(steps)))[1]

	runs := make([]run, len(steps))
	for i, h := range steps {
		below, at, above := onAxis[0][3*i], onAxis[0][3*i+1], onAxis[0][3*i+2]
		results := []uint64{f.Div(f.Sub(above, at), h), f.Div(f.Sub(above, below), f.Add(h, h)), f.Div(imaginary[i], h)}
		runs[i] = run{at: sizes[i], label: brief(sizes[i]), results: results, guide: roundoff(f)}
		for _, result := range results {
			runs[i].errors = append(runs[i].errors, errorOf(f, result, slope))
		}
	}
	measure := "relative error"
	if slope.Sign() == 0 {
		measure = "absolute error"
	}
	return &Derivatives{trendOf(f, "step h", measure, []string{"forward", "central", "complex step"}, runs), written(f, slope)}, nil
}

// stepSizes go from 1 to well below the roundoff.
func stepSizes(f fp.Format) (sizes []float64) {
	const perDecade = 4
	for i := range perDecade*int(math.Ceil(-1.25*math.Log10(roundoff(f)))) + 1 {
		sizes = append(sizes, math.Pow(10, -float64(i)/perDecade))
	}
	return sizes
}

// trueDerivative is the limit of the reference's difference quotients, or nil unless both sides have the same one.
func trueDerivative(t *trial.Trial, x float64) *big.Float {
	// The steps are 2^−coarse and 2^−fine of x, or of 1 if that is less.
	const coarse, fine, bits, noise, agreement = 128, 192, 1200, 1100, 0x1p-64
	centre := trueValue(t, bits, big.NewFloat(x))
	if centre == nil {
		return nil
	}
	_, scale := math.Frexp(min(math.Abs(x), 1))
	quotient := func(side float64, depth int) *big.Float {
		h := new(big.Float).SetMantExp(big.NewFloat(side), scale-depth)
		value := trueValue(t, bits, new(big.Float).SetPrec(2*bits).Add(big.NewFloat(x), h))
		if value == nil {
			return nil
		}
		rise := new(big.Float).SetPrec(bits).Sub(value, centre)
		if rise.Sign() == 0 || centre.Sign() != 0 && rise.MantExp(nil) < centre.MantExp(nil)-noise {
			return new(big.Float)
		}
		return rise.Quo(rise, h)
	}
	limit := func(side float64) *big.Float {
		far, near := quotient(side, coarse), quotient(side, fine)
		switch {
		case far == nil || near == nil:
			return nil
		case near.Sign() == 0 || far.Sign() != 0 && near.MantExp(nil) < far.MantExp(nil)-(fine-coarse)/8:
			return new(big.Float) // it shrinks with the step
		case distance(far, near) < agreement:
			return near
		}
		return nil
	}
	left, right := limit(-1), limit(1)
	if left == nil || right == nil || left.Sign() != right.Sign() || distance(left, right) > agreement {
		return nil
	}
	// The mean is the central difference, which is exact for a parabola.
	return left.SetMantExp(left.Add(left, right), -1)
}
