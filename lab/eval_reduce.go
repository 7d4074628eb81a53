package lab

import (
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/reduce"
)

// reductionSlice is the rows that are reduced at once. They are whole blocks of a product, so that its order, and with
// that its bits, do not depend on how the rows arrive.
const reductionSlice = 512 * reduce.BlockLength

// A Reduction is a sum, a product or a dot product of rows that come a batch at a time. It has the bits that [Lab.Eval]
// gives for all the rows at once, and its memory does not grow with their number. It is for one goroutine at a time, and
// of no use after an error.
type Reduction struct {
	lab     *Lab
	pending evaluation // the rows that are not in total yet
	total   runningTotal
}

// A runningTotal is a plain value, so that a slice which fails on a GPU leaves it as it was, for the CPU to go on from.
type runningTotal struct {
	sum     reduce.ComplexSum
	product reduce.Product
}

// NewReduction starts a sum, product, dot, csum, cproduct, cdot or cdot_conj.
func (l *Lab) NewReduction(function string, format fp.Format) (*Reduction, error) {
	e, err := lookUpEvaluation(EvalRequest{Function: function, Format: format})
	if err != nil {
		return nil, err
	}
	if !e.IsReduction() {
		return nil, fmt.Errorf("%s is no reduction; it has a result for each row", e.Name)
	}
	e.arguments = make([][]uint64, len(e.columnTypes(e.Params)))
	return &Reduction{lab: l, pending: e}, nil
}

// Add takes in more rows, as columns like those of [EvalRequest]. It keeps none of the slices.
func (r *Reduction) Add(ctx context.Context, arguments [][]uint64) error {
	p := &r.pending
	batch, err := p.with(arguments)
	if err != nil {
		return err
	}
	for first := 0; first < batch.rows; {
		end := min(batch.rows, first+reductionSlice-p.rows)
		for i, column := range rowsOf(arguments, first, end) {
			p.arguments[i] = append(p.arguments[i], column...)
		}
		if p.rows, first = p.rows+end-first, end; p.rows == reductionSlice {
			if r.total, err = r.withPending(ctx); err != nil {
				return err
			}
			p.arguments, p.rows = rowsOf(p.arguments, 0, 0), 0
		}
	}
	return nil
}

// Result returns the one row that the rows so far reduce to. More may be added afterwards.
func (r *Reduction) Result(ctx context.Context) ([][]uint64, error) {
	total, err := r.withPending(ctx)
	if err != nil {
		return nil, err
	}
	return r.pending.rounded(total), nil
}

func (r *Reduction) withPending(ctx context.Context) (runningTotal, error) {
	return onDevice(ctx, r.lab, true, func(l *Lab) (runningTotal, error) { return l.fold(ctx, r.total, r.pending, func(uint64, uint64) {}) })
}

// fold returns total with the rows of e.
func (l *Lab) fold(ctx context.Context, total runningTotal, e evaluation, progress Progress) (runningTotal, error) {
	err := e.inSlices(ctx, reductionSlice, progress, func(first, end int) (err error) {
		if l.device == nil {
			total = e.foldOnCPU(total, first, end)
		} else {
			total, err = e.foldOnGPU(ctx, l.device, total, first, end)
		}
		return err
	})
	return total, err
}

// rounded returns the one row of a reduction.
func (e evaluation) rounded(total runningTotal) [][]uint64 {
	re, im := total.sum.Round(e.format)
	if e.isProduct() {
		re, im = total.product.Round(e.format)
	}
	return [][]uint64{{re}, {im}}[:e.Results[0].Kind.Scalars()]
}

func (e evaluation) isProduct() bool { return e.Name == "product" || e.Name == "cproduct" }
