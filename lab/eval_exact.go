package lab

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/truth"
)

// An UndecidedError is Eval's, for the first row whose true value was not found.
type UndecidedError struct {
	Index int // counted from 0
}

func (e *UndecidedError) Error() string { return fmt.Sprintf("index %d: %s", e.Index, e.Reason()) }

// Reason is the message without the row.
func (*UndecidedError) Reason() string { return "the true value " + isUndecided }

const isUndecided = "is undecided: at the highest precision, it is still too near a branch cut, a pole or a tie to tell the side, or it needs every digit of a huge number"

// trueValues returns an evaluation's correctly rounded results.
func (e evaluation) trueValues(ctx context.Context, progress Progress) ([][]uint64, error) {
	reference := truth.New(e.formula, e.format)
	results, statuses := column.New(len(run.ColumnTypes(e.Results, e.format)), e.rows), make([]truth.Status, e.rows)
	err := trial.InSlices(ctx, uint64(e.rows), progress, func(first, count uint64) error {
		trial.EachRow(count, len(e.arguments), func(_ int, row uint64, args []uint64) {
			for i := range args {
				args[i] = e.arguments[i][first+row]
			}
			value := reference.SignedAt(args)
			for part := range results {
				results[part][first+row] = value.Rounded[part]
			}
			statuses[first+row] = value.Status
		})
		if at := slices.Index(statuses[first:][:count], truth.Undecided); at >= 0 {
			return &UndecidedError{int(first) + at}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}
