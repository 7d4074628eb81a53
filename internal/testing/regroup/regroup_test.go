package regroup

import (
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/subject/userscheme/lower"
)

func TestOnlyABarrierStopsIt(t *testing.T) {
	const huge = 0x1p100
	for body, test := range map[string]struct{ a, b, c, want float64 }{
		"sum := a + b; return b - (sum - a), d":                  {huge, 1, 0, 0},
		"sum := fp.Keep(a + b); return b - fp.Keep(sum-a), d":    {huge, 1, 0, 1},
		"sum := a + b; return sum + c, d":                        {1, huge, -huge, 1},
		"sum := fp.Keep(a + b); return sum + c, d":               {1, huge, -huge, 0},
		"product := a * b; return product * c, d":                {huge, huge, 1 / huge, huge},
		"product := fp.Keep(a * b); return 1 / (product * c), d": {huge, huge, 1 / huge, 0},
	} {
		scheme, err := lower.Scheme(argand.Sources, "mine.go", []byte(`package mine
			import "github.com/argand/argand/core/fp"
			func Mine[T fp.Float](a, b, c, d T) (re, im T) { `+body+` }`))
		if err != nil {
			t.Fatal(err)
		}
		f, out := fp.F32, column.New(2, 1)
		in := [][]uint64{{f.FromFloat64(test.a)}, {f.FromFloat64(test.b)}, {f.FromFloat64(test.c)}, {0}}
		err = Run(library.Builtin().With(scheme.Module), scheme.Function, kernel.Target{Format: f}, FromTheRight, in, out)
		if got := f.Float64(out[0][0]); err != nil || got != test.want {
			t.Errorf("%s: got %v, %v; want %v", body, got, err, test.want)
		}
	}
}
