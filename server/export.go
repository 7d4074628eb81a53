package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/argand/argand/internal/outfile"
)

// Export writes site into dir, for any static host. It replaces an earlier export and leaves other files alone, but
// refuses to overwrite a file in a folder that holds no such export.
func Export(site fs.FS, dir string) error {
	files, err := readSite(site)
	if err != nil {
		return err
	}
	if !exists(filepath.Join(dir, labFile)) {
		for name := range files {
			if path := filepath.Join(dir, name); exists(path) {
				return fmt.Errorf("%s exists and is not Argand's; name a new folder, such as %s", path, filepath.Join(dir, "argand"))
			}
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the folder for the site: %w", err)
	}
	var failures []error
	for name, content := range files {
		failures = append(failures, outfile.Write(filepath.Join(dir, name), func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		}))
	}
	return errors.Join(failures...)
}
