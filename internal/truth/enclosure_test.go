//go:build !js

package truth

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/mpfr"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/ball"
	"github.com/argand/argand/internal/truth/meaning"
	"github.com/argand/argand/internal/truth/oracle"
)

// hardArguments draws from the places where a reference goes wrong: zeros and cuts, poles and branch points and their
// neighbours, numbers of few bits that make ties and exact results, and the ends of the range.
func hardArguments(random *rand.Rand, f fp.Format, scalars []subject.Value) (args []uint64) {
	for i, scalar := range scalars {
		f := formatOf(scalar, f)
		if f == 0 {
			args = append(args, uint64(uint32(int32(random.Uint32())>>random.IntN(32))))
			continue
		}
		var x uint64
		switch random.IntN(14) {
		case 0:
		case 1:
			x = f.FromFloat64(1)
		case 2:
			x = f.FromFloat64(float64(random.IntN(40)) / 4)
		case 3:
			x = f.Next(f.FromFloat64([]float64{0.5, 1, 1, 2, 3, math.Pi / 2, math.Pi, math.Sqrt2 / 2}[random.IntN(8)]), random.Int64N(5)-2)
		case 4:
			x = f.FromFloat64(math.Ldexp(float64(random.IntN(8)), random.IntN(2*f.Precision()+4)-f.Precision()-4))
		case 5:
			x = []uint64{1 + random.Uint64N(7), f.MinNormal(), f.Max() - random.Uint64N(3)}[random.IntN(3)]
		case 6:
			x = anyFinite(random, f)
		case 7:
			x = f.FromFloat64(math.Ldexp(random.Float64(), random.IntN(120)-60))
		case 8:
			x = f.FromFloat64(30 * random.Float64())
		case 9:
			if i > 0 && formatOf(scalars[i-1], f) == f {
				x = f.Next(args[i-1], random.Int64N(3)-1)
			}
		default:
			x = f.FromFloat64(random.NormFloat64())
		}
		args = append(args, min(f.Abs(x), f.Max())|uint64(random.IntN(3)/2)<<(f.Width()-1))
	}
	return args
}

// A trial compares the reference with the peer at one point.
type trial struct {
	*testing.T
	formula *formula.Formula
	format  fp.Format
	args    []uint64
	tally   *tally

	peer      peer
	values    [][]mpfr.Number // of each node; nil where the peer cannot say
	isRounded []bool          // by the peer, at each node or on the way to it
}

type tally struct{ points, balls, decided, judged, undecided int }

func (t *trial) fail(format string, args ...any) {
	t.Helper()
	var point []float64
	for i, scalar := range scalarsOf(t.formula.Variables) {
		point = append(point, decode(formatOf(scalar, t.format), t.args[i])...)
	}
	t.Errorf("%v %s at %x: %s", t.format, t.formula.Text, point, fmt.Sprintf(format, args...))
}

var erfOrGamma = regexp.MustCompile(`erf|phi|probit|gamma`)

// run checks every node's ball on both rungs and at the precision that decided, and then the decided value. The peer has 256
// bits more than any of those, so its own roundings do not show beside a radius.
func (t *trial) run(random *rand.Rand) {
	var v Value
	reference := New(t.formula, t.format)
	last := reference.find(&v, t.args, random.IntN(8) == 0)
	passes := []int64{35 + random.Int64N(ball.ShortGoal-34), ball.ShortBits + 1 + random.Int64N(200), last}
	t.tally.points++
	switch v.Status {
	case Undecided:
		t.tally.undecided++
		passes = passes[:2]
	case Decided:
		t.tally.decided++
	}
	t.peer = peer{mpfr.NewCalculator(int(slices.Max(passes)) + 256), t.format}
	defer t.peer.Close()
	if t.peer.Bits > 2*MaxErfGammaBits && erfOrGamma.MatchString(t.formula.Text) {
		passes, t.peer.Bits = passes[:2], 600 // MPFR would take seconds
	}
	t.evaluatePeer()
	e := reference.evaluation()
	defer evaluations.Put(e)
	var agreed []bool
	for _, bits := range passes {
		e.start(bits)
		e.giveArguments(t.args)
		agreed = t.checkBalls(e, bits)
	}
	if v.Status == Decided && len(passes) == 3 && !slices.ContainsFunc(t.formula.Results, func(node int) bool { return !agreed[node] }) {
		t.checkValue(&v, reference)
	}
}

func (t *trial) evaluatePeer() {
	t.values, t.isRounded = make([][]mpfr.Number, len(t.formula.Nodes)), make([]bool, len(t.formula.Nodes))
	args := t.args
	for i, n := range t.formula.Nodes {
		if n.Op == formula.Variable {
			for _, x := range decode(formatOf(t.formula.Variables[i], t.format), args[:n.Kind.Scalars()]...) {
				t.values[i], args = append(t.values[i], t.peer.Float(x)), args[1:]
			}
			continue
		}
		operands, areFinite := make([][]mpfr.Number, len(n.Args)), true
		for j, arg := range n.Args {
			operands[j] = t.values[arg]
			isFinite := operands[j] != nil && !slices.ContainsFunc(operands[j], func(x mpfr.Number) bool { return !t.peer.Holds("number_p", x) })
			areFinite = areFinite && (isFinite || n.Op == formula.Choose && j > 0)
		}
		if areFinite {
			t.values[i] = t.peer.node(n, operands)
		}
		t.isRounded[i] = t.peer.HasRounded() || t.hasRoundedOperand(i)
	}
}

