package probe

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// A Finding is the answer to one question about an adapter.
type Finding struct {
	Key      string
	Question string
	Answer   string
	// IEEE says that the answer is that of IEEE 754 arithmetic, carried out as written.
	IEEE     bool
	Evidence string
	Meaning  string
}

type experiment interface {
	find(ctx context.Context, device gpu.Device) (Finding, error)
}

// A habit is shown by one expression at one point. It has an answer and a meaning for IEEE 754's result, and for any other.
type habit struct {
	key, question, expression string
	at                        operands
	ieee                      float32
	usual, other              reading
}

type reading struct{ answer, meaning string }

var (
	nan      = fp.NaN[float32]()
	infinity = fp.Inf[float32]()
	// The product of the first two is 1 + 2^−11 + 2^−24, whose last bit only a fused sum sees.
	fusing = operands{1 + 0x1p-12, 1 + 0x1p-12, -1 - 0x1p-11}
)

func experiments() []experiment {
	return []experiment{
		habit{"subnormal-results", "Subnormal results", "a * b", operands{0x1p-100, 0x1p-40}, 0x1p-140,
			reading{"kept", "Results below 1.2e-38 lose their digits gradually."},
			reading{"flushed", "Results below 1.2e-38 become zero, so a − b can be 0 for different a and b."}},
		habit{"subnormal-operands", "Subnormal operands", "a * b", operands{0x1p-140, 0x1p40}, 0x1p-100,
			reading{"kept", "Data below 1.2e-38 is read as it is."},
			reading{"flushed", "Data below 1.2e-38 is read as zero, so dividing by it gives an infinity."}},
		habit{"contraction", "a * b + c contracted", "a * b + c", fusing, 0,
			reading{"no", "A product is rounded before it is added."},
			reading{"yes", "A product and a sum may be rounded once, so a * b − a * b need not be 0, and bits differ from a CPU's."}},
		habit{"fma", "fma fused", "fma(a, b, c)", fusing, 0x1p-24,
			reading{"yes", "fma(a, b, −a * b) gives the rounding error of a product."},
			reading{"no", "fma rounds twice, so algorithms that recover a product's rounding error with it get 0."}},
		habit{"reassociation", "Two-sum's error term", "(a - ((a + b) - ((a + b) - a))) + (b - ((a + b) - a))", operands{1, 0x1p-30}, 0x1p-30,
			reading{"kept", "The compiler left this sum as written. WGSL allows it not to."},
			reading{"optimised away", "The compiler treats floats as real numbers, which undoes Kahan summation and double-float code."}},
		habit{"nan-unequal", "a != a for a NaN", "f32(a != a)", operands{nan}, 1,
			reading{"true", "The usual test for a NaN works here. WGSL allows it not to."},
			reading{"false", "The usual test for a NaN fails. Test the bits, as isnan does in both tiers."}},
		habit{"nan-unordered", "a NaN compared with a number", "f32(a < b) + 2.0 * f32(a >= b) + 4.0 * f32(a == b)", operands{nan, 1}, 0,
			reading{"unordered", "A NaN is neither less than, greater than nor equal to a number."},
			reading{"ordered", "A NaN passes one of <, >= and ==, so a range check can let it through."}},
		habit{"signed-zero", "−0 + 0", "a + 0.0", operands{float32(math.Copysign(0, -1))}, 0,
			reading{"+0", "Adding a constant zero clears the sign of a zero."},
			reading{"−0", "The compiler ignores the sign of zero, which picks the side of a complex function's branch cut."}},
		habit{"overflow", "Overflow", "a * b", operands{1e30, 1e30}, infinity,
			reading{"infinity", "An overflow can be seen in the result. WGSL allows any value."},
			reading{"not infinity", "An overflow cannot be seen in the result."}},
		habit{"infinite-difference", "a - a for an infinity", "a - a", operands{infinity}, nan,
			reading{"NaN", "The compiler did not assume that the operand is finite."},
			reading{"a number", "The compiler assumes that no value is infinite or a NaN, so those can vanish."}},
		habit{"large-divisor", "1e38 / 2e38", "a / b", operands{1e38, 2e38}, 0.5,
			reading{"0.5", "Division works for divisors above 2^126, of which WGSL promises nothing."},
			reading{"wrong", "Division multiplies by a reciprocal, which is flushed for divisors above 2^126."}},
		roundingOf{"sum-rounding", "a + b", func(a, b float32) float32 { return a + b }},
		roundingOf{"product-rounding", "a * b", func(a, b float32) float32 { return a * b }},
		roundingOf{"division-rounding", "a / b", func(a, b float32) float32 { return a / b }},
		roundingOf{"sqrt-rounding", "sqrt(a)", func(a, _ float32) float32 { return fp.Sqrt(a) }},
		spot{"sin-small", "sin", "1e-5", 1e-5, "WGSL bounds only the absolute error of sin, so a small sine can be wrong in its first digits."},
		spot{"sin-large", "sin", "1e4", 1e4, "WGSL promises nothing of sin beyond ±π."},
		spot{"sin-huge", "sin", "1e10", 1e10, "Reducing so large an angle needs more bits of π than the built-in has."},
		spot{"log-near-one", "log", "1.0001", 1.0001, "WGSL bounds only the absolute error of log near 1."},
		spot{"tanh-large", "tanh", "100", 100, "The built-in divides two terms that overflow."},
	}
}

