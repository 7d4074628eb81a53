//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/view/reproducer"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/anatomy"
	"github.com/argand/argand/wasm/internal/bridge"
)

type inspection struct {
	*lab.Explanation
	Neighbourhood *anatomy.Neighbourhood `json:"neighbourhood"` // null unless the true value is a finite complex number
}

func inspect(ctx context.Context, b *bench, _ *bridge.Call, request lab.ExplainRequest) (inspection, error) {
	explanation, err := b.lab.Explain(ctx, request)
	if err != nil {
		return inspection{}, err
	}
	return inspection{explanation, anatomy.NeighbourhoodOf(explanation)}, nil
}

type codeRequest struct {
	reproducer.CodeRequest
	lab.Subject
	Candidate string `json:"candidate,omitempty"` // of a subject, whose code is in WGSL, GLSL or C
}

func (s *session) code(request codeRequest) (reproducer.Code, error) {
	if request.Text != "" {
		return reproducer.CandidateAsFunction(paste.Language(request.Language), request.Subject, request.Candidate, request.Format, request.Method)
	}
	return reproducer.CodeOf(s.bench.lab, request.CodeRequest)
}

func numberLine(request formatRequest) (anatomy.NumberLine, error) {
	return anatomy.NumberLineOf(request.Format)
}
