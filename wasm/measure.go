//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/lab"
)

type tierRequest struct {
	Tier string `json:"tier"`
}

func ulpsFunctions(request tierRequest) ([]string, error) { return lab.UlpsFunctions(request.Tier) }

type probeResult struct {
	Report   *lab.ProbeReport `json:"report"`
	Markdown string           `json:"markdown"`
}

func probe(l *lab.Lab, ctx context.Context, _ struct{}, progress lab.Progress) (probeResult, error) { //nolint:revive // the form of a method of the lab
	report, err := l.Probe(ctx, progress)
	if err != nil {
		return probeResult{}, err
	}
	return probeResult{report, report.Markdown()}, nil
}