func text(x float32) string { return fp.F32.Text(fp.Bits(x)) }

func (h habit) find(ctx context.Context, device gpu.Device) (Finding, error) {
	results, err := evaluate(ctx, device, h.expression, h.at)
	if err != nil {
		return Finding{}, err
	}
	var given []string
	for i, operand := range h.at {
		if fp.Bits(operand) != 0 {
			given = append(given, fmt.Sprintf("%c = %s", 'a'+i, text(operand)))
		}
	}
	isIEEE, r := fp.F32.Same(fp.Bits(results[0]), fp.Bits(h.ieee)), h.usual
	evidence := fmt.Sprintf("%s is %s for %s", h.expression, text(results[0]), strings.Join(given, ", "))
	if !isIEEE {
		r, evidence = h.other, evidence+"; IEEE 754 has "+text(h.ieee)
	}
	return Finding{h.key, h.question, r.answer, isIEEE, evidence, r.meaning}, nil
}

// A roundingOf counts the results of an operation that are not the nearest f32.
type roundingOf struct {
	key, expression string
	nearest         func(a, b float32) float32
}

func (r roundingOf) find(ctx context.Context, device gpu.Device) (Finding, error) {
	random, rows := rand.New(rand.NewPCG(3, 4)), make([]operands, 1<<16)
	draw := func() float32 { return float32(math.Ldexp(1+random.Float64(), random.IntN(16)-8)) }
	for i := range rows {
		rows[i] = operands{draw(), draw()}
	}
	results, err := evaluate(ctx, device, r.expression, rows...)
	if err != nil {
		return Finding{}, err
	}
	var misrounded, most uint64
	for i, row := range rows {
		steps := fp.F32.Steps(fp.Bits(results[i]), fp.Bits(r.nearest(row[0], row[1])))
		misrounded, most = misrounded+min(steps, 1), max(most, steps)
	}
	found := Finding{
		Key: r.key, Question: r.expression + " misrounded", IEEE: misrounded == 0,
		Answer:   fmt.Sprintf("%.3g%%", 100*float64(misrounded)/float64(len(rows))),
		Evidence: fmt.Sprintf("%d of %d random results are not the nearest f32", misrounded, len(rows)),
		Meaning:  "The results have a CPU's bits.",
	}
	if misrounded > 0 {
		found.Evidence += fmt.Sprintf("; the most steps from it is %d", most)
		found.Meaning = "The last bit often differs from a CPU's, so the same formula gives other results here."
	}
	return found, nil
}

// A spot is a built-in at an argument where adapters are known to go wrong.
type spot struct {
	key, function, written string
	at                     float32
	why                    string
}

func (s spot) find(ctx context.Context, device gpu.Device) (Finding, error) {
	results, err := evaluate(ctx, device, s.function+"(a)", operands{s.at})
	if err != nil {
		return Finding{}, err
	}
	function, err := formula.Find(s.function, subject.Precise, formula.Options{})
	if err != nil {
		return Finding{}, err
	}
	right := fp.FromBits[float32](truth.New(function, fp.F32).At([]uint64{fp.Bits(s.at)}).Rounded[0])
	found := Finding{
		Key: s.key, Question: s.function + "(" + s.written + ")", Answer: text(results[0]),
		IEEE: results[0] == right, Evidence: "the correctly rounded value is " + text(right), Meaning: s.why,
	}
	switch fp.F32.Steps(fp.Bits(results[0]), fp.Bits(right)) {
	case 0:
		found.Meaning = "It is correctly rounded."
	case 1:
		found.Meaning = "It is one step off."
	}
	return found, nil
}
