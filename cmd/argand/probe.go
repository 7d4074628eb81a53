package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/lab"
)

type probeFlags struct {
	sharedFlags
	markdown bool
	output   string
}

func newProbe() *cobra.Command {
	var flags probeFlags
	cmd := &cobra.Command{
		Use:   "probe",
		Short: "Check that Argand is right on the GPU, and print a report card of its own f32 arithmetic",
		Long: `Probe tries each of Argand's paths on an adapter against the CPU, and exits with 1 if one differs. It also finds out how
the adapter treats subnormals, NaNs, fma and the order of operations, how it rounds, and whether its built-ins are as
accurate as the WGSL specification requires. Without a real GPU it takes a software adapter.`,
		Example: `  argand probe
  argand probe -o card.md
  argand probe --json`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.probe(cmd) },
	}
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	cmd.Flags().Lookup("device").Usage = "auto or gpu; both take any WebGPU adapter, a real GPU first"
	cmd.Flags().BoolVar(&flags.markdown, "markdown", false, "print Markdown, for a bug report")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "also save the card in a .md or .json `file`")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	return cmd
}

var cardWriters = map[string]func(io.Writer, *lab.ProbeReport) error{
	".md": func(w io.Writer, report *lab.ProbeReport) error {
		_, err := io.WriteString(w, report.Markdown())
		return err
	},
	".json": func(w io.Writer, report *lab.ProbeReport) error { return json.NewEncoder(w).Encode(report) },
}

func (f *probeFlags) probe(cmd *cobra.Command) error {
	save := cardWriters[strings.ToLower(filepath.Ext(f.output))]
	if f.output != "" && save == nil {
		return fmt.Errorf("-o takes a name that ends in .md or .json, not %s", literal.Quote(f.output))
	}
	if !strings.EqualFold(f.device, "auto") && !strings.EqualFold(f.device, "gpu") {
		return errors.New("probe examines a WebGPU adapter, so --device must be auto or gpu")
	}
	device, err := gpu.Open(cmd.Context(), gpu.Options{Adapter: f.adapter})
	if err != nil {
		return fmt.Errorf("probe needs a WebGPU adapter: %w", err)
	}
	defer device.Close()
	l := lab.New(device)
	defer l.Close()
	progress, finish := showProgress(cmd, "probing")
	report, err := l.Probe(cmd.Context(), progress)
	if finish(); err != nil {
		return err
	}
	report.Platform = "argand " + version()
	switch {
	case f.json:
		err = printJSON(cmd, report)
	case f.markdown:
		err = cardWriters[".md"](cmd.OutOrStdout(), report)
	default:
		err = printCard(cmd, report)
	}
	if err == nil && save != nil {
		err = outfile.Write(f.output, func(w io.Writer) error { return save(w, report) })
	}
	if err == nil && !report.Right {
		err = fmt.Errorf("on %s, some results differ from the CPU's; use --device cpu, and please report the card of argand probe --markdown", report.Device)
	}
	return err
}

func printCard(cmd *cobra.Command, report *lab.ProbeReport) error {
	var out page
	out.line("%s", report.Device)
	out.table("  ", "ll", report.About())
	out.line("\n%s\n\nArgand against the CPU, with ! where it differs:", strings.Join(report.Summary, "\n"))
	mark := map[bool]string{true: " ", false: "!"}
	var rows [][]string
	for _, p := range report.Paths {
		rows = append(rows, []string{mark[len(p.Differences) == 0], p.Name, fmt.Sprint(p.Checks, " checks"), p.What})
	}
	out.table("", "llrl", rows)
	for _, p := range report.Paths {
		for _, difference := range p.Differences {
			out.line("! %s: %s", p.Name, difference)
		}
	}
	if len(report.Findings) == 0 {
		return out.print(cmd)
	}

	out.line("\nBehaviour, with ! where it is not IEEE 754's:")
	rows = nil
	for _, finding := range report.Findings {
		rows = append(rows, []string{mark[finding.IEEE], finding.Question, finding.Answer, finding.Meaning})
	}
	out.table("", "llll", rows)

	out.line("\nAccuracy, with ! where it is less than WGSL requires:")
	rows = [][]string{{"", "expression", "WGSL requires", "outside that", "ulps", "worst input", "result", "true value"}}
	for _, b := range report.Builtins {
		rows = append(rows, []string{
			mark[b.Broken == 0], b.Expression, b.Required, percent(float64(b.Broken) / float64(b.Judged)), ulpsText(b.Ulps),
			strings.Join(b.Worst.Arguments, ","), b.Worst.Got, b.Worst.Truth,
		})
	}
	out.table("", "lllrrlll", rows)
	return out.print(cmd)
}
