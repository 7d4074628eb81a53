package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/wgsl"
)

func newWGSL() *cobra.Command {
	var flags sharedFlags
	var options wgsl.Options
	var list bool
	cmd := &cobra.Command{
		Use:   "wgsl SUBJECT...",
		Short: "Print self-contained WGSL for some functions or formulas",
		Example: `  argand wgsl cdiv csqrt
  argand wgsl --format f64 add mul div sqrt exp
  argand wgsl --tier fast cmul cexp clog
  argand wgsl 'f(z) = (exp(z) - 1)/z' 'g(x, z) = x*conj(z)' --real x
  argand wgsl --list`,
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			if list {
				return listFunctions(cmd.OutOrStdout(), options.Tier)
			}
			if len(names) == 0 {
				return fmt.Errorf("wgsl needs the names of functions; %s --list has them all", cmd.CommandPath())
			}
			if options.Formats, err = flags.formats(); err != nil {
				return err
			}
			source, err := wgsl.Source(options, splitNames(names)...)
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), source)
			return err
		},
	}
	flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
	cmd.Flags().StringVar(&options.Tier, "tier", "precise", "precise, or fast for f32 on the adapter's built-ins")
	complete(cmd, "tier", "precise", "fast")
	addReal(cmd, &options.Real)
	cmd.Flags().StringVar(&options.Prefix, "prefix", wgsl.DefaultPrefix, "begins every name")
	cmd.Flags().BoolVar(&list, "list", false, "list the tier's functions, with their error bounds")
	return cmd
}

// splitNames takes apart the arguments that are lists of names, and leaves formulas whole.
func splitNames(args []string) (subjects []string) {
	for _, arg := range args {
		list := splitList(arg)
		if slices.ContainsFunc(list, func(item string) bool { return !formula.IsName(item) }) {
			list = []string{arg}
		}
		subjects = append(subjects, list...)
	}
	return subjects
}

func listFunctions(out io.Writer, tier string) error {
	functions, err := wgsl.Functions(tier)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, function := range functions {
		fmt.Fprintf(table, "%s\t%s\t%s\n", function.Name, function.Form, function.Bound)
	}
	return table.Flush()
}
