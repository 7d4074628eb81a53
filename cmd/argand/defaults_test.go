//go:build !js

package main

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/lab"
)

func decoded[T any](t *testing.T, line string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed(t, line+" --json")), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestALibrarysNameBringsItsArithmetic(t *testing.T) {
	const survey = "survey --device cpu --samples 5000 --scheme "
	for asked, meant := range map[string]string{
		"jax":                 "xla --arith ftz+fma",
		"JAX --arith ieee":    "xla",
		"torch":               "numpy --arith fma",
		"cupy":                "cuda --arith ftz+fma",
		"cupy --format f64":   "cuda --arith fma --format f64",
		"eigen-stable":        "eigen --arith fma",
		"python --format f64": "xla --format f64",
	} {
		got, want := decoded[lab.Report](t, survey+asked), decoded[lab.Report](t, survey+meant)
		name, score, bare := strings.ToLower(strings.Fields(asked)[0]), got.Schemes[0], want.Schemes[0]
		if score.Counts != bare.Counts || got.Arithmetic != want.Arithmetic || score.Name != name || score.Library == "" || score.Scheme != bare.Name || bare.Library != "" {
			t.Errorf("%s gives %s, %+v, under %s: %+v; want the %+v of %s", asked, score.Name, score.Origin, got.Arithmetic, score.Counts, bare.Counts, meant)
		}
	}

	// A subnormal dividend is 0 to JAX, which flushes, and 1e-40 to its bare formula.
	both := decoded[lab.Explanation](t, "explain 1e-40 1 --format f32 --scheme jax,xla,eigen")
	if s := both.Schemes; both.Arithmetic != lab.Mixed || len(s) != 3 || s[0].Result.Re.Text != "0" || s[1].Result.Re.Text != "1e-40" || s[2].Library != "" {
		t.Errorf("got %+v", both)
	}
	text := printed(t, survey+"jax,smith --details")
	for _, want := range []string{"jax is the scheme xla of JAX 0.10.2", "--scheme jax --arith ftz+fma\n", "--scheme smith\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
	if text := printed(t, "map --device cpu --size 8 --scheme jax --json"); !strings.Contains(text, `"title":"jax (ftz+fma)"`) {
		t.Errorf("the map is %.300s", text)
	}
}

func TestWhatWasNotMeasuredIsNotReported(t *testing.T) {
	for line, want := range map[string]string{
		"explain 6e4+6e4i 6e4+6e4i --format f16 --scheme pytorch-cuda": "ask for numpy",
		"survey --scheme python --format f32":                          "choose the format f64",
		"census --scheme rust":                                         "ask for naive",
		"bench jax":                                                    "ftz+fma",
		"ulps sin --tier fast":                                         "the CPU has none to measure",
		"ulps log --range -2:-1 --samples 500":                         "nothing was measured",
		"ulps acos --range 2:3 --format f64 --samples 200":             "nothing was measured",
		"ulps clog --range 0:0 --samples 9":                            "nothing was measured",
		"ulps sin --range 1e5:1e6 --format f16":                        "no finite value",
		"ulps sqrt --range 500:500 --format e4m3":                      "no finite value",
		"ulps sin --range 1e-50:1e-48":                                 "no finite value",
		"ulps sin --range 1.01:1.02 --format e4m3":                     "no finite value",
		"ulps pow --range 0:1,2:3,4:5":                                 "one for each",
		"ulps ldexp --range 0.25:0.5":                                  "no 32-bit integer",
	} {
		if stdout, stderr, status := typed(t, line+" --device cpu"); status != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("argand %s: got %d, %q, %q; want a failure with %q", line, status, stdout, stderr, want)
		}
	}
	if stdout, stderr, status := typed(t, "ulps log exp --range -2:-1 --samples 200 --device cpu"); status != 1 || !strings.Contains(stdout, "exp") || !strings.Contains(stderr, "log") {
		t.Errorf("exp should be measured, and log refused: %d, %q, %q", status, stdout, stderr)
	}
	special := decoded[struct{ Maps []lab.Map }](t, "map --device cpu --size 8 --scheme naive --view plane --vary dividend --fixed 0").Maps[0]
	if special.Judged != 0 || special.Summary != "only special operands" {
		t.Errorf("a map of quotients by zero judged %d pixels: %s", special.Judged, special.Summary)
	}
	if text := printed(t, "census --device cpu --scheme naive --shard 1048576/1048576"); strings.Contains(text, "0%") {
		t.Errorf("a shard of NaNs has shares: %s", text)
	}
}

func TestTheFastTierIsMeasuredOnAnAdapter(t *testing.T) {
	gputest.Open(t)
	if report := decoded[lab.UlpsReport](t, "ulps log --tier fast --device gpu --samples 500"); report.Arithmetic != "hardware" || report.Parts[0].Judged == 0 {
		t.Errorf("got %+v", report)
	}
}

func TestEachArgumentKeepsToItsRange(t *testing.T) {
	for line, ranges := range map[string][][2]float64{
		"pow --range 0:1":                   {{0, 1}, {0, 1}},
		"pow --range -3:-2 --range 0.5:7.5": {{-3, -2}, {1, 7}},
		"ldexp --range 1:2,-5.5:9":          {{1, 2}, {-5, 9}},
		"scalb --range 1:20":                {{1, 20}, {1, 20}},
		"fma --range 1:2,3:4,1e-9:1e9":      {{1, 2}, {3, 4}, {1e-9, 1e9}},
		"cpow --range 1:2,10:11":            {{1, 2}, {10, 11}},
	} {
		report := decoded[lab.UlpsReport](t, "ulps --device cpu --samples 256 "+line)
		if len(report.Parts[0].Points) < 100 || len(report.Ranges) != len(ranges) {
			t.Fatalf("%s: %d points, and the ranges %+v", line, len(report.Parts[0].Points), report.Ranges)
		}
		for _, point := range report.Parts[0].Points {
			for i, text := range point.Arguments {
				z, err := strconv.ParseComplex(text, 128)
				outside := func(x float64) bool { return x != math.Max(ranges[i][0], math.Min(x, ranges[i][1])) }
				if err != nil || outside(real(z)) || strings.HasSuffix(text, "i") && outside(imag(z)) {
					t.Fatalf("%s: argument %d is %s", line, i+1, text)
				}
			}
		}
	}
}

func TestAMapNeverReplacesItsScheme(t *testing.T) {
	t.Chdir(t.TempDir())
	source := printed(t, "schemes naive --source")
	saveAs(t, "mine", source)
	_, stderr, status := typed(t, "map --device cpu --size 8 --scheme-file mine -o ./mine")
	if kept, _ := os.ReadFile("mine"); status != 1 || string(kept) != source {
		t.Errorf("the status is %d (%s), and the scheme is now %.20q", status, stderr, kept)
	}
}
