package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/table"
	"github.com/argand/argand/lab"
)

func newDivide() *cobra.Command {
	var flags sharedFlags
	var files fileFlags
	cmd := &cobra.Command{
		Use:   "divide FILE...",
		Short: "Print the quotient of each row of a file",
		Long: `Print the quotient (a + bi) / (c + di) of each row of a file, as CSV with the header re,im.
Several schemes give a pair of columns each.

` + fileHelp + `
A row is four real numbers a,b,c,d or two complex ones, such as 1+2i, (1+2j) or (1,2).`,
		Example: `  argand divide rows.csv
  argand divide x.npy y.npy -o quotients.npy
  argand divide amplifier.s2p --columns S21,S11
  argand divide run7.csv --columns voltage,current --scheme numpy --format f32
  echo 1+2i 3+4i | argand divide -`,
		Args: argumentsAndMore("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error { return divideFile(cmd, &flags, &files, args) },
	}
	flags.addFormat(cmd, "", anyFormat+" (default a .npy file's own, else f64)")
	flags.addSchemes(cmd, "exact")
	flags.addDevice(cmd)
	files.addInput(cmd, "the dividend and the divisor")
	files.addOutput(cmd)
	return cmd
}

func divideFile(cmd *cobra.Command, flags *sharedFlags, files *fileFlags, paths []string) (err error) {
	job := rowJob{fields: table.Division(), output: table.Output{Header: []string{"re", "im"}, Complex: true}}
	if flags.format != "" {
		if job.format, err = flags.oneFormat(); err != nil {
			return err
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
	schemes := flags.schemes
	switch {
	case len(schemes) == 0:
		schemes = []string{"exact"}
	case len(schemes) > 1:
		job.output.Header = nil
		for _, scheme := range schemes {
			job.output.Header = append(job.output.Header, scheme+"_re", scheme+"_im")
		}
	}

	job.compute = func(f fp.Format, in [][]uint64) (out [][]uint64, err error) {
		for _, scheme := range schemes {
			quotients, err := l.Divide(cmd.Context(), lab.DivideRequest{
				Format: f, Method: lab.Method{Scheme: scheme, Arithmetic: flags.arith()},
				Operands: lab.Operands{A: in[0], B: in[1], C: in[2], D: in[3]},
			}, nil)
			if err != nil {
				return nil, err
			}
			out = append(out, quotients.Re, quotients.Im)
		}
		return out, nil
	}
	return files.mapRows(cmd, paths, job)
}
