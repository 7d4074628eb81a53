package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
)

// openDevice opens what --device asks for. Nil stands for the CPU.
func (s *sharedFlags) openDevice(cmd *cobra.Command) (gpu.Device, error) {
	switch kind := strings.ToLower(s.device); {
	case kind == "cpu" && s.adapter != "":
		return nil, errors.New("--adapter chooses a WebGPU adapter, so it does not go with --device cpu")
	case kind == "cpu" || kind == "":
		return nil, nil
	case s.adapter != "" && (kind == "gpu" || kind == "auto"):
		device, err := gpu.Open(cmd.Context(), gpu.Options{Adapter: s.adapter})
		if err != nil {
			return nil, fmt.Errorf("--adapter: %w", err)
		}
		return device, nil
	case kind == "gpu":
		device, err := gpu.Open(cmd.Context(), gpu.Options{})
		if err != nil {
			return nil, fmt.Errorf("--device gpu: %w\n--device cpu needs no adapter", err)
		}
		return device, nil
	case kind == "auto":
		device, err := gpu.Open(cmd.Context(), gpu.Options{NoSoftware: true})
		// A library that is absent is no news, but one that the user named is.
		if errors.Is(err, gpu.ErrNoLibrary) && os.Getenv("ARGAND_WGPU_LIB") == "" || errors.Is(err, gpu.ErrNoAdapter) {
			return nil, nil
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "argand: not using the GPU:", err)
			return nil, cmd.Context().Err()
		}
		return device, nil
	}
	return nil, fmt.Errorf("unknown device %q; choose auto, cpu or gpu", s.device)
}

// openLab opens the device and names it on standard error, and adds the schemes of --scheme-file. Afterwards s.schemes
// holds the names of --scheme, as the catalogue spells them, and of the files, or none for the command's default.
// The caller calls closeLab.
func (s *sharedFlags) openLab(cmd *cobra.Command) (l *lab.Lab, closeLab func(), err error) {
	device, err := s.openDevice(cmd)
	if err != nil {
		return nil, nil, err
	}
	l = lab.New(device)
	if strings.EqualFold(s.device, "auto") {
		l.FallBack(func(cause error) bool {
			fmt.Fprintf(cmd.ErrOrStderr(), "argand: moving to the CPU, because %v\ndevice: %s\n", cause, lab.New(nil).Device().Name)
			return true
		})
	}
	closeLab = func() {
		l.Close()
		if device != nil {
			_ = device.Close() // the results are out by now, and the process is about to end
		}
	}
	if err := s.chooseSchemes(cmd, l); err != nil {
		closeLab()
		return nil, nil, err
	}
	if s.device != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "device:", l.Device().Name)
	}
	return l, closeLab, nil
}

// chooseSchemes adds the users' schemes to the lab, and says what each library's name was taken to mean.
func (s *sharedFlags) chooseSchemes(cmd *cobra.Command, l *lab.Lab) error {
	if err := s.addSchemeFiles(cmd, l); err != nil {
		return err
	}
	s.schemes = slices.DeleteFunc(s.schemes, func(name string) bool { return strings.TrimSpace(name) == "" })
	isAll := func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), allSchemes) }
	if s.allByDefault && (len(s.schemes) == 0 || len(s.schemes) == 1 && isAll(s.schemes[0])) {
		s.schemes = nil
		return nil
	}
	if i := slices.IndexFunc(s.schemes, isAll); i >= 0 {
		catalogue, err := s.catalogue()
		if err != nil {
			return err
		}
		s.schemes = slices.Replace(s.schemes, i, i+1, catalogue...)
	}
	var chosen []string
	for _, name := range slices.Concat(s.schemes, s.ownSchemes) {
		scheme, err := l.Scheme(name)
		if err != nil {
			return err
		}
		if scheme.Note != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "note:", scheme.Note)
		}
		if name = cmp.Or(scheme.Alias, scheme.Name); !slices.Contains(chosen, name) {
			chosen = append(chosen, name)
		}
	}
	s.schemes = chosen
	return nil
}

// catalogue returns the names of the schemes that run in the formats of --format or, where a file decides, in any.
func (s *sharedFlags) catalogue() (names []string, err error) {
	formats, err := s.formats()
	if len(formats) == 0 {
		formats = fp.Formats()
	}
	for _, scheme := range divide.Schemes() {
		if !slices.ContainsFunc(formats, func(f fp.Format) bool { return !scheme.Supports(f) }) {
			names = append(names, scheme.Name)
		}
	}
	return names, err
}
