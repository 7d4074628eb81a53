//go:build !js

package server

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

var smallSite = fstest.MapFS{
	"index.html":  {Data: []byte("<!doctype html>")},
	"page.css":    {Data: []byte("body{}")},
	"worker.js":   {Data: []byte("postMessage(1)")},
	"icon.svg":    {Data: []byte("<svg/>")},
	"argand.wasm": {Data: []byte(strings.Repeat("\x00asm", 1000))},
}

func request(t *testing.T, method, path string, header ...string) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := Handler(smallSite)
	if err != nil {
		t.Fatal(err)
	}
	r := httptest.NewRequestWithContext(t.Context(), method, path, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func TestEveryFileHasItsTypeAndThePolicy(t *testing.T) {
	for path, want := range map[string]string{
		"/":            "text/html; charset=utf-8",
		"/page.css":    "text/css; charset=utf-8",
		"/worker.js":   "text/javascript; charset=utf-8",
		"/icon.svg":    "image/svg+xml",
		"/argand.wasm": "application/wasm",
	} {
		w := request(t, http.MethodGet, path)
		if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || got != want {
			t.Errorf("%s: status %d and type %q, want %q", path, w.Code, got, want)
		}
		if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s: policy %q", path, policy)
		}
	}
}

func TestOnlyTheSiteIsServed(t *testing.T) {
	if got := request(t, http.MethodGet, "/go.mod").Code; got != http.StatusNotFound {
		t.Errorf("a file outside the site: status %d", got)
	}
	if got := request(t, http.MethodPost, "/").Code; got != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", got)
	}
}

func TestGzipIsSentToThoseWhoAcceptIt(t *testing.T) {
	for accept, want := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "br, GZip": true, "gzip; q=0.5": true} {
		w := request(t, http.MethodGet, "/argand.wasm", "Accept-Encoding", accept)
		if got := w.Header().Get("Content-Encoding") == "gzip"; got != want {
			t.Fatalf("Accept-Encoding %q: gzipped is %v", accept, got)
		}
		var body io.Reader = w.Body
		if want {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := io.ReadAll(body); err != nil || string(got) != string(smallSite["argand.wasm"].Data) {
			t.Errorf("Accept-Encoding %q: the content differs (%v)", accept, err)
		}
	}
}

func TestAnETagStandsForOneFileInOneEncoding(t *testing.T) {
	tag := request(t, http.MethodGet, "/worker.js").Header().Get("ETag")
	for _, c := range []struct {
		path, encoding string
		want           int
	}{{"/worker.js", "", http.StatusNotModified}, {"/worker.js", "gzip", http.StatusOK}, {"/page.css", "", http.StatusOK}} {
		if got := request(t, http.MethodGet, c.path, "If-None-Match", tag, "Accept-Encoding", c.encoding).Code; got != c.want {
			t.Errorf("%+v: status %d", c, got)
		}
	}
}

func TestTheCacheIsKeyedByWhatABuildReads(t *testing.T) {
	cache, builds := t.TempDir(), 0
	sources := fstest.MapFS{"a.go": {Data: []byte("1")}}
	for _, step := range []struct {
		changed    string
		wantBuilds int
	}{{"a.go", 1}, {"", 1}, {"web/a.ts", 2}, {"a.go", 3}} {
		if step.changed != "" {
			sources[step.changed] = &fstest.MapFile{Data: []byte{byte(builds)}}
		}
		if _, err := cached(cache, sources, func(string) error { builds++; return nil }); err != nil || builds != step.wantBuilds {
			t.Fatalf("%+v: %d builds, %v", step, builds, err)
		}
	}
}

