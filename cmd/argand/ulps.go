package main

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/view/plot"
	"github.com/argand/argand/lab"
)

type ulpsFlags struct {
	sharedFlags
	request         lab.UlpsRequest
	samples, output string
	ranges          []string
	hex             bool
}

func newUlps() *cobra.Command {
	var flags ulpsFlags
	cmd := &cobra.Command{
		Use:   "ulps [FUNC...]",
		Short: "Measure the error of functions",
		Long: `Ulps measures the error of functions on a device, and fails if one breaks its bound. Without names it takes every
function of the tier whose results need not be correctly rounded.

An error in ulps is the distance from the true value, so a correctly rounded result has up to 0.5. Steps are counted
from the correctly rounded result. A complex result's norm is |error|/|result| in roundoffs.`,
		Example: `  argand ulps
  argand ulps sin csqrt --format f32,f64
  argand ulps log --tier fast --device gpu --range 0.5:2 -o log.png
  argand ulps pow --range 0:1,-20:20
  argand ulps exp --exhaustive`,
		RunE: flags.measure,
	}
	flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
	addTier(cmd, &flags.request.Tier)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	set := cmd.Flags()
	set.StringVar(&flags.samples, "samples", "", "the `number` of arguments (default 1e6 for real functions in f32, else 1e4)")
	set.Uint64Var(&flags.request.Seed, "seed", 0, "chooses the samples")
	set.StringSliceVar(&flags.ranges, "range", nil, "take all arguments from `LOW:HIGH`, or each from its own, with commas between (default the function's domain)")
	set.BoolVar(&flags.request.Exhaustive, "exhaustive", false, "try every argument of a real function of one: all 2^32 in f32")
	set.StringVarP(&flags.output, "output", "o", "", "plot the error against the argument in this PNG `file`")
	set.BoolVar(&flags.hex, "hex", false, "print arguments as hex floats")
	cmd.MarkFlagsMutuallyExclusive("exhaustive", "samples")
	return cmd
}

func (f *ulpsFlags) readFlags() (err error) {
	if extension := filepath.Ext(f.output); f.output != "" && !strings.EqualFold(extension, ".png") {
		return fmt.Errorf("-o takes the name of a PNG file, not %s; --json prints the plot's figures", literal.Quote(f.output))
	}
	if f.samples != "" {
		if f.request.Samples, err = parseCount("--samples", f.samples); err != nil {
			return err
		}
		if f.request.Samples == 0 {
			return errors.New("--samples must be at least 1")
		}
	}
	for i, text := range f.ranges {
		low, high, found := strings.Cut(text, ":")
		if !found {
			return fmt.Errorf("--range %s is not LOW:HIGH; write -3.2:3.2, 2^-40:2^40 or 1e6:inf", literal.Quote(text))
		}
		if low, high = strings.TrimSpace(low), strings.TrimSpace(high); i == 0 {
			f.request.Low, f.request.High = low, high
		} else {
			f.request.Further = append(f.request.Further, lab.Bounds{Low: low, High: high})
		}
	}
	return nil
}

// requests checks all the work before any is begun.
func (f *ulpsFlags) requests(args []string) ([]lab.UlpsRequest, error) {
	formats, err := f.someFormats()
	if err != nil {
		return nil, err
	}
	if err := f.readFlags(); err != nil {
		return nil, err
	}
	names := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	if len(names) == 0 && f.request.Exhaustive {
		return nil, errors.New("--exhaustive takes minutes for each function on a CPU, so name them: argand ulps exp log --exhaustive")
	}
	if len(names) == 0 {
		if names, err = lab.UlpsFunctions(f.request.Tier); err != nil {
			return nil, err
		}
	}
	var requests []lab.UlpsRequest
	for _, name := range names {
		for _, format := range formats {
			request := f.request
			request.Function, request.Format = strings.ToLower(name), format
			if err := request.Check(); err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(requests, func(r lab.UlpsRequest) bool { return r.Function == request.Function && r.Format == format }) {
				requests = append(requests, request)
			}
		}
	}
	return requests, nil
}

