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
	samples, bounds, replay string
	sampling                lab.Sampling
}

func newSurvey() *cobra.Command {
	var flags surveyFlags
	var help page
	var names []string
	var rows [][]string
	for _, distribution := range lab.Distributions() {
		names, rows = append(names, distribution.Name), append(rows, []string{distribution.Name, distribution.Summary})
	}
	help.line("Survey ranks the schemes on random operands. A seed gives the same samples and counts on every device.\n\nDistributions:")
	help.table("  ", "ll", rows)
	cmd := &cobra.Command{
		Use:   "survey",
		Short: "Rank the schemes on random operands",
		Long:  help.String(),
		Example: `  argand survey
  argand survey --format f64 --dist powers --samples 1e7
  argand survey --range 1e-12:1e12 --scheme numpy,cupy --arith ftz+fma --details
  argand survey --scheme smith --replay 40213`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.survey(cmd) },
	}
	flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
	flags.addSchemes(cmd, allSchemes)
	flags.addDevice(cmd)
	flags.addReport(cmd)
	cmd.Flags().StringVar(&flags.samples, "samples", "1e6", "the `number` of operands")
	cmd.Flags().Uint64Var(&flags.sampling.Seed, "seed", 0, "chooses the samples")
	cmd.Flags().StringVar(&flags.sampling.Distribution, "dist", "", "the `distribution` (default bits)")
	cmd.Flags().StringVar(&flags.bounds, "range", "", "draw each part's magnitude from `LOW:HIGH`")
	cmd.Flags().StringVar(&flags.replay, "replay", "", "explain the sample with this `index`, instead")
	complete(cmd, "dist", names...)
	return cmd
}

func (f *surveyFlags) survey(cmd *cobra.Command) error {
	formats, err := f.someFormats()
	if err != nil {
		return err
	}
	samples, err := parseCount("--samples", f.samples)
	if err != nil {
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
			Format: format, Schemes: f.schemes, Arithmetic: f.arith(), Samples: samples, Sampling: f.sampling,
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
	if f.bounds == "" {
		if f.sampling.Distribution == "range" {
			return errors.New("--dist range needs its bounds; add --range LOW:HIGH, such as --range 1e-3:1e6")
		}
		return nil
	}
	low, high, found := strings.Cut(f.bounds, ":")
	if !found {
		return fmt.Errorf("--range %s is not LOW:HIGH; write 1e-3:1e6 or 2^-40:2^40", literal.Quote(f.bounds))
	}
	f.sampling.Low, f.sampling.High = strings.TrimSpace(low), strings.TrimSpace(high)
	return nil
}

func (f *surveyFlags) replaySample(cmd *cobra.Command, l *lab.Lab, formats []fp.Format) error {
	index, err := parseCount("--replay", f.replay)
	if err != nil {
		return err
	}
	explainer := explainFlags{sharedFlags: f.sharedFlags}
	for _, format := range formats {
		dividend, divisor, err := f.sampling.Sample(format, index)
		if err != nil {
			return err
		}
		if err := explainer.explain(cmd, l, lab.ExplainRequest{Format: format, Dividend: dividend.Hex, Divisor: divisor.Hex}); err != nil {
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
