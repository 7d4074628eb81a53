package lesson

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/blame"
	"github.com/argand/argand/lab"
)

// BudgetRequest asks where the error of a real formula comes from. All its variables are real.
type BudgetRequest struct {
	Formula   string            `json:"formula"`
	Also      []string          `json:"also"`
	Arguments map[string]string `json:"arguments"`
	Format    fp.Format         `json:"format"`
}

// A Budget parts the error that rounding the arguments causes from the error that a formula adds. The studies count only
// the second.
type Budget struct {
	Condition lab.Roundoffs    `json:"condition"`
	Arguments []BudgetArgument `json:"arguments"`
	AsTyped   string           `json:"asTyped"`   // the true value at the arguments as they were typed
	AsRounded string           `json:"asRounded"` // and as the format holds them
	Inherited lab.Roundoffs    `json:"inherited"` // from the first of those to the second
	Results   []BudgetResult   `json:"results"`   // of the formula, and then of each rewrite
}

// A BudgetArgument is a variable's value as the format holds it.
type BudgetArgument struct {
	Name    string        `json:"name"`
	Rounded string        `json:"rounded"`
	Error   lab.Roundoffs `json:"error"`
}

// A BudgetResult is what one formula computes.
type BudgetResult struct {
	Formula string        `json:"formula"`
	Result  string        `json:"result"`
	Own     lab.Roundoffs `json:"own"`   // against AsRounded
	Total   lab.Roundoffs `json:"total"` // against AsTyped
}

// Apportion measures each formula against both true values.
func Apportion(ctx context.Context, l *lab.Lab, request BudgetRequest, progress lab.Progress) (*Budget, error) {
	const bits = 256
	f := request.Format
	t, args, err := realTrial(request.Formula, f, request.Arguments)
	if err != nil {
		return nil, err
	}
	inRoundoffs := func(relative float64) lab.Roundoffs { return lab.Roundoffs(relative / roundoff(f)) }
	// The values stand under one another, so all are written alike.
	digits := func(x *big.Float) string {
		value, _ := x.Float64()
		return strconv.FormatFloat(value, 'e', min(f.Precision()*3/10+2, 16), 64)
	}
	b := &Budget{Arguments: []BudgetArgument{}}
	var typed, rounded []*big.Float
	var names []string
	var columns [][]uint64
	for i, v := range t.Variables {
		// A number is a formula too, and the reference takes its digits as they stand.
		var meant *big.Float
		if number, _, err := realTrial(request.Arguments[v.Name], f, nil); err == nil {
			meant = trueValue(number, bits)
		}
		if meant == nil {
			return nil, fmt.Errorf("%s must be a plain real number, such as 0.1", v.Name)
		}
		held := big.NewFloat(f.Float64(args[i]))
		typed, rounded = append(typed, meant), append(rounded, held)
		names, columns = append(names, v.Name), append(columns, args[i:i+1])
		b.Arguments = append(b.Arguments, BudgetArgument{v.Name, written(f, held), inRoundoffs(distance(held, meant))})
	}
	asTyped, asRounded := trueValue(t, bits, typed...), trueValue(t, bits, rounded...)
	if asTyped == nil || asRounded == nil {
		return nil, errors.New("the formula has no finite value there, as typed or as rounded")
	}
	// Nothing is relatively near to zero.
	relative := func(size float64, want *big.Float) lab.Roundoffs {
		if want.Sign() == 0 && size > 0 {
			size = math.Inf(1)
		}
		return inRoundoffs(size)
	}
	b.AsTyped, b.AsRounded, b.Inherited = digits(asTyped), digits(asRounded), relative(distance(asRounded, asTyped), asTyped)
	if len(args) > 0 {
		b.Condition = lab.Roundoffs(blame.At(t, args).Condition())
	}
	if math.IsNaN(float64(b.Condition)) {
		return nil, errors.New("the condition number cannot be found there")
	}
	if asRounded.Sign() == 0 && b.Condition > 0 {
		b.Condition = lab.Roundoffs(math.Inf(1))
	}
	for _, text := range append([]string{request.Formula}, request.Also...) {
		computed, err := l.Eval(ctx, lab.EvalRequest{Function: text, Real: names, Format: f, Arithmetic: "ieee", Arguments: columns}, progress)
		if err != nil {
			return nil, err
		}
		result := computed[0][0]
		own, total := relative(errorOf(f, result, asRounded), asRounded), relative(errorOf(f, result, asTyped), asTyped)
		shown := numeral.Decimal(f, result)
		if f.IsFinite(result) {
			shown = digits(big.NewFloat(f.Float64(result)))
		}
		b.Results = append(b.Results, BudgetResult{text, shown, own, total})
	}
	return b, nil
}
