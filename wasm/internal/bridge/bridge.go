//go:build js && wasm

// Package bridge hands a table of Go methods to JavaScript. Requests and results cross as JSON text, and what
// JSON cannot carry (bytes, pictures) travels beside them as attachments. web/module/program.ts is its other half.
package bridge

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"
	"time"
)

// A Method answers one call, with a value that is sent back as JSON.
type Method func(ctx context.Context, call *Call) (any, error)

// Handle makes a Method of a function whose request is read from the call's JSON.
func Handle[Request, Result any](answer func(context.Context, *Call, Request) (Result, error)) Method {
	return func(ctx context.Context, call *Call) (any, error) {
		var request Request
		if err := call.decode(&request); err != nil {
			return nil, err
		}
		return answer(ctx, call, request)
	}
}

// Serve offers the methods to the script that started this program, and never returns. That script gives the
// program a global object of its own, with a function that takes the entry point.
func Serve(methods map[string]Method) {
	start := js.FuncOf(func(_ js.Value, args []js.Value) any {
		ctx, cancel := context.WithCancel(context.Background())
		cancelFunc := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
		// A callback that waits for a promise would stop the event loop that has to settle it.
		go func() {
			defer cancelFunc.Release()
			defer cancel()
			call := &Call{job: args[0], lastReport: time.Now()}
			call.finish(call.run(ctx, methods))
		}()
		return cancelFunc
	})
	js.Global().Call("argandReady", start)
	select {}
}

func (c *Call) run(ctx context.Context, methods map[string]Method) (result []byte, err error) {
	name := c.job.Get("method").String()
	method, known := methods[name]
	if !known {
		return nil, fmt.Errorf("there is no method %q", name)
	}
	// An exception in JavaScript is a panic too.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Argand stopped %s: %v", name, cause)
		}
	}()
	value, err := method(ctx, c)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (c *Call) finish(result []byte, failure error) {
	outcome, text := "resolve", string(result)
	if failure != nil {
		outcome, text = "reject", failure.Error()
	}
	c.job.Call(outcome, text)
}
