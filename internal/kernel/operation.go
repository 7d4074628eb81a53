package kernel

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

// Facts are what is known of an Op, apart from its meaning, which Arithmetic.Evaluator gives.
type Facts struct {
	Op    Op
	kind  kind
	arity int   // of a statement or a structure, whose types the verifier knows
	form  form  // of any other
	over  class // the types that own may stand for in the form

	precedence int // Go's, of an operator that stands between its operands
	// Mirrors is the comparison that gives the same answer with the operands exchanged.
	Mirrors Op
	// Rare operations are in few programs, so an interpreter holds them only when it must.
	Rare bool

	Rounds   bool    // Arithmetic.Rounding applies to it, where its result is a float
	Flushes  bool    // Arithmetic.Flush applies to it; whatever only reads or sets bits keeps subnormals
	Native   Trust   // when it is left to an adapter's own floats
	Soft     string  // the function of package soft that does it otherwise
	softCost float64 // a round figure for that function in 32 bits; 0 where it is one instruction

	// Wide names the function of package support that does it on 64-bit integers: U64 and this name or, for int64 where
	// the operation is Signed, I64 and this name.
	Wide   string
	Signed bool

	constant func(fp.Format) uint64 // its value, where the format decides that
	builtin  any                    // the function of one float32, or of two, that stands for it on the CPU
}

// Trust says when an operation is left to an adapter's own floats, which may lose subnormals, NaNs and the sign of zero.
type Trust uint8

// The degrees of trust.
const (
	Never   Trust = iota
	IfPlain       // in code that promises nothing at those edges
	IfFused       // unless the arithmetic has UnfusedFMA
	Always
)

type kind uint8

const (
	unknown   kind = iota
	statement      // has no value
	structure      // names a value, builds one, or takes one apart
	expanded       // on scalars, and only in generic IR: specialisation replaces it
	scalar         // on scalars
	lowered        // on scalars, and only in what a pass returns
)

const anyArity = -1

// A form is the types of the operands, and last that of the result.
type form []Type

// Besides concrete types, a form may hold these.
const (
	own       Type = "own"       // one type of the operation's class, the same wherever it stands
	ownPair   Type = "own pair"  // a struct of two of those
	ownWord   Type = "own word"  // the unsigned integer that holds its encoding
	count     Type = "count"     // any 32-bit integer
	converted Type = "converted" // any type to which own converts
)

var (
	nullary, unary, binary, ternary = form{own}, form{own, own}, form{own, own, own}, form{own, own, own, own}
	test, comparison, shift         = form{own, Bool}, form{own, own, Bool}, form{own, count, own}
)

// A class is a set of scalar types.
type class uint8

const (
	booleans class = 1 << iota
	int32s
	uint32s
	int64s
	uint64s
	float32s
	otherFloats

	words    = uint32s | uint64s
	integers = words | int32s | int64s
	floats   = float32s | otherFloats
	numbers  = integers | floats
)

