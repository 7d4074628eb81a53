package divide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

// Scheme is one way to compute (a + bi) / (c + di): an entry of the catalogue.
type Scheme struct {
	Name     string `json:"name"`     // as flags and links spell it: "baudin-smith"
	Function string `json:"function"` // the generic function in this package: "BaudinSmith"
	File     string `json:"file"`     // the file in this package that holds Function
	Summary  string `json:"summary"`  // the idea, in a line
	Formula  string `json:"formula"`  // each operation rounds once, in the order that the brackets give
	Source   string `json:"source"`   // where the method was published
	Promise  string `json:"promise"`  // what it guarantees, and where it fails

	Formats   []fp.Format `json:"formats"`                 // those of the usual six that it runs in; see Supports
	Cost      Cost        `json:"cost"`                    // on an ordinary operand, in f32 and narrower formats
	CostF64   Cost        `json:"costF64"`                 // the same in f64
	Libraries []Library   `json:"libraries" ts:"nullable"` // who ships it

	// Alias is set by Lookup for a name that is a library's and not the scheme's own. See [Scheme.Library].
	Alias string `json:"alias,omitempty"`
	// Note is set by Lookup for a library's name. It says which version, device and arithmetic the scheme
	// stands for, and what that library does elsewhere. Show it to the user.
	Note string `json:"note,omitempty"`

	// F32 and F64 are the scheme as compiled Go, in IEEE arithmetic whatever a library's may be. F64 is nil where the
	// scheme does not support f64.
	F32 func(a, b, c, d float32) (re, im float32) `json:"-"`
	F64 func(a, b, c, d float64) (re, im float64) `json:"-"`
}

// Supports reports whether the scheme runs in format f.
func (s Scheme) Supports(f fp.Format) bool {
	return slices.Contains(s.Formats, f) || f.IsNarrow() && slices.Contains(s.Formats, fp.BF16)
}

// Library returns the library by whose name Lookup found the scheme, if it did.
func (s Scheme) Library() (Library, bool) {
	i := slices.IndexFunc(s.Libraries, func(l Library) bool { return slices.Contains(l.Aliases, s.Alias) })
	if i < 0 {
		return Library{}, false
	}
	return s.Libraries[i], true
}

// CostIn returns the scheme's cost in format f.
func (s Scheme) CostIn(f fp.Format) Cost {
	if f == fp.F64 {
		return s.CostF64
	}
	return s.Cost
}

// Cost counts the rounded operations that a scheme performs on an ordinary operand, such as (1 + 2i) / (4 + 3i).
// Comparisons, conversions and changes of sign are not counted.
type Cost struct {
	Add     int  `json:"add"`     // additions and subtractions
	Mul     int  `json:"mul"`     // multiplications
	Div     int  `json:"div"`     // divisions
	FMA     int  `json:"fma"`     // fused multiply-adds
	Scale   int  `json:"scale"`   // scalings by a computed power of two
	Wide    bool `json:"wide"`    // the operations are in a wider format than the operands
	Integer bool `json:"integer"` // the work is in long integers, and the counts are zero
}

// Weight ranks costs, cheapest first. It is a convention and no timing: a division counts as four other operations,
// work in a wider format counts double, and long integers are dearer than any floating-point scheme.
func (c Cost) Weight() int {
	const division, longIntegers = 4, 1000
	if c.Integer {
		return longIntegers
	}
	weight := c.Add + c.Mul + c.FMA + c.Scale + division*c.Div
	if c.Wide {
		return 2 * weight
	}
	return weight
}

// String lists the counts: "3 add, 6 mul, 2 div".
func (c Cost) String() string {
	if c.Integer {
		return "long integers"
	}
	var terms []string
	names := [...]string{"add", "mul", "div", "fma", "scale"}
	for i, count := range [...]int{c.Add, c.Mul, c.Div, c.FMA, c.Scale} {
		if count > 0 {
			terms = append(terms, fmt.Sprint(count, " ", names[i]))
		}
	}
	if c.Wide {
		return strings.Join(terms, ", ") + ", widened"
	}
	return strings.Join(terms, ", ")
}

// Library says which scheme a library ships. One that differs by device, version or option has an entry for each.
type Library struct {
	Name       string   `json:"name"`                                 // "PyTorch"
	Version    string   `json:"version"`                              // the version that was run or read
	Where      string   `json:"where,omitempty"`                      // the device, precision or option that this entry is limited to
	Scheme     string   `json:"scheme"`                               // the Name of the scheme that gives its bits
	Arithmetic string   `json:"arithmetic,omitempty" ts:"Arithmetic"` // under which it does so: "ftz", "fma" or "ftz+fma"; empty for IEEE
	Checked    Check    `json:"checked"`                              // how that is known
	Aliases    []string `json:"aliases" ts:"nullable"`                // the names by which Lookup finds this entry
	Note       string   `json:"note,omitempty"`                       // what else a user of the library should know

	// Serves names what else divides by this entry on some systems. Lookup takes none of these, since they have no one answer.
	Serves []string `json:"serves,omitempty"`

	Formats       []fp.Format `json:"formats"`                                 // those in which the scheme is the library's division
	ArithmeticF64 string      `json:"arithmeticF64,omitempty" ts:"Arithmetic"` // in f64, where that is not Arithmetic
}

// ArithmeticIn returns the arithmetic under which the scheme gives the library's bits in a format.
func (l Library) ArithmeticIn(f fp.Format) string {
	if f == fp.F64 && l.ArithmeticF64 != "" {
		return l.ArithmeticF64
	}
	return cmp.Or(l.Arithmetic, "ieee")
}

// Check says how a library's scheme was established.
type Check string

// The kinds of evidence.
const (
	Running Check = "running" // the running library gave the scheme's bits on 10^5 operands, special values included
	Source  Check = "source"  // its source was read
)

// String names the entry: "PyTorch 2.9 (CUDA)".
func (l Library) String() string {
	if l.Where == "" {
		return l.Name + " " + l.Version
	}
	return l.Name + " " + l.Version + " (" + l.Where + ")"
}
