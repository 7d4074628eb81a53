//go:build !js

package main

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/lab"
)

const briefly = "bench --device cpu --rounds 1 --size 1 "

func TestBenchPrintsALineForEach(t *testing.T) {
	text := printed(t, briefly+"exact,sin --scheme numpy --dist sparse")
	const speed = ` +[\d.,]+ +±0% +[\d.,]+× +±0%`
	for _, line := range []string{
		`scheme, on sparse .* in cache .* out of cache .*`,
		`exact +slice +100% +0` + speed + speed,
		`numpy +[\d.]+% +[\d.]+%` + speed + speed,
		`sin +math.Sin` + speed + speed,
	} {
		if !regexp.MustCompile(`(?m)^` + line + `$`).MatchString(text) {
			t.Errorf("no line is like %s in\n%s", line, text)
		}
	}
}

func TestBenchPrintsJSONForEachFormat(t *testing.T) {
	var formats []string
	for line := range strings.Lines(printed(t, briefly+"--json --format f32,f64 exp")) {
		var report lab.BenchReport
		if err := json.Unmarshal([]byte(line), &report); err != nil || report.Version != 1 || len(report.Rows) != 6 {
			t.Fatalf("%v in %s", err, line)
		}
		formats = append(formats, report.Format.String())
	}
	if got := strings.Join(formats, ","); got != "f32,f64" {
		t.Errorf("got reports of %s", got)
	}
}
