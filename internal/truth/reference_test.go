package truth

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

var (
	inf, nan  = math.Inf(1), math.NaN()
	minusZero = math.Copysign(0, -1)
)

const rump = "333.75*b^6 + a^2*(11*a^2*b^2 - b^6 - 121*b^4 - 2) + 5.5*b^8 + a/(2*b)"

type floats = []float64

func TestKnownValues(t *testing.T) {
	const kahan, least = "z - i*sqrt(i*z+1)*sqrt(i*z-1)", 0x1p-1074
	for _, row := range []struct {
		why, text  string
		args, want floats
		status     Status
	}{
		{"Rump's polynomial is −54767/66192", rump, floats{77617, 33096}, floats{-54767.0 / 66192}, Decided},
		{"the right side of the slit", kahan, floats{0, 0.6}, floats{0.8, 0.6}, Decided},
		{"the left side of the slit", kahan, floats{minusZero, 0.6}, floats{-0.8, 0.6}, Decided},
		{"the upper side of a cut, through a sum", "sqrt(z-1)", floats{-3, 0}, floats{0, 2}, Decided},
		{"the lower side", "sqrt(z-1)", floats{-3, minusZero}, floats{0, -2}, Decided},
		{"2k bits cancel at 2^−k", "(exp(z)-1)/z", floats{0x1p-1000, 0x1p-1001}, floats{1, 0x1p-1002}, Decided},

		{"a tie goes to the even value", "x+y", floats{1, 0x1p-53}, floats{1}, Decided},
		{"a tie is broken from afar", "x+y+2^-4000", floats{1, 0x1p-53}, floats{1 + 0x1p-52}, Decided},
		{"and from too far", "x+y+2^-9000", floats{1, 0x1p-53}, nil, Undecided},
		{"a sine breaks a subnormal tie", "sin(x)/2", floats{3 * least}, floats{least}, Decided},
		{"a tangent breaks it the other way", "tan(x)/2", floats{least}, floats{least}, Decided},
		{"a decimal factor makes a tie", "1.1*x", floats{10 * 818836295885545}, floats{11*818836295885545 + 1}, Decided},
		{"a tenth is a tenth", "0.1*10 == 1 ? 0.1+0.2-0.3 : 7", nil, floats{0}, Decided},
		{"fractions cancel to +0", "x/-3 + x/3", floats{1}, floats{0}, Decided},
		{"a half is five tenths", "fmod(0.5, 0.1)", nil, floats{0}, Decided},
		{"an identity cannot be proved", "sin(x)^2+cos(x)^2 < 1 ? 1 : 2", floats{1}, nil, Undecided},
		{"nor the side of a cut that it lies on", "sqrt(complex(-1, sin(pi*x)))", floats{1}, nil, Undecided},
		{"nor a pole", "1/sin(pi*x)", floats{1}, nil, Undecided},

		{"an overflow beyond any exponent", "exp(x)", floats{1e300}, floats{inf}, Decided},
		{"an underflow keeps its sign", "-exp(x)", floats{-1e300}, floats{minusZero}, Decided},
		{"a tower of them", "exp(-exp(exp(x)))", floats{1e300}, floats{0}, Decided},
		// cos 1e300 = −0.575 and sin 1e300 = −0.818, so the parts have the signs of cos + sin and sin − cos.
		{"huge terms are weighed against each other", "(exp(z)-1)/z", floats{1e300, 1e300}, floats{-inf, -inf}, Decided},
		{"and differently here", "(exp(z)-1)/z", floats{0.5e300, 1e300}, floats{-inf, inf}, Decided},
		{"the logistic function", "1/(1+exp(-z))", floats{-1e300, 2}, floats{minusZero, 0}, Decided},
		{"a saturated function", "tanh(x)", floats{1e300}, floats{1}, Decided},
		{"a logarithm brings it back", "log(exp(x))", floats{1e300}, floats{1e300}, Decided},
		{"no angle is known there", "sin(exp(x))", floats{1e300}, nil, Undecided},

		{"a pole", "1/(x-1)", floats{1}, floats{inf}, Special},
		{"a pole on the way", "1/(1/x)", floats{minusZero}, floats{minusZero}, Special},
		{"no value", "log(x)", floats{-1}, floats{nan}, Special},
		{"an infinite argument", "atan(x)", floats{inf}, floats{math.Pi / 2}, Special},
		{"an infinite number", "x/inf", floats{1}, floats{0}, Special},
		{"the side not taken does not matter", "x == 0 ? 1 : sin(x)/x + nan + 1/sin(pi)", floats{0}, floats{1}, Decided},
	} {
		v := New(find(t, row.text), fp.F64).SignedAt(encode(fp.F64, row.args...))
		got := decode(fp.F64, v.Rounded[:len(row.want)]...)
		if v.Status != row.status || fmt.Sprint(got) != fmt.Sprint(row.want) || v.SignIsFree != [2]bool{} {
			t.Errorf("%s: %s at %v is %v with status %d, want %v with %d", row.why, row.text, row.args, got, v.Status, row.want, row.status)
		}
	}
}

