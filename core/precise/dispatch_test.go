package precise_test

import (
	"testing"

	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
)

func init() {
	precise.Dispatch = func(t *testing.T, function string, target kernel.Target, in, out [][]uint64) error {
		return gputest.Run(t.Context(), gputest.Open(t), library.Builtin(), function, target, in, out)
	}
}
