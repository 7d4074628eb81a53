package trust

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/truth/oracle"
)

// mock answers as IEEE 754 would, by math/big, and then lets lie change each answer.
func mock(lie func(q question, got *answer)) Runner {
	return func(_ context.Context, _ string, _, out []uint32) error {
		answers := append([]answer(nil), honest...)
		for i, q := range ask() {
			lie(q, &answers[i])
		}
		copy(out, words(answers))
		return nil
	}
}

var honest = func() (answers []answer) {
	const f = fp.F32
	value := fp.FromBits[float32]
	for _, q := range ask() {
		a, b, c := fp.Bits(q.a), fp.Bits(q.b), fp.Bits(q.c)
		sum, product := oracle.Add(f, a, b), oracle.Mul(f, a, b)
		lost := value(oracle.FMA(f, a, b, f.Neg(product)))
		answers = append(answers, answer{
			sum: value(sum), difference: value(oracle.Sub(f, a, b)), product: value(product),
			quotient: value(oracle.Div(f, a, b)), root: value(oracle.Sqrt(f, f.Abs(a))), rounded: float32(math.RoundToEven(float64(q.a))),
			sumLost: float32(float64(q.a) - f.Float64(sum) + float64(q.b)), productLost: lost, keptProductSum: value(oracle.Add(f, product, c)),
			fused: value(oracle.FMA(f, a, b, c)), fusedLost: lost, selected: q.special, assigned: q.special,
		})
	}
	return answers
}()

func step(x *float32, n int) { *x = math.Float32frombits(math.Float32bits(*x) + uint32(n)) }

func TestAdaptersThatLie(t *testing.T) {
	fused, unfused, soft := kernel.Arithmetic{Hardware: true}, kernel.Arithmetic{Hardware: true, UnfusedFMA: true}, kernel.Arithmetic{}
	for _, test := range []struct {
		why   string
		lie   func(q question, got *answer)
		want  kernel.Arithmetic
		fault string
	}{
		{"IEEE 754", func(question, *answer) {}, fused, ""},
		{"÷ and sqrt at the limit", func(_ question, got *answer) { step(&got.quotient, 2); step(&got.root, -2) }, fused, ""},
		{"fma rounds twice", func(_ question, got *answer) { got.fused = got.keptProductSum }, unfused, ""},
		{"fma(a, b, −a·b) is folded", func(_ question, got *answer) { got.fusedLost = 0 }, unfused, ""},
		{"÷ past the limit", func(_ question, got *answer) { step(&got.quotient, 3) }, soft, "÷"},
		{"sqrt past the limit", func(_ question, got *answer) { step(&got.root, -3) }, soft, "sqrt"},
		{"sums are truncated", func(_ question, got *answer) {
			if got.sumLost*got.sum < 0 {
				step(&got.sum, -1)
			}
		}, soft, "nearest"},
		{"products tie away from zero", func(q question, got *answer) {
			got.product = float32(float64(q.a) * float64(q.b) * (1 + 0x1p-50))
		}, soft, "nearest"},
		{"round ties away from zero", func(q question, got *answer) { got.rounded = float32(math.Round(float64(q.a))) }, soft, "integer"},
		{"two-sum is optimised away", func(_ question, got *answer) { got.sumLost = 0 }, soft, "barrier"},
		{"a kept product is contracted", func(_ question, got *answer) { got.keptProductSum = got.fused }, soft, "barrier"},
		{"select flushes", func(q question, got *answer) {
			if fp.F32.IsSubnormal(uint64(q.special)) {
				got.selected &= 1 << 31
			}
		}, soft, "subnormal"},
		{"a move drops the sign of zero", func(q question, got *answer) {
			if q.special == 1<<31 {
				got.assigned = 0
			}
		}, soft, "−0"},
	} {
		verdict, err := Check(t.Context(), mock(test.lie))
		if err != nil || verdict.Arithmetic() != test.want || !strings.Contains(strings.Join(verdict.Faults, "; "), test.fault) {
			t.Errorf("%s: got %+v, %v; want %+v, with a fault that mentions %q", test.why, verdict, err, test.want, test.fault)
		}
	}
}

func TestARunnersFailureIsNoVerdict(t *testing.T) {
	lost := errors.New("device lost")
	if _, err := Check(t.Context(), func(context.Context, string, []uint32, []uint32) error { return lost }); !errors.Is(err, lost) {
		t.Fatalf("got %v, want the runner's error", err)
	}
}
