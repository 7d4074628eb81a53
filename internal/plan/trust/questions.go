package trust

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/argand/argand/core/fp"
)

const rowCount = 2048

// A question is a row of operands. None of a, b and c, nor anything made from them, is near overflow or underflow.
type question struct {
	a, b, c float32
	special uint32 // bits to be carried as a float
	_       uint32 // a zero that the compiler cannot see
}

type answer struct {
	sum, difference, product, quotient, root, rounded float32
	sumLost, productLost, keptProductSum              float32
	fused, fusedLost                                  float32
	selected, assigned                                uint32
}

func words[Row question | answer](rows []Row) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(rows[0]))/4)
}

func ask() []question {
	// The least and the greatest subnormal, zero, infinity and a quiet NaN.
	specials := []uint32{1, 0x007fffff, 0, 0x7f800000, 0x7fc00000}
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(bits, exponent int) float32 {
		significand := float64(random.Uint32()>>(32-bits) | 1<<(bits-1) | 1)
		return float32(math.Copysign(math.Ldexp(significand, exponent-bits), random.Float64()-0.5))
	}
	questions := make([]question, rowCount)
	for i := range questions {
		aBits, bBits, exponent := 24, 24, random.IntN(41)-20
		if i%4 == 0 {
			// Short significands make ties: of a product, and of a rounding to an integer.
			aBits, bBits, exponent = 12, 13, 11
		}
		q := question{a: draw(aBits, exponent), b: draw(bBits, exponent+random.IntN(17)-8)}
		q.c = draw(24, int(fp.Exponent(q.a*q.b))+random.IntN(3))
		q.special = specials[i%len(specials)] | uint32(i)<<31
		questions[i] = q
	}
	return questions
}

// looseSteps from the correctly rounded result are at most 2.5 ulp from the true one.
const looseSteps = 2

func near(got, want float32) bool { return fp.F32.Steps(fp.Bits(got), fp.Bits(want)) <= looseSteps }

var requirements = []struct {
	fault string
	holds func(q question, got answer) bool
}{
	{"+, − or × is not rounded to nearest, ties to even", func(q question, got answer) bool {
		return got.sum == q.a+q.b && got.difference == q.a-q.b && got.product == q.a*q.b
	}},
	{"÷ errs by more than 2.5 ulp", func(q question, got answer) bool { return near(got.quotient, q.a/q.b) }},
	{"sqrt errs by more than 2.5 ulp", func(q question, got answer) bool { return near(got.root, fp.Sqrt(fp.Abs(q.a))) }},
	{"round does not give the nearest integer, ties to even", func(q question, got answer) bool {
		return got.rounded == fp.RoundToEven(q.a)
	}},
	{"the compiler sees through the barrier that guards error-free sums and products", func(q question, got answer) bool {
		product, lost := fp.TwoProduct(q.a, q.b)
		return got.productLost == lost && got.keptProductSum == fp.Keep(product)+q.c &&
			float64(got.sumLost) == float64(q.a)+float64(q.b)-float64(q.a+q.b)
	}},
	{"moving a float loses the bits of a subnormal, a −0, an infinity or a NaN", func(q question, got answer) bool {
		return got.selected == q.special && got.assigned == q.special
	}},
}

func isFused(q question, got answer) bool {
	_, lost := fp.TwoProduct(q.a, q.b)
	return got.fused == fp.FMA(q.a, q.b, q.c) && got.fusedLost == lost
}

func judge(questions []question, answers []answer) Verdict {
	verdict := Verdict{FusedFMA: true}
	for i, q := range questions {
		verdict.FusedFMA = verdict.FusedFMA && isFused(q, answers[i])
		for _, requirement := range requirements {
			if !requirement.holds(q, answers[i]) && !slices.Contains(verdict.Faults, requirement.fault) {
				verdict.Faults = append(verdict.Faults, requirement.fault)
			}
		}
	}
	return verdict
}
