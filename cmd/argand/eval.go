package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/rows"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
)

func newEval() *cobra.Command {
	var flags sharedFlags
	var files fileFlags
	var request lab.EvalRequest
	cmd := &cobra.Command{
		Use:   "eval SUBJECT FILE...",
		Short: "Print a function or a formula of each row of a file, or their sum or product",
		Long: `Print a function or a formula of each row of a file, as CSV with a header and a column for each result.

SUBJECT is a name that argand wgsl --list prints, such as sin, pow, csqrt or cdiv_smith; or one of
sum, product, dot, csum, cproduct, cdot and cdot_conj, which give one row for the whole file.

SUBJECT may be a formula too. Its variables are complex unless --real names them. A header names their
columns; without one they go in alphabetical order, or in that of a head such as f(y, x) =.
--tier exact prints the true value, with each part correctly rounded.

` + fileHelp + `
A row has a column for each real argument, and for each complex one either two or one such as 1+2i.`,
		Example: `  argand eval csqrt rows.csv
  argand eval 'd/(e*d + t)' run7.csv --real t --scheme smith
  argand eval erf x.npy -o erf.npy --device gpu
  argand eval cabs amplifier.s2p --columns S21
  argand eval sin angles.csv --tier fast --hex
  argand eval cdot_conj run7.csv --columns voltage,current
  echo 1e22 | argand eval sin -`,
		Args: argumentsAndMore("SUBJECT", "FILE"),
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
	cmd.Flags().StringVar(&request.Tier, "tier", "precise", "precise; fast for f32 on the adapter's built-ins; or exact for the true value")
	complete(cmd, "tier", "precise", "fast", "exact")
	addReal(cmd, &request.Real)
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
	job := rowJob{fields: rows.Fields(function), only: function.Formats, output: rows.Output(function), namesRows: formula.IsExactTier(request.Tier)}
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
	if job.namesRows { // the true value is found on the CPU
		flags.device, flags.adapter = "cpu", ""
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
		if request.Scheme != "" {
			return fmt.Errorf("%s divides nothing, so it takes no --scheme", function.Name)
		}
		job.reduce = func(f fp.Format) (*lab.Reduction, error) {
			reduction, err := l.NewReduction(function.Name, f)
			if err != nil {
				return nil, err
			}
			return reduction, reduction.SetArithmetic(request.Arithmetic)
		}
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
