//go:build !js

package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/internal/gputest"
	"github.com/argand/argand/internal/testenv"
)

// piped runs a command line on the CPU, unless it names a device, with text as its standard input.
func piped(t *testing.T, text string, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	args = append([]string{args[0], "--device", "cpu"}, args[1:]...)
	status = run(t.Context(), args, strings.NewReader(text), &out, &errs)
	return out.String(), errs.String(), status
}

// TestDivideGetsThePublishedHardCases reads Baudin and Smith's ten cases from the shared folder.
func TestDivideGetsThePublishedHardCases(t *testing.T) {
	path := testenv.Shared(t, "data/baudin-smith.csv")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(want) != 11 {
		t.Fatalf("the file has %d rows (%v)", len(want), err)
	}
	for _, device := range []string{"cpu", "gpu"} {
		t.Run(device, func(t *testing.T) {
			if device == "gpu" {
				gputest.Open(t)
			}
			stdout, stderr, status := piped(t, "", "divide", path, "--device", device, "--scheme", "exact")
			got, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
			if status != 0 || err != nil || len(got) != len(want) || strings.Contains(stderr, "device: CPU") != (device == "cpu") {
				t.Fatalf("status %d: %s%s", status, stdout, stderr)
			}
			for row := 1; row < len(want); row++ {
				for part, cell := range got[row] {
					value, err := strconv.ParseFloat(cell, 64)
					// The paper's 0 reads as +0, and its other values are hex floats.
					if published, _ := strconv.ParseFloat(want[row][4+part], 64); err != nil || value != published {
						t.Errorf("case %d gave %v, want %v", row, got[row], want[row][4:])
					}
				}
			}
		})
	}
}

// TestDivideReadsEverySample reads the files in the shared folder's data/samples.
func TestDivideReadsEverySample(t *testing.T) {
	const want = "re,im\n0x1p+00,0x1p+01\n0x0p+00,0x1.8p+01\n-0x1.001p-04,-0x1.ffep-05\n"
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data/samples"), "*.[cnt]??"))
	if len(paths) != 12 {
		t.Fatalf("found %v", paths)
	}
	for _, path := range paths {
		// The second quotient is 0 + 3i; the sign of its zero is not the samples' concern.
		if stdout, stderr, _ := piped(t, "", "divide", path, "--hex"); strings.Replace(stdout, "-0x0p", "0x0p", 1) != want {
			t.Errorf("%s gave %s%s", path, stdout, stderr)
		}
	}
}

func TestFileCommands(t *testing.T) {
	const hardInF32 = "1e30 1e30 1e30 1e30\n"
	for _, c := range []struct {
		line, stdin    string
		stdout, stderr string
		status         int
	}{
		{line: "divide -", stdin: "1 3", stdout: "re,im\n0.3333333333333333,0\n", stderr: "note: read by order"},
		{line: "divide - --format f32", stdin: "1+0i 3\n-1+0i 0\n0i 0", stdout: "re,im\n0.33333334,0\n-inf,nan\nnan,nan\n"},
		{line: "divide - --format f32 --scheme naive,smith", stdin: hardInF32, stdout: "naive_re,naive_im,smith_re,smith_im\nnan,nan,1,0\n"},
		{line: "divide - --format f16", stdin: "1e5 0 1 0", stdout: "re,im\n", stderr: "1 value overflowed in f16 and became inf, first in row 1, column 1"},
		{line: "divide - --columns i,v --decimal comma", stdin: "v;i\n2,000;1+i", stdout: "re,im\n0.5,0.5\n"},
		{line: "divide -", stdin: "a,b,c,d\n1,2,x,4", stderr: `argand: standard input, row 2, column c: "x" is not a number`, status: 1},
		{line: "divide no-such.csv", stderr: "cannot read no-such.csv: no such file", status: 1},
		{line: "divide .", stderr: "it is a folder", status: 1},

		{line: "audit - --scheme naive,smith", stdin: hardInF32, stdout: "Recommended: smith"},
		{line: "audit - --scheme naive", stdin: hardInF32, stdout: "naive misses row 1: argand explain 1e+30+1e+30i 1e+30+1e+30i --format f32 --scheme naive"},
		{line: "audit - --scheme smith --check", stdin: hardInF32, stdout: "f64, ieee; a miss is more than 4 roundoffs, normwise"},
		{line: "audit - --scheme naive --check", stdin: hardInF32, stdout: "f32", stderr: "in f32, naive; if only f64 matters, add --format f64", status: 1},
		{line: "audit - --format f32 --check", stdin: "1e30 1e30 1e30 1e30 1 0", stdout: "Your results are all within"},
		{line: "audit - --format f32", stdin: "1e30 1e30 1e30 1e30 nan nan", stdout: "come from:\n  naive"},
		{line: "audit - --format f32 --check", stdin: "4 0 2 0 2.000001 0", stdout: "The worst is row 1", stderr: "in f32, your results", status: 1},
		{line: "audit - --format f32 --check --by part", stdin: "4 0 2 0 2.000001 0", stdout: "No scheme gives the same bits"},
		{line: "audit - --check", stdin: "1e300 0 1e100 0 1e200 0", stdout: "Recommended: none in f32", stderr: "not judged in f32"},
		{line: "audit - --check", stdin: "1e300 0 1e100 0 2e200 0", stdout: "Your results miss", stderr: "in f64, your results\n", status: 1},
		{line: "audit - --tolerance -1", stdin: hardInF32, stderr: "the tolerance is -1", status: 1},
	} {
		stdout, stderr, status := piped(t, c.stdin, strings.Fields(c.line)...)
		if status != c.status || !strings.Contains(stdout, c.stdout) || c.stdout == "" && stdout != "" || !strings.Contains(stderr, c.stderr) {
			t.Errorf("%s: status %d\n%s%s", c.line, status, stdout, stderr)
		}
	}
}

