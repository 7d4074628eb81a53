package literal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

var (
	inf       = math.Inf(1)
	nan       = math.NaN()
	minusZero = math.Copysign(0, -1)
)

var spellings = []struct {
	writer string
	re, im float64
	texts  []string
}{
	{"people", 1.5, -2, []string{"1.5-2i", " 1.5 - 2 i ", "-2i+1.5", "1.5-j2", "1.5-i*2", "+1.5-2*I", "1.5−2i", "1.5 – 2𝑖", "１．５－２ｉ", "\u200e1.5\u00a0-\u00a02j"}},
	{"people", 0, 1, []string{"i", "+j", "1i", "im"}},
	{"people", 1500, 0, []string{"1500", "1_500", "1.5×10^3", "1.5 x 10^3", "15*10**2", "1.5*^3", ".15E+4", "1500.", "01500"}},
	{"people", 0x1p1023, -0x1p-1074, []string{"2^1023-2^-1074i", "2**1023 - 2^(-1074)*i", "0x1p1023-0X1P-1074i"}},
	{"people", -inf, 1e-3, []string{"-∞+10^-3i", "-Infinity+.001i"}},
	{"Go", inf, nan, []string{"(+Inf+NaNi)"}},
	{"Go", minusZero, minusZero, []string{"(-0-0i)", "(-0x0p+00-0x0p+00i)"}},
	{"Python", 0, -0.5, []string{"-0.5j", "complex(0, -0.5)", "-0x1.0000000000000p-1j"}},
	{"Python", nan, -inf, []string{"(nan-infj)"}},
	{"NumPy", 1, 2, []string{"1.+2.j", "np.complex64(1+2j)", " (1.000e+00+2.000e+00j)"}},
	{"NumPy", -0x1.99999ap-4, 0, []string{"np.float32(-0.1)"}},
	{"MATLAB", 1e5, -inf, []string{"1.0000e+05 -        Infi"}},
	{"Julia", 1, 2e-3, []string{"1.0 + 0.002im", "ComplexF64(1, 2e-3)"}},
	{"Julia", 1, float64(float32(2e-3)), []string{"1.0f0 + 2.0f-3im", "Complex{Float32}(1,.002)", "ComplexF32(1,.002)"}},
	{"Julia", 1, 0.0999755859375, []string{"Float16(1.0) + Float16(0.1)im"}},
	{"MATLAB", 1.5, -2, []string{"1.5-2*1i", "1.5 - 1i*2", "1.5 - 2 * 1.0j", "single(1.5-2i)", "double(complex(1.5,-2))", "single(1.5)+single(-2)*1i"}},
	{"C and CUDA", 1.5, -2, []string{
		"{1.5f, -2.0f}", "{1.5,-2}", "make_cuComplex(1.5f, -2.0f)", "make_cuDoubleComplex(1.5, -2)", "std::complex<double>{1.5, -2}",
		"thrust::complex<float>(1.5,-2)", "CMPLXF(1.5, -2)", "1.5f-2*1i", "1.5f-2.0if", "1.5f-2if",
	}},
	{"PyTorch", 0.1, 2, []string{"tensor(0.1+2.j)", "tensor(0.1000+2.j, dtype=torch.complex128)", "tensor([0.1+2.j], device='cuda:0')", "array(0.1+2.j)"}},
	{"those that name f32", 0x1.99999ap-4, 0x1.99999ap-3, []string{
		"{0.1f, 0.2f}", "0.1f+0.2fi", "0.1f0 + 0.2f0im", "single(0.1+0.2i)", "double(single(0.1+0.2i))", "np.complex64(0.1+0.2j)", "make_cuComplex(0.1, 0.2)",
		"std::complex<float>(0.1,0.2)", "Array(0.1+0.2j, dtype=complex64)", "0x1.999999999999ap-4f+2e-1f*I",
	}},
	{"C, of one part", 0x1.99999ap-4, 0.2, []string{"{0.1f, 0.2}", "0.1f+0.2*I"}},
	{"Julia", -inf, nan, []string{"-Inf + NaN*im", "-Inf32 + NaN32*im"}},
	{"C and C++", 1.5, -2, []string{"(1.5,-2)", "1.5+-2i", "1.5f-2.0fi", "1.5f-2*I", "std::complex<float>(1.5f, -2e0f)", "0x1.8p0f-0x2.i"}},
	{"C and C++", 1.5, 0, []string{"(1.5)", "1.5L", "0x1.8"}},
	{"C and C++", nan, inf, []string{"(-nan(ind),inf)", "(-1.#IND00,1.#INF)"}},
	{"Fortran", 1e-300, -2.5e100, []string{"( 1.0-300, -0.25+101 )", "(1.0D-300,-2.5d+100)", "(1.0E-0300;-2.5Q100)"}},
	{"not Fortran", 1, -300, []string{"1.0-300i", "1.0-300 i"}},
	{"R", 1e-5, -2e10, []string{"1e-05-2e+10i"}},
	{"Excel", 3, -1, []string{"3-i", "3E+00-j", "=COMPLEX(3;-1)"}},
}

