// Package outfile writes output files that appear whole or not at all.
package outfile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Write gives path whatever fill writes. If fill fails or the program is interrupted, path stays as it was, and fill's
// error is returned, but that a failed write names path and an interruption is context.Canceled. A file that is replaced
// keeps its permissions, and a symbolic link keeps pointing at it.
//
// A device, a pipe and the program's own standard streams cannot be replaced, so they are written directly.
// The writer is an unbuffered *os.File.
func Write(path string, fill func(io.Writer) error) error {
	existing, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, nil, fill)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, existing) {
			return fill(stream)
		}
	}
	// Opening also refuses a folder or a read-only file, which a rename would not ask about.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	if !existing.Mode().IsRegular() {
		return errors.Join(fill(file), file.Close())
	}
	if err := file.Close(); err != nil {
		return cannotWrite(path, err)
	}
	return replace(path, existing, fill)
}

// replace fills a draft in the target's own folder, where a rename is atomic.
func replace(path string, existing fs.FileInfo, fill func(io.Writer) error) (err error) {
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	permissions := fs.FileMode(0o666)
	if existing != nil {
		permissions = existing.Mode().Perm()
	}

	interrupts := holdInterrupts()
	defer func() {
		if arrived := interrupts.release(); arrived && err != nil {
			err = fmt.Errorf("writing %s: %w", path, context.Canceled)
		}
	}()
	draft, err := os.OpenFile(folder+".argand-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return cannotWrite(path, err)
	}
	// Both calls fail, harmlessly, once the draft has become the target.
	discard := func() {
		_ = draft.Close()
		_ = os.Remove(draft.Name())
	}
	defer discard()
	interrupts.onArrival(discard)

	stopFlushing := flushWhileGrowing(draft)
	err = fill(draft)
	flushErr := stopFlushing()
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == draft.Name() {
			return cannotWrite(path, err)
		}
		return err
	}
	if existing != nil {
		// This restores what the umask took away. A file system without permissions refuses, and loses nothing.
		_ = draft.Chmod(permissions)
	}
	if err := errors.Join(flushErr, draft.Sync(), draft.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// flushWhileGrowing sends a large file to the disk while more of it is computed, so that its last Sync has little to wait
// for. The system reports a failure to one Sync only, so stop returns it.
func flushWhileGrowing(file *os.File) (stop func() error) {
	const often, enough = 10 * time.Millisecond, 8 << 20
	ticker, stopped, outcome := time.NewTicker(often), make(chan struct{}), make(chan error, 1)
	go func() {
		var err error
		for flushed := int64(0); ; {
			select {
			case <-stopped:
				outcome <- err
				return
			case <-ticker.C:
				if info, statErr := file.Stat(); statErr == nil && err == nil && info.Size() >= flushed+enough {
					flushed, err = info.Size(), file.Sync()
				}
			}
		}
	}()
	return func() error {
		ticker.Stop()
		close(stopped)
		return <-outcome
	}
}

// followLinks returns the file that path stands for, which need not exist yet. Write's os.Stat has refused any cycle.
func followLinks(path string) string {
	for {
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(next) {
			// filepath.Join would cancel a ".." against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
}

// cannotWrite names the user's path in place of the draft's.
func cannotWrite(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist", path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
