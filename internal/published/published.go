// Package published holds the catalogue's functions to other projects' test sets, which are kept outside the
// repository, in ../shared/data. The packages that own the functions run it, since they have compiled their shaders.
package published

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
)

// A Machine runs a kernel function, such as "precise.Sin", over columns of encodings.
type Machine = func(name string, target kernel.Target, in, out [][]uint64) error

// A table is the rows of one function in one format.
type table struct {
	functions.Function
	format fp.Format
	rows   []row
}

// A row is one call, with the correctly rounded value of each scalar result.
type row struct {
	source      string
	args, want  []float64
	steps       uint64  // how far off a result may be
	distance    float64 // or, if that is more, how far in value
	anyZeroSign bool
}

// Check runs the rows of every function in a kernel package, each with the target that it has on a GPU.
func Check(t *testing.T, kernelPackage string, run Machine) {
	judged := 0
	for _, table := range tables(t) {
		if strings.HasPrefix(table.Kernel, kernelPackage+".") {
			table.check(t, run)
			judged += len(table.rows)
		}
	}
	if t.Logf("%d rows", judged); judged == 0 {
		t.Errorf("no row is for package %s", kernelPackage)
	}
}

func (s *table) check(t *testing.T, run Machine) {
	params, results := s.formatsOf(s.Params), s.formatsOf(s.Results)
	in, out := column.New(len(params), len(s.rows)), column.New(len(results), len(s.rows))
	for i, row := range s.rows {
		for j, f := range params {
			in[j][i] = encode(f, row.args[j])
		}
	}
	if err := run(s.Kernel, s.OnGPU(s.format), in, out); err != nil {
		t.Fatal(err)
	}
	for i, row := range s.rows {
		for j, f := range results {
			if got := out[j][i]; !row.accepts(f, got, encode(f, row.want[j])) {
				t.Errorf("%s: result %d is encoded as %#x, want %#x", row.source, j, got, encode(f, row.want[j]))
			}
		}
	}
}

func (r row) accepts(f fp.Format, got, want uint64) bool {
	switch {
	case f == 0:
		return got == want
	case f.IsNaN(got) || f.IsNaN(want):
		return f.Same(got, want)
	case f.SignBit(got) != f.SignBit(want):
		return r.anyZeroSign && f.IsZero(got) && f.IsZero(want)
	}
	return f.Steps(got, want) <= r.steps || math.Abs(f.Float64(got)-f.Float64(want)) <= r.distance
}

// formatsOf returns the format of each scalar, and 0 for an integer.
func (s *table) formatsOf(values []functions.Value) (formats []fp.Format) {
	for _, value := range values {
		f := s.format
		switch {
		case value.Kind == functions.Integer:
			f = 0
		case value.F32:
			f = fp.F32
		}
		formats = append(formats, slices.Repeat([]fp.Format{f}, value.Kind.Scalars())...)
	}
	return formats
}

func encode(f fp.Format, x float64) uint64 {
	if f == 0 {
		return uint64(uint32(int32(x)))
	}
	return f.FromFloat64(x)
}

// Compiled returns the Machine that calls Go functions of floats. Given a name such as "Sin", lookup returns that
// function's two instances.
func Compiled(lookup func(name string) (f32, f64 any)) Machine {
	return func(name string, target kernel.Target, in, out [][]uint64) error {
		f := target.Format
		instance, f64 := lookup(name[strings.Index(name, ".")+1:])
		if f == fp.F64 {
			instance = f64
		}
		function, args := reflect.ValueOf(instance), make([]reflect.Value, len(in))
		for row := range in[0] {
			for i := range args {
				args[i] = reflect.ValueOf(f.Float64(in[i][row])).Convert(function.Type().In(i))
			}
			for i, result := range function.Call(args)[:len(out)] {
				if result.CanInt() {
					out[i][row] = encode(0, float64(result.Int()))
				} else {
					out[i][row] = encode(f, result.Float())
				}
			}
		}
		return nil
	}
}
