package gpu

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// Apply returns a new array that holds a function or a formula of the operands, element by element.
//
// Functions go by the names that "argand wgsl --list" prints: C's where it has one, such as "sin", "pow" and "csqrt";
// "add", "cmul" and "cdiv_real" for operators; and "cdiv_smith" for a division scheme. The prefix "fast.", as in
// "fast.sin", chooses the fast tier.
//
// A formula, such as "d/(e*d + t)", is one shader. Its operands go in the alphabetical order of its variables, or in that
// of a head such as "f(t, d, e) =". A variable is real if its operand is, and "fast." applies to the whole formula.
//
// An operand is an *Array, the [Repeat] of one, or a scalar. The arrays must have one device, length and format, and the
// kinds that the function takes; nothing is converted. A scalar is an int or any [Element], and is rounded once to the
// arrays' format. An integer may stand for a real number, but a real number is never promoted to a complex one.
//
// Apply may return while the last of its work is still queued, so a failure of the device can show in a later call. No
// result can be read until all the work before it is known to have run; if some has not, the error is ErrFault.
func Apply(ctx context.Context, function string, operands ...any) (*Array, error) {
	c, err := newCall(function, 1, nil, operands)
	if err != nil {
		return nil, err
	}
	result, err := NewArray(c.model.device, typeFor(c.Results[0], c.format), c.model.length)
	if err != nil {
		return nil, err
	}
	if err := c.run(ctx, result); err != nil {
		result.Release()
		return nil, err
	}
	return result, nil
}

// Set is [Apply] into an existing array, which may be among the operands. It needs no array operand, and gives the format
// to conversions such as "from_f32". After a cancellation or a failure of the device, only some elements may be set.
// Into an array of [ArrayIn], it returns only when the work is known to have run.
func (a *Array) Set(ctx context.Context, function string, operands ...any) error {
	return set(ctx, function, []*Array{a}, operands)
}

// SetPair is [Array.Set] for the functions with two results: sincos, modf, frexp, remquo and lgamma.
func SetPair(ctx context.Context, first, second *Array, function string, operands ...any) error {
	return set(ctx, function, []*Array{first, second}, operands)
}

// Repeated is an operand that [Repeat] has marked.
type Repeated struct{ array *Array }

// Repeat marks an operand as a short array that repeats along the others, whose length must be a multiple of its own.
// Element k of the result takes its element k mod a.Len(). Nothing is copied.
func Repeat(a *Array) Repeated { return Repeated{a} }

func set(ctx context.Context, function string, results []*Array, operands []any) error {
	c, err := newCall(function, len(results), results, operands)
	if err != nil {
		return err
	}
	return c.run(ctx, results...)
}

// A call is a function with operands that have been checked against it.
type call struct {
	subject.Function
	format   fp.Format
	model    *Array                     // one of its arrays that does not repeat, for their device and length
	operands [arrays.MaxOperands]*Array // nil for a scalar
	params   arrays.Params              // with the scalars in place
}

// A use is an array as an operand or a result.
type use struct {
	array   *Array
	role    string
	value   subject.Value
	repeats bool
}

func newCall(text string, resultCount int, results []*Array, operands []any) (*call, error) {
	function, err := lookUp(text, operands)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	c := &call{Function: function}
	if err := c.take(resultCount, results, operands); err != nil {
		return nil, fmt.Errorf("%.60s: %w", c.Name, err)
	}
	return c, nil
}

func lookUp(text string, operands []any) (subject.Function, error) {
	tier := subject.Precise
	// A point may belong to a formula's number, as in 0.5*z.
	if prefix, bare, found := strings.Cut(text, "."); found && strings.TrimSpace(prefix) != "" {
		if named, err := subject.ParseTier(prefix); err == nil {
			tier, text = named, bare
		} else if formula.IsName(prefix) && formula.IsName(bare) {
			return subject.Function{}, err
		}
	}
	var options formula.Options
	names := formula.VariablesIn(text)
	if names != nil && len(names) != len(operands) {
		return subject.Function{}, fmt.Errorf("the number of operands must be %d, for %s, not %d", len(names), strings.Join(names, ", "), len(operands))
	}
	for i, name := range names {
		t, _, _ := inspect(operands[i])
		if a, _ := operandArray(operands[i]); a != nil {
			t = a.elementType
		}
		if t.Kind != Complex {
			options.Real = append(options.Real, name)
		}
	}
	f, err := formula.Find(text, tier, options)
	if err != nil {
		return subject.Function{}, err
	}
	return f.Function(formula.Way{Tier: tier})
}

// operandArray returns the array of an operand that is no scalar.
func operandArray(operand any) (a *Array, isArray bool) {
	if marked, repeats := operand.(Repeated); repeats {
		return marked.array, true
	}
	a, isArray = operand.(*Array)
	return a, isArray
}

var ordinals = [...]string{"the first ", "the second ", "the third "}

