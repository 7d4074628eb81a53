package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/internal/study/cases"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/kit"
)

// mostCases keeps the record of rows already written to 100 MB.
const mostCases = 10_000_000

type casesFlags struct {
	sharedFlags
	files   fileFlags
	samples string
	seed    uint64
	reals   []string
}

func newCases() *cobra.Command {
	var flags casesFlags
	cmd := &cobra.Command{
		Use:   "cases [SUBJECT]",
		Short: "Write hard arguments, for someone else's code to run on",
		Long: `Write hard arguments for a function or a formula, or without a SUBJECT for division: special values, both
sides of the cuts, branch points, the unit circle, the ends of the range, huge angles and operands that cancel.

The kinds take turns, so a few hundred rows have them all. A seed gives the same rows on every machine, and
none repeats until the format has no other. Add your results as the column result, or result_re and
result_im, and argand audit judges them.

A complex variable z has the columns z_re and z_im. A .npy array is complex if every variable is.`,
		Example: `  argand cases csqrt -o csqrt.csv
  argand cases cpow --format f32 --samples 1e6 -o cpow.npy
  argand cases 'sqrt(x^2 + y^2)' --real x,y --hex
  argand cases --samples 500`,
		Args: func(cmd *cobra.Command, args []string) error { return arguments()(cmd, args[min(len(args), 1):]) },
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			if len(args) == 0 {
				for _, function := range subject.All(subject.Precise) {
					names = append(names, function.Name)
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: flags.write,
	}
	flags.addFormat(cmd, "f64", "")
	flags.files.addOutput(cmd)
	cmd.Flags().StringVar(&flags.samples, "samples", "10000", "the `number` of rows, up to 1e7")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "chooses the rows")
	addReal(cmd, &flags.reals)
	return cmd
}

func (f *casesFlags) write(cmd *cobra.Command, args []string) error {
	format, err := f.oneFormat()
	if err != nil {
		return err
	}
	count, err := parseCount("--samples", f.samples)
	if err != nil {
		return err
	}
	if count == 0 || count > mostCases {
		return fmt.Errorf("--samples must be from 1 to %s; for more rows, write several files, each with its own --seed", grouped(mostCases))
	}
	of, output, err := f.subjectOf(args)
	if err != nil {
		return err
	}
	if err := f.files.checkOutput(cmd, nil); err != nil {
		return err
	}
	output.Name, output.Hex, output.Format = f.files.output, f.files.hex, kit.FormatOf(of, format)
	fill := func(file io.Writer) error {
		return writeCases(cmd, file, output, kit.NewStream(of, format, f.seed, int(count)), count)
	}
	if output.Name == "" || output.Name == "-" {
		return fill(cmd.OutOrStdout())
	}
	return outfile.Write(output.Name, fill)
}

// subjectOf returns what the arguments are for, and their columns.
func (f *casesFlags) subjectOf(args []string) (*formula.Formula, table.Output, error) {
	switch {
	case len(args) == 0 && len(f.reals) > 0:
		return nil, table.Output{}, errors.New("--real names a formula's variables, and there is no formula; write argand cases 'x/y' --real x,y")
	case len(args) == 0:
		return cases.Columns("", nil)
	case strings.TrimSpace(args[0]) == "":
		return nil, table.Output{}, errEmptySubject
	}
	return cases.Columns(args[0], f.reals)
}

func writeCases(cmd *cobra.Command, file io.Writer, output table.Output, rows *kit.Stream, count uint64) error {
	const batchRows = 1 << 14
	writer, err := table.NewWriter(file, output)
	if err != nil {
		return err
	}
	progress, finish := showProgress(cmd, cmd.Name())
	defer finish()
	for done := uint64(0); done < count; done += batchRows {
		if !isTerminal(file) {
			progress(done, count)
		}
		if err := cmp.Or(writer.Write(rows.Next(batchRows)...), cmd.Context().Err()); err != nil {
			return err
		}
	}
	return writer.Finish()
}
