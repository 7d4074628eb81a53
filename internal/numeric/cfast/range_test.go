package cfast_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// logOfAbs has no cancellation near the unit circle, where the squares of float32s and the first sum are exact.
func logOfAbs(z complex128) float64 {
	x, y := max(math.Abs(real(z)), math.Abs(imag(z))), min(math.Abs(real(z)), math.Abs(imag(z)))
	if x < 0.5 || x > 2 {
		return math.Log(cmplx.Abs(z))
	}
	return math.Log1p(x*x-1+y*y) / 2
}

func trueLog(z complex128) complex128 { return complex(logOfAbs(z), cmplx.Phase(z)) }

func trueTanh(z complex128) complex128 {
	x := min(max(real(z), -300), 300)
	sinh, cos := math.Sinh(x), math.Cos(imag(z))
	return complex(sinh*math.Cosh(x), math.Sin(imag(z))*cos) / complex(sinh*sinh+cos*cos, 0)
}

func swapped(z complex128) complex128 { return complex(imag(z), real(z)) }

// The true values are in float64, whose range holds every square and whose error does not show beside a float32's.
var safeInRange = []struct {
	name  string
	truth func(z, w complex128) complex128
	// onAdapter is how many roundoffs WGSL lets the built-ins add, or +Inf where that has no bound.
	onAdapter float64
}{
	{"Div", func(z, w complex128) complex128 { return z / w }, 10},
	{"Recip", func(z, _ complex128) complex128 { return 1 / z }, 10},
	{"Abs", func(z, _ complex128) complex128 { return complex(cmplx.Abs(z), 0) }, 14},
	{"Sqrt", func(z, _ complex128) complex128 { return cmplx.Sqrt(z) }, 32},
	{"Arg", func(z, _ complex128) complex128 { return complex(cmplx.Phase(z), 0) }, 8192},
	{"Log", func(z, _ complex128) complex128 { return trueLog(z) }, 8192},
	{"Log10", func(z, _ complex128) complex128 { return trueLog(z) / math.Ln10 }, 8192},
	{"Tanh", func(z, _ complex128) complex128 { return trueTanh(z) }, math.Inf(1)},
	{"Tan", func(z, _ complex128) complex128 { return swapped(trueTanh(swapped(z))) }, math.Inf(1)},
}

// normalNumber has parts of any size, or of one size, or at an end of the range, or lies on an axis or near the unit circle.
func normalNumber(random *rand.Rand) complex64 {
	part := func(exponent int) float64 {
		return math.Ldexp(float64(1+random.Float32()*(1-0x1p-23)), min(max(exponent, -126), 127)) * float64(1-2*random.IntN(2))
	}
	anywhere := func() int { return random.IntN(254) - 126 }
	exponent := []int{anywhere(), anywhere(), -126, 127, random.IntN(8) - 4, -61, -41, 40}[random.IntN(8)]
	switch random.IntN(8) {
	case 0:
		return complex64(complex(part(exponent), 0))
	case 1:
		return complex64(complex(0, part(exponent)))
	case 2:
		return complex64(cmplx.Rect(1+part(-2-random.IntN(25)), part(1-random.IntN(25))))
	case 3, 4:
		return complex64(complex(part(exponent), part(anywhere())))
	}
	return complex64(complex(part(exponent+random.IntN(3)-1), part(exponent+random.IntN(5)-2)))
}

// A result within the bound of an end of the range can round past it, so these are the ends of what is promised.
const least, greatest = 0x1p-126 * (1 + 8*0x1p-24), math.MaxFloat32 * (1 - 8*0x1p-24)

func isNormalOrZero(x float64) bool {
	return x == 0 || math.Abs(x) >= least && math.Abs(x) <= greatest
}

func anyOperands(random *rand.Rand) (z, w complex64) {
	return normalNumber(random), normalNumber(random)
}

// operandsOfAnEnd have a quotient with a part at an end of the range.
func operandsOfAnEnd(random *rand.Rand) (z, w complex64) {
	for {
		w = normalNumber(random)
		q := []complex128{complex(least, least*(1+random.Float64())), complex(greatest, greatest*random.Float64())}[random.IntN(2)]
		z = complex64(q * []complex128{1, 1i, -1, -1i}[random.IntN(4)] * complex128(w))
		if isNormalOrZero(float64(real(z))) && isNormalOrZero(float64(imag(z))) {
			return z, w
		}
	}
}