func (f *ulpsFlags) measure(cmd *cobra.Command, args []string) error {
	requests, err := f.requests(args)
	if err != nil {
		return err
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	reports, err := measureAll(cmd, l, requests, len(args) == 0)
	// What was measured before a failure or an interruption is still printed.
	if len(reports) > 0 {
		err = errors.Join(err, f.printReports(cmd, reports))
	}
	if err == nil && f.output != "" {
		err = writeErrorPlot(f.output, reports)
	}
	return errors.Join(err, brokenBounds(reports))
}

// measureAll goes on past a function that has no value in the range, which is a failure unless the user named none.
func measureAll(cmd *cobra.Command, l *lab.Lab, requests []lab.UlpsRequest, isWholeTier bool) (reports []*lab.UlpsReport, empty error) {
	const share = 1000
	progress, finish := showProgress(cmd, "measuring")
	defer finish()
	for i, request := range requests {
		report, err := l.Ulps(cmd.Context(), request, func(done, total uint64) {
			progress(uint64(i)*share+done*share/total, uint64(len(requests))*share)
		})
		switch {
		case err == nil:
			reports = append(reports, report)
		case !errors.Is(err, lab.ErrNothingMeasured):
			return reports, errors.Join(empty, err)
		case isWholeTier:
			fmt.Fprintln(cmd.ErrOrStderr(), "note:", err)
		default:
			empty = errors.Join(empty, err)
		}
	}
	return reports, empty
}

func writeErrorPlot(path string, reports []*lab.UlpsReport) error {
	picture, err := plot.Errors(reports)
	if err != nil {
		return err
	}
	return outfile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}

func brokenBounds(reports []*lab.UlpsReport) error {
	var errs []error
	for _, report := range reports {
		if report.Held != nil && !*report.Held {
			errs = append(errs, fmt.Errorf("%s in %v on %s is not %s", report.Function, report.Format, report.Device, report.Bound))
		}
	}
	return errors.Join(errs...)
}

func (f *ulpsFlags) printReports(cmd *cobra.Command, reports []*lab.UlpsReport) error {
	if f.json {
		for _, report := range reports {
			if err := printJSON(cmd, report); err != nil {
				return err
			}
		}
		return nil
	}
	rows := [][]string{{"function", "format", "judged", "ulps", "steps", "bound", "misrounded", "worst input", "result", "correct"}}
	for _, report := range reports {
		for _, part := range report.Parts {
			rows = append(rows, f.row(report, part))
		}
	}
	var out page
	out.table("", "llrrrlrlll", rows)
	return out.print(cmd)
}

func (f *ulpsFlags) row(report *lab.UlpsReport, part lab.UlpsPart) []string {
	name := report.Function
	if len(report.Parts) > 1 {
		name += " " + part.Name
	}
	row := []string{name, report.Format.String(), grouped(part.Judged)}
	if part.Worst == nil {
		return row
	}
	shown, steps, bound, misrounded := part.Worst, "-", "-", "-"
	if part.Unit == "ulp" {
		steps, misrounded = grouped(part.Farthest.Steps), percent(float64(part.Misrounded)/float64(part.Judged))
		if part.Farthest.Steps == math.MaxUint64 {
			steps = "nan"
		}
		if limit := report.BoundSteps; limit != nil && part.Farthest.Steps <= uint64(*limit) {
			bound = fmt.Sprintf("%d held", *limit)
		} else if limit != nil {
			shown, bound = part.Farthest, fmt.Sprintf("%d BROKEN", *limit)
		}
	}
	arguments := shown.Arguments
	if f.hex {
		arguments = shown.Hex
	}
	return append(row, ulpsText(part.Worst.Error), steps, bound, misrounded, strings.Join(arguments, ","), shown.Got, shown.Want)
}

func ulpsText(ulps lab.Roundoffs) string {
	if ulps < 1000 {
		return fmt.Sprintf("%.3f", ulps)
	}
	return strings.Replace(fmt.Sprintf("%.3g", ulps), "+Inf", "inf", 1)
}