// Only a radius of 0 can prove an equality.
func TestExactResults(t *testing.T) {
	for equation := range strings.SplitSeq(`exp(0)==1; log(1)==0; log2(2^-70)==-70; log10(1000)==3; log10(0.001)==-3; exp10(22)==1e22;
		exp2(-3)==0.125; sqrt(2.25)==1.5; cbrt(-3375)==-15; rcbrt(0.125)==2; rsqrt(16)==0.25; hypot(3,4)==5; pow(81,0.75)==27; pow(-2,3)==-8;
		pow(2^1024,2^-10)==2; pow(1,pi)==1; sinpi(7)==0; cospi(2.5)==0; sinpi(0.5)==1; tanpi(0.75)==-1; tgamma(21)==2432902008176640000;
		lgamma(2)==0; cos(0)==1; cosh(0)==1; acos(1)==0; acosh(1)==0; erfc(0)==1; phi(0)==0.5; probit(0.5)==0; i^2==-1; pow(i,2)==-1;
		pow(2+i,3)==2+11i; pow(3+4i,0.5)==2+i; pow(complex(-4,0),1.5)==-8i; pow(1+i,-2)==-0.5i; sqrt(2i)==1+i; re(log(i))==0;
		(2+11i)/(2+i)==3+4i; 1/3*3==1`, ";") {
		if v := New(find(t, equation+" ? 1 : 0"), fp.F32).At(nil); v.Status != Decided || v.Rounded[0] == 0 {
			t.Errorf("%s is not seen to hold: %+v", equation, v)
		}
	}
}

func TestZeroOfUnknownSign(t *testing.T) {
	if v := New(find(t, "sin(pi*x)"), fp.F64).SignedAt(encode(fp.F64, 1)); v.Status != Decided || v.Rounded[0] != 0 || !v.SignIsFree[0] {
		t.Errorf("sin π is %+v", v)
	}
	reference, args := New(find(t, "sin(x)-x"), fp.F64), encode(fp.F64, 0x1p-1060)
	if v := reference.At(args); v.Status != Decided || v.Rounded[0] != 0 || !v.SignIsFree[0] {
		t.Errorf("At has %+v", v)
	}
	if v := reference.SignedAt(args); v.Status != Decided || v.Rounded[0] != fp.F64.Neg(0) || v.SignIsFree[0] {
		t.Errorf("SignedAt has %+v", v)
	}
}

func TestWholeRangeMapsAreDecided(t *testing.T) {
	side := uint64(256)
	if testing.Short() {
		side = 48
	}
	for _, text := range mappedFormulas {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			reference, undecided := New(find(t, text), f), uint64(0)
			coordinate := func(i uint64) uint64 { return f.Max()/(side/2-1)*(i/2) | i%2<<(f.Width()-1) }
			for i := range side * side {
				if reference.At([]uint64{coordinate(i / side), coordinate(i % side)}).Status == Undecided {
					undecided++
				}
			}
			if t.Logf("%v %s: %d undecided", f, text, undecided); undecided*1000 >= side*side {
				t.Errorf("%v %s has %d of %d undecided", f, text, undecided, side*side)
			}
		}
	}
}

