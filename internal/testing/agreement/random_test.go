//go:build !js

package agreement

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/flat"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/testing/testenv"
)

const (
	randomSeed       = 1
	randomStatements = 16
	randomRows       = 300 // more than the column runner takes at once
	// Outside a long run, one kernel in so many becomes a shader.
	shareOfShaders = 15
)

func TestRandomKernelsOnTheCPUAndWebGPU(t *testing.T) {
	w, texts := newKernelWriter(randomSeed), make([]string, max(testenv.Count(30), 2))
	for i := range texts {
		texts[i] = w.kernel(fmt.Sprint("kernel", i), randomStatements)
	}
	if !testing.Short() && w.turn < len(w.operations) {
		t.Errorf("only %d of %d operations have had a turn", w.turn, len(w.operations))
	}
	wide, narrow := sampleOperands(fp.F64), sampleOperands(fp.F32)
	in := [][]uint64{wide[0][:randomRows], wide[1][:randomRows], narrow[0][:randomRows], wide[0][randomRows:][:randomRows]}
	lowered, fromGo := libraryWith(t, []byte(w.String())), runWithGo(t, w.String(), len(texts), in)

	for i, text := range texts {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			// Go knows only the first arithmetic. Under another, the runners are held to one another.
			for k, arithmetic := range []kernel.Arithmetic{{}, arithmetics[i%len(arithmetics)].Arithmetic} {
				j := newJob(t, lowered, fmt.Sprint("main.kernel", i), kernel.Target{Format: fp.F32, Arithmetic: arithmetic}, in)
				j.describe = func(row []uint64) string { return fmt.Sprintf("%#x under %+v, in%s", row, arithmetic, text) }
				if k == 0 {
					j.check(t, "compiled Go", fromGo[i])
				}
				j.checkTracer(t)
				j.checkPasses(t)
				if testenv.IsInTurn(i+k*len(arithmetics), shareOfShaders) {
					t.Run("WebGPU", func(t *testing.T) { j.checkWebGPU(t, compiled) })
				}
			}
		})
	}
}

// checkPasses runs on the CPU what a shader is printed from. Nothing in that is left for an arithmetic to decide.
func (j *job) checkPasses(t *testing.T) {
	t.Helper()
	p := pass.NewPipeline(j.library, j.target.Arithmetic, false, pass.ForShaders...)
	function, err := p.Entry(j.name, j.target.Format)
	if err != nil {
		t.Fatal(err)
	}
	function = p.Apply(function)
	if err := errors.Join(p.Err, function.Verify()); err != nil {
		t.Fatal(err)
	}
	machine := flat.NewMachine(flat.Flatten(function), kernel.Arithmetic{})
	j.checkEachRow(t, "the passes", func(row []uint64) (results []uint64) {
		for _, result := range machine.Run(row, func(_ int, _, _, _, result flat.Value) flat.Value { return result }) {
			results = append(results, result.Bits)
		}
		return results
	})
}

// driver reads rows of operands, and writes every kernel's results for each.
const driver = `package main

import (
	"encoding/binary"
	"math"
	"os"
)

func main() {
	var row [4]uint64
	for binary.Read(os.Stdin, binary.LittleEndian, row[:]) == nil {
		var out []uint64
		for _, kernel := range []func(m, n uint64, x float32, y float64) [%d]uint64{%s} {
			seen := kernel(row[0], row[1], math.Float32frombits(uint32(row[2])), math.Float64frombits(row[3]))
			out = append(out, seen[:]...)
		}
		binary.Write(os.Stdout, binary.LittleEndian, out)
	}
}`

// runWithGo returns each kernel's columns of results, as the Go compiler has them.
func runWithGo(t *testing.T, source string, kernels int, in [][]uint64) [][][]uint64 {
	names, results := make([]string, kernels), make([][][]uint64, kernels)
	for i := range kernels {
		names[i], results[i] = fmt.Sprint("kernel", i), column.New(resultsOfAKernel, randomRows)
	}
	// The kernels import an internal package, so an overlay makes them seem to be in the module.
	folder, root, overlay := t.TempDir(), testenv.Root(t), map[string]string{}
	write := func(name string, text []byte) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	overlay[filepath.Join(root, "random", "kernels.go")] = write("kernels.go", []byte(source))
	overlay[filepath.Join(root, "random", "main.go")] = write("main.go", fmt.Appendf(nil, driver, resultsOfAKernel, strings.Join(names, ", ")))
	settings, err := json.Marshal(map[string]any{"Replace": overlay})
	if err != nil {
		t.Fatal(err)
	}
	var rows []byte
	for row := range randomRows {
		for _, operands := range in {
			rows = binary.LittleEndian.AppendUint64(rows, operands[row])
		}
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "go", "run", "-overlay", write("overlay.json", settings), "./random")
	command.Dir, command.Stdin, command.Stderr = root, bytes.NewReader(rows), &complaints
	output, err := command.Output()
	if err != nil || len(output) != 8*randomRows*kernels*resultsOfAKernel {
		t.Fatalf("go run gave %d bytes and %v: %s", len(output), err, &complaints)
	}
	for row := range randomRows {
		for _, columns := range results {
			for _, result := range columns {
				result[row], output = binary.LittleEndian.Uint64(output), output[8:]
			}
		}
	}
	return results
}
