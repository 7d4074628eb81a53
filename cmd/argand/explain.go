package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
)

type explainFlags struct {
	sharedFlags
	steps, hex bool
}

func newExplain() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:   "explain X Y | explain SUBJECT NAME=VALUE...",
		Short: "Work one quotient X/Y under every scheme, or one value of a formula, step by step",
		Long: `Explain sets each scheme's X/Y beside the correctly rounded quotient. It shows the steps of the schemes that fail,
and of those that you name, and points at the step that overflowed, underflowed or cancelled.

Of a formula it shows each operation's computed and true value, names the one to blame, says whether the
formula or the problem is at fault, and offers a rewrite if it has measured a better one.

` + subjectHelp,
		Example: `  argand explain 1e300+1e300i 1e300-1e300i
  argand explain 2^1023+2^-1023i 2^677+2^-677i --scheme smith
  argand explain -3+4i '(1.5, -2)' --format e4m3 --steps
  argand explain 1e38 2e38 --format f32 --arith hardware --device gpu
  argand explain '(exp(z) - 1)/z' z=1e-8+1e-8i
  argand explain '1 - cos(x)' --real x x=1e-5 --also 'x^2/2'
  argand explain clog 0.6+0.8i`,
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := flags.readArguments(cmd, args)
			if err != nil {
				return err
			}
			if request.Format, err = flags.oneFormat(); err != nil {
				return err
			}
			l, closeLab, err := flags.openExplainer(cmd)
			if err != nil {
				return err
			}
			defer closeLab()
			return flags.explain(cmd, l, request)
		},
	}
	flags.addFormat(cmd, "f64", "")
	flags.addSchemes(cmd, allSchemes)
	flags.addSubject(cmd)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	cmd.Flags().BoolVar(&flags.steps, "steps", false, "show the steps of every scheme")
	cmd.Flags().BoolVar(&flags.hex, "hex", false, "print results as hex floats")
	return cmd
}

// readArguments takes "X Y" or "X / Y" for a division, and else a subject with the values of its variables.
func (f *explainFlags) readArguments(cmd *cobra.Command, args []string) (request lab.ExplainRequest, err error) {
	if len(args) == 3 && args[1] == "/" {
		args = []string{args[0], args[2]}
	}
	if len(args) > 0 && strings.TrimSpace(args[0]) == "" {
		return request, errEmptySubject
	}
	if f.isDivision(args) {
		if err := arguments("the dividend X", "the divisor Y")(cmd, args); err != nil {
			return request, err
		}
		if _, isNumber := literal.Scan(args[0]); !isNumber && !formula.IsName(args[0]) {
			_, asFormula := formula.Read(args[0])
			return request, fmt.Errorf("%s is neither a formula nor a number\n%w\nthe dividend: %w",
				literal.Quote(strings.TrimSpace(args[0])), asFormula, literal.Explain(args[0], true))
		}
		return lab.ExplainRequest{Dividend: strings.TrimSpace(args[0]), Divisor: strings.TrimSpace(args[1])}, nil
	}
	// Values without names go to the variables in order.
	read, err := formula.Find(strings.TrimSpace(args[0]), subject.Precise, formula.Options{Real: f.subject.Real})
	if err != nil {
		return request, err
	}
	named := slices.Clone(args)
	for i := 1; i < len(args) && !isAssignment(args[i]); i++ {
		if _, isNumber := literal.Scan(args[i]); isNumber && i <= len(read.Variables) {
			named[i] = read.Variables[i-1].Name + "=" + args[i]
		}
	}
	request.Arguments, err = f.takeSubject(named)
	return request, err
}

// isAssignment tells z=1 from a number with a sign of equality in it, such as tensor(1.+2.j, dtype=torch.complex128).
func isAssignment(arg string) bool {
	_, isNumber := literal.Scan(arg)
	return !isNumber && strings.Contains(arg, "=")
}

var hasName = regexp.MustCompile(`\pL{2}\(|^\s*\pL{4}`)