// checkBalls returns the nodes at which the peer can be followed further. It cannot once it has rounded what the reference
// has exactly, such as 0.1·10, or has chosen another sign where that is free.
func (t *trial) checkBalls(e *evaluation, bits int64) (agreed []bool) {
	agreed = make([]bool, len(t.values))
	for node, n := range t.formula.Nodes {
		operands := n.Args
		if n.Op == formula.Choose && agreed[n.Args[0]] {
			operands = n.Args[1:2]
			if t.peer.isZero(t.values[n.Args[0]][0]) {
				operands = n.Args[2:]
			}
		}
		if t.values[node] == nil || slices.ContainsFunc(operands, func(arg int) bool { return !agreed[arg] }) {
			continue
		}
		agreed[node] = true
		for part, x := range e.partsOf(node) {
			follows, fault := t.checkBall(x, e.values[node].Latitude, node, part)
			if agreed[node] = agreed[node] && follows; fault != "" && !t.fitsBesideAJump(x, node, part) {
				t.fail("at %d bits, part %d of node %d %s", bits, part, node, fault)
			}
		}
	}
	return agreed
}

func (t *trial) checkBall(x *ball.Ball, latitude meaning.Latitude, node, part int) (follows bool, fault string) {
	want := t.values[node][part].Big(2 * ball.FloatRange)
	midpoint, radius := x.Float()
	switch {
	case x.IsUnknown() || latitude.Whole != 0 && (want == nil || want.IsInf()):
		return false, ""
	case x.IsNaN() || want == nil:
		if !x.IsNaN() || want != nil {
			return false, fmt.Sprintf("is %.20g, want %.20g", midpoint, want)
		}
		return false, ""
	case midpoint == nil:
		return true, ""
	}
	t.tally.balls++
	gap, exponent := new(big.Float), t.values[node][part].Exponent()
	switch {
	case x.IsInf() || want.IsInf():
		if !x.IsInf() || midpoint.Cmp(want) != 0 {
			return false, fmt.Sprintf("is %.20g, want %.20g", midpoint, want)
		}
		return false, ""
	case midpoint.IsInf() || midpoint.Sign() == 0 && radius.Sign() == 0 && !x.IsZero():
		if midpoint.Signbit() != want.Signbit() || midpoint.IsInf() != (exponent > 0) || max(exponent, -exponent) < ball.FloatRange {
			return false, fmt.Sprintf("is beyond %v, want the exponent %d", midpoint, exponent)
		}
		return true, ""
	case x.IsZero() && want.Sign() == 0 && x.SignBit() != want.Signbit():
		if latitude.Parts[part] == 0 {
			return false, fmt.Sprintf("is %v, want %v", midpoint, want)
		}
		return false, ""
	case gap.Sub(midpoint, want).Abs(gap).Cmp(radius) <= 0:
		return true, ""
	}
	// A gap is the peer's own if it is far below the reference's precision, at the size of what the peer rounded.
	scale := exponent
	if t.hasRoundedOperand(node) {
		for _, arg := range append([]int{node}, t.formula.Nodes[node].Args...) {
			for _, operand := range t.values[arg] {
				scale = max(scale, operand.Exponent())
			}
		}
	}
	if int64(gap.MantExp(nil)) < scale-int64(t.peer.Bits)+128 {
		return false, ""
	}
	return false, fmt.Sprintf("is %s ± %s, want %s", brief(midpoint), brief(radius), brief(want))
}

// fitsBesideAJump reports whether the peer agrees once an operand that it rounded is moved by a few of its last bits. So
// fmod(0.5, 0.1) is 0, though the peer's tenth is a little too high.
func (t *trial) fitsBesideAJump(x *ball.Ball, node, part int) bool {
	n, p, first := t.formula.Nodes[node], t.peer, t.values[node]
	defer func() { t.values[node] = first }()
	for i, arg := range n.Args {
		for j, scalar := range t.values[arg] {
			for _, side := range []string{"add", "sub"} {
				var operands [][]mpfr.Number
				for _, other := range n.Args {
					operands = append(operands, slices.Clone(t.values[other]))
				}
				operands[i][j] = p.Real(side, scalar, p.Real("mul", scalar, p.Real("exp2", p.Float(float64(16-p.Bits)))))
				if t.values[node] = p.node(n, operands); t.isRounded[arg] && t.values[node] != nil {
					if _, fault := t.checkBall(x, meaning.Latitude{}, node, part); fault == "" {
						return true
					}
				}
			}
		}
	}
	return false
}

func brief(x *big.Float) string { return x.Text('x', 36) }

