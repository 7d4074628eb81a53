package kernel

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

// This file says where an arithmetic's rounding reaches, and computes a function in a wider format than its caller's.

// A call of a function of this package is an operation on floats too, and rounds as its caller does.
const softPackage = "soft."

// Ends says at which ends a function's value can leave the range of f64, when its arguments are finite.
type Ends struct {
	// Above says that an infinity is an overflow, unless the first argument, real or complex, is zero.
	Above bool `json:"above,omitempty"`
	// Below says that a zero in the i-th part of the result is an underflow, unless one of the first i scalars is zero.
	Below bool `json:"below,omitempty"`
}

const anyRounding = fp.TowardZero | fp.Saturate

// withRounding adds a rounding to the formats among some constants, which is how package soft takes it.
func withRounding(known []*Node, rounding fp.Rounding) []*Node {
	known = slices.Clone(known)
	for i, value := range known {
		if value != nil && value.Type == FormatValue {
			known[i] = NewConstant(FormatValue, value.Value|uint64(rounding))
		}
	}
	return known
}

// formatNames returns the words for a constant of the type FormatValue.
func formatNames(value uint64) []string {
	names := []string{fp.Format(value &^ uint64(anyRounding)).String()}
	if rounding := fp.Rounding(value) & anyRounding; rounding != fp.Nearest {
		names = append(names, strings.Split(rounding.String(), "+")...)
	}
	return names
}

func isOverOneFloat(generic *Function) bool {
	return slices.Equal(generic.TypeParams, []Constraint{AnyFloat})
}

// unsealed returns the function to specialise in place of one that may be Sealed. Saturation changes nothing but the
// last conversion. A direction needs to know on which side of a value the result lies, so it takes the most digits.
func unsealed(generic *Function, types []Type, rounding fp.Rounding) *Function {
	if !generic.Sealed || !isOverOneFloat(generic) || rounding == fp.Nearest && slices.Contains(fp.Formats(), types[0].Format()) {
		return generic
	}
	wide := F32
	if rounding.Direction() != fp.Nearest || types[0] == F64 {
		wide = F64
	}
	return widened(generic, wide, fp.Nearest, func(x *Node, part int) *Node {
		if rounding.Direction() != fp.Nearest && generic.Overruns != (Ends{}) {
			x = roundedAtEnds(generic, x, part, rounding)
		}
		// Where nothing is wider there is no conversion, so a scaling by 1 must saturate.
		if wide == types[0] && rounding&fp.Saturate != 0 {
			x = NewNode(Scale, wide, x, NewConstant(I32, 0))
		}
		return x
	})
}

// roundedAtEnds returns x, a part of generic's result, with the rounding applied to an overflow or an underflow.
func roundedAtEnds(generic *Function, x *Node, part int, rounding fp.Rounding) *Node {
	finite := NewConstant(Bool, 1)
	var nonzero []*Node
	for _, param := range generic.Params {
		argument := NewLocal(param.Name, param.Type)
		finite = NewNode(AndAlso, Bool, finite, NewNode(IsFinite, Bool, argument))
		nonzero = append(nonzero, NewNode(Not, Bool, NewNode(IsZero, Bool, argument)))
	}
	overflows, underflows := nonzero[0], nonzero[0]
	if !generic.Result.IsScalar() {
		overflows = NewNode(OrElse, Bool, nonzero[0], nonzero[1])
	}
	if part == 1 {
		underflows = NewNode(AndAlso, Bool, nonzero[0], nonzero[1])
	}
	when := func(can bool, does *Node) *Node {
		return NewNode(AndAlso, Bool, NewConstant(Bool, BoolBits(can)), NewNode(AndAlso, Bool, finite, does))
	}
	return &Node{
		Op: Call, Type: x.Type, Name: Support + "RoundAtEnds", Types: []Type{x.Type}, Rounding: rounding,
		Args: []*Node{x, when(generic.Overruns.Above, overflows), when(generic.Overruns.Below, underflows)},
	}
}

// widened returns a function of the same form, which converts its floats to a wider type, calls generic under a
// rounding, and converts back what finish makes of each part of the result.
func widened(generic *Function, wide Type, rounding fp.Rounding, finish func(x *Node, part int) *Node) *Function {
	own, wideTypes := TypeParameter(0), []Type{wide}
	call := &Node{Op: Call, Type: generic.Result.Instantiate(wideTypes), Name: generic.Name, Types: wideTypes, Rounding: rounding}
	for _, param := range generic.Params {
		call.Args = append(call.Args, mapFloats(NewLocal(param.Name, param.Type), param.Type, wide, func(x *Node) *Node {
			return NewNode(Convert, wide, x)
		}))
	}
	// No source can give a local this number.
	result := NewLocal("wide#0", call.Type)
	body := []*Node{{Op: Declare, Name: result.Name, Args: []*Node{call}}}
	part := -1
	body = append(body, NewNode(Return, "", mapFloats(result, generic.Result, own, func(x *Node) *Node {
		part++
		return NewNode(Convert, own, finish(x, part))
	})))
	wrapper := *generic
	wrapper.Name, wrapper.Body, wrapper.Sealed, wrapper.widens = generic.Name+"In"+strings.ToUpper(string(wide)), NewNode(Block, "", body...), false, true
	return &wrapper
}

// mapFloats rebuilds a value of the generic type t, with float for its type parameter, and convert applied to each such scalar.
func mapFloats(value *Node, t, float Type, convert func(*Node) *Node) *Node {
	switch {
	case t == TypeParameter(0):
		return convert(value)
	case t.IsScalar():
		return value
	}
	built, held := NewNode(Compose, t.Instantiate([]Type{float})), value.Type.Members()
	for i, member := range t.Members() {
		part := NewNode(Index, held[i], value, NewConstant(I32, uint64(i)))
		if t.IsStruct() {
			_, fields := t.Struct()
			part = &Node{Op: Member, Type: held[i], Name: fields[i].Name, Value: uint64(i), Args: []*Node{value}}
		}
		built.Args = append(built.Args, mapFloats(part, member, float, convert))
	}
	return built
}
