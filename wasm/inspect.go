//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type inspection struct {
	*lab.Explanation
	Neighbourhood *lab.Neighbourhood `json:"neighbourhood"`
}

func inspect(ctx context.Context, b *bench, _ *bridge.Call, request lab.ExplainRequest) (inspection, error) {
	explanation, err := b.lab.Explain(ctx, request)
	if err != nil {
		return inspection{}, err
	}
	return inspection{explanation, explanation.Neighbourhood()}, nil
}

func (s *session) code(request lab.CodeRequest) (lab.Code, error) { return s.bench.lab.Code(request) }

func numberLine(request legendRequest) (lab.NumberLine, error) {
	return lab.NumberLineOf(request.Format)
}
