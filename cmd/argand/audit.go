package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/subject"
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
		Use:   "audit [SUBJECT] FILE...",
		Short: "Rank the schemes, or judge a formula, on a file's rows, and judge your own results",
		Long: `Rank the schemes on the rows of a file, name the rows that each one misses, and recommend the
cheapest scheme within your tolerance.

` + fileHelp + `
A row is four real numbers a,b,c,d or two complex ones, such as 1+2i, (1+2j) or (1,2).
If it also holds the quotient that your code gave (re,im or result), that is judged too, and
the schemes and arithmetics that give the same bits are named.

` + subjectHelp + `
A row then holds its variables, and perhaps your result, in the column result or result_re,result_im.`,
		Example: `  argand audit rows.csv
  argand audit rows.npy --by part --tolerance 2
  argand audit x.npy y.npy mine.npy
  ./my-test | argand audit - --format f32 --check
  argand audit csqrt results.csv --check
  argand audit 'd/(e*d + t)' terms.csv`,
		Args: argumentsAndMore("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error { return auditFile(cmd, &flags, args) },
	}
	flags.addFormat(cmd, "", anyFormat+", or several with commas between (default a .npy file's own, else f32,f64)")
	flags.addSchemes(cmd, "all")
	flags.addSubject(cmd)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	flags.files.addInput(cmd, "the dividend and the divisor, or the variables, and, if there is one, your result")
	cmd.Flags().Float64Var(&flags.tolerance, "tolerance", 4, "the most error that is no miss: in roundoffs, or with --by part in steps")
	cmd.Flags().StringVar(&flags.by, "by", string(lab.Normwise), "count error normwise, or by the worse part")
	cmd.Flags().IntVar(&flags.listed, "list", 10, "name up to `N` failing rows of each scheme")
	cmd.Flags().BoolVar(&flags.check, "check", false, "exit with status 1 if your results miss or, in a file without results, if a scheme or formula does")
	complete(cmd, "by", string(lab.Normwise), string(lab.ByPart))
	return cmd
}

func auditFile(cmd *cobra.Command, flags *auditFlags, paths []string) error {
	formats, err := flags.formats()
	if err != nil {
		return err
	}
	if flags.listed == 0 {
		return errors.New("--list takes a number from 1 up")
	}
	if len(paths) > 1 && !isFileName(paths[0]) {
		if _, err := flags.takeSubject(paths[:1]); err != nil {
			return err
		}
		paths = paths[1:]
	}
	inputs, err := openInputs(cmd, paths)
	if err != nil {
		return err
	}
	defer inputs.close()
	var files []lab.AuditFile
	for _, file := range inputs.files() {
		files = append(files, lab.AuditFile(file))
	}
	l, closeLab, err := flags.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()

	progress, finish := showProgress(cmd, "audit")
	reports, err := l.AuditFiles(cmd.Context(), lab.AuditRequest{
		Subject: flags.subject, Columns: flags.files.columns, Decimal: flags.files.decimal,
		Formats: formats, Schemes: flags.schemes, Arithmetic: flags.arith(),
		Tolerance: lab.Tolerance{By: lab.Measure(strings.ToLower(flags.by)), Limit: flags.tolerance}, Listed: flags.listed,
	}, files, progress)
	finish()
	if err != nil {
		return err
	}
	if unread := reports[0].Unread; flags.check && unread != nil {
		return fmt.Errorf("--check: found no results, yet there are numbers that were not read (%s); call your results re,im or result, "+
			"or list the columns with --columns, where the operands alone have the schemes checked", strings.Join(unread, ", "))
	}
	if err := flags.printAudits(cmd, reports); err != nil || !flags.check {
		return err
	}
	return checkAudits(reports)
}

var extension = regexp.MustCompile(`\.[a-zA-Z][a-zA-Z0-9]*$`)

// isFileName tells the first of several files from a subject. A function keeps its name even if a file has that too.
func isFileName(arg string) bool {
	if _, err := subject.Lookup(arg, subject.Precise); err == nil {
		return false
	}
	_, err := os.Stat(arg)
	return err == nil || arg == "-" || extension.MatchString(arg)
}

// checkAudits is the verdict of --check, which passes only what was judged.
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
			if report.Results == nil && score.Misses > 0 && (report.Text == "" || score.Name != lab.Textbook) {
				names = append(names, score.Name)
			}
		}
		slices.Sort(names)
		switch undecided := report.Schemes[0].Counts.Undecided; {
		case len(names) > 0:
			failures = append(failures, fmt.Sprintf("outside the tolerance: in %v, %s", report.Format, strings.Join(names, ", ")))
		case report.LostRows > 0:
			failures = append(failures, fmt.Sprintf("not judged: %s whose operands %v cannot hold", numeral.Plural(report.LostRows, "row"), report.Format))
		case report.PoleRows > 0:
			failures = append(failures, fmt.Sprintf("not judged: %s that rounding to %v puts on a pole or outside the domain", numeral.Plural(report.PoleRows, "row"), report.Format))
		case undecided != nil && *undecided > 0:
			failures = append(failures, fmt.Sprintf("not judged: %s whose true value in %v is undecided", numeral.Plural(*undecided, "row"), report.Format))
		case report.Unjudged > 0 && report.Unjudged == report.Samples:
			failures = append(failures, fmt.Sprintf("nothing was judged in %v, where every row is special", report.Format))
		case report.Results != nil && report.Results.Omitted != "" && report.Text != "lgamma": // C's lgamma returns no sign
			failures = append(failures, fmt.Sprintf("not judged: the %s in %v, which is an integer; compare it with that of argand eval", report.Results.Omitted, report.Format))
		default:
			passed = append(passed, report.Format.String())
		}
	}
	if len(failures) == 0 {
		return nil
	}
	message := "--check: " + strings.Join(failures, "; ")
	if len(passed) > 0 {
		message += fmt.Sprintf("; if only %s matters, add --format %[1]s", strings.Join(passed, ","))
	}
	return errors.New(message)
}
