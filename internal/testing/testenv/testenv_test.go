package testenv

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// ending records how a test would have ended.
type ending struct {
	testing.TB
	how string
}

func (e *ending) end(how string) {
	if e.how == "" {
		e.how = how
	}
}

func (e *ending) Fatal(...any)          { e.end("fail") }
func (e *ending) Fatalf(string, ...any) { e.end("fail") }
func (e *ending) Skip(...any)           { e.end("skip") }
func (e *ending) Skipf(string, ...any)  { e.end("skip") }

func TestWhatIsMissingFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		e := &ending{TB: t}
		if Missing(e, errors.New("no adapter")); e.how != want {
			t.Errorf("CI=%q: got %q, want %q", ci, e.how, want)
		}
	}
}

func TestSharedSkipsOnlyWithoutTheFolder(t *testing.T) {
	top := t.TempDir()
	create := func(name string) {
		path := filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(name), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	create("checkout/go.mod")
	create("checkout/package/code.go")
	t.Chdir(filepath.Join(top, "checkout/package"))
	for _, step := range []struct{ create, want string }{
		{"elsewhere/cases.csv", "skip"},
		{"shared/other.csv", "fail"},
		{"shared/cases.csv", ""},
	} {
		create(step.create)
		e := &ending{TB: t}
		path := Shared(e, "cases.csv")
		if e.how != step.want {
			t.Errorf("with %s: got %q, want %q", step.create, e.how, step.want)
		}
		if text, _ := os.ReadFile(path); step.want == "" && string(text) != step.create {
			t.Errorf("%s holds %q", path, text)
		}
	}
}
