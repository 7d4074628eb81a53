package table

import (
	"slices"

	"github.com/argand/argand/core/fp"
)

// A Field is one thing that each row holds: an argument, or a result.
type Field struct {
	Name string // what messages call it
	// Own is the function's own name for it in a header. It counts if the other arguments have theirs too.
	Own string
	// Names are its other names, in lower case. "x" stands for the pair x_re, x_im too, "" for the plain pair re, im, and
	// "a,b" for two real columns.
	Names    []string
	Complex  bool      // it is one complex column, or two real ones
	Optional bool      // the file need not hold it; only the last field can be so
	Ignored  bool      // it is optional and never read, and is there so that its column is not taken for another field
	Integer  bool      // it is an int32, whatever the format asked for
	Unscaled bool      // it is a magnitude or an angle in radians, so a column in decibels or degrees would be misread
	Format   fp.Format // if set, it is read in this format, whatever the one asked for

	isVariable bool // of a formula
}

// Arguments returns the fields x, y and z of a function of up to three arguments, given which are complex.
func Arguments(isComplex ...bool) []Field {
	fields := []Field{
		{Name: "x", Names: []string{"a,b", "x", "x1", "z1", "x,y", "x1,y1"}},
		{Name: "y", Names: []string{"c,d", "y", "x2", "z2", "u,v", "x2,y2", "b", "divisor", "denominator", "denom", "den"}},
		{Name: "z", Names: []string{"e,f", "z", "x3", "z3", "x3,y3", "c"}},
	}[:len(isComplex)]
	for i := range fields {
		fields[i].Complex = isComplex[i]
	}
	if first := &fields[0]; len(fields) > 1 {
		first.Names = append(first.Names, "a", "dividend", "numerator", "num")
	} else if first.Complex {
		first.Names = append(first.Names, "z", "")
	}
	return fields
}

// Division returns the fields of (a + bi) / (c + di), for a command that has no use for a result in the file.
func Division() []Field {
	fields := DivisionWithResult()
	fields[2].Ignored = true
	return fields
}

// DivisionWithResult returns those fields and, as an option, the quotient that the user's own code gave.
func DivisionWithResult() []Field {
	fields := Arguments(true, true)
	fields[0].Name, fields[0].Own, fields[1].Name, fields[1].Own = "dividend", "z", "divisor", "w"
	return append(fields, Field{
		Name: "result", Complex: true, Optional: true,
		Names: []string{"e,f", "", "result", "quotient", "x/y", "res", "out", "output", "got", "actual", "q", "z", "c"},
	})
}

// maxScalars is that of a formula's 16 variables and its result, all complex.
const maxScalars = 34

func (f Field) scalars() int {
	if f.Complex {
		return 2
	}
	return 1
}

func required(fields []Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return f.Optional })
}

func wanted(fields []Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return f.Ignored })
}

func anyComplex(fields []Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Complex })
}

// needs says which columns would work.
func needs(fields []Field) string {
	var parts, wholes string
	for _, f := range required(fields) {
		if wholes += "," + f.Name; f.Complex {
			parts += "," + f.Names[0]
		} else {
			parts += "," + f.Name
		}
	}
	text := "each row needs " + parts[1:]
	if parts != wholes {
		text += " as real numbers or " + wholes[1:] + " as complex ones"
	}
	if last := fields[len(fields)-1]; last.Optional && !last.Ignored {
		text += ", and may add a " + last.Name
	}
	return text
}
