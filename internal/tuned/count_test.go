package tuned

import (
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
)

// A count is the operations of specialised code. Unlike kernel.Cost it leaves out casts, which no GPU executes, and it
// takes a barrier for an integer operation and an assignment under an if for a select.
type count struct{ float, integer int }

func (c *count) add(n *kernel.Node, times int, conditional bool) {
	switch n.Op {
	case kernel.Block, kernel.Constant, kernel.Local, kernel.Member, kernel.Compose, kernel.Return, kernel.Declare,
		kernel.Zero, kernel.Bits, kernel.FromBits:
	case kernel.Call:
		if n.Callee.Name != "soft.settle" { // it runs only beside a tie
			c.add(n.Callee.Body, times, false)
		}
	case kernel.For:
		times *= int(n.Value)
	case kernel.If:
		conditional = true
	case kernel.Assign:
		if conditional {
			c.integer += times
		}
	case kernel.Convert:
		if n.Type.IsFloat() {
			c.float += times
		}
	case kernel.Keep:
		c.integer += times
	default:
		if n.Type.IsFloat() && n.Op != kernel.Negate {
			c.float += times
		} else {
			c.integer += times
		}
	}
	for _, arg := range n.Args {
		c.add(arg, times, conditional)
	}
}

// With -v, this prints the counts of docs/performance.md.
func TestOperationCounts(t *testing.T) {
	for _, test := range []struct {
		stage   string
		unfused bool
		most    count
	}{
		{"tuned.areModerate", false, count{0, 20}},
		{"tuned.moderate", false, count{70, 95}},
		{"tuned.rescaled", false, count{85, 280}},
		{"tuned.moderate", true, count{150, 170}},
		{"tuned.rescaled", true, count{160, 350}},
		{"divide.Exact", false, count{0, 650}},
	} {
		function, err := library.Builtin().Specialize(test.stage, kernel.Target{Format: f32, Arithmetic: kernel.Arithmetic{Hardware: true, UnfusedFMA: test.unfused}})
		if err != nil {
			t.Fatal(err)
		}
		var got count
		got.add(function.Body, 1, false)
		t.Logf("%s, with an unfused fma %v: %+v", test.stage, test.unfused, got)
		if got.float > test.most.float || got.integer > test.most.integer {
			t.Errorf("that has grown past %+v", test.most)
		}
	}
}
