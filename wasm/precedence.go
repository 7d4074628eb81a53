//go:build js && wasm

package main

import (
	"context"
	"time"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// precedence counts the calls under way that long studies give way to. The program has one thread, so it needs no lock.
type precedence struct {
	urgent     int // someone is waiting to see these
	benchmarks int // these need the device alone
}

// givingWay reports a long study's progress, and holds the study there while others have precedence. Urgent calls hold
// it only for a time, so that an endless run of them cannot stop it.
func (p *precedence) givingWay(ctx context.Context, call *bridge.Call) lab.Progress {
	const patience, nap = time.Second, 20 * time.Millisecond
	return func(done, total uint64) {
		call.Progress(done, total)
		for start := time.Now(); ctx.Err() == nil && (p.benchmarks > 0 || p.urgent > 0 && time.Since(start) < patience); {
			time.Sleep(nap)
		}
	}
}

// onDevice makes a method of work that needs the device, and that long studies give way to.
func onDevice[Request, Result any](s *session, work func(context.Context, *bench, *bridge.Call, Request) (Result, error)) bridge.Method {
	return outlastingLoss(s, func(ctx context.Context, b *bench, call *bridge.Call, request Request) (Result, error) {
		s.urgent++
		defer func() { s.urgent-- }()
		return work(ctx, b, call, request)
	})
}
