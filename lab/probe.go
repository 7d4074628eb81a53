package lab

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/probe"
)

// ProbeReport is the report card of an adapter's own f32 arithmetic.
type ProbeReport struct {
	Version int      `json:"version"`
	Study   string   `json:"study"` // "probe"
	Device  string   `json:"device"`
	Adapter gpu.Info `json:"adapter"`
	// Summary says in plain words how the adapter stands to WGSL's bounds, and how the precise tier runs on it.
	Summary []string `json:"summary"`
	// Faults are the ways in which it is worse than the precise tier's f32 bounds assume. With any, that tier runs soft.
	Faults   []string       `json:"faults"`
	FusedFMA bool           `json:"fusedFMA"`
	Findings []ProbeFinding `json:"findings"`
	Builtins []ProbeBuiltin `json:"builtins"`
}

// ProbeFinding is the answer to one question about an adapter.
type ProbeFinding struct {
	Key      string `json:"key"` // the question's lasting name
	Question string `json:"question"`
	Answer   string `json:"answer"`
	IEEE     bool   `json:"ieee"` // it is the answer of IEEE 754 arithmetic, carried out as written
	Evidence string `json:"evidence"`
	Meaning  string `json:"meaning"`
}

// ProbeBuiltin is an operator or a built-in function, held against the accuracy that WGSL requires of it.
type ProbeBuiltin struct {
	Expression string `json:"expression"`
	Required   string `json:"required"`
	Tried      string `json:"tried"`  // the range of the arguments
	Judged     int    `json:"judged"` // the samples of which WGSL promises anything
	Broken     int    `json:"broken"` // those that were not as it promises
	Ulps       Ulps   `json:"ulps"`   // the greatest error
	// Worst is the sample with the greatest error, of the broken ones if there are any.
	Worst ProbeSample `json:"worst"`
}

// ProbeSample is some arguments, with the adapter's result and the true one.
type ProbeSample struct {
	Arguments []string `json:"arguments"`
	Got       string   `json:"got"`
	Truth     string   `json:"truth"` // to ten digits
}

// Probe finds out what the lab's adapter does with its own f32.
func (l *Lab) Probe(ctx context.Context, progress Progress) (*ProbeReport, error) {
	if l.device == nil {
		return nil, errors.New("the probe examines a WebGPU adapter, and this lab computes on the CPU")
	}
	card, err := probe.Examine(ctx, l.device, progress)
	if err != nil {
		return nil, err
	}
	report := &ProbeReport{
		Version: Version, Study: "probe", Device: l.place().Name, Adapter: l.device.Info(),
		Faults: append([]string{}, card.Verdict.Faults...), FusedFMA: card.Verdict.FusedFMA,
	}
	for _, finding := range card.Findings {
		report.Findings = append(report.Findings, ProbeFinding(finding))
	}
	for _, b := range card.Builtins {
		worst := ProbeSample{Got: fp.F32.Text(fp.Bits(b.Worst.Got)), Truth: strconv.FormatFloat(b.Worst.Truth, 'g', 10, 64)}
		for _, arg := range b.Worst.Args {
			worst.Arguments = append(worst.Arguments, fp.F32.Text(fp.Bits(arg)))
		}
		report.Builtins = append(report.Builtins, ProbeBuiltin{b.Expression, b.Required, b.Tried, b.Judged, b.Broken, Ulps(b.Ulps), worst})
	}
	report.Summary = []string{report.conformance(), report.preciseTier()}
	return report, nil
}

func (r *ProbeReport) conformance() string {
	var broken []string
	for _, builtin := range r.Builtins {
		if builtin.Broken > 0 {
			broken = append(broken, builtin.Expression)
		}
	}
	if len(broken) == 0 {
		return fmt.Sprintf("All %d operators and built-ins are as accurate as WGSL requires.", len(r.Builtins))
	}
	return fmt.Sprintf("Less accurate than WGSL requires, %d of %d operators and built-ins: %s.", len(broken), len(r.Builtins), strings.Join(broken, ", "))
}

func (r *ProbeReport) preciseTier() string {
	switch {
	case len(r.Faults) > 0:
		return "The precise tier runs in integer code here, which is slower and keeps its bounds, because " + strings.Join(r.Faults, "; and ") + "."
	case r.FusedFMA:
		return "The precise tier runs on this adapter's own f32, with its fused fma, and keeps its bounds."
	}
	return "The precise tier runs on this adapter's own f32, without its fma, and keeps its bounds."
}

// Markdown returns the report as text for a bug report.
func (r *ProbeReport) Markdown() string {
	var text strings.Builder
	row := func(cells ...string) {
		for _, cell := range cells {
			fmt.Fprintf(&text, "| %s ", markdownText(cell))
		}
		text.WriteString("|\n")
	}
	fmt.Fprintf(&text, "# The f32 arithmetic of %s\n\n", markdownText(r.Device))
	if r.Adapter.Driver != "" {
		fmt.Fprintf(&text, "Driver: %s\n\n", markdownText(r.Adapter.Driver))
	}
	fmt.Fprintf(&text, "%s\n\n## Behaviour\n\n", markdownText(strings.Join(r.Summary, " ")))
	row("Question", "Answer", "As IEEE 754", "Evidence", "What it means")
	row("---", "---", "---", "---", "---")
	for _, f := range r.Findings {
		row(f.Question, f.Answer, map[bool]string{true: "yes", false: "no"}[f.IEEE], f.Evidence, f.Meaning)
	}
	text.WriteString("\n## Accuracy\n\n")
	row("Expression", "WGSL requires", "Arguments", "Outside that", "Most ulps", "Worst arguments", "Result", "True value")
	row("---", "---", "---", "--:", "--:", "---", "---", "---")
	for _, b := range r.Builtins {
		row(b.Expression, b.Required, b.Tried, fmt.Sprintf("%d of %d", b.Broken, b.Judged), fmt.Sprintf("%.3g", b.Ulps),
			strings.Join(b.Worst.Arguments, ", "), b.Worst.Got, b.Worst.Truth)
	}
	fmt.Fprintf(&text, "\nMeasured by Argand's probe, version %d, with every operand read from a buffer.\n", r.Version)
	return text.String()
}

var markdownText = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "<", `\<`, "[", `\[`, "&", `\&`, "\n", " ", "\r", " ",
).Replace
