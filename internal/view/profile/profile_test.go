package profile

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/lab"
)

func TestCandidatesShareTheAxisOfErrors(t *testing.T) {
	subject := lab.Subject{Text: "(x + a) - a", Real: []string{"x", "a"}, Also: []string{"x + 0*a"}}
	request := Request{Subject: subject, Format: fp.F32, Bounds: lab.Bounds{Low: "1", High: "1.9"}, Fixed: map[string]string{"a": "1024"}, Samples: 2000}
	p, err := Measure(t.Context(), lab.New(nil), request, nil)
	if err != nil {
		t.Fatal(err)
	}
	// Adding 2^10 drops ten bits of x, so the error is at most 2^9 of its ulps; the rewrite has none.
	cancels, exact := p.Charts[0].Curves[0], p.Charts[0].Curves[1]
	if worst := cancels.Worst.Error; worst < 500 || worst > 512 || exact.Worst.Error != 0 {
		t.Errorf("the worst errors are %v and %v ulps", worst, exact.Worst.Error)
	}
	highest := func(c Curve) (top float64) {
		for _, path := range c.Paths {
			for i := 1; i < len(path); i += 2 {
				top = max(top, path[i])
			}
		}
		return top
	}
	if highest(cancels) < 0.99 || highest(exact) != 0 {
		t.Errorf("the curves reach %v and %v of the axis", highest(cancels), highest(exact))
	}
}

func TestEveryKindOfResultHasItsCharts(t *testing.T) {
	for _, subject := range []lab.Subject{
		{Text: "sinh"}, {Text: "sincos"}, {Text: "exp(i*x)", Real: []string{"x"}, Also: []string{"complex(cos(x), sin(x))"}},
	} {
		p, err := Measure(t.Context(), lab.New(nil), Request{Subject: subject, Format: fp.F16, Samples: 100}, nil)
		if err != nil {
			t.Fatal(err)
		}
		names, _ := subject.Candidates()
		for _, chart := range p.Charts {
			if len(chart.Curves) != len(names) || len(chart.Curves[0].Paths) == 0 {
				t.Errorf("%s: the chart of %s has %d curves for %v", subject.Text, chart.Name, len(chart.Curves), names)
			}
		}
	}
}
