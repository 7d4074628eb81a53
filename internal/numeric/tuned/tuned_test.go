package tuned

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/regroup"
	"github.com/argand/argand/internal/testing/testenv"
)

var (
	likeNVIDIA      = kernel.Arithmetic{Flush: true, Contract: true, LooseDivision: true}
	likeSwiftShader = kernel.Arithmetic{Flush: true, UnfusedFMA: true}
)

func runColumns(t *testing.T, lib *kernel.Library, name string, arithmetic kernel.Arithmetic, divisions []cases.Division, results int) [][]uint64 {
	t.Helper()
	program, err := column.Compile(lib, name, kernel.Target{Format: f32, Arithmetic: arithmetic})
	if err != nil {
		t.Fatal(err)
	}
	out := column.New(results, len(divisions))
	program.NewRunner().Run(cases.Columns(divisions), out)
	return out
}

// firstMiss describes the first result whose bits are not the oracle's, or is empty.
func (s sample) firstMiss(out [][]uint64) string {
	for i, want := range s.want {
		if got := [2]uint64{out[0][i], out[1][i]}; got != want {
			return fmt.Sprintf("got (%s, %s), want (%s, %s); see: %s",
				f32.Hex(got[0]), f32.Hex(got[1]), f32.Hex(want[0]), f32.Hex(want[1]), cases.Command(f32, s.divisions[i]))
		}
	}
	return ""
}

// CheckAgainstTheOracle lends the samples to the tests that need package gpu, which imports this one.
func CheckAgainstTheOracle(t *testing.T, divide func(operands [][]uint64) (quotients [][]uint64)) {
	t.Helper()
	for _, s := range []sample{everyKind(), specials()} {
		if miss := s.firstMiss(divide(cases.Columns(s.divisions))); miss != "" {
			t.Error(miss)
		}
	}
}

func TestEqualsTheOracleUnderEveryLiberty(t *testing.T) {
	check := func(s sample, arithmetic kernel.Arithmetic) {
		if miss := s.firstMiss(runColumns(t, library.Builtin(), quotientKernel, arithmetic, s.divisions, 2)); miss != "" {
			t.Errorf("under %+v: %s", arithmetic, miss)
		}
	}
	for i := range 16 {
		check(everyKind(), kernel.Arithmetic{Flush: i&1 != 0, Contract: i&2 != 0, UnfusedFMA: i&4 != 0, LooseDivision: i&8 != 0})
	}
	for _, arithmetic := range []kernel.Arithmetic{{}, likeNVIDIA, likeSwiftShader} {
		check(specials(), arithmetic)
	}
}

func TestEqualsTheOracleWhenReassociated(t *testing.T) {
	for i, way := range regroup.Ways {
		if !testenv.IsInTurn(i, len(regroup.Ways)) {
			continue
		}
		t.Run(way.Name, func(t *testing.T) {
			CheckAgainstTheOracle(t, func(in [][]uint64) [][]uint64 {
				out := column.New(2, len(in[0]))
				if err := regroup.Run(library.Builtin(), quotientKernel, kernel.Target{Format: f32, Arithmetic: way.Arithmetic}, way.Order, in, out); err != nil {
					t.Fatal(err)
				}
				return out
			})
		})
	}
}

// mutant returns the library with the constants of one function changed.
func mutant(t *testing.T, name string, change func(constant *kernel.Node)) *kernel.Library {
	t.Helper()
	original, err := library.Builtin().Generic(name)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(original)
	copied := &kernel.Function{Name: name}
	if err := json.Unmarshal(text, copied); err != nil {
		t.Fatal(err)
	}
	copied.Body.Walk(func(n *kernel.Node) {
		if n.Op == kernel.Constant {
			change(n)
		}
	})
	module, err := kernel.Encode([]*kernel.Function{copied})
	if err != nil {
		t.Fatal(err)
	}
	return library.Builtin().With(module)
}

