package lab

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/study/probe"
)

// ProbeReport is the report card of an adapter: whether Argand is right on it, and what its own f32 arithmetic does.
type ProbeReport struct {
	Version int      `json:"version"`
	Study   string   `json:"study"` // "probe"
	Device  string   `json:"device"`
	Adapter gpu.Info `json:"adapter"`
	// Platform is the system and the version of Go; a program may add its own.
	Platform string `json:"platform"`
	// Summary says in plain words whether Argand is right here, how the adapter stands to WGSL's bounds, and how the
	// precise tier runs on it.
	Summary []string `json:"summary"`
	// Right says that no path differed from the CPU.
	Right bool        `json:"right"`
	Paths []ProbePath `json:"paths"`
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
	Expression string    `json:"expression"`
	Required   string    `json:"required"`
	Tried      string    `json:"tried"`  // the range of the arguments
	Judged     int       `json:"judged"` // the samples of which WGSL promises anything
	Broken     int       `json:"broken"` // those that were not as it promises
	Ulps       Roundoffs `json:"ulps"`   // the greatest error
	// Worst is the sample with the greatest error, of the broken ones if there are any.
	Worst ProbeSample `json:"worst"`
}

// ProbeSample is some arguments, with the adapter's result and the true one.
type ProbeSample struct {
	Arguments []string `json:"arguments"`
	Got       string   `json:"got"`
	Truth     string   `json:"truth"` // to ten digits
}

// Probe finds out what the lab's adapter does with its own f32, and tries each of Argand's paths on it against the CPU. A
// path that differs is in the report, and is no error.
func (l *Lab) Probe(ctx context.Context, progress Progress) (*ProbeReport, error) {
	if l.device == nil {
		return nil, errors.New("the probe examines a WebGPU adapter, and this lab computes on the CPU")
	}
	report := &ProbeReport{
		Version: Version, Study: "probe", Device: l.place().Name, Adapter: l.device.Info(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH + ", " + runtime.Version(),
		Faults:   []string{}, Findings: []ProbeFinding{}, Builtins: []ProbeBuiltin{},
	}
	const examining, total = 100, 1000 // the shares of the time
	card, err := probe.Examine(ctx, l.device, progress.scaled(0, examining, total))
	if isDeviceFailure(err) {
		report.Paths = []ProbePath{{"dispatch", "that a small shader runs at all", 1, []string{err.Error()}}}
		report.Summary = []string{report.rightness()}
		return report, nil
	}
	if err != nil {
		return nil, err
	}
	if report.Paths, err = tryPaths(ctx, l.paths(card.Verdict), progress.scaled(examining, total, total)); err != nil {
		return nil, err
	}
	report.Right = !slices.ContainsFunc(report.Paths, func(p ProbePath) bool { return len(p.Differences) > 0 })
	report.describe(card)
	return report, nil
}

// scaled reports some work as the stretch from one point to another, of total in all.
func (p Progress) scaled(from, to, total uint64) Progress {
	if p == nil {
		return nil
	}
	return func(done, own uint64) { p(from+(to-from)*done/own, total) }
}

func (r *ProbeReport) describe(card probe.Card) {
	r.Faults, r.FusedFMA = append(r.Faults, card.Verdict.Faults...), card.Verdict.FusedFMA
	for _, finding := range card.Findings {
		r.Findings = append(r.Findings, ProbeFinding(finding))
	}
	for _, b := range card.Builtins {
		worst := ProbeSample{Got: fp.F32.Text(fp.Bits(b.Worst.Got)), Truth: strconv.FormatFloat(b.Worst.Truth, 'g', 10, 64)}
		for _, arg := range b.Worst.Args {
			worst.Arguments = append(worst.Arguments, fp.F32.Text(fp.Bits(arg)))
		}
		r.Builtins = append(r.Builtins, ProbeBuiltin{b.Expression, b.Required, b.Tried, b.Judged, b.Broken, Roundoffs(b.Ulps), worst})
	}
	r.Summary = []string{r.rightness(), r.conformance(), r.preciseTier()}
}

func (r *ProbeReport) rightness() string {
	var wrong []string
	checks := 0
	for _, p := range r.Paths {
		if checks += p.Checks; len(p.Differences) > 0 {
			wrong = append(wrong, p.Name)
		}
	}
	if len(wrong) == 0 {
		return fmt.Sprintf("Argand is right on this adapter: all %d checks of its %d paths agree with the CPU.", checks, len(r.Paths))
	}
	return "Argand is NOT right on this adapter. It differs from the CPU in: " + strings.Join(wrong, ", ") + ". Use the CPU, and please report this card."
}

// About returns the facts of the machine that a bug report needs, each as a name and a value.
func (r *ProbeReport) About() [][]string {
	limits := r.Adapter.Limits
	return slices.DeleteFunc([][]string{
		{"Driver", r.Adapter.Driver}, {"WebGPU", r.Adapter.Runtime}, {"Platform", r.Platform},
		{"Limits", fmt.Sprintf("buffers of %d bytes, %d storage bindings, %d workgroups of %d with %d bytes; shader-f16: %t",
			limits.BufferSize, limits.StorageBuffers, limits.Workgroups, limits.WorkgroupSize, limits.WorkgroupStorage, r.Adapter.ShaderF16)},
	}, func(fact []string) bool { return fact[1] == "" })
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
		return "The precise tier runs in integer code here, which is slower, because " + strings.Join(r.Faults, "; and ") + "."
	case r.FusedFMA:
		return "The precise tier runs on this adapter's own f32, with its fused fma."
	}
	return "The precise tier runs on this adapter's own f32, without its fma."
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
	fmt.Fprintf(&text, "# Argand on %s\n\n", markdownText(r.Device))
	for _, fact := range r.About() {
		fmt.Fprintf(&text, "- %s: %s\n", fact[0], markdownText(fact[1]))
	}
	fmt.Fprintf(&text, "\n%s\n\n## Argand against the CPU\n\n", markdownText(strings.Join(r.Summary, " ")))
	row("Path", "What was tried", "Checks", "Differences")
	row("---", "---", "--:", "--:")
	var differences []string
	for _, p := range r.Paths {
		row(p.Name, p.What, strconv.Itoa(p.Checks), strconv.Itoa(len(p.Differences)))
		for _, difference := range p.Differences {
			differences = append(differences, "\n- "+p.Name+": "+markdownText(difference))
		}
	}
	if len(differences) > 0 {
		text.WriteString(strings.Join(differences, "") + "\n")
	}
	if len(r.Findings) == 0 {
		return text.String()
	}
	text.WriteString("\n## Behaviour\n\n")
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
