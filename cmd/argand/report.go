package main

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/lab"
)

// reportFlags choose how a survey or a census is printed.
type reportFlags struct {
	sharedFlags
	details bool
}

func (f *reportFlags) addReport(cmd *cobra.Command) {
	f.addJSON(cmd)
	cmd.Flags().BoolVar(&f.details, "details", false, "also print histograms of steps, worst cases and the table of Annex G")
}

func (f *reportFlags) printReports(cmd *cobra.Command, reports []*lab.Report) error {
	var p page
	for i, report := range reports {
		if f.json {
			if err := printJSON(cmd, report); err != nil {
				return err
			}
			continue
		}
		if i > 0 {
			p.line("")
		}
		writeRanking(&p, report)
		writeRewrites(&p, report.Rewrites)
		if f.details {
			writeConformance(&p, report)
			for _, score := range report.Schemes {
				f.writeDetails(&p, report, score)
			}
		}
	}
	if !f.json && !f.details {
		p.line("For worst cases, histograms and Annex G, add --details.")
	}
	return p.print(cmd)
}

func writeRanking(p *page, report *lab.Report) {
	header, alignment := []string{entrant(report.Subject), "failed"}, "lr"
	if s := report.Sampling; s != nil {
		header, alignment = append(header, "95% interval"), alignment+"l"
		distribution := s.Distribution
		if s.Low != "" {
			distribution += " " + s.Low + ":" + s.High
		}
		if report.Text != "" {
			fmt.Fprintf(p, "%s in ", report.Text)
		}
		p.line("%v, %s: %s samples of the distribution %s, seed %d", report.Format, report.Arithmetic, grouped(report.Samples), distribution, s.Seed)
		var own []string
		for name, bounds := range s.Ranges {
			own = append(own, fmt.Sprintf("%s from %s to %s", name, cmp.Or(bounds.Low, "-inf"), cmp.Or(bounds.High, "inf")))
		}
		for name, value := range s.Fixed {
			own = append(own, name+" = "+value)
		}
		if slices.Sort(own); own != nil {
			p.line("but with %s", numeral.List(own))
		}
	} else if report.Shard.Count > 1 {
		p.line("%v, %s: the %s quadruples of shard %v", report.Format, report.Arithmetic, grouped(report.Samples), report.Shard)
	} else {
		p.line("%v, %s: all %s quadruples", report.Format, report.Arithmetic, grouped(report.Samples))
	}
	for _, score := range report.Schemes {
		writeOrigin(p, score.Name, score.Origin)
	}
	counts, why := report.Schemes[0].Counts, "a non-finite part or a zero divisor"
	if report.Text != "" {
		why = "a pole, no value or a non-finite argument"
	}
	if n := counts.Undecided; n != nil && *n > 0 {
		p.line("%s are undecided: their true value was not found, and they are left out of the shares.", grouped(*n))
	}
	switch {
	case counts.Special == report.Samples:
		p.line("All have %s, so there are no shares to rank the %ss by.", why, entrant(report.Subject))
		return
	case counts.Special > 0:
		p.line("%s have %s, and are left out of the shares.", grouped(counts.Special), why)
	}
	p.line("")
	classes := []lab.Class{lab.Exact, lab.Close, lab.Wrong, lab.Underflow, lab.Overflow, lab.NaN}
	for _, class := range classes {
		header = append(header, className(report.Subject, class))
	}
	rows := [][]string{append(header, "roundoffs")}
	for _, score := range report.Schemes {
		row := []string{score.Name, percent(score.Failed.Share)}
		if report.Sampling != nil {
			row = append(row, strings.TrimSuffix(percent(score.Failed.Low), "%")+"–"+percent(score.Failed.High))
		}
		for _, class := range classes {
			row = append(row, percent(score.Rates[class].Share))
		}
		rows = append(rows, append(row, worstRoundoffs(score.Normwise)))
	}
	p.table("", alignment+"rrrrrrr", rows)
	p.line("\nFailed is wrong (%s), %s, overflow and nan together. Roundoffs is the worst normwise error.",
		colour.Errors(report.Format)[study.Wrong].Meaning, className(report.Subject, lab.Underflow))
}

