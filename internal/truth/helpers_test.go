package truth

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

var mappedFormulas = []string{"(exp(z)-1)/z", "log(1+z)", "sqrt(z^2-1)"}

// find returns a function, or a formula in which x, y, a and b are real.
func find(t testing.TB, text string) *formula.Formula {
	t.Helper()
	f, err := formula.Find(text, subject.Precise, formula.Options{Real: realsOf(text)})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func realsOf(text string) (reals []string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, name := range []string{"a", "b", "x", "y"} {
		if slices.Contains(words, name) {
			reals = append(reals, name)
		}
	}
	return reals
}

// scalarsOf returns an entry for each scalar of some values.
func scalarsOf(values []subject.Value) (scalars []subject.Value) {
	for _, v := range values {
		scalars = append(scalars, slices.Repeat([]subject.Value{v}, v.Kind.Scalars())...)
	}
	return scalars
}

// formatOf returns the format of a scalar, and 0 for an integer or a boolean.
func formatOf(v subject.Value, f fp.Format) fp.Format {
	switch {
	case v.Kind == subject.Integer || v.Kind == subject.Boolean:
		return 0
	case v.F32:
		return fp.F32
	}
	return f
}

func encode(f fp.Format, values ...float64) (encodings []uint64) {
	for _, x := range values {
		if f == 0 {
			encodings = append(encodings, uint64(uint32(int32(x))))
		} else {
			encodings = append(encodings, f.FromFloat64(x))
		}
	}
	return encodings
}

func decode(f fp.Format, encodings ...uint64) (values []float64) {
	for _, x := range encodings {
		if f == 0 {
			values = append(values, float64(int32(x)))
		} else {
			values = append(values, f.Float64(x))
		}
	}
	return values
}

// anyFinite is uniform over the finite encodings, and so log-uniform over the whole range.
func anyFinite(random *rand.Rand, f fp.Format) uint64 {
	return random.Uint64N(f.Max()+1) | random.Uint64N(2)<<(f.Width()-1)
}
