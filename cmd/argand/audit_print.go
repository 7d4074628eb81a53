package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/lab"
)

func (f *auditFlags) printAudits(cmd *cobra.Command, reports []*lab.AuditReport) error {
	var noted []string
	for _, report := range reports {
		for _, note := range report.Notes {
			if !slices.Contains(noted, note) {
				noted = append(noted, note)
				fmt.Fprintln(cmd.ErrOrStderr(), "note:", withFlags(note))
			}
		}
	}
	if f.json {
		for _, report := range reports {
			if err := printJSON(cmd, report); err != nil {
				return err
			}
		}
		return nil
	}

	var p page
	p.line("%s: %s", numeral.Plural(reports[0].Samples, "row"), reports[0].Columns)
	for _, report := range reports {
		p.line("\n%v, %s; a miss is more than %s", report.Format, report.Arithmetic, describeTolerance(report.Tolerance))
		printAuditTable(&p, report)
		for _, score := range report.Schemes {
			writeOrigin(&p, score.Name, score.Origin)
		}
		f.printRecommendation(&p, report)
		if report.Results != nil {
			printOwnResults(&p, report)
		}
	}
	return p.print(cmd)
}

func describeTolerance(t lab.Tolerance) string {
	if t.By == lab.ByPart {
		return numeral.Plural(t.Limit, "step") + " in either part"
	}
	return numeral.Plural(t.Limit, "roundoff") + ", normwise"
}

func printAuditTable(p *page, report *lab.AuditReport) {
	scores := report.Schemes
	if report.Results != nil {
		own := report.Results.AuditScore
		own.Name = "your results"
		scores = append([]lab.AuditScore{own}, scores...)
	}
	classes := []string{"exact", "close", "wrong", className(report.Subject, lab.Underflow), "overflow", "nan", "special"}
	if report.Text != "" {
		classes = append(classes, "undecided")
	}
	rows := [][]string{slices.Concat([]string{entrant(report.Subject), "misses"}, classes, []string{"roundoffs", "failing rows"})}
	for _, score := range scores {
		n := score.Counts
		counts := numeral.Names([]uint64{score.Misses, n.Exact, n.Close, n.Wrong, n.Underflow, n.Overflow, n.NaN, n.Special})
		if n.Undecided != nil {
			counts = append(counts, fmt.Sprint(*n.Undecided))
		}
		rows = append(rows, slices.Concat([]string{score.Name}, counts, []string{worstRoundoffs(score.Normwise), failingRows(score)}))
	}
	p.table("", "l"+strings.Repeat("r", len(classes)+2)+"l", rows)
}

func worstRoundoffs(score lab.NormwiseScore) string {
	if score.Infinite > 0 {
		return "inf"
	}
	return roundoffsText(float64(score.WorstFinite))
}

func roundoffsText(roundoffs float64) string {
	if math.IsInf(roundoffs, 1) {
		return "inf"
	}
	return fmt.Sprintf("%.3g", roundoffs)
}

func failingRows(score lab.AuditScore) string {
	rows := strings.Trim(fmt.Sprint(score.Rows), "[]")
	if score.Misses > uint64(len(score.Rows)) {
		rows += " …"
	}
	return rows
}

func (f *auditFlags) printRecommendation(p *page, report *lab.AuditReport) {
	at := slices.IndexFunc(report.Schemes, func(score lab.AuditScore) bool { return score.Name == report.Recommended })
	switch {
	case report.Text != "" && report.LostRows > 0:
		p.line("In %v, %d of %s would lose an argument before any operation saw it.", report.Format, report.LostRows, numeral.Plural(report.Samples, "row"))
	case report.Text != "":
	case report.LostRows > 0:
		p.line("Recommended: none in %v, in which %d of %s would lose an operand before any scheme saw it.",
			report.Format, report.LostRows, numeral.Plural(report.Samples, "row"))
	case at < 0:
		fmt.Fprintln(p, "Recommended: none of these; the scheme exact never misses.")
	default:
		p.line("Recommended: %s (%s), the cheapest without a miss.", report.Recommended, report.Schemes[at].Cost)
	}
	if lost := report.Overflowed + report.Vanished; lost > 0 && report.LostRows == 0 {
		p.line("But %v cannot hold %s of the file (%d overflowed, %d vanished), and no scheme makes up for that.",
			report.Format, numeral.Plural(lost, "value"), report.Overflowed, report.Vanished)
	}
	if report.PoleRows > 0 {
		p.line("Rounding to %v puts %d of %s on a pole or outside the domain, where the file's own numbers are not.",
			report.Format, report.PoleRows, numeral.Plural(report.Samples, "row"))
	}
	if report.Unjudged > 0 {
		p.line("%d of %s %s not judged, being special or undecided.",
			report.Unjudged, numeral.Plural(report.Samples, "row"), map[bool]string{true: "was", false: "were"}[report.Unjudged == 1])
	}
	shown := report.Schemes[len(report.Schemes)-1]
	if first := report.Schemes[0]; report.Text != "" && (first.WorstMiss != nil || report.Results != nil) {
		shown = first
	}
	if miss := shown.WorstMiss; miss != nil {
		p.line("To see why %s misses row %d: %s%s", shown.Name, miss.Index,
			explainCommand(report.Subject, report.Format, miss.Point), f.methodFlags(shown.Name, shown.Origin, report.Arithmetic))
	}
}

