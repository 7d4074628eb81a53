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
	sources  [arrays.MaxOperands]arrays.Source
}

// shaderKey returns all that the shader of a call depends on.
func (c *call) shaderKey(ctx context.Context, results []*Array) (key arrays.Call, err error) {
	job := plan.Job{Candidate: c.Candidate(), Format: c.format, Rows: plan.Endless}
	key.Signature = job.Function
	for i, a := range c.operands {
		switch result, twin := slices.Index(results, a), slices.Index(c.operands[:i], a); {
		case a == nil:
		case result >= 0:
			key.Sources[i] = arrays.InResult + arrays.Source(result)
		case twin >= 0:
			key.Sources[i] = arrays.InOperand + arrays.Source(twin)
		case c.repeats(a):
			key.Sources[i] = arrays.InRepeated
		default:
			key.Sources[i] = arrays.InArray
		}
	}
	key.Padded = !slices.ContainsFunc(slices.Concat(c.operands[:], results), func(a *Array) bool {
		if c.repeats(a) {
			return len(a.chunks) > 1
		}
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
		e.sources = key.Sources
		if err := g.checkBindings(key, e.Program != nil); err != nil {
			return e, err
		}
		if e.Pipeline, err = g.Compile(ctx, e.Source, "main"); err != nil {
			return e, err
		}
		return e, g.TryElementwise(ctx, key, e, spot.Few)
	})
}

// checkBindings refuses a call on more arrays than one shader can bind beside its receipts and the interpreter's memory.
func (g *Guard) checkBindings(key arrays.Call, interpreted bool) error {
	count, most := len(key.Signature.Results), g.Info().Limits.StorageBuffers-1
	if interpreted {
		most--
	}
	for _, source := range key.Sources {
		if source.IsBound() {
			count++
		}
	}
	if count > most {
		return invalid("it takes %d arrays with its result, and %v has storage buffers for %d; compute a part of it first", count, g.Info(), most)
	}
	return nil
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
	newArray := func(value subject.Value, length int) (*Array, error) {
		a, err := NewArray(g, typeFor(value, key.Format), length)
		made = append(made, a)
		return a, err
	}
	results := make([]*Array, len(function.Results))
	for i, value := range function.Results {
		if results[i], err = newArray(value, rows); err != nil {
			return err
		}
	}
	c := &call{Function: function, format: key.Format, model: results[0]}
	held, rest := map[*Array][][]uint64{}, trial.In
	for i, param := range function.Params {
		t, columns := arrays.TypeOf(param, key.Format), rest[:param.Kind.Scalars()]
		rest = rest[len(columns):]
		switch source := key.Sources[i]; {
		case source == arrays.InParams:
			for part, column := range columns {
				columns[part] = slices.Repeat(column[1:2], rows) // the second row is moderate
			}
			copy(c.params.Operands[i].Scalar[:t.Size()], t.Pack(columns...))
			continue
		case source == arrays.InArray:
			c.operands[i], err = newArray(param, rows)
		case source == arrays.InRepeated:
			const again = 7 // rows; it starts again in the middle of a word
			c.operands[i], err = newArray(param, rows-again)
			for _, column := range columns {
				copy(column[rows-again:], column)
			}
		case source >= arrays.InOperand:
			c.operands[i] = c.operands[source-arrays.InOperand]
		default:
			c.operands[i] = results[source-arrays.InResult]
		}
		if err != nil {
			return err
		}
		a := c.operands[i]
		copy(columns, held[a]) // one array may be two operands
		held[a] = columns
		if err := a.Write(ctx, t.Pack(columns...)[:a.size()]); err != nil {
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
