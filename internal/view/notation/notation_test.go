package notation

import (
	"strings"
	"testing"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// spelled writes a term as one would in TeX.
func spelled(t Term) string {
	var parts []string
	for _, term := range t.Terms {
		parts = append(parts, spelled(term))
	}
	switch t.Tag {
	case "mfrac":
		return "{" + parts[0] + " over " + parts[1] + "}"
	case "msqrt":
		return "√{" + parts[0] + "}"
	case "msup":
		return parts[0] + "^{" + parts[1] + "}"
	case "msub":
		return parts[0] + "_" + parts[1]
	}
	return strings.NewReplacer(invisibleTimes, "", application, "", "\u2002", " ").Replace(t.Text) + strings.Join(parts, "")
}

func TestAFormulaIsSetInTheOrderOfItsOperations(t *testing.T) {
	for text, want := range map[string]string{
		"d = sqrt(b^2 - 4*a*c); (-b + d)/(2*a)": "d=√{b^{2}−4ac}; {−b+d over 2a}",
		"(exp(z) - 1)/z":                        "{exp(z)−1 over z}",
		"a - (b - c) + (a + b)":                 "a−(b−c)+(a+b)",
		"a*(b*c)*2":                             "a(bc)⋅2",
		"a*-b - -c":                             "a(−b)−(−c)",
		"a*(b/c) + a*b/c":                       "a⋅{b over c}+{ab over c}",
		"(a/b)^2 + (-a)^2 + -a^2":               "({a over b})^{2}+(−a)^{2}+(−a^{2})",
		"(a^b)^c * a^b^c":                       "(a^{b})^{c}a^{b^{c}}",
		"2i^2 + 1e-5^2 + 2.5e+3*z":              "(2i)^{2}+(10^{−5})^{2}+2.5×10^{3}z",
		"2*pi*omega0*rate*sin(z)":               "2πω_0⋅rate⋅sin(z)",
		"abs(z) <= 1 ? z : 1/z":                 "z if |z|≤1, else {1 over z}",
		"cpow":                                  "cpow(z,w)",
	} {
		f, err := formula.Find(text, subject.Precise, formula.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var lines []string
		for _, line := range Lines(f) {
			lines = append(lines, spelled(line))
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf("%s is set as %s, and not as %s", text, got, want)
		}
	}
}
