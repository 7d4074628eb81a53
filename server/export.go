package server

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/argand/argand/internal/files/outfile"
)

// Export writes site into dir, for any static host. It replaces the files of an earlier export that have not been changed
// since, or removes them if the site no longer has them, and leaves other files alone.
// If any other is in the way, it writes nothing.
func Export(site fs.FS, dir string) error {
	files, err := readSite(site)
	if err != nil {
		return err
	}
	earlier, now := exportedTo(dir), manifestOf(files)
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		path, found := filepath.Join(dir, name), digestAt(dir, name)
		if exists(path) && (found == "" || found != earlier[name] && found != now[name]) {
			return fmt.Errorf("%s exists and is not Argand's, or has been edited; move it, or name a new folder, such as %s", path, filepath.Join(dir, "argand"))
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot make the folder for the site: %w", err)
	}
	// If this stops half way, each file is still as the old manifest or the site has it, and so can be replaced.
	if earlier != nil {
		if err := earlier.write(dir); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := writeFile(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	for name, digest := range earlier {
		// A site has no folders, so a manifest that names a path is not one that Export wrote.
		if _, kept := now[name]; !kept && name == filepath.Base(name) && digest != "" && digestAt(dir, name) == digest {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return now.write(dir)
}

func writeFile(path string, content []byte) error {
	return outfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
