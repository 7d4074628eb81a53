package ulps

import (
	"context"
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan"
)

// An evaluator fills a column of encodings for each scalar result, from one for each scalar argument. Several goroutines
// may call it at once.
type evaluator func(ctx context.Context, in, out [][]uint64) error

// Job returns the job that is measured, which is that of a call on arrays.
func (s *Subject) Job() plan.Job {
	return plan.Job{Candidate: s.Candidate(), Format: s.Format, Rows: plan.Endless, AnyNaN: true}
}

// valueOf returns the value of an encoding, where the zero format stands for int32.
func valueOf(format fp.Format, x uint64) float64 {
	switch format {
	case 0:
		return float64(int32(x))
	case fp.F32:
		return float64(math.Float32frombits(uint32(x)))
	}
	return format.Float64(x)
}