// operations is the table of every Op. The verifier refuses any other. It checks the library when that is generated, and
// a user's scheme when it is linked.
//
// To add an intrinsic, declare it in Go, give it a row here, and give it a meaning in evaluate.go or evaluate_float.go. If
// an adapter does it itself, give it a spelling in each emit.Language. The test of random kernels takes its operations from
// this table, so it then compares the tracer, the column runner, the passes and the shader with the Go compiler:
//
//	go test ./internal/testing/agreement -run Random
var operations = []Facts{
	{Op: Block, kind: statement, arity: anyArity}, {Op: If, kind: statement, arity: 3}, {Op: For, kind: statement, arity: 4},
	{Op: Declare, kind: statement, arity: 1}, {Op: Assign, kind: statement, arity: 2},
	{Op: Return, kind: statement, arity: 1}, {Op: Break, kind: statement}, {Op: Continue, kind: statement},

	{Op: Constant, kind: structure}, {Op: Literal, kind: structure}, {Op: Zero, kind: structure}, {Op: Local, kind: structure},
	{Op: Table, kind: structure}, {Op: Member, kind: structure, arity: 1}, {Op: Index, kind: structure, arity: 2},
	{Op: Compose, kind: structure, arity: anyArity}, {Op: Call, kind: structure, arity: anyArity},

	{Op: Add, kind: scalar, form: binary, over: numbers, precedence: 4, Rounds: true, Flushes: true, Native: Always, Soft: "Add", softCost: 100, Wide: "Add"},
	{Op: Sub, kind: scalar, form: binary, over: numbers, precedence: 4, Rounds: true, Flushes: true, Native: Always, Soft: "Sub", softCost: 100, Wide: "Sub"},
	{Op: Mul, kind: scalar, form: binary, over: numbers, precedence: 5, Rounds: true, Flushes: true, Native: Always, Soft: "Mul", softCost: 100, Wide: "Mul"},
	{Op: Div, kind: scalar, form: binary, over: int32s | uint32s | floats, precedence: 5, Rounds: true, Flushes: true, Native: Always, Soft: "Div", softCost: 130},
	{Op: Min, kind: scalar, form: binary, over: numbers, Flushes: true, Native: IfPlain, Soft: "Min", softCost: 15, Wide: "Min", Signed: true},
	{Op: Max, kind: scalar, form: binary, over: numbers, Flushes: true, Native: IfPlain, Soft: "Max", softCost: 15, Wide: "Max", Signed: true},
	{Op: Negate, kind: scalar, form: unary, over: numbers, Native: IfPlain, Soft: "Neg"},
	{Op: Convert, kind: scalar, form: form{own, converted}, over: numbers, Rounds: true, Flushes: true, Native: Always, Soft: "Convert", softCost: 70},

	{Op: Equal, kind: scalar, form: comparison, over: numbers | booleans, precedence: 3, Flushes: true, Native: Always, Soft: "Equal", softCost: 6},
	{Op: NotEqual, kind: scalar, form: comparison, over: numbers | booleans, precedence: 3, Flushes: true, Native: Always, Soft: "Equal", softCost: 6},
	{Op: Less, kind: scalar, form: comparison, over: numbers, precedence: 3, Flushes: true, Native: Always, Soft: "Less", softCost: 10, Wide: "Less", Signed: true},
	{Op: LessEqual, kind: scalar, form: comparison, over: numbers, precedence: 3, Flushes: true, Native: Always, Soft: "LessEqual", softCost: 10},
	{Op: Greater, kind: scalar, form: comparison, over: numbers, precedence: 3, Mirrors: Less, Flushes: true, Native: Always, softCost: 10},
	{Op: GreaterEqual, kind: scalar, form: comparison, over: numbers, precedence: 3, Mirrors: LessEqual, Flushes: true, Native: Always, softCost: 10},

	{Op: Not, kind: scalar, form: unary, over: booleans},
	{Op: AndAlso, kind: scalar, form: binary, over: booleans, precedence: 2},
	{Op: OrElse, kind: scalar, form: binary, over: booleans, precedence: 1},
	{Op: And, kind: scalar, form: binary, over: integers | booleans, precedence: 5},
	{Op: Or, kind: scalar, form: binary, over: integers | booleans, precedence: 4},
	{Op: Xor, kind: scalar, form: binary, over: integers, precedence: 4},
	{Op: AndNot, kind: scalar, form: binary, over: integers, precedence: 5},
	{Op: Invert, kind: scalar, form: unary, over: integers},
	{Op: Remainder, kind: scalar, form: binary, over: int32s | uint32s, precedence: 5, Rare: true},
	{Op: ShiftLeft, kind: scalar, form: shift, over: integers, precedence: 5, Wide: "Shl"},
	{Op: ShiftRight, kind: scalar, form: shift, over: integers, precedence: 5, Wide: "Shr", Signed: true},
	{Op: LeadingZeros, kind: scalar, form: form{own, I32}, over: words, Wide: "LeadingZeros"},
	{Op: MulHigh, kind: scalar, form: binary, over: words, Wide: "MulHigh"},
	{Op: Select, kind: scalar, form: form{own, own, Bool, own}, over: numbers | booleans, Rare: true, Native: Always},
	{Op: Join, kind: scalar, form: form{own, own, U64}, over: uint32s, Rare: true},
	{Op: Bit, kind: scalar, form: form{own, U32}, over: booleans, Rare: true},

	{Op: Sqrt, kind: scalar, form: unary, over: floats, Rounds: true, Flushes: true, Native: Always, Soft: "Sqrt", softCost: 130},
	{Op: FMA, kind: scalar, form: ternary, over: floats, Rounds: true, Flushes: true, Native: IfFused, Soft: "FMA", softCost: 200},
	{Op: RoundToEven, kind: scalar, form: unary, over: floats, Rounds: true, Flushes: true, Native: Always, Soft: "RoundToEven", softCost: 30},
	{Op: Scale, kind: scalar, form: form{own, I32, own}, over: floats, Rounds: true, Soft: "Scale", softCost: 70},
	{Op: Exponent, kind: scalar, form: form{own, I32}, over: floats, Soft: "Exponent", softCost: 10},
	{Op: Abs, kind: scalar, form: unary, over: floats, Native: IfPlain, Soft: "Abs"},
	{Op: CopySign, kind: scalar, form: binary, over: floats, Soft: "CopySign"},
	{Op: SignBit, kind: scalar, form: test, over: floats, Soft: "SignBit"},
	{Op: IsNaN, kind: scalar, form: test, over: floats, Soft: "IsNaN"},
	{Op: IsInf, kind: scalar, form: test, over: floats, Soft: "IsInf"},
	{Op: IsFinite, kind: scalar, form: test, over: floats, Soft: "IsFinite"},
	{Op: IsNormal, kind: scalar, form: test, over: floats, Soft: "IsNormal"},
	{Op: IsZero, kind: scalar, form: test, over: floats, Soft: "IsZero"},
	{Op: Keep, kind: scalar, form: unary, over: floats, Native: Always},
	{Op: Bits, kind: scalar, form: form{own, U64}, over: floats},
	{Op: FromBits, kind: scalar, form: form{U64, own}, over: floats},

	{Op: MulAdd, kind: expanded, form: ternary, over: floats},
	{Op: TwoProduct, kind: expanded, form: form{own, own, ownPair}, over: floats},
	{Op: MulWide, kind: expanded, form: form{own, own, ownPair}, over: words},
	{Op: WordSize, kind: expanded, form: form{I32}, over: words},
	{Op: IsF64, kind: expanded, form: form{Bool}, over: floats, constant: func(f fp.Format) uint64 { return BoolBits(f == fp.F64) }},
	{Op: "fp.FormatOf", kind: expanded, form: form{FormatValue}, over: floats, constant: func(f fp.Format) uint64 { return uint64(f) }},
	{Op: RoundingOf, kind: expanded, form: form{U32}, over: floats},
	{Op: "fp.Precision", kind: expanded, form: form{I32}, over: floats, constant: func(f fp.Format) uint64 { return int32Bits(f.Precision()) }},
	{Op: "fp.MaxExponent", kind: expanded, form: form{I32}, over: floats, constant: func(f fp.Format) uint64 { return int32Bits(f.MaxExponent()) }},
	{Op: "fp.MinExponent", kind: expanded, form: form{I32}, over: floats, constant: func(f fp.Format) uint64 { return int32Bits(f.MinExponent()) }},
	{Op: "fp.Max", kind: expanded, form: nullary, over: floats, constant: fp.Format.Max},
	{Op: "fp.MinNormal", kind: expanded, form: nullary, over: floats, constant: fp.Format.MinNormal},
	{Op: "fp.Eps", kind: expanded, form: nullary, over: floats, constant: fp.Format.Eps},
	{Op: "fp.Inf", kind: expanded, form: nullary, over: floats, constant: fp.Format.Inf},
	{Op: "fp.NaN", kind: expanded, form: nullary, over: floats, constant: fp.Format.NaN},

	{Op: Flush, kind: lowered, form: unary, over: floats, Soft: "Flush"},
	{Op: NativeNegate, kind: lowered, form: unary, over: floats, Native: Always},
	{Op: NativeAbs, kind: lowered, form: unary, over: floats, Native: Always},
	{Op: ToWord, kind: lowered, form: form{own, ownWord}, over: floats},
	{Op: FromWord, kind: lowered, form: form{ownWord, own}, over: floats},
	{Op: LowWord, kind: lowered, form: form{own, U32}, over: int64s | uint64s},
	{Op: HighWord, kind: lowered, form: form{own, U32}, over: int64s | uint64s},
}

