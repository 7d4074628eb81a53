package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "argand",
		Short: "Complex arithmetic and GPU math that can be trusted, and a lab that shows why",
		Example: `  argand                                     # open the page
  argand explain 1e300+1e300i 1e300-1e300i   # one quotient under every scheme
  argand survey --format f64 --dist powers   # rank the schemes on random operands
  argand audit rows.csv                      # rank them on your own`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	makeServe(root)
	root.AddCommand(
		newExplain(),
		newSurvey(),
		newCensus(),
		newMap(),
		newSchemes(),
		newDevices(),
		newDivide(),
		newAudit(),
		newCases(),
		newBench(),
		newEval(),
		newUlps(),
		newProbe(),
		newWGSL(),
		newServe(),
		newSite(),
	)
	return root
}

// arguments checks that a command was given just the arguments that its Use line names.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s; see %s --help", cmd.Name(), strings.Join(names[len(args):], " and "), cmd.CommandPath())
		case len(args) > len(names):
			return fmt.Errorf("%s has no use for the argument %q; see %s --help", cmd.Name(), strings.TrimSpace(args[len(names)]), cmd.CommandPath())
		}
		return nil
	}
}

var negativeNumber = regexp.MustCompile(`(?i)^-([0-9.( ]|inf|nan|∞|[ij]($|[-+ *m]))`)

// protectNegativeNumbers puts a space before each operand of explain that begins with a minus, so that it is not taken
// for a flag. The parser of literals skips the space.
func protectNegativeNumbers(root *cobra.Command, args []string) []string {
	protected := append([]string{}, args...)
	for i, arg := range protected {
		if negativeNumber.MatchString(arg) {
			protected[i] = " " + arg
		}
	}
	if cmd, _, err := root.Find(protected); err == nil && cmd.Name() == "explain" {
		return protected
	}
	return append([]string{}, args...)
}
