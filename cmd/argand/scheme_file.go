package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand"
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/internal/subject/userscheme/lower"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/lab/schemefile"
)

var notInNames = regexp.MustCompile(`[^\pL\pN]+`)

// addSchemeFiles lowers the files of --scheme-file and adds their schemes, each named after its file.
func (s *sharedFlags) addSchemeFiles(cmd *cobra.Command, l *lab.Lab) error {
	for _, path := range s.schemeFiles {
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		name := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(stem), "-"), "-")
		if _, err := divide.Lookup(name); err == nil || name == "" || name == allSchemes {
			name = strings.TrimSuffix("my-"+name, "-")
		}
		if i := slices.Index(s.ownSchemes, name); i >= 0 {
			return fmt.Errorf("the schemes of %s and %s would both be named %s; rename one file", s.schemeFiles[i], path, name)
		}
		ir, err := lowerSchemeFile(cmd, path)
		if err != nil {
			return err
		}
		if err := l.AddScheme(name, ir); err != nil {
			return err
		}
		s.ownSchemes = append(s.ownSchemes, name)
	}
	return nil
}

func lowerSchemeFile(cmd *cobra.Command, path string) (ir []byte, err error) {
	file, err := openInput(cmd, path)
	if err != nil {
		return nil, fmt.Errorf("--scheme-file: %w", err)
	}
	defer file.close()
	// One byte past the limit is enough for the front end to refuse the file.
	text, err := io.ReadAll(io.LimitReader(asUTF8(file), lower.MaxSourceBytes+1))
	if err != nil {
		return nil, fmt.Errorf("--scheme-file: %w", err)
	}
	return schemefile.Lower(path, text)
}

func printSource(cmd *cobra.Command, schemes []divide.Scheme) error {
	if len(schemes) != 1 {
		return errors.New("--source prints one scheme; name it, as in argand schemes smith --source")
	}
	text, err := argand.Kernels.ReadFile("core/divide/" + schemes[0].File)
	if err != nil {
		return err
	}
	_, err = cmd.OutOrStdout().Write(text)
	return err
}
