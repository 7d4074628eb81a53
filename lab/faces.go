package lab

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// Candidate returns the kernel that a method stands for, or says why the lab cannot run it in the format. It serves
// Argand's own page, and may change.
func (l *Lab) Candidate(f fp.Format, request Method) (subject.Candidate, error) {
	m, err := l.current().method(f, request)
	return m.Candidate, err
}

// WithRunner does some work where the lab computes. Work that is movable is done again if the lab falls back to the CPU.
// It serves Argand's own page, and may change.
func (l *Lab) WithRunner(ctx context.Context, movable bool, work func(runner run.Runner) error) error {
	_, err := onDevice(ctx, l, movable, func(l *Lab) (any, error) { return nil, work(l.runner) })
	return err
}
