//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/argand/argand/lab"
)

// The files in testdata/stored were written by the first release, and must never be written again.

// schemes.txt has a line for each text of "argand schemes NAME --source" and format: the digest that a census shard
// would hold, and the counts of a survey.
func TestStoredSchemesGiveTheirResults(t *testing.T) {
	t.Chdir("testdata/stored")
	want, err := os.ReadFile("schemes.txt")
	if err != nil {
		t.Fatal(err)
	}
	files, err := os.ReadDir("schemes")
	if err != nil || len(files) != 20 {
		t.Fatalf("%d schemes: %v", len(files), err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".txt")
		line := fmt.Sprintf("survey --scheme-file schemes/%s.txt --scheme my-%[1]s --format e5m2,f32,f64 --samples 1000 --device cpu --json", name)
		reports, err := reportsIn(strings.NewReader(printed(t, line)))
		if err != nil || len(reports) != 3 {
			t.Fatalf("%s: %d reports: %v", name, len(reports), err)
		}
		for _, report := range reports {
			score, n := report.Schemes[0], report.Schemes[0].Counts
			got := fmt.Sprintln(name, report.Format, score.Digest, n.Exact, n.Close, n.Wrong, n.Underflow, n.Overflow, n.NaN, n.Special)
			if !strings.Contains(string(want), got) {
				t.Errorf("this is not in schemes.txt: %s", got)
			}
		}
	}
}

func TestStoredShardsMerge(t *testing.T) {
	t.Chdir("testdata/stored")
	for _, name := range []string{"naive", "own"} {
		text, err := os.ReadFile(name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		want, err := reportsIn(strings.NewReader(string(text)))
		if got := decoded[*lab.Report](t, fmt.Sprintf("census merge %s-2.json %[1]s-1.json", name)); err != nil || !reflect.DeepEqual(got, want[0]) {
			t.Errorf("%s: got %+v (%v), want %+v", name, got, err, want)
		}
	}
}

func reportsIn(text io.Reader) (reports []*lab.Report, err error) {
	for decoder := json.NewDecoder(text); decoder.More() && err == nil; {
		reports = append(reports, new(lab.Report))
		err = decoder.Decode(reports[len(reports)-1])
	}
	return reports, err
}
