// Package rows says what a row of a file holds for a function or a formula, and what its columns may be called.
package rows

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// commonNames are what people call the arguments of some functions, beside the names that every function's have.
var commonNames = map[string][2]string{
	"cmplx": {"re real", "im imag"}, "cpolar": {"abs mag magnitude modulus rho", "arg angle phase phi"},
	"pow": {"base", "exponent"}, "cpow": {"base", "exponent"}, "cpow_real": {"base", "exponent"},
	"ldexp": {"fraction", "exponent"}, "scalbn": {"fraction", "exponent"},
}

// takeAngles are the functions that would misread a column in degrees or decibels.
var takeAngles = []string{"cpolar", "sin", "cos", "tan", "sincos"}

// Fields returns what each row must hold. A header may use the arguments' own names or, for a function, x, y and z by position.
func Fields(function subject.Function) []table.Field {
	if len(function.Params) == 0 {
		return table.Arguments(false) // nan passes over one column, as C's passes over its tag
	}
	var isComplex []bool
	for _, param := range function.Params {
		isComplex = append(isComplex, param.Kind == subject.Complex)
	}
	if function.IsFormula() {
		return variableFields(function, isComplex)
	}
	if strings.HasPrefix(function.Name, "cdiv") && isComplex[1] {
		return table.Division() // so that a file means here what it does to divide and audit
	}
	fields := table.Arguments(isComplex...)
	for i, param := range function.Params {
		field := &fields[i]
		field.Name, field.Own = param.Name, param.Name
		if names, has := commonNames[function.Name]; has {
			field.Names = append(field.Names, strings.Fields(names[i])...)
		}
		field.Integer = param.Kind == subject.Integer
		field.Unscaled = slices.Contains(takeAngles, function.Name)
		if param.F32 {
			field.Format = fp.F32
		}
	}
	return fields
}

// WithResult returns Fields, and last a result of so many parts, which a file need not hold.
func WithResult(function subject.Function, parts int) []table.Field {
	fields := Fields(function)
	if last := &fields[len(fields)-1]; last.Ignored {
		last.Ignored = false
		return fields
	}
	result := table.Field{Name: "result", Complex: parts == 2, Optional: true, Names: []string{"result", "res", "out", "output", "got", "actual"}}
	// The names under which eval prints it serve too, where no argument has them.
	printed := strings.TrimPrefix(strings.Join(Output(function).Header[:parts], ","), "re,im")
	if !slices.ContainsFunc(fields, func(f table.Field) bool { return slices.Contains(f.Names, printed) }) {
		result.Names = append(result.Names, printed)
	}
	if function.Results[0].F32 {
		result.Format = fp.F32
	}
	return append(fields, result)
}

func variableFields(function subject.Function, isComplex []bool) []table.Field {
	var names []string
	for _, param := range function.Params {
		names = append(names, param.Name)
	}
	fields := table.Variables(names, isComplex)
	if f, err := formula.Parse(function.Name, formula.Options{Variables: function.Params}); err == nil {
		for i := range fields {
			fields[i].Unscaled = slices.ContainsFunc(f.Nodes, func(n formula.Node) bool {
				return n.Op == formula.Call && slices.Contains(takeAngles, n.Function.Name) && slices.Contains(n.Args, i)
			})
		}
	}
	return fields
}

// Output returns the columns of a function's results.
func Output(function subject.Function) (output table.Output) {
	for i, result := range function.Results {
		if result.F32 {
			output.Format = fp.F32
		}
		switch result.Kind {
		case subject.Complex:
			output.Header, output.Complex = []string{"re", "im"}, true
			continue
		case subject.Integer, subject.Boolean:
			output.Integers, output.Boolean = append(output.Integers, i), result.Kind == subject.Boolean
		}
		output.Header = append(output.Header, result.Name)
	}
	return output
}
