package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
)

func newEval() *cobra.Command {
	var flags sharedFlags
	var files fileFlags
	var request lab.EvalRequest
	cmd := &cobra.Command{
		Use:   "eval FUNC FILE...",
		Short: "Print a function or a formula of each row of a file, or their sum or product",
		Long: `Print a function or a formula of each row of a file, as CSV with a header and a column for each result.

FUNC is a name that argand wgsl --list prints, such as sin, pow, csqrt or cdiv_smith; or one of
sum, product, dot, csum, cproduct, cdot and cdot_conj, which give one row for the whole file.

FUNC may be a formula too. Its variables are complex unless --real names them. A header names their
columns; without one they go in alphabetical order, or in that of a head such as f(y, x) =.

` + fileHelp + `
A row has a column for each real argument, and for each complex one either two or one such as 1+2i.`,
		Example: `  argand eval csqrt rows.csv
  argand eval 'd/(e*d + t)' run7.csv --real t --scheme smith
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
			request.Function, request.Arithmetic = args[0], flags.arith()
			return evalFile(cmd, &flags, &files, request, args[1:])
		},
	}
	flags.addFormat(cmd, "", anyFormat+" (default a .npy file's own, else f64; in the fast tier f32)")
	addTier(cmd, &request.Tier)
	cmd.Flags().StringSliceVar(&request.Real, "real", nil, "`names` of a formula's real variables, with commas between")
	flags.addSchemes(cmd, "exact")
	cmd.Flags().Lookup("scheme").Usage = "the `name` of the scheme or library that does a formula's / (default exact)"
	cmd.Flags().Lookup("scheme-file").Usage = "a Go `file` with a scheme of your own, to do a formula's /"
	flags.addDevice(cmd)
	files.addInput(cmd, "the arguments")
	files.addOutput(cmd)
	return cmd
}

func evalFile(cmd *cobra.Command, flags *sharedFlags, files *fileFlags, request lab.EvalRequest, paths []string) error {
	function, _, err := formula.Lookup(request.Function, request.Tier, formula.Options{Real: request.Real})
	if err != nil {
		return err
	}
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

	if len(flags.schemes) > 1 {
		return errors.New(`a formula's "/" takes one scheme; name it with --scheme or with --scheme-file`)
	}
	request.Scheme = strings.Join(flags.schemes, "")

	if function.IsReduction() {
		if request.Scheme != "" || request.Arithmetic != "" {
			return fmt.Errorf("%s rounds only at its end, so it takes no --scheme or --arith", function.Name)
		}
		job.reduce = func(f fp.Format) (*lab.Reduction, error) { return l.NewReduction(function.Name, f) }
	}
	job.compute = func(f fp.Format, in [][]uint64) ([][]uint64, error) {
		if request.Format = f; len(function.Params) > 0 {
			request.Arguments = in
			return l.Eval(cmd.Context(), request, nil)
		}
		constant, err := l.Eval(cmd.Context(), request, nil)
		for i, part := range constant {
			constant[i] = slices.Repeat(part, len(in[0]))
		}
		return constant, err
	}
	return files.mapRows(cmd, paths, job)
}

// commonNames are what people call the arguments of some functions, beside the names that every function's have.
var commonNames = map[string][2]string{
	"cmplx": {"re real", "im imag"}, "cpolar": {"abs mag magnitude modulus rho", "arg angle phase phi"},
	"pow": {"base", "exponent"}, "cpow": {"base", "exponent"}, "cpow_real": {"base", "exponent"},
	"ldexp": {"fraction", "exponent"}, "scalbn": {"fraction", "exponent"},
}

// takeAngles are the functions that would misread a column in degrees or decibels.
var takeAngles = []string{"cpolar", "sin", "cos", "tan", "sincos"}

// fieldsOf returns what each row must hold. A header may use the arguments' own names or, for a function, x, y and z by position.
func fieldsOf(function subject.Function) []table.Field {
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
