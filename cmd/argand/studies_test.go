//go:build !js

package main

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/lab"
)

// typed runs a command line whose words have no spaces in them.
func typed(t *testing.T, line string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	status = run(t.Context(), strings.Fields(line), strings.NewReader(""), &out, &errs)
	return out.String(), errs.String(), status
}

func printed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, status := typed(t, line)
	if status != 0 {
		t.Fatalf("argand %s: %s", line, stderr)
	}
	return stdout
}

func saveAs(t *testing.T, name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestStudiesPrint(t *testing.T) {
	for line, want := range map[string]string{
		"explain -3-4i -i":                                                  "The right answer is 4-3i",
		"explain --format e5m2 -.5 -inf --scheme go":                        "keeps the rule finite / ∞ = 0",
		"--format f32 explain -1e50 1":                                      "beyond the largest f32",
		"explain -3-4i / -i":                                                "The right answer is 4-3i",
		"explain 1 2 --scheme ALL --format f32":                             "widen",
		"explain 1 2 --scheme smith,":                                       "smith: Both parts",
		"explain 1 2 --scheme exact,all":                                    "julia: Both parts",
		"census --shard 9/1048576 --scheme all --device cpu":                "widen",
		"wgsl --tier fast cmul,cexp, clog":                                  "fn argand_fast_cexp(",
		"explain -- -1 -0x1p2 ":                                             "0.25",
		"explain 1 3 --hex --scheme smith --arith FMA,FTZ":                  "0x1.5555555555555p-02",
		"explain 1e300+1e300i 1e300-1e300i":                                 "overflow, the cause",
		"survey --samples 1,000 --format f16,bf16 --device cpu":             "bf16, ieee: 1,000 samples",
		"survey --samples 2^10 --range 1:2 --details --device cpu":          "∞ / finite = ∞",
		"survey --replay 0 --range 2:2 --scheme naive --device cpu":         "Both parts are correctly rounded",
		"census --shard 9/2048 --scheme smith --device cpu":                 "2,097,152 quadruples of shard 9/2048",
		"map --pixel 511,0 --scheme naive --device cpu":                     "c*c overflows",
		"map --json --size 9x7 --scheme smith --against eigen --device cpu": "no pixel differs",
		"schemes":        "baudin-smith",
		"schemes CuPy":   "divides by the scheme cuda",
		"devices --json": `"cpu":"CPU`,
	} {
		if got := printed(t, line); !strings.Contains(got, want) {
			t.Errorf("argand %s lacks %q:\n%s", line, want, got)
		}
	}
}

func TestMistakesAreNamedWithAWayOut(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAs(t, "empty.json", "")
	saveAs(t, "cut.json", `{"version": 1, "stu`)
	saveAs(t, "bad.go", "package divide\n\nfunc F(\n")
	for line, wants := range map[string][]string{
		"explain 1,2.5x 1":                                      {"the dividend", `"1,2.5x"`, "write"},
		"explain 1":                                             {"needs the divisor Y"},
		"explain 1 + 2i 3":                                      {`argument "2i"`},
		"explain 1 1 --scheme smiht":                            {`"smiht"`, "smith"},
		"explain 1 1 --scheme widen":                            {"does not run in f64", "f32"},
		"explain 1 1 --format f128":                             {`"f128"`, "f64"},
		"explain 1 1 --arith fast":                              {`"fast"`, "ftz+fma"},
		"explain 1 1 --arith hardware --device cpu":             {"no hardware f64", "f32"},
		"explain 1 1 --scheme-file none.go":                     {"none.go"},
		"explain 1 1 --scheme-file bad.go":                      {"bad.go:3"},
		"survey --arith hardware --device cpu":                  {"device gpu"},
		"survey --device tpu":                                   {`"tpu"`, "cpu"},
		"survey --samples 1.5":                                  {`"1.5"`, "1e6"},
		"survey --samples 0 --device cpu":                       {"0 samples"},
		"survey --dist normal --device cpu":                     {`"normal"`, "circle"},
		"survey --dist range":                                   {"--range LOW:HIGH"},
		"survey --range 1:1e40 --device cpu":                    {`"1e40"`, "3.4e+38"},
		"survey --range -1:1 --device cpu":                      {"negative", "magnitudes"},
		"survey --range 2:1 --device cpu":                       {"must ascend"},
		"census --format e4m3,f16 --device cpu":                 {"2^64", "e5m2"},
		"census --shard 0/8 --device cpu":                       {"0/8", "from 1/N"},
		"census --shard 0/0":                                    {"3/8"},
		"census merge empty.json":                               {"empty.json is empty"},
		"census merge cut.json":                                 {"cut.json is not"},
		"map":                                                   {"-o OUT.png"},
		"map -o out.svg":                                        {"out.png"},
		"map -o out.png --size 9000":                            {"9000 × 9000", "4096"},
		"map -o out.png --viewport 1,0,0,1":                     {"ascend"},
		"map -o out.png --view polar":                           {`"polar"`, "plane"},
		"map -o out.png --fixed 1+i":                            {"--view plane"},
		"map -o out.png --view plane --fixed 1e50":              {"beyond the largest f32"},
		"map -o out.png --size 8 --against nobody --device cpu": {`"nobody"`},
		"map --pixel 512,0 --device cpu":                        {"511,511"},
		"survey --sampels 5":                                    {"--sampels", "argand survey --help"},
	} {
		stdout, stderr, status := typed(t, line)
		_, message, _ := strings.Cut(stderr, "argand: ")
		if status != 1 || stdout != "" || slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(message, want) }) {
			t.Errorf("argand %s: status %d, %q, and %q lacks one of %q", line, status, stdout, stderr, wants)
		}
	}
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("a failed map left a file")
	}
}