func printOwnResults(p *page, report *lab.AuditReport) {
	own := report.Results
	switch miss := own.WorstMiss; {
	case miss == nil && report.Unjudged > 0 && report.Unjudged == report.Samples:
		p.line("None of your results could be judged.")
		return
	case miss == nil && report.LostRows+report.PoleRows > 0:
		p.line("Your results have no miss, but %s could not be judged.", numeral.Plural(report.LostRows+report.PoleRows, "row"))
	case miss == nil && own.Omitted != "":
		p.line("Your first results have no miss, but the %s, which is an integer, was not judged.", own.Omitted)
	case miss == nil && report.Unjudged > 0:
		p.line("On the other rows, your results are all within the tolerance.")
	case miss == nil:
		fmt.Fprintln(p, "Your results are all within the tolerance.")
	default:
		fmt.Fprintf(p, "Your results miss on %d of %s. The worst is row %d, with %s for %s",
			own.Misses, numeral.Plural(report.Samples, "row"), miss.Index, miss.Result.Text, miss.Exact.Text)
		if miss.Rule != "" && report.Text == "" {
			fmt.Fprintf(p, ", against C Annex G's rule %s", miss.Rule)
		} else if miss.Rule != "" {
			fmt.Fprintf(p, ", against C Annex G's %s", miss.Rule)
		}
		command := explainCommand(report.Subject, report.Format, miss.Point)
		if report.Arithmetic != lab.IEEE && report.Arithmetic != lab.Mixed {
			command += " --arith " + string(report.Arithmetic)
		}
		p.line(":\n  %s", command)
	}

	if near := own.Closest; near != nil && report.Text != "" {
		return // another library's function seldom has the bits of one of these
	} else if near != nil {
		fmt.Fprint(p, "No scheme gives the same bits.")
		if near.Agreed > 0 {
			fmt.Fprintf(p, " The closest is %s under %s, which does on %d of the first %s.", near.Scheme, near.Arithmetic, near.Agreed, numeral.Plural(near.Of, "row"))
		}
		fmt.Fprintln(p, "\n  Bits can match only if the file has every digit: 9 for f32, 17 for f64, or hex floats.")
		return
	}
	fmt.Fprintln(p, "The same bits, on every row, come from:")
	for _, line := range groupedByArithmetics(own.SameBits) {
		fmt.Fprintln(p, " ", line)
	}
}

// groupedByArithmetics gives lines such as "smith, go under ieee or ftz".
func groupedByArithmetics(methods []lab.Method) []string {
	var schemes, lines []string
	arithmetics := map[string][]string{}
	for _, m := range methods {
		if arithmetics[m.Scheme] == nil {
			schemes = append(schemes, m.Scheme)
		}
		arithmetics[m.Scheme] = append(arithmetics[m.Scheme], string(m.Arithmetic))
	}
	for len(schemes) > 0 {
		shared := arithmetics[schemes[0]]
		var alike []string
		schemes = slices.DeleteFunc(schemes, func(scheme string) bool {
			same := slices.Equal(arithmetics[scheme], shared)
			if same {
				alike = append(alike, scheme)
			}
			return same
		})
		lines = append(lines, strings.Join(alike, ", ")+" under "+strings.Join(shared, " or "))
	}
	return lines
}