// writeOrigin says what a name stood for, if it is a library's.
func writeOrigin(p *page, name string, origin lab.Origin) {
	if origin.Library != "" {
		p.line("%s is the scheme %s of %s, under %s.", name, origin.Scheme, origin.Library, origin.Arithmetic)
	}
}

// methodFlags returns the flags that ask again for one entry of a study, whose entries share an arithmetic.
func (s *sharedFlags) methodFlags(name string, origin lab.Origin, shared lab.Arithmetic) string {
	schemes, flags, arithmetic := []string{name}, "", cmp.Or(origin.Arithmetic, shared)
	if s.subject.Text != "" {
		// Only where there are several does a candidate's name say which is its own.
		schemes = s.schemes[:min(len(s.schemes), 1)]
		if _, scheme, isNamed := strings.Cut(name, " with "); isNamed {
			schemes = []string{scheme}
		}
	}
	for _, scheme := range schemes {
		flags += " --scheme " + shellWord(scheme)
	}
	if origin.Library != "" || arithmetic != lab.IEEE && arithmetic != lab.Mixed {
		flags += " --arith " + string(arithmetic)
	}
	if arithmetic == lab.Hardware {
		flags += " --device gpu"
	}
	for i, own := range s.ownSchemes {
		if slices.Contains(schemes, own) {
			flags += " --scheme-file " + shellWord(s.schemeFiles[i])
		}
	}
	return flags
}

func writeConformance(p *page, report *lab.Report) {
	if report.Schemes[0].AnnexG == nil {
		return
	}
	p.line("\nC Annex G: the special operands on which each rule is kept\n")
	names, totals := []string{entrant(report.Subject)}, []string{"out of"}
	for _, rule := range report.Schemes[0].AnnexG {
		names, totals = append(names, rule.Rule), append(totals, grouped(rule.Total))
	}
	rows := [][]string{names, totals}
	for _, score := range report.Schemes {
		row := []string{score.Name}
		for _, rule := range score.AnnexG {
			cell := grouped(rule.Passed)
			if rule.Total > 0 && rule.Passed == rule.Total {
				cell = "all"
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	p.table("", "l"+strings.Repeat("r", len(names)-1), rows)
}

func (f *reportFlags) writeDetails(p *page, report *lab.Report, score lab.Score) {
	p.line("\n%s: %s beyond 4 roundoffs", score.Name, grouped(score.Normwise.Beyond4))
	const barLength = 30
	rows := [][]string{{"steps", "results"}}
	for _, bin := range score.Histogram {
		if bin.Count > 0 {
			length := math.Ceil(barLength * math.Log1p(float64(bin.Count)) / math.Log1p(float64(report.Samples)))
			rows = append(rows, []string{bin.Label, grouped(bin.Count), strings.Repeat("█", int(length))})
		}
	}
	rows[0] = append(rows[0], "(logarithmic)")
	p.table("  ", "rrl", rows)
	if len(score.Worst) == 0 {
		return
	}
	rows = [][]string{{"worst", "index", "steps", "roundoffs"}}
	for _, c := range score.Worst {
		command := explainCommand(report.Subject, report.Format, c.Point) + f.methodFlags(score.Name, score.Origin, report.Arithmetic)
		rows = append(rows, []string{className(report.Subject, lab.Class(c.Worst)), fmt.Sprint(c.Index), stepsText(c.Verdict), roundoffsText(float64(c.Normwise)), command})
	}
	p.table("  ", "lrrrl", rows)
}

var plainWord = regexp.MustCompile(`^[\w./+-]+$`)

// shellWord quotes text for a POSIX shell, if it needs that.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
