package lab

import (
	"encoding/json"
	"math"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// Class is the kind of error that a result has, by its worse part.
type Class string

// The classes, best first. A result falls in the last one that fits.
const (
	Exact     Class = "exact"     // both parts are correctly rounded
	Close     Class = "close"     // at most 4 steps off; 2 with 3 fraction bits, and 1 with fewer
	Wrong     Class = "wrong"     // further off
	Underflow Class = "underflow" // zero for a normal part, which cancellation can cause too
	Overflow  Class = "overflow"  // an infinity for a finite part
	NaN       Class = "nan"       // a NaN where none belongs
	Special   Class = "special"   // an infinite or NaN operand, a zero divisor or another pole: judged apart, by C Annex G
	Undecided Class = "undecided" // the reference could not find the true value, so the result is not judged
)

var classes = [study.Classes]Class{
	study.Exact: Exact, study.Close: Close, study.Wrong: Wrong, study.Underflow: Underflow,
	study.Overflow: Overflow, study.NaN: NaN, study.Special: Special, study.Undecided: Undecided,
}

var rules = [study.Rules]string{
	study.NonzeroOverZero:    "nonzero / 0 = ∞",
	study.InfiniteOverFinite: "∞ / finite = ∞",
	study.FiniteOverInfinite: "finite / ∞ = 0",
	study.NoValue:            "no value = NaN",
}

// Roundoffs is a normwise error |ẑ − z| / |z| in units of half the format's epsilon, to about six digits. Here z is the
// true value, and |z| counts as at least the smallest normal value. In JSON an infinite error is null.
type Roundoffs float64

// MarshalJSON writes an infinite error as null.
func (r Roundoffs) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(r), 1) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(r))
}

// UnmarshalJSON reads null as an infinite error.
func (r *Roundoffs) UnmarshalJSON(data []byte) error {
	*r = Roundoffs(math.Inf(1))
	return json.Unmarshal(data, (*float64)(r))
}

// Verdict says how far a result is from the correctly rounded value.
type Verdict struct {
	Class    Class     `json:"class"`
	Steps    uint64    `json:"steps,string"` // of the worse part; 0 for the classes nan and special
	Normwise Roundoffs `json:"normwise"`     // 0 for the class special
	// Rule is that of Annex G which applies, and Conforms says whether the result keeps it. They are set for the class special,
	// but for a formula of several operations, and for a function's zero of the wrong sign.
	Rule     string `json:"rule,omitempty"`
	Conforms bool   `json:"conforms,omitempty"`
}

// Judge compares a result with the correctly rounded quotient of the operands a, b, c, d. All are encodings.
func Judge(f fp.Format, operands [4]uint64, result [2]uint64) Verdict {
	return judge(f, operands, exactQuotient(f, operands), result)
}

func judge(f fp.Format, operands [4]uint64, exact, result [2]uint64) Verdict {
	class, steps := study.Classify(soft.Format(f), operands, exact, result)
	if class == study.Special {
		rule, kept := study.Conformance(soft.Format(f), operands, result)
		return Verdict{Class: Special, Rule: rules[rule], Conforms: kept}
	}
	grade := study.Normwise(soft.Format(f), operands, exact, result)
	return Verdict{Class: classes[class], Steps: steps, Normwise: Roundoffs(study.Roundoffs(grade))}
}

func exactQuotient(f fp.Format, z [4]uint64) [2]uint64 {
	re, im := divide.ExactBits(f, z[0], z[1], z[2], z[3])
	return [2]uint64{re, im}
}