// isDivision takes a misspelt number for a number, unless the arguments are plainly a subject's.
func (f *explainFlags) isDivision(args []string) bool {
	if len(args) == 0 || slices.ContainsFunc(args[1:], isAssignment) {
		return len(args) == 0
	}
	if _, isNumber := literal.Scan(args[0]); isNumber || len(args) == 1 {
		return isNumber
	}
	if len(f.subject.Real)+len(f.subject.Also) > 0 || f.subject.Tier != "" || hasName.MatchString(args[0]) {
		return false
	}
	// A formula that reads is one, even if its kinds do not agree.
	_, err := formula.Read(args[0])
	if formula.IsName(args[0]) {
		_, err = subject.Lookup(args[0], subject.Precise)
	}
	return err != nil
}

// openExplainer opens a GPU only if it is asked for or needed, since traces are made on the CPU.
func (f *explainFlags) openExplainer(cmd *cobra.Command) (*lab.Lab, func(), error) {
	if f.device == "auto" && f.arith() != lab.Hardware && !strings.EqualFold(f.subject.Tier, string(subject.Fast)) {
		f.device = ""
	}
	return f.openLab(cmd)
}

func (f *explainFlags) explain(cmd *cobra.Command, l *lab.Lab, request lab.ExplainRequest) error {
	request.Subject = f.subject
	request.Schemes, request.Arithmetic, request.OnDevice = f.schemes, f.arith(), l.Device().Adapter != nil
	explanation, err := l.Explain(cmd.Context(), request)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, explanation)
	}
	// The summary comes last, where a terminal leaves it in view.
	var p page
	hidden := false
	isAskedFor := func(a lab.Attempt) bool { return explanation.Text != "" && a.Name != lab.Textbook && len(a.Trace) > 0 }
	for _, attempt := range explanation.Schemes {
		if f.steps || len(f.schemes) > 0 || slices.Contains(f.ownSchemes, attempt.Name) || fails(attempt.Verdict) || isAskedFor(attempt) {
			p.line("%s: %s", attempt.Name, strings.ReplaceAll(attempt.Diagnosis, ". ", ".\n  "))
			f.writeSteps(&p, attempt.Trace, attempt.After)
			p.line("")
		} else {
			hidden = hidden || len(attempt.Trace) > 0
		}
	}
	p.line("%s in %v, %s", f.question(explanation), explanation.Format, explanation.Arithmetic)
	if explanation.Exact != (lab.Complex{}) {
		p.line("The right answer is %s", f.complexText(explanation.Exact))
	}
	if explanation.Condition != nil {
		p.line("The condition number is %s", roundoffsText(float64(*explanation.Condition)))
	}
	for _, attempt := range explanation.Schemes {
		writeOrigin(&p, attempt.Name, attempt.Origin)
	}
	for _, note := range explanation.Notes {
		p.line("%s", note)
	}
	p.line("")
	f.writeResults(&p, explanation, isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "")
	writeRewrites(&p, explanation.Rewrites)
	if hidden && explanation.Text == "" {
		p.line("\nFor the steps of the schemes that do not fail, add --steps or --scheme NAME.")
	} else if hidden {
		p.line("\nFor the operations of the textbook form, add --steps.")
	}
	return p.print(cmd)
}

// question says what was computed, and where.
func (f *explainFlags) question(explanation *lab.Explanation) string {
	if explanation.Text == "" {
		return fmt.Sprintf("(%s) / (%s)", f.complexText(explanation.Dividend), f.complexText(explanation.Divisor))
	}
	text, joint := explanation.Text, " at "
	for _, argument := range explanation.Arguments {
		text, joint = text+joint+argument.Name+" = "+f.numberText(lab.Number{Text: argument.Text, Hex: argument.Hex}), ", "
	}
	return text
}

func fails(v lab.Verdict) bool {
	if v.Rule != "" {
		return !v.Conforms
	}
	return !slices.Contains([]lab.Class{lab.Exact, lab.Close, lab.Special, lab.Undecided}, v.Class)
}

func (f *explainFlags) complexText(z lab.Complex) string {
	if f.hex {
		return z.Hex
	}
	return z.Text
}