// builtins are the rest of the table: WGSL's own functions of f32.
var builtins = []struct {
	name     string
	function any
}{
	{"Sin", builtin.Sin}, {"Cos", builtin.Cos}, {"Tan", builtin.Tan}, {"Asin", builtin.Asin}, {"Acos", builtin.Acos},
	{"Atan", builtin.Atan}, {"Sinh", builtin.Sinh}, {"Cosh", builtin.Cosh}, {"Tanh", builtin.Tanh}, {"Exp", builtin.Exp},
	{"Exp2", builtin.Exp2}, {"Log", builtin.Log}, {"Log2", builtin.Log2}, {"Floor", builtin.Floor}, {"Ceil", builtin.Ceil},
	{"Trunc", builtin.Trunc}, {"InverseSqrt", builtin.InverseSqrt}, {"Atan2", builtin.Atan2}, {"Pow", builtin.Pow},
}

const builtinPackage = "builtin."

var factsByOp = func() map[Op]*Facts {
	byOp := map[Op]*Facts{}
	for i := range operations {
		byOp[operations[i].Op] = &operations[i]
	}
	for _, row := range builtins {
		facts := &Facts{Op: Op(builtinPackage + row.name), kind: scalar, form: binary, over: float32s, Native: Always, builtin: row.function}
		if _, isUnary := row.function.(func(float32) float32); isUnary {
			facts.form = unary
		}
		byOp[facts.Op] = facts
	}
	return byOp
}()

// Facts returns op's row of the table, which must not be changed. That of an unknown Op is all zeros.
//
//go:noinline
func (op Op) Facts() *Facts {
	if facts := factsByOp[op]; facts != nil {
		return facts
	}
	return new(Facts)
}

// IsOperation reports whether op computes one scalar from others, and so has a Signature and an Evaluator.
func (op Op) IsOperation() bool { return op.Facts().kind >= scalar }

// IsInfix reports whether op is written between its two operands.
func (op Op) IsInfix() bool { return op.Facts().precedence != 0 }

// IsComparison reports whether op is one of the six comparisons.
func (op Op) IsComparison() bool { return slices.Equal(op.Facts().form, comparison) }

// Builtin returns the Go name of the WGSL built-in that op is, if it is one.
func (op Op) Builtin() (name string, is bool) { return strings.CutPrefix(string(op), builtinPackage) }
