package soft

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/internal/numeric/word"
)

// The proofs in this package rest on the three bounds below.

func TestShortRootAtEverySquare(t *testing.T) {
	for root := uint32(1 << 15); root < 1<<16; root++ {
		for _, x := range []uint32{root * root, root*root + root, root*root + 2*root} {
			if got := shortRoot(x); got != root {
				t.Fatalf("shortRoot(%d) = %d, want %d", x, got, root)
			}
		}
	}
}

// The estimate is furthest off at the two ends of the range of divisors that share a head.
func TestDivideAtEveryHead(t *testing.T) {
	t.Run("32", divideAtEveryHead[uint32])
	t.Run("64", divideAtEveryHead[uint64])
}

func divideAtEveryHead[W word.Word](t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	unit := leadingBit[W]() >> 15
	for head := W(1 << 15); head < 1<<16; head++ {
		for _, y := range []W{head * unit, head*unit + unit - 1} {
			for _, x := range []W{2*y - 1, y, W(random.Uint64N(2 * uint64(y)))} {
				quotient, remainder := divide(x, y)
				got := new(big.Int).Mul(integer(quotient), integer(y))
				want := new(big.Int).Lsh(integer(x), uint(quotientBits[W]()))
				if got.Add(got, integer(remainder)).Cmp(want) != 0 || remainder >= 2*y {
					t.Fatalf("divide(%#x, %#x) = %#x, remainder %#x", x, y, quotient, remainder)
				}
			}
		}
	}
}

// Operands reach few of the ways in which four terms can cancel, so this test makes the terms itself: each after the
// first nearly undoes the sum so far, or lies any distance below it.
func TestSettleFindsTheExactSign(t *testing.T) {
	t.Run("32", func(t *testing.T) { settleFindsTheExactSign[uint32](t, 25) })
	t.Run("64", func(t *testing.T) { settleFindsTheExactSign[uint64](t, 54) })
}

func settleFindsTheExactSign[W word.Word](t *testing.T, gridBits int) {
	random := rand.New(rand.NewPCG(1, 1))
	size := int(word.Size[W]())
	seen := map[int]int{}
	for range 30_000 {
		m := W(1)<<(gridBits-1) | W(random.Uint64())>>(size-gridBits)&^(W(1)<<random.IntN(gridBits)-1)
		weights := [4]*big.Int{big.NewInt(1), big.NewInt(1), new(big.Int).Neg(integer(m)), new(big.Int).Neg(integer(m))}
		var terms [4]term[W]
		total := new(big.Int)
		exponent := 20 * size
		for _, i := range random.Perm(4) {
			significand := new(big.Int).Lsh(integer(W(random.Uint64())>>2), uint(size))
			significand.Add(significand, integer(W(random.Uint64())))
			negative := i < 2 && random.IntN(2) == 0
			exponent = max(exponent-random.IntN(4*size), 0)
			if total.Sign() != 0 && random.IntN(8) > 0 {
				wanted := new(big.Int).Quo(new(big.Int).Neg(total), weights[i])
				exponent = max(wanted.BitLen()-2*size+2+random.IntN(2)*random.IntN(2*size), 0)
				negative = i < 2 && wanted.Sign() < 0
				significand.Rsh(wanted.Abs(wanted), uint(exponent))
				significand.Xor(significand, big.NewInt(int64(random.IntN(2))))
			}
			high, low := new(big.Int).DivMod(significand, new(big.Int).Lsh(big.NewInt(1), uint(size)), new(big.Int))
			terms[i] = term[W]{W(high.Uint64()), W(low.Uint64()), int32(exponent), negative}
			if negative {
				significand.Neg(significand)
			}
			total.Add(total, significand.Mul(significand.Lsh(significand, uint(exponent)), weights[i]))
		}

		big, small := byExponent(terms[0], terms[1])
		bigSquare, smallSquare := byExponent(terms[2], terms[3])
		if got := settle(m, 0, big, small, bigSquare, smallSquare); got != m+W(total.Sign()) {
			t.Fatalf("settle moves %#x to %#x for %#v; want the sign %d", m, got, terms, total.Sign())
		}
		seen[total.Sign()]++
	}
	if len(seen) != 3 {
		t.Errorf("met the signs %v, want all three", seen)
	}
}

func integer[W word.Word](x W) *big.Int { return new(big.Int).SetUint64(uint64(x)) }
