package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/lab"
)

type auditFlags struct {
	sharedFlags
	files     fileFlags
	tolerance float64
	by        string
	listed    int
	check     bool
}

func newAudit() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit FILE",
		Short: "Rank the schemes on a file's rows, and judge your own results",
		Long: `Rank the schemes on the rows of a file, name the rows that each one misses, and recommend the
cheapest scheme within your tolerance.

FILE is CSV, TSV, columns parted by spaces, or a NumPy .npy array; - is standard input.
A row is four real numbers a,b,c,d or two complex ones, such as 1+2i, (1+2j) or (1,2).
If it also holds the quotient that your code gave (re,im or result), that is judged too, and
the schemes and arithmetics that give the same bits are named.`,
		Example: `  argand audit rows.csv
  argand audit rows.npy --by part --tolerance 2
  ./my-test | argand audit - --format f32 --check`,
		Args: arguments("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error { return auditFile(cmd, &flags, args[0]) },
	}
	flags.addFormat(cmd, "", "e4m3, e5m2, f16, bf16, f32 or f64, or several with commas between (default a .npy file's own, else f32,f64)")
	flags.addSchemes(cmd, "all")
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	flags.files.addInput(cmd, "the dividend, the divisor and, if there is one, your result")
	cmd.Flags().Float64Var(&flags.tolerance, "tolerance", 4, "the most error that is no miss: in roundoffs, or with --by part in steps")
	cmd.Flags().StringVar(&flags.by, "by", string(lab.Normwise), "count error normwise, or by the worse part")
	cmd.Flags().IntVar(&flags.listed, "list", 10, "name up to `N` failing rows of each scheme")
	cmd.Flags().BoolVar(&flags.check, "check", false, "exit with status 1 if your results miss or, in a file without results, if a scheme does")
	complete(cmd, "by", string(lab.Normwise), string(lab.ByPart))
	return cmd
}

func auditFile(cmd *cobra.Command, flags *auditFlags, path string) error {
	formats, err := flags.formats()
	if err != nil {
		return err
	}
	if flags.listed == 0 {
		return errors.New("--list takes a number from 1 up")
	}
	in, err := openInput(cmd, path)
	if err != nil {
		return err
	}
	defer in.close()
	l, closeLab, err := flags.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()

	progress, finish := showProgress(cmd, "audit")
	reports, err := l.Audit(cmd.Context(), lab.AuditRequest{
		File: in.name, Columns: flags.files.columns, Decimal: flags.files.decimal,
		Formats: formats, Schemes: flags.schemes, Arithmetic: flags.arith(),
		Tolerance: lab.Tolerance{By: lab.Measure(strings.ToLower(flags.by)), Limit: flags.tolerance}, Listed: flags.listed,
	}, in.Reader, progress)
	finish()
	if err != nil {
		return err
	}
	if err := printAudits(cmd, reports, flags.json); err != nil || !flags.check {
		return err
	}
	return checkAudits(reports)
}

// checkAudits is the verdict of --check.
func checkAudits(reports []*lab.AuditReport) error {
	var failures, passed []string
	hasResults := slices.ContainsFunc(reports, func(r *lab.AuditReport) bool { return r.Results != nil })
	for _, report := range reports {
		if hasResults && report.Results == nil {
			continue
		}
		var names []string
		if report.Results != nil && report.Results.Misses > 0 {
			names = []string{"your results"}
		}
		for _, score := range report.Schemes {
			if report.Results == nil && score.Misses > 0 {
				names = append(names, score.Name)
			}
		}
		if len(names) == 0 {
			passed = append(passed, report.Format.String())
			continue
		}
		slices.Sort(names)
		failures = append(failures, fmt.Sprintf("in %v, %s", report.Format, strings.Join(names, ", ")))
	}
	if len(failures) == 0 {
		return nil
	}
	message := "--check: outside the tolerance: " + strings.Join(failures, "; ")
	if len(passed) > 0 {
		message += fmt.Sprintf("; if only %s matters, add --format %[1]s", strings.Join(passed, ","))
	}
	return errors.New(message)
}
