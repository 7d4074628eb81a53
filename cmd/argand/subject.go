package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/lab"
)

const subjectHelp = `SUBJECT is a function's name, such as csqrt, or a formula, such as '(exp(z) - 1)/z'. A formula's
variables are complex unless --real names them, and --scheme says what its / does.`

const emptySubject = "the subject is empty; write a function's name or a formula"

var errEmptySubject = errors.New(emptySubject + ", or leave it out for division")

// addReal adds --real.
func addReal(cmd *cobra.Command, names *[]string) {
	cmd.Flags().Func("real", "`names` of a formula's real variables, with commas between", func(list string) error {
		*names = append(*names, splitList(list)...)
		return nil
	})
}

// addSubject adds the flags that go with a SUBJECT.
func (s *sharedFlags) addSubject(cmd *cobra.Command) {
	addReal(cmd, &s.subject.Real)
	cmd.Flags().StringArrayVar(&s.subject.Also, "also", nil, "a `formula` to judge beside SUBJECT, against the same true value; may be repeated")
	cmd.Flags().StringVar(&s.subject.Tier, "tier", "", "precise (default), or fast for f32 on the adapter's built-ins")
	complete(cmd, "tier", "precise", "fast")
}

// takeSubject reads the arguments SUBJECT and NAME=VALUE…, and returns the values, with those of --fixed.
func (s *sharedFlags) takeSubject(args []string, fixed ...string) (map[string]string, error) {
	if len(args) == 0 {
		return trial.Assignments(itemsOf(fixed))
	}
	if s.subject.Text = strings.TrimSpace(args[0]); s.subject.Text == "" {
		return nil, errEmptySubject
	}
	s.allByDefault = false
	for _, arg := range args[1:] {
		if !strings.Contains(arg, "=") {
			return nil, fmt.Errorf("%s is not NAME=VALUE; if it is a part of the formula, put all of that in quotes", literal.Quote(strings.TrimSpace(arg)))
		}
	}
	return trial.Assignments(itemsOf(slices.Concat(args[1:], fixed)))
}

func itemsOf(lists []string) (items []string) {
	for _, list := range lists {
		items = append(items, trial.Items(list)...)
	}
	return items
}

// readRanges reads the lists of --range. Their items are LOW:HIGH, or NAME=LOW:HIGH.
func readRanges(lists []string, example string) (unnamed []lab.Bounds, named map[string]lab.Bounds, err error) {
	for _, item := range itemsOf(lists) {
		name, ends, isNamed := strings.Cut(item, "=")
		if name = strings.TrimSpace(name); !isNamed {
			ends = item
		}
		low, high, found := strings.Cut(ends, ":")
		bounds := lab.Bounds{Low: strings.TrimSpace(low), High: strings.TrimSpace(high)}
		switch _, isTaken := named[name]; {
		case !found:
			return nil, nil, fmt.Errorf("--range %s is not LOW:HIGH; write %s", literal.Quote(item), example)
		case isTaken:
			return nil, nil, fmt.Errorf("--range: %s is given twice", literal.Quote(name))
		case !isNamed:
			unnamed = append(unnamed, bounds)
		case named == nil:
			named = map[string]lab.Bounds{name: bounds}
		default:
			named[name] = bounds
		}
	}
	return unnamed, named, nil
}

// explainCommand returns the command that explains a point. For division, the scheme is still to be added.
func explainCommand(s lab.Subject, f fp.Format, at lab.Point) string {
	if s.Text == "" {
		return fmt.Sprintf("argand explain %s %s --format %v", at.Dividend.Text, at.Divisor.Text, f)
	}
	words := []string{"argand explain", shellWord(s.Text)}
	for _, argument := range at.Arguments {
		words = append(words, shellWord(argument.Name)+"="+argument.Text)
	}
	if words = append(words, "--format", f.String()); len(s.Real) > 0 {
		words = append(words, "--real", strings.Join(s.Real, ","))
	}
	for _, text := range s.Also {
		words = append(words, "--also", shellWord(text))
	}
	if s.Tier != "" {
		words = append(words, "--tier", shellWord(s.Tier))
	}
	return strings.Join(words, " ")
}

// explainRequest returns the request that explains a point.
func explainRequest(f fp.Format, at lab.Point) lab.ExplainRequest {
	request := lab.ExplainRequest{Format: f, Dividend: at.Dividend.Hex, Divisor: at.Divisor.Hex, Arguments: map[string]string{}}
	for _, argument := range at.Arguments {
		request.Arguments[argument.Name] = argument.Hex
	}
	return request
}

// entrant is what a table calls its candidates.
func entrant(s lab.Subject) string {
	if s.Text == "" {
		return "scheme"
	}
	return "candidate"
}

// className is what a table calls a class. In a formula, a zero for a normal part may as well come from cancellation.
func className(s lab.Subject, class lab.Class) string {
	if s.Text != "" && class == lab.Underflow {
		return "zero"
	}
	return string(class)
}

// writeRewrites offers each rewrite, with its figures beside those of the subject.
func writeRewrites(p *page, rewrites []lab.Rewrite) {
	for _, r := range rewrites {
		p.line("\nBetter: %s\n  by %s", r.Formula, r.Identity)
		samples := "the " + grouped(r.Samples)
		if before, after := r.Before.Here, r.After.Here; before != nil {
			samples = grouped(r.Samples) + " nearby"
			p.line("  Here it is %s roundoffs off, in place of %s.", roundoffsText(float64(after.Normwise)), roundoffsText(float64(before.Normwise)))
		}
		p.line("  On %s samples it has the same true value.\n  It fails on %s in place of %s, and is beyond 4 roundoffs on %s in place of %s.",
			samples, share(r.After.Failed.Share), share(r.Before.Failed.Share), grouped(r.After.Beyond4), grouped(r.Before.Beyond4))
	}
}

func share(fraction float64) string { return strings.TrimSuffix(percent(fraction), "%") + "%" }
