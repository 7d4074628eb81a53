package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The page loads its own files and nothing else. A worker takes its policy from its script's response, so every
// response carries it.
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; " +
	"connect-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'"

// The system's own table is not asked, because on Windows it can call a script text/plain.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
}

type asset struct {
	contentType string
	digest      string
	plain       []byte
	gzipped     func() []byte
}

type assets map[string]asset

// Handler serves site, as [Site] returns it, from memory: compressed, with ETags and a strict content security policy.
func Handler(site fs.FS) (http.Handler, error) {
	files, err := readSite(site)
	if err != nil {
		return nil, err
	}
	all := assets{}
	for name, content := range files {
		contentType, known := contentTypes[path.Ext(name)]
		if !known {
			return nil, fmt.Errorf("the site's file %s is of no known type", name)
		}
		all["/"+name] = asset{
			contentType: contentType,
			digest:      digestOf(content),
			plain:       content,
			gzipped:     sync.OnceValue(func() []byte { return compress(content) }),
		}
	}
	// The largest download is compressed while the browser is still starting.
	if lab, ok := all["/"+labFile]; ok {
		go lab.gzipped()
	}
	return all, nil
}

func readSite(site fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != manifestFile {
			files[name], err = fs.ReadFile(site, name)
		}
		return err
	})
	return files, err
}

func compress(content []byte) []byte {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	_, _ = writer.Write(content) // a bytes.Buffer never fails
	_ = writer.Close()
	return buffer.Bytes()
}

func (all assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This server only hands out the page's files.", http.StatusMethodNotAllowed)
		return
	}
	name := r.URL.Path
	if name == "/" {
		name += indexFile
	}
	file, found := all[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	content, tag := file.plain, file.digest
	if acceptsGzip(r.Header.Get("Accept-Encoding")) {
		content, tag = file.gzipped(), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", file.contentType)
	header.Set("Cache-Control", "no-cache")
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(acceptEncoding string) bool {
	for offer := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(acceptEncoding, " ", "")), ",") {
		if coding, quality, _ := strings.Cut(offer, ";q="); coding == "gzip" {
			weight, err := strconv.ParseFloat(quality, 64)
			return err != nil || weight > 0
		}
	}
	return false
}
