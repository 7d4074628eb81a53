package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/lab"
)

// sharedFlags holds the flags that several commands have. Each command adds those that it obeys.
type sharedFlags struct {
	format      string
	schemes     []string
	schemeFiles []string
	arithmetic  string
	device      string
	adapter     string
	json        bool
	subject     lab.Subject

	allByDefault bool
	ownSchemes   []string // the names of the schemes of schemeFiles, once the lab is open
}

// allSchemes names every scheme. It is the default of the commands that rank a user's scheme among the whole catalogue.
const allSchemes = "all"

// The choices, as the help lists them.
const (
	byteFormats = "e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m1fn, e2m3fn, e3m2fn"
	anyFormat   = "f64, f32, tf32, bf16, f16, " + byteFormats + ", or eXmY for X exponent and Y fraction bits"
)

// addFormat adds --format. With an empty default, the usage says what the command does instead.
func (s *sharedFlags) addFormat(cmd *cobra.Command, byDefault, usage string) {
	if usage == "" {
		usage = anyFormat
	}
	cmd.Flags().StringVar(&s.format, "format", byDefault, usage)
	complete(cmd, "format", numeral.Names(fp.NamedFormats())...)
}

// addSchemes adds --scheme, --scheme-file and --arith. byDefault describes the schemes taken without --scheme.
func (s *sharedFlags) addSchemes(cmd *cobra.Command, byDefault string) {
	s.allByDefault = byDefault == allSchemes
	cmd.Flags().StringSliceVar(&s.schemes, "scheme", nil, "`names` of schemes or libraries, with commas between (default "+byDefault+")")
	cmd.Flags().StringArrayVar(&s.schemeFiles, "scheme-file", nil, "a Go `file` with a scheme of your own, which takes the file's name; may be repeated")
	complete(cmd, "scheme", schemeNames()...)
	s.addArithmetic(cmd, subject.ArithmeticChoices+" (default a library's own, else ieee)")
}

func (s *sharedFlags) addArithmetic(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&s.arithmetic, "arith", "", usage)
	complete(cmd, "arith", numeral.Names(slices.Concat(subject.Arithmetics, subject.Modifiers[2:]))...)
}

func (s *sharedFlags) addDevice(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.device, "device", "auto", "auto (a real GPU, else the CPU), cpu, or gpu (any WebGPU adapter, software too)")
	complete(cmd, "device", "auto", "cpu", "gpu")
	cmd.Flags().StringVar(&s.adapter, "adapter", "", "which WebGPU adapter: its number in argand devices, or a part of its `name` (default the best)")
	complete(cmd, "adapter")
}

func (s *sharedFlags) addJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.json, "json", false, "print JSON")
}

// complete tells the shell's completion which values a flag takes.
func complete(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func schemeNames() []string {
	var names []string
	for _, scheme := range divide.Schemes() {
		names = append(names, scheme.Name)
	}
	return names
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// formats reads --format as a list, with commas between. It is empty if the flag is.
func (s *sharedFlags) formats() ([]fp.Format, error) {
	var formats []fp.Format
	for _, name := range splitList(s.format) {
		format, err := fp.ParseFormat(name)
		if err != nil {
			return nil, fmt.Errorf("--format: %w", err)
		}
		if !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	return formats, nil
}

// someFormats reads --format as a list that is not empty.
func (s *sharedFlags) someFormats() ([]fp.Format, error) {
	formats, err := s.formats()
	if err == nil && len(formats) == 0 {
		_, err = s.oneFormat()
	}
	return formats, err
}

// oneFormat reads --format for a command that works in a single format.
func (s *sharedFlags) oneFormat() (fp.Format, error) {
	format, err := fp.ParseFormat(s.format)
	if err != nil {
		return 0, fmt.Errorf("--format: %w", err)
	}
	return format, nil
}

func (s *sharedFlags) arith() lab.Arithmetic { return arithmeticNamed(s.arithmetic) }

// arithmeticNamed takes modifiers in any order and letter case, with a plus or a comma between. The lab refuses a wrong name.
func arithmeticNamed(name string) lab.Arithmetic {
	tidy := strings.NewReplacer(" ", "", ",", "+").Replace(strings.ToLower(name))
	if rules, err := subject.ParseArithmetic(tidy); err == nil && tidy != "" {
		tidy = subject.ArithmeticName(rules)
	}
	return lab.Arithmetic(tidy)
}

// printJSON writes a value to standard output, on one line.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
