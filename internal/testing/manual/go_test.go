//go:build !js

package manual

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// surroundings hold what the manual's fragments of Go take for granted. Each fragment becomes an init function.
const surroundings = `package main

import (
	"context"
	"fmt"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fast"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/core/vec"
	"github.com/argand/argand/formula"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
)

var (
	ctx       = context.Background()
	dst, x, y = make([]complex64, 1), []complex64{1}, []complex64{1i}
	z, w      = []complex128{1}, []complex128{1i}
	values    = []complex64{1, 2i}
	floats    = []float32{1, 2}
	groups    = 1
	shader    = "@group(0) @binding(0) var<storage, read_write> v: array<f32>; @group(0) @binding(1) var<uniform> k: f32;" +
		"@compute @workgroup_size(1) fn scale() { v[0] *= k; }"
)

func main() {}
`

var (
	framing  = regexp.MustCompile(`(?ms)^package main$|^import \(.*?^\)$|^import "[^"]*"$|^func main\(\) \{$|^\}$`)
	assigned = regexp.MustCompile(`^\s*([\w, ]+) :?= `)
	printed  = regexp.MustCompile(`Println\(.*\) // (.*)|(?s:// Output:\n(.*))`)
)

func TestGoRunsAndPrintsWhatItsCommentsSay(t *testing.T) {
	gputest.Open(t)
	program, want := surroundings, ""
	for _, example := range blocks(t, "go") {
		if isScheme(example.code) {
			continue
		}
		body := framing.ReplaceAllString(example.code, "")
		program += "\nfunc init() { // " + example.page + "\n"
		for line := range strings.Lines(body) {
			program += line
			if names := assigned.FindStringSubmatch(line); names != nil {
				program += fmt.Sprintf("_ = []any{%s}\n", names[1])
				if strings.HasSuffix(names[1], "err") {
					program += "if err != nil { panic(err) }\n"
				}
			}
		}
		program += "}\n"
		for _, match := range printed.FindAllStringSubmatch(body, -1) {
			want += strings.TrimSpace(match[1]+strings.ReplaceAll(match[2], "\t// ", "")) + "\n"
		}
	}

	// The overlay puts the program inside the module without writing to the checkout.
	root, folder := testenv.Root(t), t.TempDir()
	source, overlay := filepath.Join(folder, "main.go"), filepath.Join(folder, "overlay.json")
	replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(root, "examples", "manual", "main.go"): source}})
	for path, content := range map[string][]byte{source: []byte(program), overlay: replacements} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "go", "run", "-overlay", overlay, "./examples/manual")
	command.Dir = root
	if got, err := command.CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("%v: the examples print\n%s\nand not\n%s", err, got, want)
	}
}
