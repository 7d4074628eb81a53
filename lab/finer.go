package lab

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/argand/argand/internal/study/blame"
	"github.com/argand/argand/internal/truth"
)

// Finer has a step's result and its true value to more digits than the format has.
type Finer struct {
	Result string `json:"result"`
	True   string `json:"true"`
}

// finerOf is for a node that was rounded correctly, whose shortest decimal hides that it was rounded at all. It returns
// nil for any other.
func finerOf(run *blame.Run, node int) *Finer {
	f, exact, computed := run.FormatOfNode(node), run.Exact[node], run.Computed[node]
	if f == 0 || exact.Status != truth.Decided || run.Nodes[node].Imaginary || run.Roundoffs(node) == 0 ||
		!slices.Equal(computed, exact.Rounded[:len(computed)]) {
		return nil
	}
	const furtherDigits = 4
	digits := int(math.Ceil(float64(f.Precision())*math.Log10(2))) + furtherDigits
	var result, want []string
	for part, x := range computed {
		if !f.IsFinite(x) || exact.Parts[part] == nil || exact.Parts[part].IsInf() || f.IsZero(x) && exact.Parts[part].Sign() != 0 {
			return nil
		}
		result, want = append(result, big.NewFloat(f.Float64(x)).Text('g', digits)), append(want, exact.Parts[part].Text('g', digits))
	}
	written := func(parts []string) string {
		if len(parts) == 1 {
			return parts[0]
		}
		return strings.Replace(parts[0]+"+"+parts[1], "+-", "-", 1) + "i"
	}
	return &Finer{written(result), written(want)}
}
