//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/internal/view/reproducer"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/anatomy"
	"github.com/argand/argand/wasm/internal/bridge"
)

type inspection struct {
	*lab.Explanation
	Neighbourhood *anatomy.Neighbourhood `json:"neighbourhood"` // null if the quotient is not finite
}

func inspect(ctx context.Context, b *bench, _ *bridge.Call, request lab.ExplainRequest) (inspection, error) {
	explanation, err := b.lab.Explain(ctx, request)
	if err != nil {
		return inspection{}, err
	}
	return inspection{explanation, anatomy.NeighbourhoodOf(explanation)}, nil
}

func (s *session) code(request reproducer.CodeRequest) (reproducer.Code, error) {
	return reproducer.CodeOf(s.bench.lab, request)
}

func numberLine(request formatRequest) (anatomy.NumberLine, error) {
	return anatomy.NumberLineOf(request.Format)
}
