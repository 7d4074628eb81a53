//go:build js && wasm

// This program is the lab in a browser. "go generate ." writes its methods' types for the page.
package main

import (
	"context"

	"github.com/argand/argand/internal/view/picture"
	"github.com/argand/argand/internal/view/profile"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/anatomy"
	"github.com/argand/argand/wasm/internal/bridge"
)

func main() {
	s := newSession()
	bridge.Serve(map[string]bridge.Method{
		// Computes on the caller's device, which must be on the program's thread.
		"adopt":          bridge.Handle(s.adopt),
		"divide":         onDevice(s, divideArrays),
		"evaluate":       onDevice(s, evaluate),
		"evaluateInto":   onDevice(s, evaluateInto),
		"reduce":         onDevice(s, reduce),
		"explainValues":  onDevice(s, explainValues),
		"explainFormula": onDevice(s, explainFormula),

		// Chooses where to compute: auto takes any WebGPU adapter and falls back to the CPU, and gpu never falls back.
		"open": bridge.Handle(s.open),
		// Settles when the work has moved by itself: from a lost device to another, or from a failing one to the CPU.
		"replacement": bridge.Handle(s.replacement),
		// Adds or replaces a scheme. The attachment is the IR that the editor's lower gave.
		"addScheme": bridge.Handle(s.addScheme),
		"catalogue": instant(s.catalogue),
		"lookup":    instant(s.lookup),
		"read":      instant(read),

		"legend":     instant(legend),
		"layout":     instant(layout),
		"pixel":      instant(pixel),
		"map":        onDevice(s, drawMap),
		"image":      study(s, (*lab.Lab).Image),
		"profile":    study(s, errorProfile),
		"drawNewton": onDevice(s, drawNewton),
		"orbit":      atPoint(s, (*picture.Painter).Orbit),

		"explain": onDevice(s, explain),
		"inspect": onDevice(s, inspect),
		"dissect": instant(anatomy.Dissect),
		"numbers": instant(numberLine),
		"code":    instant(s.code),

		"survey":    study(s, (*lab.Lab).Survey),
		"census":    study(s, (*lab.Lab).Census),
		"audit":     outlastingLoss(s, s.audit),
		"misses":    onDevice(s, s.misses),
		"functions": instant(functions),
		"ulps":      study(s, (*lab.Lab).Ulps),
		"probe":     bridge.Handle(probe),
		"bench":     onDevice(s, s.benchmark),
		"prices":    bridge.Handle(prices),

		"derivatives": bridge.Handle(derivatives),
		"budget":      bridge.Handle(budget),
		"sums":        bridge.Handle(sums),
	})
}

// instant makes a method of a function that neither waits nor takes long.
func instant[Request, Result any](answer func(Request) (Result, error)) bridge.Method {
	return bridge.Handle(func(_ context.Context, _ *bridge.Call, request Request) (Result, error) { return answer(request) })
}

// study makes a method of one of the lab's, with progress and cancellation.
func study[Request, Result any](s *session, run func(*lab.Lab, context.Context, Request, lab.Progress) (Result, error)) bridge.Method {
	return outlastingLoss(s, func(ctx context.Context, b *bench, call *bridge.Call, request Request) (Result, error) {
		return run(b.lab, ctx, request, s.givingWay(ctx, call))
	})
}

func explain(ctx context.Context, b *bench, _ *bridge.Call, request lab.ExplainRequest) (*lab.Explanation, error) {
	return b.lab.Explain(ctx, request)
}

func errorProfile(l *lab.Lab, ctx context.Context, request profile.Request, progress lab.Progress) (*profile.Profile, error) { //nolint:revive // study takes the form of a method
	return profile.Measure(ctx, l, request, progress)
}