func TestNearTiesCatchTooSmallADoubt(t *testing.T) {
	const shrunk = doubt / 32
	lib := mutant(t, "tuned.divisor.divide", func(n *kernel.Node) {
		if n.Type == kernel.F32 && f32.Abs(n.Value) == f32.FromFloat64(doubt) {
			n.Value = f32.CopySign(f32.FromFloat64(shrunk), n.Value)
		}
	})
	s := judged(built("near-ties", 10_000))
	if s.firstMiss(runColumns(t, lib, quotientKernel, likeNVIDIA, s.divisions, 2)) == "" {
		t.Errorf("a doubt of %x passes, so these operands do not test it", shrunk)
	}
}

func TestTheUnderflowTrapNeedsTheFloor(t *testing.T) {
	lib := mutant(t, "tuned.moderate", func(n *kernel.Node) {
		if n.Type == kernel.F32 && n.Value == f32.FromFloat64(floor) {
			n.Value = 0
		}
	})
	s := judged([]cases.Division{underflowTrap})
	if s.firstMiss(runColumns(t, lib, quotientKernel, kernel.Arithmetic{Flush: true, Contract: true}, s.divisions, 2)) == "" {
		t.Error("the trap is right without the floor, so it does not test that")
	}
}

func TestSumOfProductsKeepsItsBound(t *testing.T) {
	n := testenv.Count(20_000)
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(400) }
	for _, z := range slices.Concat(straddling(n), nearOne(built("cancellation", n)), within(20, n)) {
		x, v, y, w := value(uint32(z[0])), value(uint32(z[1])), value(uint32(z[2])), value(uint32(z[3]))
		if !areModerate(uint32(z[0]), uint32(z[1]), uint32(z[2]), uint32(z[3])) {
			continue
		}
		sum := sumOfProducts(x, y, v, w)
		lost := exact(0).Mul(exact(x), exact(y))
		lost.Add(lost, exact(0).Mul(exact(v), exact(w))).Sub(lost, exact(sum.Head)).Sub(lost, exact(sum.Tail))
		// The tail is at most 3u of the head, and has been rounded twice.
		size := math.Abs(float64(sum.Head))
		if off, _ := lost.Float64(); math.Abs(float64(sum.Tail)) > 3*0x1p-24*size || math.Abs(off) > 6*0x1p-48*size {
			t.Fatalf("%x·%x + %x·%x = %x + %x, which is off by %x", x, y, v, w, sum.Head, sum.Tail, off)
		}
	}
}

func TestTheFloatStagesDecideNearlyEverything(t *testing.T) {
	n := max(testenv.Count(50_000), 20_000)
	isSpecial := func(z cases.Division) bool {
		return slices.ContainsFunc(z[:], func(x uint64) bool { return !f32.IsFinite(x) })
	}
	for _, test := range []struct {
		what, stage string
		divisions   []cases.Division
		most        float64
	}{
		{"parts within 2^±20, and zeros", "tuned.moderate", within(20, n), 5e-4},
		{"representable quotients", "tuned.moderate", representable(n / 10), 0},
		{"numerators that cancel", "tuned.moderate", straddling(n / 10), 4e-3},
		{"any finite bits", "tuned.rescaled", slices.DeleteFunc(cases.Random(f32, 3, n), isSpecial), 5e-4},
	} {
		for _, arithmetic := range []kernel.Arithmetic{likeNVIDIA, likeSwiftShader} {
			undecided := 0
			for _, decided := range runColumns(t, library.Builtin(), test.stage, arithmetic, test.divisions, 3)[2] {
				undecided += 1 - int(decided)
			}
			t.Logf("%s: %s leaves %d of %d undecided", test.what, test.stage, undecided, len(test.divisions))
			if float64(undecided) > test.most*float64(len(test.divisions)) {
				t.Errorf("under %+v that is more than a share of %g", arithmetic, test.most)
			}
		}
	}
}

const quotientKernel = "tuned.Quotient"
