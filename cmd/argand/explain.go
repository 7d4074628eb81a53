package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/lab"
)

type explainFlags struct {
	sharedFlags
	steps, hex bool
}

func newExplain() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:   "explain X Y",
		Short: "Work one quotient X/Y under every scheme, step by step",
		Long: `Explain sets each scheme's X/Y beside the correctly rounded quotient. It shows the steps of the schemes that fail,
and of those that you name, and points at the step that overflowed, underflowed or cancelled.`,
		Example: `  argand explain 1e300+1e300i 1e300-1e300i
  argand explain 2^1023+2^-1023i 2^677+2^-677i --scheme smith
  argand explain -3+4i '(1.5, -2)' --format e4m3 --steps
  argand explain 1e38 2e38 --format f32 --arith hardware --device gpu`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments("the dividend X", "the divisor Y")(cmd, withoutSlash(args))
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			args = withoutSlash(args)
			format, err := flags.oneFormat()
			if err != nil {
				return err
			}
			l, closeLab, err := flags.openExplainer(cmd)
			if err != nil {
				return err
			}
			defer closeLab()
			return flags.explain(cmd, l, lab.ExplainRequest{Format: format, Dividend: strings.TrimSpace(args[0]), Divisor: strings.TrimSpace(args[1])})
		},
	}
	flags.addFormat(cmd, "f64", "")
	flags.addSchemes(cmd, allSchemes)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	cmd.Flags().BoolVar(&flags.steps, "steps", false, "show the steps of every scheme")
	cmd.Flags().BoolVar(&flags.hex, "hex", false, "print results as hex floats")
	return cmd
}

// withoutSlash takes "X / Y" for "X Y".
func withoutSlash(args []string) []string {
	if len(args) == 3 && args[1] == "/" {
		return []string{args[0], args[2]}
	}
	return args
}

// openExplainer opens a GPU only if it is asked for or needed, since traces are made on the CPU.
func (f *explainFlags) openExplainer(cmd *cobra.Command) (*lab.Lab, func(), error) {
	if f.device == "auto" && f.arith() != lab.Hardware {
		f.device = ""
	}
	return f.openLab(cmd)
}

func (f *explainFlags) explain(cmd *cobra.Command, l *lab.Lab, request lab.ExplainRequest) error {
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
	for _, attempt := range explanation.Schemes {
		if f.steps || len(f.schemes) > 0 || slices.Contains(f.ownSchemes, attempt.Name) || fails(attempt.Verdict) {
			p.line("%s: %s", attempt.Name, strings.Replace(attempt.Diagnosis, ". ", ".\n  ", 1))
			f.writeSteps(&p, attempt.Trace)
			p.line("")
		} else {
			hidden = hidden || len(attempt.Trace) > 0
		}
	}
	p.line("(%s) / (%s) in %v, %s", f.complexText(explanation.Dividend), f.complexText(explanation.Divisor), explanation.Format, explanation.Arithmetic)
	p.line("The right answer is %s", f.complexText(explanation.Exact))
	for _, attempt := range explanation.Schemes {
		writeOrigin(&p, attempt.Name, attempt.Origin)
	}
	for _, note := range explanation.Notes {
		p.line("%s", note)
	}
	p.line("")
	f.writeResults(&p, explanation, isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "")
	if hidden {
		p.line("\nFor the steps of the schemes that do not fail, add --steps or --scheme NAME.")
	}
	return p.print(cmd)
}

func fails(v lab.Verdict) bool { return v.Class != lab.Exact && v.Class != lab.Close && !v.Conforms }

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
	rows := [][]string{{"scheme", "re", "im", "class", "steps", "roundoffs"}}
	for _, a := range explanation.Schemes {
		row := []string{a.Name, marked(a.Result.Re, a.Re), marked(a.Result.Im, a.Im)}
		if a.Class == lab.Special {
			rows[0] = append(rows[0][:3], a.Rule)
			row = append(row, map[bool]string{true: "kept", false: "broken"}[a.Conforms])
		} else {
			row = append(row, string(a.Class), stepsText(a.Verdict), roundoffsText(float64(a.Normwise)))
		}
		rows = append(rows, row)
	}
	p.table("", "llllrr", rows)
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

func (f *explainFlags) writeSteps(p *page, steps []lab.Step) {
	var rows [][]string
	for _, step := range steps {
		marker, source, event := "", step.Source, step.Event
		if step.Name != "" {
			source = step.Name + " = " + source
		}
		if step.Culprit {
			marker, event = "→", event+", the cause"
		}
		rows = append(rows, []string{marker, source, step.Values + " = " + f.numberText(step.Result), event})
	}
	p.table("  ", "llll", rows)
}