func TestAuditPrintsALineOfJSONForEachFormat(t *testing.T) {
	stdout, stderr, _ := piped(t, "1e30 1e30 1e30 1e30\n4 0 2 0\n", "audit", "-", "--json", "--scheme", "naive")
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if len(lines) != 2 {
		t.Fatalf("got %s%s", stdout, stderr)
	}
	for i, line := range lines {
		var report struct {
			Version, Samples int
			Format           string
			Schemes          []struct {
				Name   string
				Counts map[string]int
				Worst  []any
			}
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil {
			t.Fatal(err)
		}
		naive := report.Schemes[0]
		if report.Version != 1 || report.Samples != 2 || report.Format != []string{"f32", "f64"}[i] ||
			naive.Name != "naive" || naive.Counts["exact"] != 1+i || naive.Counts["nan"] != 1-i || naive.Worst == nil {
			t.Errorf("got %s", line)
		}
	}
}

func TestDivideLosesNoFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out.csv")
	const old = "1,2,3,4\n"
	if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
		t.Fatal(err)
	}
	// The bad row comes after a whole batch has been written.
	for want, input := range map[string]string{"row 70001, column 3": "-", "would replace a file that this command reads": path} {
		_, stderr, status := piped(t, strings.Repeat(old, 70_000)+"1,2,oops,4\n", "divide", input, "-o", path)
		entries, _ := os.ReadDir(folder)
		if text, _ := os.ReadFile(path); status != 1 || !strings.Contains(stderr, want) || string(text) != old || len(entries) != 1 {
			t.Errorf("status %d, %s, and the folder holds %v", status, stderr, entries)
		}
	}
}

func TestBatchesKeepTheirOrder(t *testing.T) {
	var rows, want strings.Builder
	want.WriteString("re,im\n")
	for i := 1; i <= 140_000; i++ {
		fmt.Fprintf(&rows, "%d,%d,2,0\n", 2*i, -2*i)
		fmt.Fprintf(&want, "%d,%d\n", i, -i)
	}
	if stdout, stderr, _ := piped(t, rows.String(), "divide", "-"); stdout != want.String() {
		t.Errorf("got %d bytes for %d, or other ones: %s", len(stdout), want.Len(), stderr)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsReportedAtOnce(t *testing.T) {
	batch := strings.Repeat("1,2,3,4\n", 100_000)
	for _, rows := range []io.Reader{
		strings.NewReader("1,2,3,4\n"),
		strings.NewReader(batch + "1,2,oops,4\n"),
		io.MultiReader(strings.NewReader(batch), stalled{func() {}, t.Context().Done()}),
	} {
		var stderr bytes.Buffer
		status := run(t.Context(), []string{"divide", "-", "--device", "cpu"}, rows, fullDisk{}, &stderr)
		if status != 1 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("status %d, %s", status, &stderr)
		}
	}
}

func TestATypedFileKeepsItsFormat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pairs.npy")
	// Two schemes give two complex columns, which can be divided in turn.
	if _, stderr, status := piped(t, "1e30 1e30 1e30 1e30", "divide", "-", "--format", "f32", "--scheme", "smith,exact", "-o", path); status != 0 {
		t.Fatal(stderr)
	}
	stdout, stderr, _ := piped(t, "", "audit", path, "--json", "--scheme", "exact")
	if strings.Count(stdout, "\n") != 1 || !strings.Contains(stdout, `"format":"f32"`) {
		t.Errorf("got %s%s", stdout, stderr)
	}
}

// stalled is standard input that never delivers, and is interrupted as soon as it is waited for.
type stalled struct {
	interrupt context.CancelFunc
	release   <-chan struct{}
}

func (s stalled) Read([]byte) (int, error) {
	s.interrupt()
	<-s.release
	return 0, io.EOF
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	for _, command := range []string{"divide", "audit"} {
		ctx, interrupt := context.WithCancel(t.Context())
		if status := run(ctx, []string{command, "-", "--device", "cpu"}, stalled{interrupt, t.Context().Done()}, io.Discard, io.Discard); status != interrupted {
			t.Errorf("%s ended with status %d", command, status)
		}
	}
}
