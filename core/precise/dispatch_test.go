package precise_test

import (
	"testing"

	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/dispatch"
	"github.com/argand/argand/internal/gputest"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
)

func init() {
	precise.Dispatch = func(t *testing.T, function string, target kernel.Target, in, out [][]uint64) error {
		return dispatch.Run(t.Context(), gputest.Open(t), library.Builtin(), function, target, in, out)
	}
}
