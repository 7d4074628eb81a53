package picture

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/labtest"
	"github.com/argand/argand/lab"
)

func TestOrbitBlamesTheDivisionThatLostIt(t *testing.T) {
	// On the positive axis Newton's method reaches 1 from anywhere, so the first scheme's early errors do no harm.
	// From 9 it comes by 6.3, 4.4, 3.1 and 2.2, where the divisor 3z² is at last below 20.
	for _, row := range []struct {
		near, z, outcome, exact string
		culprit                 int
	}{
		{"fp.NaN[T]()", "9", "nan", "1", 4},
		{"0", "9", "stuck", "1", 4},
		{"a / c", "9", "1", "1", -1},
		{"a / c", "0", "nan", "nan", -1},
	} {
		l := &Painter{Lab: labtest.WithScheme(t, nil, "mine", `func Mine[T fp.Float](a, b, c, d T) (re, im T) {
			if c < 20 { return `+row.near+`, 0 }
			return T(0.9 * (a / c)), 0
		}`)}
		orbit := must(l.Orbit(t.Context(), OrbitRequest{fp.F32, Newton{lab.Method{Scheme: "mine"}, "1"}, row.z}))
		culprit := -1
		if orbit.Culprit != nil {
			culprit = *orbit.Culprit
		}
		if culprit != row.culprit || orbit.Outcome.Name != row.outcome || orbit.ExactOutcome.Name != row.exact {
			t.Errorf("%+v: step %d is blamed, and the ends are %s and %s", row, culprit, orbit.Outcome.Name, orbit.ExactOutcome.Name)
		}
	}
}

func TestASlowOrbitIsLostWhereTooFewStepsAreLeft(t *testing.T) {
	const stuck = 3
	rescues, steps := make([]uint64, 64), make([]uint64, 64)
	for i := range steps {
		steps[i] = 10
	}
	if got := culprit(stuck, rescues, steps); got == nil || *got != 54 {
		t.Errorf("got %v", got)
	}
}
