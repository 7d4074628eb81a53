//go:build js && wasm

package main

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/wasm/internal/bridge"
)

type priceRequest struct {
	Schemes []string `json:"schemes"`
}

type price struct {
	Name     string  `json:"name"`
	Relative float64 `json:"relative"` // its time over the first scheme's
}

// prices times schemes of the catalogue in f32 as compiled Go, one quotient a call, on parts between −1 and 1.
func prices(ctx context.Context, call *bridge.Call, request priceRequest) ([]price, error) {
	random := rand.New(rand.NewPCG(1, 1))
	operands, results := make([][4]float32, 1024), make([][2]float32, 1024)
	for i := range operands {
		for part := range operands[i] {
			operands[i][part] = 2*random.Float32() - 1
		}
	}
	var contenders []timing.Contender
	for _, name := range request.Schemes {
		scheme, err := divide.Lookup(name)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, timing.Contender{Name: scheme.Name, Items: len(operands), Run: func() error {
			for i, z := range operands {
				results[i][0], results[i][1] = scheme.F32(z[0], z[1], z[2], z[3])
			}
			return nil
		}})
	}
	plan := timing.Plan{Rounds: 9, Turn: 10 * time.Millisecond, Progress: func(done, total int) { call.Progress(uint64(done), uint64(total)) }}
	timed, err := timing.Compare(ctx, plan, contenders...)
	if err != nil {
		return nil, err
	}
	all := []price{}
	for _, result := range timed {
		all = append(all, price{result.Name, timed[0].Over(result).Median})
	}
	return all, nil
}
