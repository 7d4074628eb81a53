package ball

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

func TestBoundsRoundUp(t *testing.T) {
	for i, log := range logAbove {
		if least, most := 256*math.Log2(1+float64(i)/256), 256*math.Log2(1+float64(i+1)/256); float64(log) < most || float64(Bound(log)-slack) > least {
			t.Errorf("%d and %d less do not enclose %v and %v", log, slack, least, most)
		}
	}
	for gap := range 3 * negligible {
		if got, want := float64(Bound(0).plus(-gap)), 256*math.Log2(1+math.Exp2(-float64(gap)/256)); got < want || got > want+9 {
			t.Errorf("a term %d below adds %v, want %v", gap, got, want)
		}
	}
}

// awkwardOperand has limbs that make carries run, and trial quotients miss. Half of them have a radius.
func awkwardOperand(c *Context, random *rand.Rand) *Ball {
	digits := big.NewInt(0)
	for range 1 + random.IntN(3) {
		limb := []uint64{0, 1, 1 << 63, 1<<63 + 1, 1<<63 - 1, math.MaxUint64, math.MaxUint64 - 1, random.Uint64()}[random.IntN(8)]
		digits.Lsh(digits, 64).Add(digits, new(big.Int).SetUint64(limb))
	}
	x := c.Big(digits, []int64{0, 1, 2, 63, 64, 65, 127, 128, 129, 300}[random.IntN(10)]-int64(digits.BitLen())).NegIf(random.IntN(2) == 0)
	if random.IntN(2) == 0 && !x.IsZero() {
		return x.widened(x.size - Bound(random.Int64N(int64(140*bit)>>random.IntN(6))))
	}
	return x
}

func endsOf(x *Ball) [2]*big.Rat {
	midpoint, radius := x.Float()
	m, _ := midpoint.Rat(nil)
	// Float's radius is up to 6% more than the ball's, so these ends are inside the ball.
	r, _ := radius.Rat(nil)
	r.Mul(r, big.NewRat(94, 100))
	return [2]*big.Rat{new(big.Rat).Sub(m, r), new(big.Rat).Add(m, r)}
}

func contains(x *Ball, value *big.Rat) bool {
	midpoint, radius := x.Float()
	m, _ := midpoint.Rat(nil)
	r, _ := radius.Rat(nil)
	return m.Sub(m, value).Abs(m).Cmp(r) <= 0
}

func TestArithmeticAgainstRationals(t *testing.T) {
	c, random := NewContext(), rand.New(rand.NewPCG(1, 1))
	for i := range testenv.Count(20_000) {
		if c.StartShort(ShortGoal); i%4 == 0 {
			c.StartLong(ShortBits + 1 + random.Int64N(200))
		}
		x, y := awkwardOperand(c, random), awkwardOperand(c, random)
		a, b := endsOf(x)[random.IntN(2)], endsOf(y)[random.IntN(2)]
		check := func(name string, got *Ball, want *big.Rat) {
			isExact := x.IsExact() && y.IsExact()
			fits := new(big.Float).SetPrec(64).SetRat(want).Acc() == big.Exact && max(x.exp-y.exp, y.exp-x.exp) == 0
			if !contains(got, want) || isExact && fits && !got.IsExact() {
				t.Fatalf("%v %s %v is %x %x ± 2^%d, want %v", a, name, b, got.hi, got.lo, got.radius.Log2(), want)
			}
		}
		check("+", x.Add(y), new(big.Rat).Add(a, b))
		check("−", x.Sub(y), new(big.Rat).Sub(a, b))
		check("×", x.Mul(y), new(big.Rat).Mul(a, b))
		if y.IsNonzero() {
			check("÷", x.Div(y), new(big.Rat).Quo(a, b))
		}
		if x.IsPositive() {
			root, _ := new(big.Float).Sqrt(new(big.Float).SetPrec(1000).SetRat(a)).Rat(nil)
			if square := x.Square(); !contains(x.Sqrt(), root) || square.IsExact() && !square.Sqrt().Equals(x) {
				t.Fatalf("the root of %v, or of its square, is wrong", a)
			}
		}
		if floor := new(big.Rat).SetInt(new(big.Int).Div(a.Num(), a.Denom())); !contains(x.Floor(), floor) {
			t.Fatalf("the floor of %v is wrong", a)
		}
	}
}
