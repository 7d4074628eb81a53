package elementary

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/word"
	"github.com/argand/argand/internal/testing/testenv"
)

// The reference counts in units of 2^−point, which is enough to reduce any float64.
const point = 1400

func fixedOf(x float64) *big.Int {
	n, _ := new(big.Float).SetMantExp(big.NewFloat(x), point).Int(nil)
	return n
}

// alternatingSeries returns 1 − t/divisor(1)·(1 − t/divisor(2)·(1 − …)), with the nth term times weight(n).
func alternatingSeries(t *big.Int, divisor, weight func(n int64) int64) *big.Int {
	sum, term := fixedOf(1), fixedOf(1)
	for n := int64(1); term.Sign() != 0; n++ {
		term.Rsh(term.Mul(term, t), point).Quo(term, big.NewInt(-divisor(n)))
		sum.Add(sum, new(big.Int).Quo(term, big.NewInt(weight(n))))
	}
	return sum
}

func unweighted(int64) int64 { return 1 }

// eightAtans returns 8·atan(1/k). Those of 2 and 3 sum to 2π.
func eightAtans(k int64) *big.Int {
	sum := alternatingSeries(fixedOf(1), func(int64) int64 { return k * k }, func(n int64) int64 { return 2*n + 1 })
	return sum.Quo(sum.Lsh(sum, 3), big.NewInt(k))
}

// No f64 argument that can be found cancels enough to show the last words, so they are checked here.
func TestCosMinusExpInEveryWord(t *testing.T) {
	checkCosMinusExp[float32, uint32](t)
	checkCosMinusExp[float64, uint64](t)
}

func checkCosMinusExp[T fp.Float, W word.Word](t *testing.T) {
	random, turn := rand.New(rand.NewPCG(5, 6)), new(big.Int).Add(eightAtans(2), eightAtans(3))
	draw := func(low, high int32) T { return fp.Scale(T(1+random.Float64()*0.999), low+random.Int32N(high-low+1)) }
	size := uint(word.Size[W]())
	for i := range testenv.Count(150) {
		x, y, mostBits := draw(-12, 5), draw(-12, []int32{0, 0, fp.MaxExponent[T]()}[i%3]), 24
		if i%3 == 0 {
			x, y, mostBits = draw(-76, -11), draw(-37, -11), 3
		}
		if math.Cos(float64(y)) <= 0 {
			continue
		}
		angle := new(big.Int).Mod(fixedOf(float64(y)), turn)
		want := alternatingSeries(angle.Rsh(angle.Mul(angle, angle), point), func(n int64) int64 { return 2 * n * (2*n - 1) }, unweighted)
		want.Sub(want, alternatingSeries(fixedOf(float64(x)), func(n int64) int64 { return n }, unweighted))
		got := new(big.Int)
		for _, w := range cosMinusExp[T, W](y, x).words {
			got.Lsh(got, size).Add(got, new(big.Int).SetUint64(uint64(w)))
		}
		if want.Sign() < 0 {
			got.Sub(got, new(big.Int).Lsh(big.NewInt(1), fractionWords*size))
		}
		if off := got.Sub(got, want.Rsh(want, point-fractionWords*size)); off.BitLen() > mostBits {
			t.Fatalf("%v: cos %x − e^−%x is off by %v units", fp.FormatOf[T](), y, x, off)
		}
	}
}