func TestAutoSaysWhyItPassesOverALibraryThatWasNamed(t *testing.T) {
	if os.Getenv("ARGAND_WGPU_LIB") != "absent.so" { // a process looks for the library only once
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ARGAND_WGPU_LIB=absent.so")
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	_, stderr, status := typed(t, "survey --samples 1 --scheme naive")
	if status != 0 || !strings.Contains(stderr, "ARGAND_WGPU_LIB=absent.so") || !strings.Contains(stderr, "device: CPU") {
		t.Errorf("status %d, and standard error is %q", status, stderr)
	}
}

func TestSurveyNamesItsDeviceAndPrintsALineForEachFormat(t *testing.T) {
	stdout, stderr, _ := typed(t, "survey --format e4m3,e5m2 --scheme naive --samples 500 --device gpu --json")
	if name := gputest.Open(t).Info().String(); stderr != "device: "+name+"\n" {
		t.Errorf("standard error is %q, and the adapter %s", stderr, name)
	}
	var formats []string
	for line := range strings.Lines(stdout) {
		var report struct {
			Version, Samples int
			Format           string
			Schemes          []struct{ Counts map[string]int }
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil || report.Version != 1 {
			t.Fatalf("%v in %s", err, line)
		}
		formats = append(formats, report.Format)
		for _, count := range report.Schemes[0].Counts {
			report.Samples -= count
		}
		if report.Samples != 0 {
			t.Errorf("the counts miss %d samples", report.Samples)
		}
	}
	if !slices.Equal(formats, []string{"e4m3", "e5m2"}) {
		t.Errorf("the formats are %v", formats)
	}
}

func TestAnEditedSchemeRunsHoweverItWasSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	source := printed(t, "schemes smith --source")
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + source)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{source, "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n"), string(wide)} {
		saveAs(t, "smith.go", text)
		var report lab.Report
		if err := json.Unmarshal([]byte(printed(t, "survey --scheme smith --scheme-file smith.go --samples 3000 --device cpu --json")), &report); err != nil {
			t.Fatal(err)
		}
		if s := report.Schemes; len(s) != 2 || s[0].Name != "my-smith" || s[0].Counts != s[1].Counts {
			t.Errorf("the schemes are %+v", s)
		}
	}
}

func TestPrintedWorstCasesCanBePasted(t *testing.T) {
	pasted := 0
	for line := range strings.Lines(printed(t, "survey --scheme naive --arith ftz --samples 2000 --details --device cpu")) {
		if row, command, found := strings.Cut(line, "argand "); found && !strings.Contains(row, "normwise") {
			pasted++
			if class, got := strings.Fields(row)[0], printed(t, command+" --json"); !strings.Contains(got, `},"class":"`+class+`"`) {
				t.Errorf("argand %s is not %s: %s", command, class, got)
			}
		}
	}
	if pasted != 5 {
		t.Errorf("%d classes have a worst case", pasted)
	}
}

func TestMergeNamesTheMissingShards(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAs(t, "2.json", printed(t, "census --scheme naive --shard 2/9000 --device cpu --json"))
	if _, stderr, _ := typed(t, "census merge 2.json"); !strings.Contains(stderr, "missing: 1 and 3 to 9000") {
		t.Error(stderr)
	}
}

func TestMergeJoinsShardsAcrossFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const half = `{"version":1,"study":"census","format":"e4m3","arithmetic":"ieee","samples":2147483648,"shard":{"index":%d,"count":2},
		"schemes":[{"name":"mine","counts":{"%s":2147483648},"histogram":[{"count":%d}],"annexG":[{},{},{},{}]}]}`
	saveAs(t, "1.json", fmt.Sprintf(half, 1, "exact", 1<<31))
	saveAs(t, "2.json", "\ufeff"+fmt.Sprintf(half, 2, "nan", 0))
	if got := printed(t, "census merge 2.json 1.json"); !strings.Contains(got, "all 4,294,967,296 quadruples") || strings.Count(got, "50.0%") != 3 {
		t.Error(got)
	}
}

func TestAFigureHasEachPixelOfItsMapInTheLegendsColour(t *testing.T) {
	t.Chdir(t.TempDir())
	var result struct{ Maps []lab.Map }
	if err := json.Unmarshal([]byte(printed(t, "map -o naive.png --scheme naive --size 150x300 --device cpu --json")), &result); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile("naive.png")
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	painted := map[string]uint64{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
			painted["#"+hex.EncodeToString([]byte{c.R, c.G, c.B})]++
		}
	}
	// The map is drawn twice as wide, and the legend has a square of each colour. Text can match the grey of special.
	for _, entry := range result.Maps[0].Legend[:6] {
		if want := 2*entry.Count + 12*12; entry.Count == 0 || painted[entry.Light] != want {
			t.Errorf("%s has %d pixels, not %d", entry.Name, painted[entry.Light], want)
		}
	}
}

func TestAnInterruptPrintsNoResults(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr bytes.Buffer
	if status := run(ctx, []string{"census", "--device", "cpu", "--json"}, nil, &stdout, &stderr); status != 130 || stdout.Len() > 0 {
		t.Errorf("status %d, %q, %q", status, &stdout, &stderr)
	}
}
