package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/view/plot"
	"github.com/argand/argand/lab"
)

type ulpsFlags struct {
	sharedFlags
	request         lab.UlpsRequest
	samples, output string
	ranges, fixed   []string
	hex             bool
}

func newUlps() *cobra.Command {
	var flags ulpsFlags
	cmd := &cobra.Command{
		Use:   "ulps [SUBJECT...] [NAME=VALUE...]",
		Short: "Measure the error of functions and formulas",
		Long: `Ulps measures the error of functions on a device, and fails if one breaks its bound. Without names it takes every
function of the tier whose results need not be correctly rounded.

An error in ulps is the distance from the true value, so a correctly rounded result has up to 0.5. Steps are counted
from the correctly rounded result. A complex result's norm is |error|/|result| in roundoffs.

` + subjectHelp,
		Example: `  argand ulps
  argand ulps sin csqrt --format f32,f64
  argand ulps log --tier fast --device gpu --range 0.5:2 -o log.png
  argand ulps pow --range 0:1,-20:20
  argand ulps exp --exhaustive
  argand ulps '1 - cos(x)' --real x --range x=1e-6:1 --also '2*sin(x/2)^2' -o versine.png`,
		RunE: func(cmd *cobra.Command, args []string) error {
			subjects, err := flags.readArguments(args)
			if err != nil {
				return err
			}
			return flags.measure(cmd, subjects)
		},
	}
	flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
	flags.addSchemes(cmd, "exact")
	flags.addSubject(cmd)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	set := cmd.Flags()
	set.StringVar(&flags.samples, "samples", "", "the `number` of arguments (default 1e6 for real functions in f32, else 1e4)")
	set.Uint64Var(&flags.request.Seed, "seed", 0, "chooses the samples")
	set.StringArrayVar(&flags.ranges, "range", nil, "take all arguments from `LOW:HIGH`, or each from its own, in order or as x=0:1,y=-3:3 (default the domain)")
	set.StringArrayVar(&flags.fixed, "fixed", nil, "give variables one value each, as `NAME=VALUE`")
	set.StringVar(&flags.request.Distribution, "dist", "", "gaussian draws each part from the standard normal `distribution`")
	set.BoolVar(&flags.request.Exhaustive, "exhaustive", false, "try every argument of a real function of one: all 2^32 in f32")
	set.StringVarP(&flags.output, "output", "o", "", "plot the error against the argument in this PNG `file`")
	set.BoolVar(&flags.hex, "hex", false, "print arguments as hex floats")
	cmd.MarkFlagsMutuallyExclusive("exhaustive", "samples")
	return cmd
}

var assignment = regexp.MustCompile(`^\s*[\pL_][\pL\d_]*\s*=[^;=]*(,\s*[\pL_][\pL\d_]*\s*=[^;=]*)*$`)

// readArguments returns the subjects. Functions may share an argument, with commas or spaces between.
func (f *ulpsFlags) readArguments(args []string) (subjects []string, err error) {
	if extension := filepath.Ext(f.output); f.output != "" && !strings.EqualFold(extension, ".png") {
		return nil, fmt.Errorf("-o takes the name of a PNG file, not %s; --json prints the plot's figures", literal.Quote(f.output))
	}
	for _, arg := range args {
		if assignment.MatchString(arg) {
			f.fixed = append(f.fixed, arg)
			continue
		}
		if strings.Trim(arg, ", \t\n") == "" {
			return nil, errors.New(emptySubject + ", or leave it out for every function")
		}
		subjects = append(subjects, splitNames([]string{strings.TrimSpace(arg)})...)
	}
	f.request.Fixed, err = f.takeSubject(nil, f.fixed...)
	return subjects, err
}

func (f *ulpsFlags) readFlags() (err error) {
	f.request.Tier, f.request.Real, f.request.Distribution = f.subject.Tier, f.subject.Real, strings.ToLower(f.request.Distribution)
	if f.request.Also = f.subject.Also; f.samples != "" {
		if f.request.Samples, err = parseCount("--samples", f.samples); err != nil {
			return err
		}
		if f.request.Samples == 0 {
			return errors.New("--samples must be at least 1")
		}
	}
	unnamed, named, err := readRanges(f.ranges, "-3.2:3.2, 2^-40:2^40 or 1e6:inf")
	if f.request.Ranges = named; unnamed != nil {
		f.request.Low, f.request.High, f.request.Further = unnamed[0].Low, unnamed[0].High, unnamed[1:]
	}
	return err
}

// requests checks all the work before any is begun.
func (f *ulpsFlags) requests(names []string) ([]lab.UlpsRequest, error) {
	formats, err := f.someFormats()
	if err != nil {
		return nil, err
	}
	if err := f.readFlags(); err != nil {
		return nil, err
	}
	if len(names) != 1 && f.subject.Also != nil {
		return nil, errors.New("--also goes with one subject, which it is a rewrite of")
	}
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
			request.Function, request.Format = name, format
			if err := request.Check(); err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(requests, func(r lab.UlpsRequest) bool {
				return (r.Function == name || formula.IsName(name) && strings.EqualFold(r.Function, name)) && r.Format == format
			}) {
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
	reports, err := measureAll(cmd, l, f.withCandidates(requests), len(args) == 0)
	// What was measured before a failure or an interruption is still printed.
	if len(reports) > 0 && f.output != "-" {
		err = errors.Join(err, f.printReports(cmd, reports))
	}
	if err == nil && f.output != "" {
		err = writeErrorPlot(cmd, f.output, reports)
	}
	return errors.Join(err, brokenBounds(reports))
}

// withCandidates repeats each request for each rewrite and each scheme.
func (f *ulpsFlags) withCandidates(requests []lab.UlpsRequest) (all []lab.UlpsRequest) {
	for _, request := range requests {
		for _, request.Candidate = range append([]string{""}, f.subject.Also...) {
			for _, scheme := range append(f.schemes, "")[:max(len(f.schemes), 1)] {
				request.Method = lab.Method{Scheme: scheme, Arithmetic: f.arith()}
				all = append(all, request)
			}
		}
	}
	return all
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

func writeErrorPlot(cmd *cobra.Command, path string, reports []*lab.UlpsReport) error {
	picture, err := plot.Errors(reports)
	if err != nil {
		return err
	}
	return writePNG(cmd, path, picture)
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
	for _, report := range reports {
		if n := report.Parts[0].Undecided; n > 0 && report.Candidate == "" {
			out.line("%s of the samples of %s in %v are undecided, and were not judged.", grouped(n), report.Function, report.Format)
		}
	}
	return out.print(cmd)
}

func (f *ulpsFlags) row(report *lab.UlpsReport, part lab.UlpsPart) []string {
	name := cmp.Or(report.Candidate, report.Function)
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
