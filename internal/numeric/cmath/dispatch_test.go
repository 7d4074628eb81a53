package cmath_test

import (
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/cmath"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
)

func init() { cmath.WebGPU = webGPU }

func webGPU(t *testing.T) cmath.Machine {
	device := gputest.Open(t)
	return func(name string, target kernel.Target, in, out [][]uint64) error {
		return gputest.Run(t.Context(), device, library.Builtin(), name, target, in, out)
	}
}
