package lab

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
)

func (e evaluation) reduceOnGPU(ctx context.Context, device *gpu.Guard, progress Progress) ([][]uint64, error) {
	arguments, err := e.upload(ctx, device, 0, e.rows)
	if err != nil {
		return nil, err
	}
	defer release(arguments)
	var z complex128
	switch x := arguments[0]; e.Name {
	case "sum", "csum":
		z, err = x.Sum(ctx)
	case "product", "cproduct":
		z, err = x.Product(ctx)
	case "dot", "cdot":
		z, err = x.Dot(ctx, arguments[1])
	case "cdot_conj":
		z, err = x.DotConj(ctx, arguments[1])
	}
	if err != nil {
		return nil, err
	}
	progress(uint64(e.rows), uint64(e.rows))
	return e.reduced(e.format.FromFloat64(real(z)), e.format.FromFloat64(imag(z))), nil
}

// upload returns an array for each argument, with the rows from first up to end.
func (e evaluation) upload(ctx context.Context, device *gpu.Guard, first, end int) ([]*gpu.Array, error) {
	arguments, err := e.newArrays(device, e.Params, end-first)
	if err != nil {
		return nil, err
	}
	columns := rowsOf(e.arguments, first, end)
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
