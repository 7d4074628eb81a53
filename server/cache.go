// Package server builds Argand's page from its sources and serves it.
package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A site that nothing has asked for in this long is removed when the next one is built.
const unusedSiteLifetime = 7 * 24 * time.Hour

// Site returns the files of the page. They are built from sources, which needs the Go toolchain, unless the user's
// cache already holds a site of the same content. A build announces itself on log.
func Site(ctx context.Context, sources fs.FS, log io.Writer) (fs.FS, error) {
	userCache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("there is no cache folder to build the page in: %w", err)
	}
	dir, err := cached(filepath.Join(userCache, "argand", "site"), sources, func(site string) error {
		_, _ = fmt.Fprintln(log, "Building the page. This happens once, and can take a minute.")
		return build(ctx, sources, site)
	})
	if err != nil {
		return nil, err
	}
	return os.DirFS(dir), nil
}

// cached returns the folder in cache that belongs to these sources. One that is missing or damaged is filled under another
// name and then renamed, so that neither an interrupted build nor a concurrent one is ever seen half done.
func cached(cache string, sources fs.FS, fill func(dir string) error) (string, error) {
	key, err := contentKey(sources)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, key)
	if now := time.Now(); isWhole(dir) {
		_ = os.Chtimes(dir, now, now) // a read-only cache still serves
		return dir, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", fmt.Errorf("cannot make the page's cache folder: %w", err)
	}
	removeUnused(cache)
	draft, err := os.MkdirTemp(cache, "draft-")
	if err != nil {
		return "", fmt.Errorf("cannot write in the page's cache folder: %w", err)
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := fill(draft); err != nil {
		return "", err
	}
	files, err := readSite(os.DirFS(draft))
	if err != nil {
		return "", err
	}
	if err := manifestOf(files).write(draft); err != nil {
		return "", err
	}
	if !isWhole(dir) {
		_ = os.RemoveAll(dir) // if it stays, the rename says why
	}
	if err := os.Rename(draft, dir); err != nil && !isWhole(dir) {
		return "", err
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// removeUnused is housekeeping: whatever it cannot remove costs only space.
func removeUnused(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedSiteLifetime {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}

func contentKey(sources fs.FS) (string, error) {
	hash := sha256.New()
	err := eachSource(sources, func(path string, content []byte) error {
		_, err := fmt.Fprintf(hash, "%q %d\n%s", path, len(content), content)
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)[:12]), err
}

func eachSource(sources fs.FS, visit func(path string, content []byte) error) error {
	return fs.WalkDir(sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(sources, path)
		if err != nil {
			return err
		}
		return visit(path, content)
	})
}
