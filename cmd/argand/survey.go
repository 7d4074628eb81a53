package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/lab"
)

type surveyFlags struct {
	reportFlags
	samples, replay string
	ranges, fixed   []string
	sampling        lab.Sampling
}

func newSurvey() *cobra.Command {
	var flags surveyFlags
	var help page
	var names []string
	var rows [][]string
	for _, distribution := range lab.Distributions() {
		names, rows = append(names, distribution.Name), append(rows, []string{distribution.Name, distribution.Summary})
	}
	help.line("Survey ranks the schemes, or a subject's candidates, on random operands. A seed gives the same samples and\n"+
		"counts on every device.\n\n%s\n\nDistributions:", subjectHelp)
	help.table("  ", "ll", rows)
	cmd := &cobra.Command{
		Use:   "survey [SUBJECT [NAME=VALUE...]]",
		Short: "Rank the schemes, or a formula and its rewrites, on random operands",
		Long:  help.String(),
		Example: `  argand survey
  argand survey --format f64 --dist powers --samples 1e7
  argand survey --range 1e-12:1e12 --scheme numpy,cupy --arith ftz+fma --details
  argand survey --scheme smith --replay 40213
  argand survey clog --dist circle
  argand survey '(exp(z) - 1)/z' --dist gaussian --also 'expm1(z)/z'
  argand survey 'sqrt(x + 1) - sqrt(x)' --real x --range x=1:1e12`,
		RunE: flags.survey,
	}
	flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
	flags.addSchemes(cmd, allSchemes)
	flags.addSubject(cmd)
	flags.addDevice(cmd)
	flags.addReport(cmd)
	cmd.Flags().StringVar(&flags.samples, "samples", "1e6", "the `number` of operands")
	cmd.Flags().Uint64Var(&flags.sampling.Seed, "seed", 0, "chooses the samples")
	cmd.Flags().StringVar(&flags.sampling.Distribution, "dist", "", "the `distribution` (default bits)")
	cmd.Flags().StringArrayVar(&flags.ranges, "range", nil, "draw each part's magnitude from `LOW:HIGH`, or some variables from their own: x=0:1,y=-3:3")
	cmd.Flags().StringArrayVar(&flags.fixed, "fixed", nil, "give variables one value each, as `NAME=VALUE`")
	cmd.Flags().StringVar(&flags.replay, "replay", "", "explain the sample with this `index`, instead")
	complete(cmd, "dist", names...)
	return cmd
}

func (f *surveyFlags) survey(cmd *cobra.Command, args []string) error {
	formats, err := f.someFormats()
	if err != nil {
		return err
	}
	samples, err := parseCount("--samples", f.samples)
	if err != nil {
		return err
	}
	if f.sampling.Fixed, err = f.takeSubject(args, f.fixed...); err != nil {
		return err
	}
	if err := f.readSampling(); err != nil {
		return err
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	if f.replay != "" {
		return f.replaySample(cmd, l, formats)
	}
	var reports []*lab.Report
	for _, format := range formats {
		progress, finish := showProgress(cmd, "survey of "+format.String())
		report, err := l.Survey(cmd.Context(), lab.SurveyRequest{
			Subject: f.subject, Format: format, Schemes: f.schemes, Arithmetic: f.arith(), Samples: samples, Sampling: f.sampling,
		}, progress)
		if finish(); err != nil {
			return err
		}
		reports = append(reports, report)
	}
	return f.printReports(cmd, reports)
}

func (f *surveyFlags) readSampling() error {
	f.sampling.Distribution = strings.ToLower(strings.TrimSpace(f.sampling.Distribution))
	unnamed, named, err := readRanges(f.ranges, "1e-3:1e6 or 2^-40:2^40")
	switch f.sampling.Ranges = named; {
	case err != nil:
		return err
	case len(unnamed) > 1:
		return errors.New("--range: only one range can be for all; name the others' variables, as in x=0:1,y=-3:3")
	case len(unnamed) == 1:
		f.sampling.Low, f.sampling.High = unnamed[0].Low, unnamed[0].High
	case f.sampling.Distribution == "range" && named == nil:
		return errors.New("--dist range needs its bounds; add --range LOW:HIGH, such as --range 1e-3:1e6")
	}
	return nil
}

func (f *surveyFlags) replaySample(cmd *cobra.Command, l *lab.Lab, formats []fp.Format) error {
	index, err := parseCount("--replay", f.replay)
	if err != nil {
		return err
	}
	explainer := explainFlags{sharedFlags: f.sharedFlags}
	for _, format := range formats {
		at, err := lab.SurveyRequest{Subject: f.subject, Format: format, Sampling: f.sampling}.Point(index)
		if err != nil {
			return err
		}
		if err := explainer.explain(cmd, l, explainRequest(format, at)); err != nil {
			return err
		}
	}
	return nil
}

var groupedDigits = regexp.MustCompile(`^\d{1,3}([,_]\d{3})+$`)

// parseCount reads a whole number, written out or as 1e6, 2^20 or 1,000,000.
func parseCount(flag, text string) (uint64, error) {
	if groupedDigits.MatchString(text) {
		text = strings.NewReplacer(",", "", "_", "").Replace(text)
	}
	encoding, err := literal.Real(fp.F64, text)
	if count := fp.F64.Float64(encoding); err == nil && count >= 0 && count <= 1<<53 && count == math.Trunc(count) {
		return uint64(count), nil
	}
	return 0, fmt.Errorf("%s %s is not a whole number up to 2^53; write 250000, 1e6 or 2^20", flag, literal.Quote(text))
}
