package gpu

import (
	"context"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/spot"
	"github.com/argand/argand/internal/trust"
	"github.com/argand/argand/internal/tuned"
)

// An Elementwise is the shader of a call on arrays, compiled.
type Elementwise struct {
	arrays.Shader
	Pipeline Pipeline
}

// Target returns the fastest arithmetic under which a function keeps its promise on the adapter.
func (g *Guard) Target(ctx context.Context, function functions.Function, format fp.Format) (kernel.Target, error) {
	if !trust.Matters(function, format) {
		return function.OnGPU(format), nil
	}
	verdict, err := g.Verdict(ctx)
	return verdict.Target(function, format), err
}

// shaderKey returns all that the shader of a call depends on.
func (c *call) shaderKey(ctx context.Context, results []*Array) (key arrays.Call, err error) {
	device := c.model.device
	key = arrays.Call{Function: c.Name, Tier: c.Tier, Format: c.format, SizeLimit: emit.BudgetOf(device.Info().Software).Size}
	for i, a := range c.operands {
		if result := slices.Index(results, a); result >= 0 {
			key.Sources[i] = arrays.InResult + arrays.Source(result)
		} else if a != nil {
			key.Sources[i] = arrays.InArray
		}
	}
	key.Padded = !slices.ContainsFunc(slices.Concat(c.operands[:], results), func(a *Array) bool {
		return a != nil && a.borrowed && a.size()%vectorSize != 0
	})
	key.Target, err = device.Target(ctx, c.Function, c.format)
	if err == nil && c.Kernel == tuned.Replaces && c.format == fp.F32 {
		check := func() (trust.Verdict, error) { return device.Verdict(ctx) }
		key.Kernel, key.Target.Arithmetic, err = tuned.Choose(device.Info().Software, check)
	}
	return key, err
}

// Elementwise compiles the shader of a call, and tries it on a few rows.
func (g *Guard) Elementwise(ctx context.Context, key arrays.Call) (Elementwise, error) {
	return Vetted(g, key, func() (e Elementwise, err error) {
		if e.Shader, err = arrays.Elementwise(key); err != nil {
			return e, err
		}
		if key.Kernel == tuned.Kernel {
			e.Work = tuned.Work
		}
		if e.Pipeline, err = g.Compile(ctx, e.Source, "main"); err != nil {
			return e, err
		}
		return e, g.tryElementwise(ctx, key, e)
	})
}

func subjectOf(function functions.Function, key arrays.Call) spot.Subject {
	switch key.Kernel {
	case "":
		return spot.Function(function, key.Format, key.Target)
	case tuned.Kernel, tuned.Replaces:
		return spot.Function(function, key.Format, kernel.Target{Format: key.Format})
	}
	return spot.Kernel(key.Library, key.Kernel, key.Target)
}

// tryElementwise makes the call on small arrays, with its operands where the key says that they are.
func (g *Guard) tryElementwise(ctx context.Context, key arrays.Call, e Elementwise) error {
	function, err := functions.Lookup(key.Function, key.Tier)
	if err != nil {
		return err
	}
	trial, err := subjectOf(function, key).Trial(spot.Few)
	if err != nil {
		return err
	}
	var made []*Array
	defer func() {
		for _, a := range made {
			a.Release()
		}
	}()
	newArray := func(value functions.Value) (*Array, error) {
		a, err := NewArray(g, typeFor(value, key.Format), spot.Few)
		made = append(made, a)
		return a, err
	}
	results := make([]*Array, len(function.Results))
	for i, value := range function.Results {
		if results[i], err = newArray(value); err != nil {
			return err
		}
	}
	c := &call{Function: function, format: key.Format, model: results[0]}
	held, rest := map[*Array][][]uint64{}, trial.In
	for i, param := range function.Params {
		t, columns := arrays.TypeOf(param, key.Format), rest[:param.Kind.Scalars()]
		rest = rest[len(columns):]
		switch key.Sources[i] {
		case arrays.InParams:
			for part, column := range columns {
				columns[part] = slices.Repeat(column[1:2], spot.Few) // the second row is moderate
			}
			copy(c.params.Scalars[i][:t.Size()], t.Pack(columns...))
			continue
		case arrays.InArray:
			if c.operands[i], err = newArray(param); err != nil {
				return err
			}
		default:
			c.operands[i] = results[key.Sources[i]-arrays.InResult]
		}
		copy(columns, held[c.operands[i]]) // one array may be two operands
		held[c.operands[i]] = columns
		if err := c.operands[i].Write(ctx, t.Pack(columns...)); err != nil {
			return err
		}
	}
	if err := c.dispatch(ctx, e, results); err != nil {
		return err
	}
	var got [][]uint64
	for _, result := range results {
		data := make([]byte, result.size())
		if err := result.Read(ctx, data); err != nil {
			return err
		}
		got = append(got, result.elementType.inner().Unpack(data)...)
	}
	return g.Fault(trial.Judge(got))
}
