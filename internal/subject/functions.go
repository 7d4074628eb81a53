// Package subject is the one catalogue of what Argand can compute: division by each scheme, and every function and
// operator. A [Function] says what is computed and what is promised of it, and a [Candidate] is one way to compute it.
// Pasted code, GPU arrays and every study take their names, signatures, bounds and domains from here.
package subject

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// Tier is one of the two libraries.
type Tier string

// The tiers.
const (
	Precise Tier = "precise" // every format, with an error bound
	Fast    Tier = "fast"    // f32, on the adapter's built-ins
)

// ParseTier returns the tier of a name. The empty name is Precise.
func ParseTier(name string) (Tier, error) {
	switch tier := Tier(strings.ToLower(strings.TrimSpace(name))); tier {
	case "":
		return Precise, nil
	case Precise, Fast:
		return tier, nil
	}
	return "", fmt.Errorf("there is no tier %q; there are precise and fast", name)
}

// Kind is the kind of an argument or a result.
type Kind uint8

// The kinds. A complex value is two scalars of the kernel function, and any other is one.
const (
	Real Kind = iota
	Complex
	Integer
	Boolean
)

// Scalars returns how many scalars a value of this kind is.
func (k Kind) Scalars() int {
	if k == Complex {
		return 2
	}
	return 1
}

func (k Kind) String() string { return [...]string{"real", "complex", "integer", "boolean"}[k] }

// Value is an argument or a result.
type Value struct {
	Name string
	Kind Kind
	// F32 marks the side of a conversion that is f32 whatever the format.
	F32 bool
}

// Bound is what a function promises.
type Bound struct {
	// Steps is the most by which each part of a result is off the correctly rounded one; NoSteps if that is not the promise.
	Steps int
	Text  string
}

// NoSteps is the Steps of a Bound that only its Text describes.
const NoSteps = -1

// Function is an entry of the catalogue.
type Function struct {
	Name    string // C's, where it has one
	Tier    Tier
	Kernel  string // "precise.Sin"
	Params  []Value
	Results []Value
	Bound   Bound
	// Soft says that the function promises IEEE 754's bits of its float operations, so no adapter's own floats will do.
	Soft bool
	// Formats are those of the usual six that it runs in, and bf16 stands for every other narrow one.
	// The fast tier's kernels are f32; callers convert the narrower formats.
	Formats []fp.Format
	Arguments

	own *Candidate // of a function that is not in the catalogue
}

// IsExact reports whether the function never rounds.
func (f Function) IsExact() bool { return f.Bound == exact }

// IsSealed reports whether the function's code is written for the usual formats and for rounding to nearest, as
// kernel.Function describes. The others are plain operations or calls of package soft, or speak of the format itself.
func (f Function) IsSealed() bool {
	const general = " nextafter fpclassify isfinite isinf isnan isnormal signbit fabs copysign fmax fmin nan "
	return f.Tier == Precise && !f.Soft && f.Bound != rounded && !strings.Contains(general, " "+f.Name+" ")
}

// Overruns says at which ends a sealed function's value can leave the range of f64, in the sense of kernel.Ends. A complex
// power has exact zeros anywhere, as in (1 + i)², and lgamma has poles away from 0, so theirs cannot be told apart.
func (f Function) Overruns() kernel.Ends {
	switch f.Name {
	case "exp", "exp2", "exp10", "pow", "tgamma", "cexp", "cexpm1", "csin", "ccos", "csinh", "ccosh":
		return kernel.Ends{Above: true, Below: true}
	case "expm1", "sinh", "cosh", "hypot", "cabs", "cpow", "cpow_real":
		return kernel.Ends{Above: true}
	case "erfc", "phi", "ctan", "ctanh":
		return kernel.Ends{Below: true}
	}
	return kernel.Ends{}
}

// An Interval includes its ends.
type Interval struct{ Low, High float64 }

// Arguments says where a function's arguments, or their parts, lie.
type Arguments struct {
	Domain Interval // where it has a value
	Usual  Interval // where a benchmark draws them
}

// All returns a tier's functions: real ones, then complex ones. Callers must not change them.
func All(tier Tier) []Function { return catalogue()[tier] }

// Lookup finds a function by its name, in any letter case.
func Lookup(name string, tier Tier) (Function, error) {
	folded := fold(name)
	is := func(f Function) bool { return f.Name == folded }
	if i := slices.IndexFunc(All(tier), is); i >= 0 {
		return All(tier)[i], nil
	}
	if tier == Fast && slices.ContainsFunc(All(Precise), is) {
		return Function{}, fmt.Errorf("the fast tier has no %s; the precise tier has", folded)
	}
	var names []string
	for _, function := range All(tier) {
		if !strings.HasPrefix(function.Kernel, "divide.") || function.Name == "cdiv" {
			names = append(names, function.Name)
		}
	}
	if tier == Precise {
		names = append(names, "and "+schemePrefix+"SCHEME for each division scheme")
	}
	return Function{}, fmt.Errorf("there is no function %q; the %s tier has %s", name, tier, strings.Join(names, ", "))
}

func fold(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

// Check returns an error unless the function runs in a format.
func (f Function) Check(format fp.Format) error {
	if slices.Contains(f.Formats, format) || format.IsNarrow() && slices.Contains(f.Formats, fp.BF16) {
		return nil
	}
	return fmt.Errorf("%s in the %s tier does not run in %v; it runs in %s", f.Name, f.Tier, format, DescribeFormats(f.Formats))
}
