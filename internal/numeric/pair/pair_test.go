package pair

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
)

func exact[T fp.Float](x Pair[T]) *big.Float {
	return wide().Add(big.NewFloat(float64(x.Head)), big.NewFloat(float64(x.Tail)))
}

func wide() *big.Float { return new(big.Float).SetPrec(500) }

func TestF32(t *testing.T) { testOperations[float32](t) }
func TestF64(t *testing.T) { testOperations[float64](t) }

func testOperations[T fp.Float](t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	u := float64(fp.Eps[T]()) / 2
	withTail := func(head T) Pair[T] { return FastSum(head, T(float64(head)*u*(random.Float64()-0.5))) }
	check := func(name string, got Pair[T], want *big.Float, limit float64) {
		miss, _ := wide().Sub(exact(got), want).Float64()
		size, _ := want.Float64()
		if math.Abs(miss) > limit*u*u*math.Abs(size) {
			t.Fatalf("%s gave %x, which is %.1f u² from %x", name, got, math.Abs(miss/size)/u/u, size)
		}
	}
	for range 2000 {
		x := withTail(T(math.Exp2(20*random.Float64() - 10)))
		y := withTail(T(math.Exp2(20*random.Float64() - 10)))
		opposite := withTail(-x.Head)
		a, b := exact(Of(x.Head)), exact(Of(y.Head))

		check("Sum", Sum(x.Head, -y.Head), wide().Sub(a, b), 0)
		check("FastSum", FastSum(max(x.Head, y.Head), min(x.Head, y.Head)), wide().Add(a, b), 0)
		check("Product", Product(x.Head, y.Head), wide().Mul(a, b), 0)
		check("Times", x.Times(-0.25), wide().Mul(exact(x), big.NewFloat(-0.25)), 0)
		check("AddFloat", x.AddFloat(-y.Head), wide().Sub(exact(x), b), 3)
		check("Add", x.Add(y), wide().Add(exact(x), exact(y)), 4)
		check("AddCancelling", x.AddCancelling(opposite), wide().Add(exact(x), exact(opposite)), 3)
		check("MulFloat", x.MulFloat(y.Head), wide().Mul(exact(x), b), 4)
		check("Mul", x.Mul(y), wide().Mul(exact(x), exact(y)), 8)
		check("Div", x.Div(y), wide().Quo(exact(x), exact(y)), 20)
		check("Sqrt", x.Sqrt(), wide().Sqrt(exact(x)), 10)
	}
}
