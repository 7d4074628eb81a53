//go:build js && wasm

package main

import (
	"context"
	"io"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type functionsRequest struct {
	Tier string `json:"tier"`
}

func functions(request functionsRequest) ([]string, error) { return lab.UlpsFunctions(request.Tier) }

type probeResult struct {
	Report   lab.ProbeReport `json:"report"`
	Markdown string          `json:"markdown"`
}

// probe opens a device of its own, so that neither its hundreds of shaders nor a loss that they cause outlive it.
func probe(ctx context.Context, call *bridge.Call, _ struct{}) (probeResult, error) {
	device, err := gpu.Open(ctx, gpu.Options{})
	if err != nil {
		return probeResult{}, err
	}
	defer device.Close()
	report, err := lab.New(device).Probe(ctx, call.Progress)
	if err != nil {
		return probeResult{}, err
	}
	return probeResult{*report, report.Markdown()}, nil
}

func (s *session) audit(ctx context.Context, b *bench, call *bridge.Call, request lab.AuditRequest) ([]*lab.AuditReport, error) {
	l, file, err := s.auditor(b, call, request)
	if err != nil {
		return nil, err
	}
	return l.Audit(ctx, request, file, s.givingWay(ctx, call))
}

func (s *session) misses(ctx context.Context, b *bench, call *bridge.Call, request lab.MissesRequest) ([]lab.Case, error) {
	l, file, err := s.auditor(b, call, request.AuditRequest)
	if err != nil {
		return nil, err
	}
	return l.Misses(ctx, request, file, call.Progress)
}

// auditor keeps to the CPU unless the adapter itself is on trial: a file is read there anyway, and most files are done
// sooner than a shader for each scheme and format would be compiled.
func (s *session) auditor(b *bench, call *bridge.Call, request lab.AuditRequest) (*lab.Lab, io.Reader, error) {
	file, err := call.File()
	if err != nil || request.Arithmetic == lab.Hardware || request.Tier == "fast" {
		return b.lab, file, err
	}
	l, err := s.newLab(nil)
	return l, file, err
}

func (s *session) benchmark(ctx context.Context, b *bench, call *bridge.Call, request lab.BenchRequest) (*lab.BenchReport, error) {
	s.benchmarks++
	defer func() { s.benchmarks-- }()
	return b.lab.Bench(ctx, request, call.Progress)
}
