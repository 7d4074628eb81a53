package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/lab"
)

func newSchemes() *cobra.Command {
	var flags sharedFlags
	var source bool
	cmd := &cobra.Command{
		Use:   "schemes [NAME...]",
		Short: "List the schemes, or describe those of the named schemes or libraries",
		Example: `  argand schemes
  argand schemes pytorch
  argand schemes smith --source > mine.go`,
		ValidArgs: schemeNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			schemes, err := namedSchemes(names)
			if err != nil {
				return err
			}
			var p page
			switch {
			case source:
				return printSource(cmd, schemes)
			case flags.json:
				return printJSON(cmd, map[string]any{"version": lab.Version, "schemes": schemes})
			case len(names) == 0:
				writeCatalogue(&p, schemes)
			default:
				for _, scheme := range schemes {
					writeScheme(&p, scheme)
				}
			}
			return p.print(cmd)
		},
	}
	flags.addJSON(cmd)
	cmd.Flags().BoolVar(&source, "source", false, "print one scheme's Go, to edit and pass to --scheme-file")
	cmd.MarkFlagsMutuallyExclusive("source", "json")
	return cmd
}

func namedSchemes(names []string) ([]divide.Scheme, error) {
	if len(names) == 0 {
		return divide.Schemes(), nil
	}
	var schemes []divide.Scheme
	for _, name := range strings.Split(strings.Join(names, ","), ",") {
		scheme, err := divide.Lookup(name)
		if err != nil {
			return nil, err
		}
		schemes = append(schemes, scheme)
	}
	return schemes, nil
}

func writeCatalogue(p *page, schemes []divide.Scheme) {
	rows := [][]string{{"scheme", "method", "shipped by"}}
	for _, scheme := range schemes {
		var libraries []string
		for _, library := range scheme.Libraries {
			if !slices.Contains(libraries, library.Name) {
				libraries = append(libraries, library.Name)
			}
		}
		rows = append(rows, []string{scheme.Name, scheme.Summary, strings.Join(libraries, ", ")})
	}
	p.table("", "lll", rows)
	p.line("\nA library may differ by device and version. For that, and for formulas and costs: argand schemes NAME")
}

func writeScheme(p *page, scheme divide.Scheme) {
	if p.Len() > 0 {
		p.line("")
	}
	if scheme.Note != "" {
		p.line("%s\n", scheme.Note)
	}
	p.line("%s: %s", scheme.Name, scheme.Summary)
	cost := scheme.Cost.String()
	if scheme.Supports(fp.F64) && scheme.CostF64 != scheme.Cost {
		cost += fmt.Sprintf("; in f64, %v", scheme.CostF64)
	}
	rows := [][]string{
		{"formula", scheme.Formula}, {"promise", scheme.Promise}, {"cost", cost},
		{"formats", subject.DescribeFormats(scheme.Formats)}, {"source", scheme.Source},
	}
	evidence := map[divide.Check]string{divide.Running: "checked against the running library", divide.Source: "read from its source"}
	label := "shipped by"
	for _, library := range scheme.Libraries {
		rows, label = append(rows, []string{label, fmt.Sprintf("%v, %s", library, evidence[library.Checked])}), ""
	}
	p.table("  ", "ll", rows)
}
