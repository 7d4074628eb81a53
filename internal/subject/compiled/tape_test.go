package compiled

import (
	"math"
	"testing"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject"
)

// A runner looks for NaNs only where a kernel has used its scalar code.
func TestKernelsThatReadNaNsLeaveThemToScalarCode(t *testing.T) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code")
	}
	const n = 8
	for _, function := range subject.All(subject.Precise) {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			kernel, tape := Vectors(function.Kernel, f), Tape{format: f}
			if kernel == nil || !readsNaNs(function.Recipe().Steps[len(function.Params)]) {
				continue
			}
			for operand, param := range function.Params {
				for part := range param.Kind.Scalars() {
					var arrays [4][n]complex128
					var at lanes.Slices
					for i := range arrays {
						at[i] = unsafe.Pointer(&arrays[i])
						for k := range 2 * n {
							tape.setScalar(at[i], k, f.FromFloat64([]float64{0, 0.5, -3}[k/2%3]))
						}
					}
					for k := range n {
						tape.setScalar(at[1+operand], k*param.Kind.Scalars()+part, f.FromFloat64(math.NaN())^f.Neg(0)*uint64(k&1))
					}
					for stage, routine := range kernel.Routines {
						if _, left := routine.Run(at[0], at[1], at[2], at[3], n); left != 1<<n-1 {
							t.Errorf("stage %d of %s in %v leaves only the lanes %b, where part %d of %s is a NaN", 1+stage, function.Name, f, left, part, param.Name)
						}
					}
				}
			}
		}
	}
}
