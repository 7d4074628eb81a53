package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/argand/argand/lab"
)

func printAudits(cmd *cobra.Command, reports []*lab.AuditReport, asJSON bool) error {
	var noted []string
	for _, report := range reports {
		for _, note := range report.Notes {
			if !slices.Contains(noted, note) {
				noted = append(noted, note)
				fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
			}
		}
	}
	if asJSON {
		for _, report := range reports {
			if err := printJSON(cmd, report); err != nil {
				return err
			}
		}
		return nil
	}

	var text bytes.Buffer
	fmt.Fprintf(&text, "%s: %s\n", amount(reports[0].Samples, "row"), reports[0].Columns)
	for _, report := range reports {
		fmt.Fprintf(&text, "\n%v, %s; a miss is more than %s\n", report.Format, report.Arithmetic, describeTolerance(report.Tolerance))
		printAuditTable(&text, report)
		var origins page
		for _, score := range report.Schemes {
			writeOrigin(&origins, score.Name, score.Origin)
		}
		text.WriteString(origins.String())
		printRecommendation(&text, report)
		if report.Results != nil {
			printOwnResults(&text, report)
		}
	}
	_, err := text.WriteTo(cmd.OutOrStdout())
	return err
}

func amount[N uint64 | float64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%v %ss", n, noun)
}

func describeTolerance(t lab.Tolerance) string {
	if t.By == lab.ByPart {
		return amount(t.Limit, "step") + " in either part"
	}
	return amount(t.Limit, "roundoff") + ", normwise"
}

func printAuditTable(text *bytes.Buffer, report *lab.AuditReport) {
	scores := report.Schemes
	if report.Results != nil {
		own := report.Results.AuditScore
		own.Name = "your results"
		scores = append([]lab.AuditScore{own}, scores...)
	}
	width := len("scheme")
	for _, score := range scores {
		width = max(width, len(score.Name))
	}
	columns := tabwriter.NewWriter(text, 0, 0, 0, ' ', tabwriter.AlignRight)
	fmt.Fprintf(columns, "%-*s\t  misses\t  exact\t  close\t  wrong\t  underflow\t  overflow\t  nan\t  special\t  roundoffs\t  failing rows\n", width, "scheme")
	for _, score := range scores {
		n, worst := score.Counts, float64(score.Normwise.WorstFinite)
		if score.Normwise.Infinite > 0 {
			worst = math.Inf(1)
		}
		fmt.Fprintf(columns, "%-*s\t  %d\t  %d\t  %d\t  %d\t  %d\t  %d\t  %d\t  %d\t  %s\t%s\n", width, score.Name,
			score.Misses, n.Exact, n.Close, n.Wrong, n.Underflow, n.Overflow, n.NaN, n.Special, roundoffsText(worst), failingRows(score))
	}
	_ = columns.Flush() // a bytes.Buffer cannot fail
}

func roundoffsText(roundoffs float64) string {
	if math.IsInf(roundoffs, 1) {
		return "inf"
	}
	return fmt.Sprintf("%.3g", roundoffs)
}

func failingRows(score lab.AuditScore) string {
	if score.Misses == 0 {
		return ""
	}
	rows := "  " + strings.Trim(fmt.Sprint(score.Rows), "[]")
	if score.Misses > uint64(len(score.Rows)) {
		rows += " …"
	}
	return rows
}

func printRecommendation(w io.Writer, report *lab.AuditReport) {
	at := slices.IndexFunc(report.Schemes, func(score lab.AuditScore) bool { return score.Name == report.Recommended })
	switch {
	case report.LostRows > 0:
		fmt.Fprintf(w, "Recommended: none in %v, in which %d of %s would lose an operand before any scheme saw it.\n",
			report.Format, report.LostRows, amount(report.Samples, "row"))
	case at < 0:
		fmt.Fprintln(w, "Recommended: none of these; the scheme exact never misses.")
	default:
		fmt.Fprintf(w, "Recommended: %s (%s), the cheapest without a miss.\n", report.Recommended, report.Schemes[at].Cost)
	}
	if lost := report.Overflowed + report.Vanished; lost > 0 && report.LostRows == 0 {
		fmt.Fprintf(w, "But %v cannot hold %s of the file (%d overflowed, %d vanished), and no scheme makes up for that.\n",
			report.Format, amount(lost, "value"), report.Overflowed, report.Vanished)
	}
	if last := report.Schemes[len(report.Schemes)-1]; last.WorstMiss != nil {
		fmt.Fprintf(w, "To see why %s misses row %d: %s%s\n", last.Name, last.WorstMiss.Index,
			explainCommand(report, last.WorstMiss), methodFlags(last.Name, last.Origin, report.Arithmetic))
	}
}

func explainCommand(report *lab.AuditReport, c *lab.Case) string {
	return fmt.Sprintf("argand explain %s %s --format %v", c.Dividend.Text, c.Divisor.Text, report.Format)
}

func printOwnResults(w io.Writer, report *lab.AuditReport) {
	own := report.Results
	switch miss := own.WorstMiss; {
	case miss == nil && report.LostRows > 0:
		fmt.Fprintf(w, "Your results have no miss, but %s could not be judged.\n", amount(report.LostRows, "row"))
	case miss == nil:
		fmt.Fprintln(w, "Your results are all within the tolerance.")
	default:
		fmt.Fprintf(w, "Your results miss on %d of %s. The worst is row %d, with %s for %s",
			own.Misses, amount(report.Samples, "row"), miss.Index, miss.Result.Text, miss.Exact.Text)
		if miss.Class == lab.Special {
			fmt.Fprintf(w, ", against C Annex G's rule %s", miss.Rule)
		}
		command := explainCommand(report, miss)
		if report.Arithmetic != lab.IEEE && report.Arithmetic != lab.Mixed {
			command += " --arith " + string(report.Arithmetic)
		}
		fmt.Fprintf(w, ":\n  %s\n", command)
	}

	if near := own.Closest; near != nil {
		fmt.Fprint(w, "No scheme gives the same bits.")
		if near.Agreed > 0 {
			fmt.Fprintf(w, " The closest is %s under %s, which does on %d of the first %s.", near.Scheme, near.Arithmetic, near.Agreed, amount(near.Of, "row"))
		}
		fmt.Fprintln(w, "\n  Bits can match only if the file has every digit: 9 for f32, 17 for f64, or hex floats.")
		return
	}
	fmt.Fprintln(w, "The same bits, on every row, come from:")
	for _, line := range groupedByArithmetics(own.SameBits) {
		fmt.Fprintln(w, " ", line)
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
