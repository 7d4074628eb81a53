//go:build !js

package main

import (
	"encoding/json"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/lab"
)

func TestUlpsPrintsAndPlots(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"ulps SIN,cos --samples 500":                     "1 held",
		"ulps exp --format e4m3 --exhaustive":            " 256 ",
		"ulps sqrt --range 4:4 --hex":                    "0x1p+02",
		"ulps atan --range -inf:-1e38 --samples 9":       "-1.5707964",
		"ulps cdiv_naive ldexp --samples 200 -o out.png": "cdiv_naive norm",
	} {
		if got := printed(t, line+" --device cpu"); !strings.Contains(got, want) {
			t.Errorf("argand %s: got %q, want %q in it", line, got, want)
		}
	}
	file, err := os.Open("out.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := png.Decode(file); err != nil {
		t.Error(err)
	}

	// √2 is 0x1.6a09e667f3…, so its f32, 0x1.6a09e6, is 0.203 ulp below it.
	var report lab.UlpsReport
	if err := json.Unmarshal([]byte(printed(t, "ulps sqrt --range 2:2 --json --device cpu")), &report); err != nil {
		t.Fatal(err)
	}
	if worst := report.Parts[0].Worst; !*report.Held || report.Samples != 1 || worst.Got != "1.4142135" || worst.Error < 0.203 || worst.Error > 0.204 {
		t.Errorf("got %+v, with the worst %+v", report, worst)
	}
}

func TestABrokenBoundIsAFailure(t *testing.T) {
	held := false
	if err := brokenBounds([]*lab.UlpsReport{{Function: "sin", Held: &held}, {Function: "cpow"}}); err == nil || strings.Contains(err.Error(), "cpow") {
		t.Errorf("got %v, want a complaint of sin alone", err)
	}
}

func TestMeasuringRefuses(t *testing.T) {
	for line, want := range map[string]string{
		"ulps sin sine":                      `no function "sine"`,
		"ulps isnan":                         "no error to measure",
		"ulps sin --tier fast --format f64":  "does not run in f64",
		"ulps pow --exhaustive":              "one real argument",
		"ulps sin --exhaustive --format f64": "too many f64",
		"ulps --exhaustive":                  "name them",
		"ulps sin --range 2:1":               "lower end first",
		"ulps sin --range nan:1":             "low end",
		"ulps sin --range 1":                 "LOW:HIGH",
		"ulps sin --samples 0":               "at least 1",
		"ulps sin --samples 2^50":            "too many",
		"ulps sin -o plot.svg":               "PNG",
		"probe --device cpu":                 "WebGPU adapter",
		"probe -o card.txt":                  ".md or .json",
	} {
		if stdout, stderr, status := typed(t, line); status != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("argand %s: got %d, %q, %q; want a failure with %q", line, status, stdout, stderr, want)
		}
	}
}

func TestProbeSavesItsCard(t *testing.T) {
	gputest.Open(t)
	t.Chdir(t.TempDir())
	var report lab.ProbeReport
	if err := json.Unmarshal([]byte(printed(t, "probe --json -o card.md")), &report); err != nil || report.Version != 1 || len(report.Builtins) == 0 || !report.Right || len(report.Paths) != 8 {
		t.Fatalf("got %+v, %v", report, err)
	}
	if saved, err := os.ReadFile("card.md"); err != nil || string(saved) != report.Markdown() {
		t.Errorf("card.md is not the report's Markdown (%v)", err)
	}
	report.Device = "a|b\n<i>"
	if !strings.Contains(report.Markdown(), `a\|b \<i>`) {
		t.Error("the adapter's name is read as Markdown")
	}
}
