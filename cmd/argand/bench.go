package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/study/timing"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/lab"
)

type benchFlags struct {
	sharedFlags
	request lab.BenchRequest
}

func newBench() *cobra.Command {
	var flags benchFlags
	cmd := &cobra.Command{
		Use:   "bench [NAME...]",
		Short: "Time the schemes and functions beside their baselines",
		Long: `Bench times schemes and functions, each beside a baseline. They take turns, round after round, and it prints the
median of each speed and ratio, with half the distance between the quartiles.

On the CPU they are compiled Go beside Go's own /, math and math/cmplx, in the cache and out of it. On a GPU the data
stays on the device, and the baseline is a copy of the same bytes.

A NAME is a scheme, a library, a function (sin, csqrt, fast.sin), a formula of complex variables such as 'z/(w*z + 1)',
or the group schemes or functions. Without one it times everything, which takes some minutes.`,
		Example: `  argand bench exact smith numpy
  argand bench --device gpu --arith hardware schemes
  argand bench --format f64 sin exp log csqrt`,
		RunE: flags.bench,
	}
	flags.addFormat(cmd, "f32", anyFormat+", and on the CPU only f32 or f64; several with commas between")
	flags.addSchemes(cmd, "those among the NAMEs")
	arith := cmd.Flags().Lookup("arith")
	arith.Usage, arith.DefValue = "of the schemes on a GPU: "+subject.ArithmeticChoices+" (default hardware and ieee)", ""
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	cmd.Flags().StringSliceVar(&flags.request.Distributions, "dist", nil,
		"`distributions` of the schemes' operands: a survey's, or sparse, which is moderate with zero parts (default sparse,bits)")
	cmd.Flags().IntVar(&flags.request.Rounds, "rounds", 9, "how often each is timed")
	cmd.Flags().IntVar(&flags.request.Mebibytes, "size", 0, "the `MiB` of operands and results together (default 384; less on a software adapter)")
	complete(cmd, "dist", "sparse", "bits", "powers", "moderate", "circle", "cancel")
	return cmd
}

func (f *benchFlags) bench(cmd *cobra.Command, args []string) error {
	formats, err := f.someFormats()
	if err != nil {
		return err
	}
	if f.request.Rounds < 1 {
		return fmt.Errorf("--rounds %d would time nothing; choose 1 or more", f.request.Rounds)
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	var names []string
	for _, arg := range args {
		// A library's name may have a plus or a minus.
		isFormula := strings.ContainsAny(arg, "(*/^") || strings.Contains(arg, " + ") || strings.Contains(arg, " - ")
		names = append(names, strings.FieldsFunc(arg, func(r rune) bool { return !isFormula && (r == ',' || r == ' ') })...)
	}
	f.request.Names = slices.Concat(names, f.schemes)
	if cmd.Flags().Changed("arith") {
		f.request.Arithmetics = []lab.Arithmetic{f.arith()}
	}
	var reports []*lab.BenchReport
	for _, f.request.Format = range formats {
		progress, finish := showProgress(cmd, "timing "+f.request.Format.String())
		report, err := l.Bench(cmd.Context(), f.request, progress)
		if finish(); err != nil {
			return err
		}
		reports = append(reports, report)
	}
	return f.print(cmd, reports)
}

func (f *benchFlags) print(cmd *cobra.Command, reports []*lab.BenchReport) error {
	var out page
	for _, report := range reports {
		if f.json {
			if err := printJSON(cmd, report); err != nil {
				return err
			}
			continue
		}
		if out.Len() > 0 {
			out.line("")
		}
		out.line("%v on %s: millions a second; rounds: %d", report.Format, report.Device, report.Rounds)
		for rows := report.Rows; len(rows) > 0; {
			end := slices.IndexFunc(rows, func(row lab.BenchRow) bool { return row.Distribution != rows[0].Distribution })
			if end < 0 {
				end = len(rows)
			}
			printBenchTable(&out, rows[:end])
			rows = rows[end:]
		}
	}
	return out.print(cmd)
}

// printBenchTable sets the divisions of one distribution, or the functions. What was timed in two places has one line.
func printBenchTable(out *page, rows []lab.BenchRow) {
	var places []string
	var lines []lab.BenchRow
	isDivision := rows[0].Distribution != ""
	for _, row := range rows {
		if !slices.Contains(places, row.Place) {
			places = append(places, row.Place)
		}
		// Everything is timed in the last place.
		if row.Place == rows[len(rows)-1].Place && (isDivision || row.Name != row.Baseline) {
			lines = append(lines, row)
		}
	}

	heading, alignment := []string{"function", "", "baseline"}, "lll"
	if isDivision {
		heading, alignment = []string{"scheme, on " + rows[0].Distribution, "", "correctly rounded", "failed"}, "llrr"
	}
	for _, place := range places {
		words := map[string]string{"cache": "in cache", "memory": "out of cache", "device": "on the device"}
		heading, alignment = append(heading, words[place], "", "ratio", ""), alignment+"rlrl"
	}
	table := [][]string{heading}
	for _, line := range lines {
		cells := []string{line.Name, line.Variant, line.Baseline}
		if isDivision {
			cells = []string{line.Name, line.Variant, "", ""}
		}
		if line.Accuracy != nil {
			cells[2], cells[3] = percent(line.Accuracy.Exact), percent(line.Accuracy.Failed)
		}
		for _, place := range places {
			cells = append(cells, "", "", "", "")
			isThere := func(row lab.BenchRow) bool {
				return row.Name == line.Name && row.Variant == line.Variant && row.Place == place
			}
			if i := slices.IndexFunc(rows, isThere); i >= 0 {
				copy(cells[len(cells)-4:], speedCells(rows[i]))
			}
		}
		table = append(table, cells)
	}
	out.line("")
	out.table("", alignment, table)
}

func speedCells(row lab.BenchRow) []string {
	spread := func(q lab.Quartiles) string { return fmt.Sprintf("±%.0f%%", 100*timing.Summary(q).Spread()) }
	cells := []string{threeDigits(row.Rate.Median / 1e6), spread(row.Rate)}
	if row.Name == row.Baseline {
		return cells
	}
	return append(cells, threeDigits(row.Ratio.Median)+"×", spread(row.Ratio))
}

// threeDigits writes a positive number with at least three significant digits.
func threeDigits(x float64) string {
	if x >= 99.95 {
		return grouped(uint64(x + 0.5))
	}
	return fmt.Sprintf("%#.3g", x)
}
