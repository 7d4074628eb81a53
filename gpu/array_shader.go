package gpu

import (
	"context"
	"slices"

	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/plan/spot"
	"github.com/argand/argand/internal/subject"
)

// An Elementwise is the shader of a call on arrays, compiled.
type Elementwise struct {
	arrays.Shader
	Pipeline Pipeline
}

// shaderKey returns all that the shader of a call depends on.
func (c *call) shaderKey(ctx context.Context, results []*Array) (key arrays.Call, err error) {
	job := plan.Job{Candidate: c.Candidate(), Format: c.format, Rows: plan.Endless}
	key.Signature = job.Function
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
	key.Plan, err = c.model.device.Plan(ctx, job)
	return key, err
}

// Elementwise compiles the shader of a call, and tries it on a few rows.
func (g *Guard) Elementwise(ctx context.Context, key arrays.Call) (Elementwise, error) {
	return plan.Cached(&g.Vetted, key, func() (e Elementwise, err error) {
		if e.Shader, err = arrays.Elementwise(key); err != nil {
			return e, err
		}
		if e.Pipeline, err = g.Compile(ctx, e.Source, "main"); err != nil {
			return e, err
		}
		return e, g.TryElementwise(ctx, key, e, spot.Few)
	})
}

// TryElementwise makes the call on so many telling rows, with its operands where the key says that they are.
func (g *Guard) TryElementwise(ctx context.Context, key arrays.Call, e Elementwise, rows int) error {
	function := *key.Signature
	trial, err := key.Check().Trial(rows)
	if err != nil {
		return err
	}
	var made []*Array
	defer func() {
		for _, a := range made {
			a.Release()
		}
	}()
	newArray := func(value subject.Value) (*Array, error) {
		a, err := NewArray(g, typeFor(value, key.Format), rows)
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
				columns[part] = slices.Repeat(column[1:2], rows) // the second row is moderate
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
