package lab

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/formula"
)

type complexF64 = core.Complex[float64]

// checkFormula holds a formula of z and the real t to the library's own calls, and returns the lab's error.
func checkFormula(t *testing.T, l *Lab, request EvalRequest, want func(z complexF64, t float64) complexF64) error {
	t.Helper()
	const rows = 40
	f, source := fp.F64, cases.NewSource(fp.F64, 1)
	request.Format, request.Real, request.Arguments = f, []string{"t"}, make([][]uint64, 3)
	for i := range 3 * rows {
		request.Arguments[i%3] = append(request.Arguments[i%3], source.Near(0, 2))
	}
	got, err := l.Eval(t.Context(), request, nil)
	for row := 0; err == nil && row < rows; row++ {
		in := request.Arguments
		z := want(core.New(f.Float64(in[1][row]), f.Float64(in[2][row])), f.Float64(in[0][row])).Complex128()
		if !f.Same(got[0][row], fp.Bits(real(z))) || !f.Same(got[1][row], fp.Bits(imag(z))) {
			t.Fatalf("%s: row %d of %.40s is %v, %v; want %v", l.Device().Name, row, request.Function, f.Float64(got[0][row]), f.Float64(got[1][row]), z)
		}
	}
	return err
}

func TestAFormulaIsTheLibrarysCallsOneByOne(t *testing.T) {
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		err := errors.Join(
			checkFormula(t, l, EvalRequest{Function: "(exp(z) - t)/z"}, func(z complexF64, t float64) complexF64 { return z.Exp().SubReal(t).Div(z) }),
			checkFormula(t, l, EvalRequest{Function: "(z + t)/z", Scheme: "smith"}, func(z complexF64, t float64) complexF64 {
				w := z.Complex128()
				return core.New(divide.Smith(real(w)+t, imag(w), real(w), imag(w)))
			}),
		)
		if err != nil {
			t.Error(err)
		}
	}
}

// A software adapter interprets these, and may end its loops before the longer is done.
func TestTheLongestFormulasAreRightOrRefused(t *testing.T) {
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		for _, calls := range []int{formula.MaxCalls, 3} {
			request := EvalRequest{Function: strings.Repeat("pow(", calls) + "t*z" + strings.Repeat(", z)", calls)}
			err := checkFormula(t, l, request, func(z complexF64, t float64) complexF64 {
				w := z.MulReal(t)
				for range calls {
					w = w.Pow(z)
				}
				return w
			})
			mayRefuse := calls == formula.MaxCalls && l.device != nil && l.device.Info().Software
			if err != nil && (!mayRefuse || !errors.Is(err, gpu.ErrFault) || !strings.Contains(err.Error(), "65535 trips")) {
				t.Errorf("%s, %d calls: %v", l.Device().Name, calls, err)
			}
		}
	}
}

func TestAFormulaUnderEachArithmetic(t *testing.T) {
	// The first square is 1 + 2^−12 + 2^−26, and the second is subnormal.
	in := [][]uint64{{fp.Bits[float32](1 + 0x1p-13), fp.Bits[float32](0x1p-70)}, {fp.Bits[float32](1), 0}}
	for arithmetic, want := range map[Arithmetic][2]float32{
		"": {0x1p-12, 0x1p-140}, FTZ: {0x1p-12, 0}, FMA: {0x1p-12 + 0x1p-26, 0x1p-140},
	} {
		for _, l := range []*Lab{New(nil), onGPU(t)} {
			got, err := l.Eval(t.Context(), EvalRequest{Function: "x*x - y", Real: []string{"x", "y"}, Format: fp.F32, Arithmetic: arithmetic, Arguments: in}, nil)
			if err != nil || !slices.Equal(got[0], []uint64{fp.Bits(want[0]), fp.Bits(want[1])}) {
				t.Errorf("%s under %q: %#x, %v; want %x", l.Device().Name, arithmetic, got, err, want)
			}
		}
	}
}

func TestEvalRefusesSettingsThatItWouldIgnore(t *testing.T) {
	for want, request := range map[string]EvalRequest{
		"cdiv is a function":    {Function: "cdiv", Scheme: "smith"},
		"takes no arithmetic":   {Function: "dot", Arithmetic: FTZ},
		"only the precise tier": {Function: "2*z", Tier: "fast", Arithmetic: FTZ},
		"has no variables":      {Function: "dot", Real: []string{"x"}},
		"running on the CPU":    {Function: "2*z", Arithmetic: Hardware},
		"smyth":                 {Function: "1/z", Scheme: "smyth"},
	} {
		request.Format, request.Arguments = fp.F32, make([][]uint64, 2)
		if request.Function == "cdiv" {
			request.Arguments = make([][]uint64, 4)
		}
		if _, err := New(nil).Eval(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