func (f *explainFlags) numberText(x lab.Number) string {
	if f.hex {
		return x.Hex
	}
	return x.Text
}

func (f *explainFlags) writeResults(p *page, explanation *lab.Explanation, inColour bool) {
	marked := func(x lab.Number, part lab.PartError) string {
		if !inColour || f.hex || part.Wrong == "" {
			return f.numberText(x)
		}
		return part.Right + "\x1b[4;31m" + part.Wrong + "\x1b[0m" + part.Tail
	}
	header, alignment := []string{entrant(explanation.Subject), "re", "im"}, "llllrr"
	if first := explanation.Schemes[0].Result; first.Text == first.Re.Text {
		header, alignment = []string{header[0], "result"}, alignment[1:]
	} else if explanation.ResultNames != nil {
		copy(header[1:], explanation.ResultNames)
	}
	rows := [][]string{append(header, "class", "steps", "roundoffs")}
	for _, a := range explanation.Schemes {
		row := []string{a.Name, marked(a.Result.Re, a.Re), marked(a.Result.Im, a.Im)}[:len(header)]
		switch {
		case a.Class == lab.Special && a.Rule != "":
			rows[0], row = append(header, a.Rule), append(row, map[bool]string{true: "kept", false: "broken"}[a.Conforms])
		case a.Class == lab.Special || a.Class == lab.Undecided:
			rows[0], row = append(header, "class"), append(row, string(a.Class))
		default:
			row = append(row, className(explanation.Subject, a.Class), stepsText(a.Verdict), roundoffsText(float64(a.Normwise)))
		}
		rows = append(rows, row)
	}
	p.table("", alignment, rows)
}

func stepsText(v lab.Verdict) string {
	switch {
	case v.Class == lab.NaN:
		return "–"
	case v.Steps < 1e6:
		return fmt.Sprint(v.Steps)
	}
	return fmt.Sprintf("%.2g", float64(v.Steps))
}

func (f *explainFlags) writeSteps(p *page, steps []lab.Step, after []lab.Aside) {
	var rows [][]string
	alignment := "llll"
	for _, step := range steps {
		marker, source, event := "", step.Source, step.Event
		if step.Name != "" {
			source = step.Name + " = " + source
		}
		if step.Culprit {
			marker, event = "→", event+", the cause"
		}
		if step.File != "" {
			rows = append(rows, []string{marker, source, step.Values + " = " + f.numberText(step.Result), event})
			continue
		}
		exact, size := "undecided", ""
		if step.True != nil {
			exact = f.numberText(*step.True)
		}
		if step.Error != nil {
			size = roundoffsText(float64(*step.Error))
		}
		if rows == nil {
			rows, alignment = [][]string{{"", "operation", "computed", "true", "roundoffs"}}, "llllrl"
		}
		rows = append(rows, []string{marker, abridged(source), f.numberText(step.Result), exact, size, event})
	}
	// Asides stand between the table's lines, and do not widen its columns.
	var table page
	table.table("  ", alignment, rows)
	lines := strings.Split(table.String(), "\n")
	markerWidth, sourceWidth, headings := 0, 0, len(rows)-len(steps)
	for _, row := range rows {
		markerWidth, sourceWidth = max(markerWidth, shownWidth(row[0])), max(sourceWidth, shownWidth(row[1]))
	}
	writeAsides := func(asides []lab.Aside) {
		for _, aside := range asides {
			p.line("  %*s  %-*s  %s", markerWidth, "", sourceWidth, aside.Source, aside.Text)
		}
	}
	for i := range rows {
		if i >= headings {
			writeAsides(steps[i-headings].Before)
		}
		p.line("%s", lines[i])
	}
	writeAsides(after)
}

// abridged keeps the two ends of a long expression, of which the last has its own operation.
func abridged(text string) string {
	const first, last = 16, 28
	if letters := []rune(text); len(letters) > first+last+3 {
		return string(letters[:first]) + " … " + string(letters[len(letters)-last:])
	}
	return text
}