func (t *trial) hasRoundedOperand(node int) bool {
	return slices.ContainsFunc(t.formula.Nodes[node].Args, func(arg int) bool { return t.isRounded[arg] })
}

func (t *trial) checkValue(v *Value, reference *Reference) {
	t.tally.judged++
	part := 0
	for _, node := range t.formula.Results {
		for _, x := range t.values[node] {
			exact, f := x.Big(ball.FloatRange), reference.steps[node].format.Format
			want := oracle.Round(f, exact)
			if n, _ := exact.Int64(); !v.isFloat[part] {
				want = uint64(uint32(n))
			} else if v.SignIsFree[part] {
				want = f.Abs(want)
			}
			if v.Rounded[part] != want {
				t.fail("part %d is encoded as %#x, want %#x", part, v.Rounded[part], want)
			} else if v.isFloat[part] && f.IsFinite(want) {
				t.checkUlps(v, f, part, exact)
			}
			part++
		}
	}
}

// checkUlps measures the correctly rounded value. Within a millionth of an ulp below a power of two, either binade's ulp will do.
func (t *trial) checkUlps(v *Value, f fp.Format, part int, exact *big.Float) {
	place := f.MinExponent() - f.Precision() + 1
	if exact.Sign() != 0 {
		place = max(place, exact.MantExp(nil)-f.Precision())
	}
	gap := new(big.Float).SetPrec(64).Sub(big.NewFloat(f.Float64(v.Rounded[part])), exact)
	want, _ := gap.SetMantExp(gap, -place).Float64()
	if got := v.Ulps(f, part, v.Rounded[part]); !(math.Abs(got-math.Abs(want)) < 1e-6) {
		t.fail("part %d is rounded by %v ulps, want %v", part, got, math.Abs(want))
	}
}

func TestRandomFormulasAgainstMPFR(t *testing.T) {
	mpfr.Require(t)
	var counts tally
	for seed := range uint64(testenv.Count(20_000)) {
		random := rand.New(rand.NewPCG(14, seed))
		parsed := find(t, randomFormula(random, []string{"R", "C"}[seed%2], 1+random.IntN(4)))
		f := []fp.Format{fp.F64, fp.F64, fp.F64, fp.F32, fp.F32, fp.F16, fp.BF16, fp.E5M2, fp.E4M3}[random.IntN(9)]
		(&trial{T: t, formula: parsed, format: f, args: hardArguments(random, f, scalarsOf(parsed.Variables)), tally: &counts}).run(random)
	}
	if t.Logf("%+v", counts); counts.judged < counts.decided*9/10 || counts.undecided > counts.points/50 {
		t.Errorf("too few points were judged: %+v", counts)
	}
}

// No single function is ever undecided.
func TestEveryFunctionAgainstMPFR(t *testing.T) {
	mpfr.Require(t)
	var counts tally
	for index, function := range subject.All(subject.Precise) {
		random := rand.New(rand.NewPCG(15, uint64(index)))
		for i := range testenv.Count(120) {
			f, before := fp.Formats()[min(i%8, 5)], counts.undecided
			trial := trial{T: t, formula: formula.Of(function), format: f, args: hardArguments(random, f, scalarsOf(function.Params)), tally: &counts}
			if trial.run(random); counts.undecided > before {
				trial.fail("undecided")
			}
		}
	}
	if t.Logf("%+v", counts); counts.judged < counts.decided*95/100 {
		t.Errorf("too few points were judged: %+v", counts)
	}
}

// The peer's exponents reach 2^62, well into the numbers whose exponent is a ball of its own.
func TestFarExponentsAgainstMPFR(t *testing.T) {
	mpfr.Require(t)
	var counts tally
	random := rand.New(rand.NewPCG(16, 0))
	for _, text := range []string{
		"(exp(z)-1)/z", "1/(1+exp(-z))", "tanh(z)", "sinh(z)/cosh(z)", "exp(x)*exp(y-x)*exp(-y)", "exp(x+1)/exp(x)", "log(exp(x)+exp(y))",
		"log(exp(z))", "sqrt(exp(x))/exp(x/2)", "atan2(exp(x),-exp(y))", "log(erfc(x/2^16))", "log(abs(tgamma(x/64+0.25)))", "log(abs(x^9999)^9999)",
		"sin(exp(-abs(x)))*exp(abs(x))", "log((exp(x/2^20)^9999)^9999)", "log2(exp2(x)^4096)", "asinh(sinh(x))", "cbrt(exp(x))*exp(-x/3)",
	} {
		parsed := find(t, text)
		for range testenv.Count(100) {
			x := math.Ldexp(random.NormFloat64(), 24+random.IntN(22))
			y := []float64{x, x + random.NormFloat64(), random.NormFloat64(), math.Ldexp(random.NormFloat64(), 24+random.IntN(22))}[random.IntN(4)]
			(&trial{T: t, formula: parsed, format: fp.F64, args: encode(fp.F64, x, y), tally: &counts}).run(random)
		}
	}
	if t.Logf("%+v", counts); counts.judged < counts.points*9/10 {
		t.Errorf("too few points were judged: %+v", counts)
	}
}
