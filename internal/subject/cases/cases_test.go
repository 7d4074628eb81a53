package cases_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/truth/oracle"
)

func TestSeedsDecideTheOperands(t *testing.T) {
	first := cases.Divisions(fp.F32, 1, 1001)
	if want := 13*13*13*13 + 7*7*7*7 + 100 + 1001; len(first) != want {
		t.Errorf("got %d divisions, want %d", len(first), want)
	}
	if !slices.Equal(first, cases.Divisions(fp.F32, 1, 1001)) || slices.Equal(first, cases.Divisions(fp.F32, 2, 1001)) {
		t.Error("want the same divisions for one seed, and others for another")
	}
}

// A part is one part of an exact quotient.
type part struct {
	rounded   uint64
	offTie    float64 // in steps
	cancelled int     // leading bits that the numerator's terms lost
}

func partOf(f fp.Format, a, b, c, d uint64) part {
	exact := func(x uint64) *big.Float { return big.NewFloat(f.Float64(x)).SetPrec(4400) }
	product := func(x, y uint64) *big.Float { return exact(0).Mul(exact(x), exact(y)) }
	numerator, norm := exact(0).Add(product(a, c), product(b, d)), exact(0).Add(product(c, c), product(d, d))
	cancelled := product(a, c).MantExp(nil) - numerator.MantExp(nil)
	if numerator.Sign() == 0 && !f.IsZero(a) && !f.IsZero(c) {
		cancelled = 2 * f.Precision()
	}

	q := new(big.Float).SetPrec(400).Quo(numerator.Abs(numerator), norm)
	rounded := oracle.Round(f, q)
	q.SetMantExp(q, f.Precision()-max(q.MantExp(nil), f.MinExponent()+1))
	whole, _ := q.Uint64()
	offTie, _ := q.Sub(q, new(big.Float).SetUint64(whole)).Sub(q, big.NewFloat(0.5)).Abs(q).Float64()
	return part{rounded, offTie, cancelled}
}

// A generator that missed its aim would leave the tests that use it passing, and blind.
func TestEachKindIsWhatItsNameSays(t *testing.T) {
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		eps, span := f.Float64(f.Eps()), f.MaxExponent()-f.MinExponent()
		aims := map[string]func(z cases.Division, p part) bool{
			"ties":                  func(_ cases.Division, p part) bool { return p.offTie == 0 },
			"near-ties":             func(_ cases.Division, p part) bool { return p.offTie > 0 && p.offTie < 0x1p-12 },
			"ties broken from afar": func(_ cases.Division, p part) bool { return p.offTie < eps*eps && p.rounded <= f.MinNormal() },
			"cancellation":          func(_ cases.Division, p part) bool { return p.cancelled >= f.Precision()-3 },
			"subnormal results":     func(_ cases.Division, p part) bool { return f.IsSubnormal(p.rounded) },
			"edge of overflow":      func(_ cases.Division, p part) bool { return p.rounded >= f.Max() },
			"parts far apart": func(z cases.Division, _ part) bool {
				gap := func(x, y uint64) int { return max(f.Exponent(x)-f.Exponent(y), f.Exponent(y)-f.Exponent(x)) }
				return max(gap(z[0], z[1]), gap(z[2], z[3])) >= span-20
			},
			"moderate": func(_ cases.Division, p part) bool { return f.IsNormal(p.rounded) },
		}
		for _, kind := range cases.Kinds() {
			const n = 1000
			hits := 0
			for _, z := range kind.Divisions(f, 1, n) {
				aim := aims[kind.Name]
				if aim(z, partOf(f, z[0], z[1], z[2], z[3])) || aim(z, partOf(f, z[1], f.Neg(z[0]), z[2], z[3])) {
					hits++
				}
			}
			t.Logf("%v, %s: %d of %d", f, kind.Name, hits, n)
			if hits < n/2 {
				t.Errorf("%v: %d of %d %s are what the name says, want half or more", f, hits, n, kind.Name)
			}
		}
	}
}
