//go:build js && wasm

// This program is the lab in a browser. web/module/methods.ts gives the types of its methods.
package main

import (
	"context"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/anatomy"
	"github.com/argand/argand/wasm/internal/bridge"
)

func main() {
	s := newSession()
	bridge.Serve(map[string]bridge.Method{
		// These serve the public module.
		"adopt":         bridge.Handle(s.adopt),
		"divide":        onDevice(s, divideArrays),
		"evaluate":      onDevice(s, evaluate),
		"evaluateInto":  onDevice(s, evaluateInto),
		"reduce":        onDevice(s, reduce),
		"explainValues": onDevice(s, explainValues),

		"open":      bridge.Handle(s.open),
		"addScheme": bridge.Handle(s.addScheme),
		"catalogue": instant(s.catalogue),
		"lookup":    instant(s.lookup),
		"legend":    instant(legend),
		"layout":    instant(lab.Scene.Layout),
		"pixel":     instant(pixel),
		"map":       onDevice(s, drawMap),
		"explain":   onDevice(s, explain),
		"inspect":   onDevice(s, inspect),
		"dissect":   instant(anatomy.Dissect),
		"numbers":   instant(numberLine),
		"code":      instant(s.code),
		"prices":    bridge.Handle(prices),
		"survey":    study(s, (*lab.Lab).Survey),
		"census":    study(s, (*lab.Lab).Census),
		"bench":     study(s, (*lab.Lab).Bench),

		"replacement": bridge.Handle(s.replacement),

		"windowLayout": instant(lab.Window.Layout),
		"windowPixel":  instant(windowPixel),
		"drawFunction": picturing(s, (*lab.Lab).DrawFunction),
		"drawNewton":   picturing(s, (*lab.Lab).DrawNewton),
		"valueAt":      atPoint(s, (*lab.Lab).ValueAt),
		"orbit":        atPoint(s, (*lab.Lab).Orbit),
	})
}

// instant makes a method of a function that neither waits nor takes long.
func instant[Request, Result any](answer func(Request) (Result, error)) bridge.Method {
	return bridge.Handle(func(_ context.Context, _ *bridge.Call, request Request) (Result, error) { return answer(request) })
}

// study makes a method of one of the lab's, with progress and cancellation.
func study[Request, Result any](s *session, run func(*lab.Lab, context.Context, Request, lab.Progress) (Result, error)) bridge.Method {
	return onDevice(s, func(ctx context.Context, b *bench, call *bridge.Call, request Request) (Result, error) {
		return run(b.lab, ctx, request, call.Progress)
	})
}

func explain(ctx context.Context, b *bench, _ *bridge.Call, request lab.ExplainRequest) (*lab.Explanation, error) {
	return b.lab.Explain(ctx, request)
}