// role returns what a message calls an operand.
func (c *call) role(i int) string {
	if c.IsFormula() {
		return "the operand " + c.Params[i].Name
	}
	return ordinals[i] + "operand"
}

func (c *call) take(resultCount int, results []*Array, operands []any) error {
	switch {
	case len(operands) != len(c.Params):
		return invalid("the number of operands must be %d, not %d", len(c.Params), len(operands))
	case resultCount < len(c.Results):
		return invalid("it has two results; use SetPair")
	case resultCount > len(c.Results):
		return invalid("it has one result; use Apply or Set")
	case len(results) == 2 && results[0] == results[1]:
		return invalid("its two results need an array each")
	}
	var uses []use
	for i, operand := range operands {
		if a, isArray := operandArray(operand); isArray {
			_, repeats := operand.(Repeated)
			c.operands[i], uses = a, append(uses, use{a, c.role(i), c.Params[i], repeats})
		}
	}
	for i, a := range results {
		role := "the result"
		if len(results) > 1 {
			role = ordinals[i] + "result"
		}
		uses = append(uses, use{a, role, c.Results[i], false})
	}
	if err := c.takeArrays(uses); err != nil {
		return err
	}
	for i, operand := range operands {
		if c.operands[i] == nil {
			if err := c.takeScalar(i, operand); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeArrays finds the format, and checks the arrays against it and each other.
func (c *call) takeArrays(uses []use) error {
	for _, u := range uses {
		if err := u.array.check(u.role); err != nil {
			return err
		}
		if kind := subject.Kind(u.array.elementType.Kind); kind != u.value.Kind {
			return c.wrongKind(u.role, kind, u.value.Kind)
		}
	}
	decides := slices.IndexFunc(uses, func(u use) bool { return u.array.elementType.isFloat() && !u.value.F32 })
	if decides < 0 {
		return invalid("no array gives it a format; pass one as an operand, or call Set on one of the result's type")
	}
	c.format = uses[decides].array.elementType.Format
	for _, u := range uses {
		if want := typeFor(u.value, c.format); u.array.elementType != want {
			return invalid("%s is %v; with %s in %v it must be %v", u.role, u.array.elementType, uses[decides].role, c.format, want)
		}
	}
	if err := c.Check(c.format); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return c.takeLength(uses)
}

// takeLength finds the model, and checks the other arrays' lengths against it.
func (c *call) takeLength(uses []use) error {
	first := slices.IndexFunc(uses, func(u use) bool { return !u.repeats })
	if first < 0 {
		return invalid("every array repeats, so none gives the length; leave the long one unmarked, or call Set")
	}
	c.model = uses[first].array
	for _, u := range uses {
		switch own, long := u.array.length, c.model.length; {
		case own == long:
		case !u.repeats:
			return invalid("%s has %d elements, and %s has %d; to repeat a short operand, mark it with Repeat", uses[first].role, long, u.role, own)
		case own == 0 || long%own != 0:
			return invalid("%s has %d elements, which is no multiple of the %d that %s repeats", uses[first].role, long, own, u.role)
		}
	}
	return nil
}

// repeats reports whether an operand is an array that is shorter than the result.
func (c *call) repeats(a *Array) bool { return a != nil && a.length != c.model.length }

func (c *call) takeScalar(i int, scalar any) error {
	role, want := c.role(i), arrays.TypeOf(c.Params[i], c.format)
	t, value, ok := inspect(scalar)
	var encodings [2]uint64
	switch kind := subject.Kind(t.Kind); {
	case !ok:
		return invalid("%s has the type %T; it must be an *Array, an int or an Element", role, scalar)
	case kind != want.Kind && (kind != subject.Integer || want.Kind != subject.Real):
		return c.wrongKind(role, kind, want.Kind)
	case want.Kind != subject.Integer:
		encodings = [2]uint64{want.Format.FromFloat64(real(value)), want.Format.FromFloat64(imag(value))}
	case real(value) < math.MinInt32 || real(value) > math.MaxInt32:
		return invalid("%s, %v, does not fit in an int32", role, scalar)
	default:
		encodings[0] = uint64(uint32(int32(real(value))))
	}
	copy(c.params.Operands[i].Scalar[:], want.Pack([][]uint64{encodings[:1], encodings[1:]}[:want.Kind.Scalars()]...))
	return nil
}

// wrongKind names the functions that differ from this one only in their kinds, since one of them is likely meant.
func (c *call) wrongKind(role string, got, want subject.Kind) error {
	kin := []string{"c" + c.Name, strings.TrimPrefix(c.Name, "c"), c.Name + "_real", "real_" + c.Name}
	kin = slices.DeleteFunc(kin, func(name string) bool {
		return name == c.Name || !slices.ContainsFunc(subject.All(c.Tier), func(f subject.Function) bool { return f.Name == name })
	})
	if len(kin) == 0 {
		return invalid("%s is %v, and must be %v", role, got, want)
	}
	return invalid("%s is %v, and must be %v; see also %s", role, got, want, strings.Join(kin, ", "))
}