func sameValue(encoding uint64, want float64) bool {
	return encoding == math.Float64bits(want) || math.IsNaN(want) && fp.F64.IsNaN(encoding)
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		for _, text := range c.texts {
			re, im, err := Complex(fp.F64, text)
			if err != nil || !sameValue(re, c.re) || !sameValue(im, c.im) {
				t.Errorf("%s: %q gave %s (%v), want %v", c.writer, text, ComplexText(fp.F64, re, im, false), err, complex(c.re, c.im))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for cause, texts := range map[string][]string{
		"is not a number; write": {
			"1,2.5", "1,5", "1 2", "1+2", "1.5-30", "12.5-300", "1.0 -300", "1i+2i", "1+2i+3", "1e", "1e+", "1.2.3", ".", "-", "--1", "5-", "()", "(1,2",
			"(1,2,3)", "(1i,2)", "1.0_8", "1_0", "0x", "0x1p", "2^", "2^0.5", "2^(3", "3^2", "2 10^3", "1/3", "50%", "$5", "info", "f(1,2)", "1*", "i*", "\xff", "1\x002",
			"{1}", "{1,2,3}", "{1;2}", "{1,2)", "{}", "single(1,2)", "single{1}", "tensor(1,2)", "tensor([1., 2.])", "tensor(1, scale=2)", "2 1i", "2*3i", "2i*3",
			"1i*2i", "1i*", "2*1i*3", "if",
		},
		"range of the type":     {"1e39f", "single(1e-50i)"},
		"is missing":            {"", " \u00a0"},
		"marks a missing value": {"NA", "n/a", "#DIV/0!", "#N/A", "#####"},
		"bit pattern":           {"0x3f800000"},
		"limit of 4096":         {strings.Repeat("1", MaxLength+1)},
	} {
		for _, text := range texts {
			if _, _, err := Complex(fp.F64, text); err == nil || !strings.Contains(err.Error(), cause) || len(err.Error()) > 200 {
				t.Errorf("%q gave %v, want %q", text, err, cause)
			}
		}
	}
	if _, err := Real(fp.F32, "1+0i"); err == nil || !strings.Contains(err.Error(), `"1+0i" is complex`) {
		t.Errorf("a complex number for a real one gave %v", err)
	}
}

func TestRoundsOnce(t *testing.T) {
	// This is just above a tie in f32, and rounding it to f64 first would land on the tie.
	const text = "1.00000005960464477539062500001D0"
	if x, err := Real(fp.F32, text); err != nil || x != 0x3f800001 {
		t.Errorf("got %#x (%v)", x, err)
	}
}

func TestLosses(t *testing.T) {
	for _, c := range []struct {
		format fp.Format
		text   string
		want   Loss
	}{
		{fp.F32, "-1e39", Overflowed}, {fp.F32, "1e-46", Vanished}, {fp.F32, "1e-45", Kept}, {fp.F32, "0x0.ep-200", Vanished},
		{fp.F32, "-0.00e-99", Kept}, {fp.F32, "0x0.0p5", Kept}, {fp.F32, "inf", Kept}, {fp.F32, "nan", Kept},
		{fp.F64, "1e99999999999999999999", Overflowed}, {fp.F64, "2^-99999999999999999999", Vanished},
		{fp.E4M3, "448", Kept}, {fp.E4M3, "500", Overflowed}, {fp.E4M3, "inf", Overflowed},
	} {
		part, err := ScanReal(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if _, loss, err := part.Round(c.format); err != nil || loss != c.want {
			t.Errorf("%s in %v: loss %d (%v), want %d", c.text, c.format, loss, err, c.want)
		}
	}
}

func checkRoundTrip(t *testing.T, f fp.Format, re, im uint64) {
	t.Helper()
	same := func(x, y uint64) bool { return x == y || f.IsNaN(x) && f.IsNaN(y) }
	for _, hex := range []bool{false, true} {
		text := ComplexText(f, re, im, hex)
		if gotRe, gotIm, err := Complex(f, text); err != nil || !same(gotRe, re) || !same(gotIm, im) {
			t.Fatalf("%v: %#x, %#x as %s came back as %#x, %#x (%v)", f, re, im, text, gotRe, gotIm, err)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range fp.Formats() {
		for range 1000 {
			checkRoundTrip(t, f, random.Uint64()>>(64-f.Width()), random.Uint64()>>(64-f.Width()))
		}
	}
}

// FuzzComplex checks that whatever scans also rounds, agrees with strconv where both read it, and can be written back.
func FuzzComplex(f *testing.F) {
	for _, c := range spellings {
		for _, text := range c.texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, scans := Scan(text)
		re, im, err := Complex(fp.F64, text)
		if scans != (err == nil) {
			t.Fatalf("%q scans: %v, but rounding gave %v", text, scans, err)
		}
		if err != nil {
			return
		}
		if want, err := strconv.ParseComplex(text, 128); err == nil && (!sameValue(re, real(want)) || !sameValue(im, imag(want))) {
			t.Fatalf("%q gave %s, and strconv %v", text, ComplexText(fp.F64, re, im, false), want)
		}
		checkRoundTrip(t, fp.F64, re, im)
	})
}
