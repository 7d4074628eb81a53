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
	programs := map[string]*dispatch.Program{} // each test has one target
	return func(name string, target kernel.Target, in, out [][]uint64) (err error) {
		if programs[name] == nil {
			if programs[name], err = dispatch.Compile(t.Context(), device, library.Builtin(), name, target); err != nil {
				return err
			}
		}
		return programs[name].Run(t.Context(), in, out)
	}
}