func TestTrace(t *testing.T) {
	parsed := find(t, "d = 1 - cos(x); d/x^2")
	reference, x, last := New(parsed, fp.F32), big.NewFloat(0x1p-300), parsed.Results[0]
	exacts := reference.Trace(map[int][]*big.Float{0: {x}}, 700)
	// The value is ½ − x²/24 + …
	gap, _ := new(big.Float).SetMantExp(new(big.Float).Sub(exacts[last].Parts[0], big.NewFloat(0.5)), 600).Float64()
	if gap != -1.0/24 || exacts[last].Status != Decided || exacts[last].Rounded[0] != fp.F32.FromFloat64(0.5) {
		t.Errorf("the value is ½ + %v·x², and %+v", gap, exacts[last].Value)
	}

	d := parsed.Nodes[last].Args[0]
	exacts = reference.Trace(map[int][]*big.Float{0: {big.NewFloat(2)}, d: {big.NewFloat(3)}}, 64)
	if got := exacts[last].Parts[0]; got.Cmp(big.NewFloat(0.75)) != 0 {
		t.Errorf("with d given as 3, the value is %v", got)
	}
	exacts = reference.Trace(map[int][]*big.Float{0: {nil}}, 64)
	if got := exacts[last]; got.Status != Special || got.Parts[0] != nil {
		t.Errorf("at a NaN, the value is %+v", got)
	}

	parsed = find(t, "s, c = sincos(x); complex(s, c) + 1/sin(pi)")
	exacts = New(parsed, fp.F64).Trace(map[int][]*big.Float{0: {new(big.Float)}}, 64)
	if got := fmt.Sprint(exacts[1].Parts, exacts[2].Parts, exacts[parsed.Results[0]].Parts); got != "[0] [1] [<nil> <nil>]" {
		t.Errorf("the parts are %s", got)
	}
}

// The digest was taken on amd64. It must not depend on the processor, on the order of the points, or on other goroutines.
func TestResultsAreTheSameEverywhere(t *testing.T) {
	const want = 0xac70abbf6fd8958f
	var digests [3]uint64
	var group sync.WaitGroup
	for worker := range digests {
		group.Go(func() {
			const points = 600
			for i := range uint64(points) {
				seed := (i + uint64(worker)*points/3) % points
				random := rand.New(rand.NewPCG(17, seed))
				parsed, f := find(t, randomFormula(random, []string{"R", "C"}[seed%2], 3)), []fp.Format{fp.F32, fp.F64}[seed/2%2]
				var args []uint64
				for range scalarsOf(parsed.Variables) {
					args = append(args, []uint64{anyFinite(random, f), f.FromFloat64(float64(random.Int64N(1<<40)) / (1 << 38))}[min(random.IntN(4), 1)])
				}
				v, digest := New(parsed, f).At(args), fnv.New64a()
				fmt.Fprintf(digest, "{%v %v %v %v %v %v} ", v.Status, v.Rounded, v.SignIsFree, v.isFloat, v.latitude, v.near)
				fmt.Fprint(digest, v.Ulps(f, 0, v.Rounded[0]^1), v.Roundoffs(f, v.Rounded))
				digests[worker] += digest.Sum64()
			}
		})
	}
	if group.Wait(); digests != [3]uint64{want, want, want} {
		t.Errorf("the digests are %#x, want %#x", digests, uint64(want))
	}
}

func TestNothingIsAllocated(t *testing.T) {
	reference := New(find(t, "(exp(z)-1)/z"), fp.F64)
	for _, args := range [][]uint64{encode(fp.F64, 0.3, 1e200), encode(fp.F64, 1e-100, 1e-101)} {
		// The race detector empties pools at random, so the best of a few runs counts.
		least := inf
		for range 20 {
			least = min(least, testing.AllocsPerRun(1, func() { reference.At(args) }))
		}
		if least != 0 {
			t.Errorf("at %v, a point takes %v allocations", decode(fp.F64, args...), least)
		}
	}
}

// No argument may crash or hang the reference, whether it is finite or not.
func TestSpecialArgumentsOfRandomFormulas(t *testing.T) {
	for seed := range uint64(testenv.Count(10_000)) {
		random := rand.New(rand.NewPCG(18, seed))
		parsed, f := find(t, randomFormula(random, []string{"R", "C"}[seed%2], 2+random.IntN(4))), fp.Formats()[random.IntN(6)]
		values, areFinite := specialValues(f, false), true
		var args []uint64
		for i := range scalarsOf(parsed.Variables) {
			args = append(args, values[random.IntN(len(values))])
			areFinite = areFinite && f.IsFinite(args[i])
		}
		v := New(parsed, f).At(args)
		if v.Status == Decided && !areFinite || v.Status != Undecided && !v.Conforms(f, v.Rounded, 0) {
			t.Errorf("%v %s at %v is %+v", f, parsed.Text, decode(f, args...), v)
		}
	}
}
