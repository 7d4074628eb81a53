package cmath_test

import (
	"testing"

	"github.com/argand/argand/internal/cmath"
	"github.com/argand/argand/internal/dispatch"
	"github.com/argand/argand/internal/gputest"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
)

func init() { cmath.WebGPU = webGPU }

func webGPU(t *testing.T) cmath.Machine {
	device := gputest.Open(t)
	return func(name string, target kernel.Target, in, out [][]uint64) error {
		return dispatch.Run(t.Context(), device, library.Builtin(), name, target, in, out)
	}
}
