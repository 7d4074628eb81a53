package ulps

import (
	"context"

	"github.com/argand/argand/internal/plan"
)

// An evaluator fills a column of encodings for each scalar result, from one for each scalar argument. Several goroutines
// may call it at once.
type evaluator func(ctx context.Context, in, out [][]uint64) error

// Job returns the job that is measured.
func (s *Subject) Job() plan.Job {
	return plan.Job{Candidate: s.Measured, Format: s.Format, Rows: plan.Endless, AnyNaN: true}
}
