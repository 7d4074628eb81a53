package tuned

import (
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/trust"
)

// Kernel is the name of Quotient in the kernel library, and Replaces that of the function whose bits it has in f32.
const (
	Kernel   = "tuned.Quotient"
	Replaces = "divide.Exact"
)

// Work is about how many instructions Quotient runs for an operand. Its kernel.Cost is several times that, since that
// includes the stages that a GPU skips.
const Work = 400

// Choose returns the quickest kernel for correctly rounded f32 quotients on an adapter, and its arithmetic. A software
// adapter has no fused fma and may run both sides of a branch, so it gains little or nothing for the longer compilation:
// it keeps the integer path, and check is not called.
func Choose(software bool, check func() (trust.Verdict, error)) (name string, arithmetic kernel.Arithmetic, err error) {
	if software {
		return Replaces, arithmetic, nil
	}
	verdict, err := check()
	if err != nil || len(verdict.Faults) > 0 {
		return Replaces, arithmetic, err
	}
	return Kernel, verdict.Arithmetic(), nil
}
