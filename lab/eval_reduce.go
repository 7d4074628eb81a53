package lab

import (
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/reduce"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// reductionSlice is the rows that are reduced at once. They are whole blocks of a product, so that its order, and with
// that its bits, do not depend on how the rows arrive.
const reductionSlice = 512 * reduce.BlockLength

// A Reduction is a sum, a product or a dot product of rows that come a batch at a time. It has the bits that [Lab.Eval]
// gives for all the rows at once, and its memory does not grow with their number. It is for one goroutine at a time, and
// of no use after an error.
type Reduction struct {
	lab      *Lab
	pending  evaluation // the rows that are not in total yet
	total    runningTotal
	rounding fp.Rounding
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
	e.arguments = make([][]uint64, len(run.ColumnTypes(e.Params, e.format)))
	return &Reduction{lab: l, pending: e}, nil
}

// SetArithmetic chooses how the result is rounded: an arithmetic with at most a direction and Saturate.
func (r *Reduction) SetArithmetic(arithmetic Arithmetic) error {
	rounding, err := r.pending.lastRounding(arithmetic)
	if err == nil {
		r.rounding = rounding
	}
	return err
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
		for i, column := range run.Cut(arguments, uint64(first), uint64(end-first)) {
			p.arguments[i] = append(p.arguments[i], column...)
		}
		if p.rows, first = p.rows+end-first, end; p.rows == reductionSlice {
			if r.total, err = r.withPending(ctx); err != nil {
				return err
			}
			p.arguments, p.rows = run.Cut(p.arguments, 0, 0), 0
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
	return r.pending.rounded(total, r.rounding), nil
}

func (r *Reduction) withPending(ctx context.Context) (runningTotal, error) {
	return onDevice(ctx, r.lab, true, func(l *Lab) (runningTotal, error) { return l.fold(ctx, r.total, r.pending, func(uint64, uint64) {}) })
}

// fold returns total with the rows of e.
func (l *Lab) fold(ctx context.Context, total runningTotal, e evaluation, progress Progress) (runningTotal, error) {
	err := run.Paced(ctx, uint64(e.rows), reductionSlice, reductionSlice, progress, func(at, count uint64) (err error) {
		first, end := int(at), int(at+count)
		if l.device == nil {
			total = e.foldOnCPU(total, first, end)
		} else {
			total, err = e.foldOnGPU(ctx, l.device, total, first, end)
		}
		return err
	})
	return total, err
}

// lastRounding returns how a reduction rounds under an arithmetic, and refuses one that speaks of the steps before that.
func (e evaluation) lastRounding(arithmetic Arithmetic) (fp.Rounding, error) {
	rules, err := subject.ParseArithmetic(string(arithmetic))
	if err == nil && rules != (kernel.Arithmetic{Rounding: rules.Rounding}) {
		err = fmt.Errorf("%s rounds only at its end, so it takes no arithmetic but up, down, zero and sat", e.Name)
	}
	return rules.Rounding, err
}

// rounded returns the one row of a reduction.
func (e evaluation) rounded(total runningTotal, rounding fp.Rounding) [][]uint64 {
	re, im := total.sum[0].RoundUnder(e.format, rounding), total.sum[1].RoundUnder(e.format, rounding)
	if e.isProduct() {
		re, im = total.product.RoundUnder(e.format, rounding)
	}
	return [][]uint64{{re}, {im}}[:e.Results[0].Kind.Scalars()]
}

func (e evaluation) isProduct() bool { return e.Name == "product" || e.Name == "cproduct" }

// foldOnCPU returns total with the rows from first up to end.
func (e evaluation) foldOnCPU(total runningTotal, first, end int) runningTotal {
	argument := func(i, row int) complex128 {
		if e.Params[i].Kind == subject.Real {
			return complex(e.format.Float64(e.arguments[i][row]), 0)
		}
		return complex(e.format.Float64(e.arguments[2*i][row]), e.format.Float64(e.arguments[2*i+1][row]))
	}
	include := func(row int) { total.sum.Add(argument(0, row)) }
	switch e.Name {
	case "product", "cproduct":
		include = func(row int) { total.product.Mul(argument(0, row)) }
	case "dot":
		include = func(row int) { total.sum[0].AddProduct(real(argument(0, row)), real(argument(1, row))) }
	case "cdot":
		include = func(row int) { total.sum.AddProduct(argument(0, row), argument(1, row)) }
	case "cdot_conj":
		include = func(row int) {
			z := argument(0, row)
			total.sum.AddProduct(complex(real(z), -imag(z)), argument(1, row))
		}
	}
	for row := first; row < end; row++ {
		include(row)
	}
	return total
}

// foldOnGPU returns total with the rows from first up to end.
func (e evaluation) foldOnGPU(ctx context.Context, device *gpu.Guard, total runningTotal, first, end int) (runningTotal, error) {
	arguments, err := e.upload(ctx, device, first, end)
	if err != nil {
		return total, err
	}
	defer release(arguments)
	switch x := arguments[0]; {
	case e.isProduct():
		err = x.MultiplyInto(ctx, &total.product)
	case len(arguments) == 1:
		err = x.AddInto(ctx, &total.sum, nil, false)
	default:
		err = x.AddInto(ctx, &total.sum, arguments[1], e.Name == "cdot_conj")
	}
	return total, err
}

// upload returns an array for each argument, with the rows from first up to end.
func (e evaluation) upload(ctx context.Context, device *gpu.Guard, first, end int) ([]*gpu.Array, error) {
	arguments, err := e.newArrays(device, e.Params, end-first)
	if err != nil {
		return nil, err
	}
	columns := run.Cut(e.arguments, uint64(first), uint64(end-first))
	for i, param := range e.Params {
		data := arrays.TypeOf(param, e.format).Pack(columns[:param.Kind.Scalars()]...)
		if err := arguments[i].Write(ctx, data); err != nil {
			release(arguments)
			return nil, err
		}
		columns = columns[param.Kind.Scalars():]
	}
	return arguments, nil
}

func (e evaluation) newArrays(device *gpu.Guard, values []subject.Value, length int) ([]*gpu.Array, error) {
	var all []*gpu.Array
	for _, value := range values {
		a, err := gpu.NewArray(device, gpu.Type{Kind: gpu.Kind(value.Kind), Format: arrays.TypeOf(value, e.format).Format}, length)
		if err != nil {
			release(all)
			return nil, err
		}
		all = append(all, a)
	}
	return all, nil
}

func release(all []*gpu.Array) {
	for _, a := range all {
		a.Release()
	}
}
