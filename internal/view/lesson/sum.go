package lesson

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/reduce"
	"github.com/argand/argand/lab"
)

// SumRequest asks for sums of one kind of terms.
type SumRequest struct {
	Terms  string    `json:"terms" ts:"'positive' | 'tenths' | 'harmonic' | 'signed' | 'cancelling'"`
	Format fp.Format `json:"format"`
}

// Sums sets recursive, pairwise, compensated and exact summation against the number of terms.
type Sums struct {
	Trend
	// True is the sum of the most terms, as the format holds them, and Condition is its Σ|x| / |Σx|.
	True      string `json:"true"`
	Condition string `json:"condition"`
}

// Sum adds from 10 to 100,000 terms, and rounds every addition to the format.
func Sum(ctx context.Context, request SumRequest, progress lab.Progress) (*Sums, error) {
	const perDecade, fewest, most = 8, 1, 5 // as powers of ten
	f := request.Format
	if err := numeral.CheckFormat(f); err != nil {
		return nil, err
	}
	sums, runs := &Sums{}, []run(nil)
	for i := fewest * perDecade; i <= most*perDecade; i++ {
		n := int(math.Round(math.Pow(10, float64(i)/perDecade)))
		if progress(uint64(n), uint64(math.Pow10(most))); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		terms, err := termsOf(request.Terms, f, n)
		if err != nil {
			return nil, err
		}
		var exact reduce.Sum
		magnitudes := 0.0
		for _, x := range terms {
			exact.Add(f.Float64(x))
			magnitudes += math.Abs(f.Float64(x))
		}
		want := valueOf(exact)
		size, _ := want.Float64()
		condition := max(magnitudes, math.SmallestNonzeroFloat64) / math.Abs(size)
		results := []uint64{recursive(f, terms), pairwise(f, terms), compensated(f, terms), exact.Round(f)}
		r := run{at: float64(n), label: strconv.Itoa(n), results: results, guide: condition * roundoff(f)}
		for _, result := range results {
			r.errors = append(r.errors, errorOf(f, result, want))
		}
		runs, sums.True, sums.Condition = append(runs, r), written(f, want), brief(condition)
	}
	sums.Trend = trendOf(f, "number of terms n", "relative error", []string{"recursive", "pairwise", "compensated", "exact"}, runs)
	return sums, nil
}

// valueOf has twice the digits of an f64, which is enough to measure an error in that format.
func valueOf(exact reduce.Sum) *big.Float {
	head := math.Float64frombits(exact.Round(fp.F64))
	exact.Add(-head)
	tail := math.Float64frombits(exact.Round(fp.F64))
	return new(big.Float).SetPrec(128).Add(big.NewFloat(head), big.NewFloat(tail))
}

func termsOf(kind string, f fp.Format, n int) ([]uint64, error) {
	random, terms := rand.New(rand.NewPCG(1, 1)), make([]uint64, n)
	for i := range terms {
		var x float64
		switch kind {
		case "positive":
			x = random.Float64()
		case "tenths":
			x = 0.1
		case "harmonic":
			x = 1 / float64(i+1)
		case "signed":
			x = 2*random.Float64() - 1
		case "cancelling":
			// Of each three terms, two cancel. The one that is left is so small that the sum loses half the digits.
			switch x = random.Float64(); {
			case i%3 == 0 || i%3 == 1 && i == n-1:
				x = math.Ldexp(x, -f.Precision()/2)
			case i%3 == 2:
				x = -f.Float64(terms[i-1])
			}
		default:
			return nil, fmt.Errorf("the terms must be positive, tenths, harmonic, signed or cancelling, not %.40q", kind)
		}
		terms[i] = f.FromFloat64(x)
	}
	if kind == "cancelling" {
		random.Shuffle(n, func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
	}
	return terms, nil
}

func recursive(f fp.Format, terms []uint64) (sum uint64) {
	for _, x := range terms {
		sum = f.Add(sum, x)
	}
	return sum
}

func pairwise(f fp.Format, terms []uint64) uint64 {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return f.Add(pairwise(f, terms[:half]), pairwise(f, terms[half:]))
}

// compensated is Kahan's method.
func compensated(f fp.Format, terms []uint64) (sum uint64) {
	var excess uint64
	for _, x := range terms {
		term := f.Sub(x, excess)
		next := f.Add(sum, term)
		sum, excess = next, f.Sub(f.Sub(next, sum), term)
	}
	return sum
}
