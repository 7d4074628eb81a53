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
  argand audit rows.csv                      # rank them on your own
  argand explain '1 - cos(z)' z=1e-8         # find where a formula loses its digits`,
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
		newGLSL(),
		newC(),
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

// A number or a formula may begin with a minus. The only flags of one letter are -h, -v and -o.
var signed, shortFlag = regexp.MustCompile(`^-[^-]`), regexp.MustCompile(`^-([hv]$|o($|=|[\w./-]*\.[a-zA-Z]\w*$))`)

// protectMinusSigns puts a space before each operand or formula that begins with a minus, so that it is not taken for a flag.
// The parsers skip the space.
func protectMinusSigns(root *cobra.Command, args []string) []string {
	protected := append([]string{}, args...)
	cmd, _, err := root.Find(protected)
	if err != nil || !strings.Contains(cmd.Use, "SUBJECT") {
		return protected
	}
	for i, arg := range protected {
		isValue := i > 0 && takesValue(cmd, args[i-1])
		if signed.MatchString(arg) && !shortFlag.MatchString(arg) && !isValue && !misspeltFlag(cmd, arg) {
			protected[i] = " " + arg
		}
	}
	return protected
}

// takesValue reports whether an argument is a flag whose value is the next one.
func takesValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--"))
	return arg == "-o" || strings.HasPrefix(arg, "--") && flag != nil && flag.NoOptDefVal == ""
}

// misspeltFlag reports whether an argument is a flag with one of its two hyphens missing.
func misspeltFlag(cmd *cobra.Command, arg string) bool {
	name, _, _ := strings.Cut(arg[1:], "=")
	return cmd.Flags().Lookup(name) != nil
}
