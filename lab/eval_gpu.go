package lab

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/functions"
)

func (e evaluation) applyOnGPU(ctx context.Context, device *gpu.Guard, progress Progress) ([][]uint64, error) {
	size := 1 << 20
	if device.Info().Software {
		size = 1 << 13
	}
	out := make([][]uint64, len(e.columnTypes(e.Results)))
	err := e.inSlices(ctx, size, progress, func(first, end int) error {
		columns, err := e.applyToRows(ctx, device, first, end)
		for i, column := range columns {
			out[i] = append(out[i], column...)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

func (e evaluation) applyToRows(ctx context.Context, device *gpu.Guard, first, end int) (columns [][]uint64, err error) {
	arguments, err := e.upload(ctx, device, first, end)
	if err != nil {
		return nil, err
	}
	defer release(arguments)
	results, err := e.newArrays(device, e.Results, end-first)
	if err != nil {
		return nil, err
	}
	defer release(results)

	name, operands := string(e.Tier)+"."+e.Name, make([]any, len(arguments))
	for i, argument := range arguments {
		operands[i] = argument
	}
	if len(results) == 1 {
		err = results[0].Set(ctx, name, operands...)
	} else {
		err = gpu.SetPair(ctx, results[0], results[1], name, operands...)
	}
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		t := arrays.TypeOf(e.Results[i], e.format)
		data := make([]byte, result.Len()*t.Size())
		if err := result.Read(ctx, data); err != nil {
			return nil, err
		}
		columns = append(columns, t.Unpack(data)...)
	}
	return columns, nil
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

func (e evaluation) newArrays(device *gpu.Guard, values []functions.Value, length int) ([]*gpu.Array, error) {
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
