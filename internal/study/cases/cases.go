// Package cases lays out a file of hard arguments, in the columns that an audit reads.
package cases

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// Columns returns what the arguments are for, and their columns. The empty text stands for division.
func Columns(text string, reals []string) (*formula.Formula, table.Output, error) {
	output := table.Output{Complex: true}
	if text == "" {
		output.Header = []string{"a", "b", "c", "d"}
		division, err := formula.Find("cdiv", subject.Precise, formula.Options{})
		return division, output, err
	}
	of, err := formula.Find(text, subject.Precise, formula.Options{Real: reals})
	if err != nil {
		return nil, output, err
	}
	if _, err := trial.New(of, fp.F64); err != nil {
		return nil, output, fmt.Errorf("%w, and audit could not judge its cases", err)
	}
	if len(of.Variables) == 0 {
		return nil, output, fmt.Errorf("%s has no variable, so there are no arguments to write", of.Text)
	}
	for _, v := range of.Variables {
		if v.Kind == subject.Complex {
			output.Header = append(output.Header, v.Name+"_re", v.Name+"_im")
			continue
		}
		if v.Kind == subject.Integer {
			output.Integers = append(output.Integers, len(output.Header))
		}
		output.Header, output.Complex = append(output.Header, v.Name), false
	}
	for i, name := range output.Header {
		if slices.Contains(output.Header[:i], name) {
			return nil, output, fmt.Errorf("two columns would be called %s, which is also a part of a complex variable; rename one", name)
		}
	}
	return of, output, nil
}
