package table

import "github.com/argand/argand/core/fp"

// A Field is one thing that each row holds: an argument, or a result.
type Field struct {
	Name     string
	Complex  bool        // it is one complex column, or two real ones
	Optional bool        // the file need not hold it; optional fields come last
	Aliases  []string    // other names for it in a header, in lower case, likeliest first
	Parts    [][2]string // names for its two real columns, beyond those of the pattern x_re and x_im
	Integer  bool        // it is an int32, whatever the format asked for
	Format   fp.Format   // if set, it is read in this format, whatever the one asked for
}

// Division returns the fields of (a + bi) / (c + di).
func Division() []Field {
	return []Field{
		{Name: "dividend", Complex: true, Aliases: []string{"x", "numerator", "num", "z1", "a"}, Parts: [][2]string{{"a", "b"}}},
		{Name: "divisor", Complex: true, Aliases: []string{"y", "denominator", "denom", "den", "z2", "b"}, Parts: [][2]string{{"c", "d"}}},
	}
}

// DivisionWithResult returns those fields and, as an option, the quotient that the user's own code gave.
func DivisionWithResult() []Field {
	return append(Division(), Field{
		Name: "result", Complex: true, Optional: true,
		// The empty alias stands for the plain pair re, im.
		Aliases: []string{"", "quotient", "q", "x/y", "res", "out", "output", "got", "actual", "z", "c"},
		Parts:   [][2]string{{"e", "f"}},
	})
}

// Arguments returns the fields x, y and z of a function of up to three arguments, given which are complex.
func Arguments(isComplex ...bool) []Field {
	fields := []Field{
		{Name: "x", Aliases: []string{"x1", "z1"}, Parts: [][2]string{{"a", "b"}}},
		{Name: "y", Aliases: []string{"x2", "z2"}, Parts: [][2]string{{"c", "d"}}},
		{Name: "z", Aliases: []string{"x3", "z3"}, Parts: [][2]string{{"e", "f"}}},
	}[:len(isComplex)]
	for i := range fields {
		fields[i].Complex = isComplex[i]
	}
	if len(fields) == 1 && isComplex[0] {
		fields[0].Aliases = append(fields[0].Aliases, "z", "")
		fields[0].Parts = append(fields[0].Parts, [2]string{"x", "y"})
	}
	return fields
}

func (f Field) names() []string { return append([]string{f.Name}, f.Aliases...) }
