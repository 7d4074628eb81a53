//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type explainValuesRequest struct {
	argumentsRequest
	Schemes    []string       `json:"schemes,omitempty" ts:"readonly string[]"`
	Arithmetic lab.Arithmetic `json:"arithmetic,omitempty"`
}

// explainValues is explain for operands that need not be text.
func explainValues(ctx context.Context, on *bench, call *bridge.Call, request explainValuesRequest) (*lab.Explanation, error) {
	b, err := bindDivision(call, request.argumentsRequest)
	if err != nil {
		return nil, err
	}
	var texts [2]string
	for i, a := range b.arguments {
		if texts[i], err = a.literal(); err != nil {
			return nil, err
		}
	}
	return on.lab.Explain(ctx, lab.ExplainRequest{
		Format: b.format, Dividend: texts[0], Divisor: texts[1], Schemes: request.Schemes, Arithmetic: request.Arithmetic,
	})
}

type explainFormulaRequest struct {
	lab.ExplainRequest
	Numbers []string `json:"numbers"` // the variables that were given as plain numbers, which makes a formula's real
}

func explainFormula(ctx context.Context, on *bench, _ *bridge.Call, request explainFormulaRequest) (*lab.Explanation, error) {
	if !formula.IsName(request.Text) {
		request.Real = slices.Compact(slices.Sorted(slices.Values(append(request.Real, request.Numbers...))))
	}
	return on.lab.Explain(ctx, request.ExplainRequest)
}

// literal writes one complex number exactly. A scalar stays f64, so that the lab can say what rounding it loses.
func (a argument) literal() (string, error) {
	switch a.class {
	case stringClass:
		return a.value.String()
	case scalarClass:
		a.Format = fp.F64
	default:
		length, err := a.length()
		if err != nil {
			return "", err
		}
		if length != 1 {
			return "", fmt.Errorf("%s must be one complex number, not %d; pass subarray(2 * i, 2 * i + 2)", a.role, length)
		}
	}
	parts, err := a.columns(0, 1)
	if err != nil {
		return "", err
	}
	return literal.ComplexText(a.Format, parts[0][0], parts[1][0], true), nil
}
