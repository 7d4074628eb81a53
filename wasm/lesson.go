//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/internal/view/lesson"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// derivatives has a few hundred values, which the CPU computes before an adapter could compile their shader.
func derivatives(ctx context.Context, call *bridge.Call, request lesson.DerivativeRequest) (*lesson.Derivatives, error) {
	onCPU := lab.New(nil)
	defer onCPU.Close()
	return lesson.Differentiate(ctx, onCPU, request, call.Progress)
}

func budget(ctx context.Context, call *bridge.Call, request lesson.BudgetRequest) (*lesson.Budget, error) {
	onCPU := lab.New(nil)
	defer onCPU.Close()
	return lesson.Apportion(ctx, onCPU, request, call.Progress)
}

func sums(ctx context.Context, call *bridge.Call, request lesson.SumRequest) (*lesson.Sums, error) {
	return lesson.Sum(ctx, request, call.Progress)
}
