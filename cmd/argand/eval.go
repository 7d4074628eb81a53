package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/lab"
)

func newEval() *cobra.Command {
	var flags sharedFlags
	var files fileFlags
	var tier string
	cmd := &cobra.Command{
		Use:   "eval FUNC FILE...",
		Short: "Print a function of each row of a file, or their sum or product",
		Long: `Print a function of each row of a file, as CSV with a header and a column for each result.

FUNC is a name that argand wgsl --list prints, such as sin, pow, csqrt or cdiv_smith; or one of
sum, product, dot, csum, cproduct, cdot and cdot_conj, which give one row for the whole file.

` + fileHelp + `
A row has a column for each real argument, and for each complex one either two or one such as 1+2i.`,
		Example: `  argand eval csqrt rows.csv
  argand eval erf x.npy -o erf.npy --device gpu
  argand eval cabs amplifier.s2p --columns S21
  argand eval sin angles.csv --tier fast --hex
  argand eval cdot_conj run7.csv --columns voltage,current
  echo 1e22 | argand eval sin -`,
		Args: argumentsAndMore("FUNC", "FILE"),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			for _, function := range slices.Concat(subject.All(subject.Precise), subject.Reductions()) {
				names = append(names, function.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			function, err := subject.LookupForEval(args[0], tier)
			if err != nil {
				return err
			}
			return evalFile(cmd, &flags, &files, function, args[1:])
		},
	}
	flags.addFormat(cmd, "", anyFormat+" (default a .npy file's own, else f64; in the fast tier f32)")
	addTier(cmd, &tier)
	flags.addDevice(cmd)
	files.addInput(cmd, "the arguments")
	files.addOutput(cmd)
	return cmd
}

func evalFile(cmd *cobra.Command, flags *sharedFlags, files *fileFlags, function subject.Function, paths []string) (err error) {
	job := rowJob{fields: fieldsOf(function), only: function.Formats, output: outputOf(function)}
	if flags.format != "" {
		if job.format, err = flags.oneFormat(); err != nil {
			return err
		}
		if err := function.Check(job.format); err != nil {
			return fmt.Errorf("--format: %w", err)
		}
	}
	if err := files.checkOutput(cmd, slices.Concat(paths, flags.schemeFiles)); err != nil {
		return err
	}
	l, closeLab, err := flags.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()

	if function.IsReduction() {
		job.reduce = func(f fp.Format) (*lab.Reduction, error) { return l.NewReduction(function.Name, f) }
	}
	job.compute = func(f fp.Format, in [][]uint64) ([][]uint64, error) {
		request := lab.EvalRequest{Function: function.Name, Tier: string(function.Tier), Format: f}
		if len(function.Params) > 0 {
			request.Arguments = in
			return l.Eval(cmd.Context(), request, nil)
		}
		constant, err := l.Eval(cmd.Context(), request, nil)
		if err != nil {
			return nil, err
		}
		return [][]uint64{slices.Repeat(constant[0], len(in[0]))}, nil
	}
	return files.mapRows(cmd, paths, job)
}

// commonNames are what people call the arguments of some functions, beside the names that every function's have.
var commonNames = map[string][2]string{
	"cmplx": {"re real", "im imag"}, "cpolar": {"abs mag magnitude modulus rho", "arg angle phase phi"},
	"pow": {"base", "exponent"}, "cpow": {"base", "exponent"}, "cpow_real": {"base", "exponent"},
	"ldexp": {"fraction", "exponent"}, "scalbn": {"fraction", "exponent"},
}

// fieldsOf returns what each row must hold. A header may use the arguments' own names, or x, y and z by position.
func fieldsOf(function subject.Function) []table.Field {
	if len(function.Params) == 0 {
		return table.Arguments(false) // nan passes over one column, as C's passes over its tag
	}
	var isComplex []bool
	for _, param := range function.Params {
		isComplex = append(isComplex, param.Kind == subject.Complex)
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
		field.Unscaled = slices.Contains([]string{"cpolar", "sin", "cos", "tan", "sincos"}, function.Name)
		if param.F32 {
			field.Format = fp.F32
		}
	}
	return fields
}

func outputOf(function subject.Function) (output table.Output) {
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