// worstError returns the largest normwise error in roundoffs, over the rows whose true result is normal.
func worstError(t *testing.T, name string, truth func(z, w complex128) complex128, operands func(*rand.Rand) (z, w complex64), rows int,
	run func(in, out [][]uint64),
) (worst float64, at [2]complex64) {
	t.Helper()
	function, err := library.Builtin().Specialize("cfast."+name, kernel.Target{Format: fp.F32})
	if err != nil {
		t.Fatal(err)
	}
	random, in := rand.New(rand.NewPCG(17, 17)), make([][]uint64, 4)
	var args [][2]complex64
	for len(args) < rows {
		z, w := operands(random)
		if want := truth(complex128(z), complex128(w)); isNormalOrZero(real(want)) && isNormalOrZero(imag(want)) && want != 0 {
			args = append(args, [2]complex64{z, w})
			for i, x := range []float32{real(z), imag(z), real(w), imag(w)} {
				in[i] = append(in[i], fp.Bits(x))
			}
		}
	}
	out := column.New(2, rows)
	run(in[:len(function.Params)], out[:len(function.Result.Scalars())])
	for i, arg := range args {
		got, want := complex(fp.FromBits[float32](out[0][i]), fp.FromBits[float32](out[1][i])), truth(complex128(arg[0]), complex128(arg[1]))
		loss := cmplx.Abs(complex128(got)-want) / cmplx.Abs(want) / 0x1p-24
		if math.IsNaN(loss) {
			return math.Inf(1), arg
		}
		if loss > worst {
			worst, at = loss, arg
		}
	}
	return worst, at
}

// On the CPU each built-in is correctly rounded, and even that counts against the bound.
func TestEightRoundoffsWhereverValuesAreNormal(t *testing.T) {
	for _, f := range safeInRange {
		for _, arithmetic := range []kernel.Arithmetic{{}, {Flush: true}, {Flush: true, Contract: true}} {
			program, err := column.Compile(library.Builtin(), "cfast."+f.name, kernel.Target{Format: fp.F32, Arithmetic: arithmetic})
			if err != nil {
				t.Fatal(err)
			}
			worst, at := worstError(t, f.name, f.truth, anyOperands, testenv.Count(50_000), func(in, out [][]uint64) { program.NewRunner().Run(in, out) })
			if t.Logf("%s under %+v: %.2f roundoffs", f.name, arithmetic, worst); worst > 8 {
				t.Errorf("%s%v is %g roundoffs off", f.name, at, worst)
			}
		}
	}
}

func TestQuotientsAtTheEndsOfTheRange(t *testing.T) {
	for _, arithmetic := range []kernel.Arithmetic{{Flush: true}, {Flush: true, Contract: true}} {
		program, err := column.Compile(library.Builtin(), "cfast.Div", kernel.Target{Format: fp.F32, Arithmetic: arithmetic})
		if err != nil {
			t.Fatal(err)
		}
		quotient := func(z, w complex128) complex128 { return z / w }
		worst, at := worstError(t, "Div", quotient, operandsOfAnEnd, testenv.Count(20_000), func(in, out [][]uint64) { program.NewRunner().Run(in, out) })
		if t.Logf("under %+v: %.2f roundoffs", arithmetic, worst); worst > 8 {
			t.Errorf("Div%v is %g roundoffs off", at, worst)
		}
	}
}

func TestTheRangeIsSafeOnTheAdapter(t *testing.T) {
	device, target := gputest.Open(t), kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}
	for _, f := range safeInRange {
		if math.IsInf(f.onAdapter, 1) {
			continue
		}
		worst, at := worstError(t, f.name, f.truth, anyOperands, testenv.Count(20_000), func(in, out [][]uint64) {
			if err := gputest.Run(t.Context(), device, library.Builtin(), "cfast."+f.name, target, in, out); err != nil {
				t.Fatal(err)
			}
		})
		if t.Logf("%s on %v: %.2f roundoffs", f.name, device.Info(), worst); worst > 8+f.onAdapter {
			t.Errorf("%s%v is %g roundoffs off", f.name, at, worst)
		}
	}
}
