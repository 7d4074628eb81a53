//go:build js && wasm

// This program measures functions, probes the adapter and audits files. It is apart from the lab's because the first
// screen needs none of that. web/module/methods.ts gives the types of its methods.
package main

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Method{
		"functions": bridge.Handle(functions),
		"ulps":      bridge.Handle(ulps),
		"probe":     bridge.Handle(probe),
		"audit":     bridge.Handle(audit),
	})
}

// onAdapter does some work on a device of its own, so that a lost one spoils only that call.
func onAdapter[Result any](ctx context.Context, work func(*lab.Lab) (Result, error)) (result Result, err error) {
	device, err := gpu.Open(ctx, gpu.Options{})
	if err != nil {
		return result, err
	}
	defer device.Close()
	return work(lab.New(device))
}

type functionsRequest struct {
	Tier string `json:"tier"`
}

func functions(_ context.Context, _ *bridge.Call, request functionsRequest) ([]string, error) {
	return lab.UlpsFunctions(request.Tier)
}

type ulpsRequest struct {
	lab.UlpsRequest
	OnAdapter bool `json:"onAdapter"`
}

type ulpsResult struct {
	*lab.UlpsReport
	Fallback string `json:"fallback,omitempty"` // why the CPU was measured, and not the adapter
}

func ulps(ctx context.Context, call *bridge.Call, request ulpsRequest) (ulpsResult, error) {
	measure := func(l *lab.Lab) (result ulpsResult, err error) {
		l.FallBack(func(cause error) bool {
			result.Fallback = cause.Error()
			return true
		})
		result.UlpsReport, err = l.Ulps(ctx, request.UlpsRequest, call.Progress)
		return result, err
	}
	if request.OnAdapter {
		return onAdapter(ctx, measure)
	}
	return measure(lab.New(nil))
}

type probeResult struct {
	Report   *lab.ProbeReport `json:"report"`
	Markdown string           `json:"markdown"`
}

func probe(ctx context.Context, call *bridge.Call, _ struct{}) (probeResult, error) {
	report, err := onAdapter(ctx, func(l *lab.Lab) (*lab.ProbeReport, error) { return l.Probe(ctx, call.Progress) })
	if err != nil {
		return probeResult{}, err
	}
	return probeResult{report, report.Markdown()}, nil
}
