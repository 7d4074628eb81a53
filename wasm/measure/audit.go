//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type auditRequest struct {
	lab.AuditRequest
	OnAdapter bool              `json:"onAdapter"`
	Added     map[string]string `json:"added"` // the IR of the user's schemes, by name
}

// audit keeps to the CPU unless the adapter itself is on trial: a file is read there anyway, and most files are done
// sooner than a shader for each scheme and format would be compiled.
func audit(ctx context.Context, call *bridge.Call, request auditRequest) ([]*lab.AuditReport, error) {
	file, err := call.File()
	if err != nil {
		return nil, err
	}
	run := func(l *lab.Lab) ([]*lab.AuditReport, error) {
		for name, ir := range request.Added {
			if err := l.AddScheme(name, []byte(ir)); err != nil {
				return nil, err
			}
		}
		return l.Audit(ctx, request.AuditRequest, file, call.Progress)
	}
	if request.OnAdapter && request.Arithmetic == lab.Hardware {
		return onAdapter(ctx, run)
	}
	return run(lab.New(nil))
}