func TestAFailedBuildLeavesNothingAndOldSitesGo(t *testing.T) {
	cache := t.TempDir()
	old, longAgo := filepath.Join(cache, "old"), time.Now().Add(-2*unusedSiteLifetime)
	if err := errors.Join(os.Mkdir(old, 0o755), os.Chtimes(old, longAgo, longAgo)); err != nil {
		t.Fatal(err)
	}
	_, err := cached(cache, smallSite, func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "half"), nil, 0o600), errors.New("interrupted"))
	})
	wantError(t, err, "interrupted")
	if left, _ := os.ReadDir(cache); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestABuildWithoutGoSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	wantError(t, build(t.Context(), smallSite, t.TempDir()), "needs Go")
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "course", "lab")
	for range 2 {
		if err := Export(smallSite, dir); err != nil {
			t.Fatal(err)
		}
	}
	if err := fstest.TestFS(os.DirFS(dir), "index.html", "argand.wasm"); err != nil {
		t.Error(err)
	}

	newer := fstest.MapFS{"index.html": {Data: []byte("newer")}, "argand.wasm": {Data: []byte("newer")}}
	if err := Export(newer, dir); err != nil || !isWhole(dir) {
		t.Fatalf("a newer site did not replace the old: %v", err)
	}

	// The manual has users put argand.wasm beside their own page.
	beside := t.TempDir()
	save(t, beside, "argand.wasm", string(smallSite["argand.wasm"].Data))
	for _, folder := range []string{t.TempDir(), beside, dir} {
		save(t, folder, "index.html", "mine")
		program := digestAt(folder, "argand.wasm")
		wantError(t, Export(smallSite, folder), "is not Argand's")
		if digestAt(folder, "index.html") != digestOf([]byte("mine")) || digestAt(folder, "argand.wasm") != program {
			t.Errorf("a refused export changed %s", folder)
		}
	}
}

func TestExportRemovesWhatTheSiteNoLongerHasUnlessItWasChanged(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "site")
	if err := Export(smallSite, dir); err != nil {
		t.Fatal(err)
	}
	save(t, dir, "page.css", "my own colours")
	save(t, dir, "notes.txt", "mine")
	save(t, outer, "outside.txt", "mine")
	edited := readManifest(dir)
	edited["../outside.txt"] = digestOf([]byte("mine"))
	if err := errors.Join(edited.write(dir), Export(fstest.MapFS{"index.html": {}}, dir)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"worker.js": false, "page.css": true, "notes.txt": true, "../outside.txt": true} {
		if got := exists(filepath.Join(dir, name)); got != want {
			t.Errorf("%s exists: %v", name, got)
		}
	}
}

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnExportOfTheFirstReleaseIsReplaced(t *testing.T) {
	page, err := os.ReadFile("testdata/first-release-index.txt")
	if err != nil {
		t.Fatal(err)
	}
	dir, site := t.TempDir(), fstest.MapFS{"index.html": {}, "argand.wasm": {}, "page.css": {}}
	save(t, dir, "index.html", string(page))
	save(t, dir, "argand.wasm", "any build")
	save(t, dir, "measure.wasm", "any build")
	save(t, dir, "page.css", "my own colours")
	wantError(t, Export(site, dir), "page.css")
	if err := errors.Join(os.Remove(filepath.Join(dir, "page.css")), Export(site, dir)); err != nil || !isWhole(dir) || exists(filepath.Join(dir, "measure.wasm")) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedCacheIsBuiltAgain(t *testing.T) {
	cache := t.TempDir()
	fill := func(dir string) error { return os.CopyFS(dir, smallSite) }
	for what, damage := range map[string]func(dir string) error{
		"a file is gone": func(dir string) error { return os.Remove(filepath.Join(dir, "argand.wasm")) },
		"a file is cut":  func(dir string) error { return os.Truncate(filepath.Join(dir, "index.html"), 1) },
		"all are gone":   func(dir string) error { return errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)) },
	} {
		dir, err := cached(cache, smallSite, fill)
		if err := errors.Join(err, damage(dir)); err != nil {
			t.Fatal(err)
		}
		dir, err = cached(cache, smallSite, fill)
		got, _ := readSite(os.DirFS(dir))
		if want, _ := readSite(smallSite); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("when %s, the cache has %d of %d files: %v", what, len(got), len(want), err)
		}
	}
}
