package tuned

import "github.com/argand/argand/internal/trust"

// Kernel is the name of Quotient in the kernel library. It runs under a verdict's Arithmetic.
const Kernel = "tuned.Quotient"

// Pays reports whether an adapter should find f32 quotients by Kernel in place of divide.Exact. A software adapter
// runs all three stages for every operand, so it is not worth a probe: check is called only for a real GPU.
func Pays(software bool, check func() (trust.Verdict, error)) (pays bool, verdict trust.Verdict, err error) {
	if software {
		return false, verdict, nil
	}
	verdict, err = check()
	return err == nil && len(verdict.Faults) == 0, verdict, err
}
