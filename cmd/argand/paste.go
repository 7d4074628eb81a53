package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wgsl"
)

const shaderExamples = `  argand LANGUAGE cdiv csqrt
  argand LANGUAGE --format f64 add mul div sqrt exp
  argand LANGUAGE --format e4m3fnuz --arith sat from_f32 cdiv
  argand LANGUAGE --tier fast cdiv cexp clog
  argand LANGUAGE 'f(z) = (exp(z) - 1)/z' 'g(x, z) = x*conj(z)' --real x
  argand LANGUAGE --list`

const pastedSubjects = `SUBJECT is a name that --list prints, such as cdiv, csqrt or cdiv_smith, or a formula with a head that names it, such as
'f(z) = (exp(z) - 1)/z'. The first comment of the output gives each function's signature and error bound.`

func newWGSL() *cobra.Command {
	return newPaste(paste.WGSL, "Print self-contained WGSL for some functions or formulas", shaderExamples)
}

func newGLSL() *cobra.Command {
	return newPaste(paste.GLSL, "Print self-contained GLSL ES 3.00, for WebGL 2 and Shadertoy", shaderExamples)
}

func newC() *cobra.Command {
	return newPaste(paste.C, "Print a header for C, C++, CUDA and HIP, with some functions or formulas", `  argand c cdiv csqrt > argand.h
  argand c --format f64 cdiv_smith lgamma
  argand c 'f(z) = (exp(z) - 1)/z' 'g(x, z) = x*conj(z)' --real x
  argand c --list`)
}

func newPaste(language paste.Language, short, examples string) *cobra.Command {
	var flags sharedFlags
	var options paste.Options
	var list bool
	cmd := &cobra.Command{
		Use:     string(language) + " SUBJECT...",
		Short:   short,
		Long:    short + ".\n\n" + pastedSubjects,
		Example: strings.ReplaceAll(examples, "LANGUAGE", string(language)),
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			if list {
				return listFunctions(cmd.OutOrStdout(), options.Tier)
			}
			if len(names) == 0 && len(flags.schemeFiles) == 0 {
				return fmt.Errorf("%s needs the names of functions; %s --list has them all", cmd.Name(), cmd.CommandPath())
			}
			if cmd.Flags().Changed("format") {
				if options.Formats, err = flags.formats(); err != nil {
					return err
				}
			}
			options.Arithmetic = string(flags.arith())
			scheme, err := flags.ownSchemeToPaste(cmd, options.Formats)
			if err != nil {
				return err
			}
			source, err := paste.SourceWith(scheme, language, options, splitNames(names)...)
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), source)
			return err
		},
	}
	if language == paste.C {
		flags.addFormat(cmd, "f32,f64", "f32 for float, f64 for double, or both")
	} else {
		flags.addFormat(cmd, "f32", anyFormat+"; several with commas between")
		cmd.Flags().StringVar(&options.Tier, "tier", "precise", "precise, or fast for f32 on the adapter's built-ins")
		complete(cmd, "tier", "precise", "fast")
		flags.addArithmetic(cmd, subject.ModifierChoices+" (default ieee)")
	}
	cmd.Flags().StringArrayVar(&flags.schemeFiles, "scheme-file", nil, "a Go `file` with a scheme of your own, to print as cdiv_ and the file's name")
	addReal(cmd, &options.Real)
	cmd.Flags().StringVar(&options.Prefix, "prefix", paste.DefaultPrefix, "begins every name")
	cmd.Flags().BoolVar(&list, "list", false, "list the functions, with their error bounds")
	return cmd
}

// ownSchemeToPaste returns the scheme of --scheme-file, or nil.
func (s *sharedFlags) ownSchemeToPaste(cmd *cobra.Command, formats []fp.Format) (*subject.Function, error) {
	if len(s.schemeFiles) == 0 {
		return nil, nil
	}
	if len(s.schemeFiles) > 1 {
		return nil, fmt.Errorf("%s takes one --scheme-file; print each by itself, with its own --prefix", cmd.Name())
	}
	l := lab.New(nil)
	defer l.Close()
	if err := s.addSchemeFiles(cmd, l); err != nil {
		return nil, err
	}
	var scheme subject.Candidate
	for _, format := range append([]fp.Format{fp.F32}, formats...) { // the lab holds it to its limits in each
		var err error
		if scheme, err = l.Candidate(format, lab.Method{Scheme: s.ownSchemes[0], Arithmetic: s.arith()}); err != nil {
			return nil, err
		}
	}
	return new(paste.OwnScheme(s.ownSchemes[0], scheme)), nil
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
