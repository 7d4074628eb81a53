// Package ctest compiles C and C++ for tests, and runs it on columns of encodings.
package ctest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

// Strict makes an error of each warning that a careful project turns on.
const Strict = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wundef -Werror"

// Compile runs a compiler on a source that includes the header as "argand.h". It returns the path of the output, and the
// compiler's complaints as an error. The words of the command are separated by spaces, and its first is the compiler.
func Compile(t testing.TB, command, header, source string) (output string, err error) {
	t.Helper()
	words, folder := strings.Fields(command), t.TempDir()
	testenv.RequireProgram(t, words[0])
	name := "main.c"
	if strings.HasSuffix(words[0], "nvcc") {
		name = "main.cu"
	} else if strings.Contains(words[0], "++") || words[0] == "hipcc" {
		name = "main.cpp"
	}
	for file, text := range map[string]string{"argand.h": header, name: source} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	compiler := exec.CommandContext(t.Context(), words[0], append([]string{name, "-o", "output"}, words[1:]...)...)
	compiler.Dir = folder
	if complaints, err := compiler.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%.4000s", command, err, complaints)
	}
	return filepath.Join(folder, "output"), nil
}

// Output compiles a program as Compile does, and returns what it prints for this input.
func Output(t testing.TB, command, header, source string, input []byte) []byte {
	t.Helper()
	path, err := Compile(t, command+" -lm", header, source)
	if err != nil {
		t.Fatal(err)
	}
	var complaints bytes.Buffer
	program := exec.CommandContext(t.Context(), path)
	program.Stdin, program.Stderr = bytes.NewReader(input), &complaints
	output, err := program.Output()
	if err != nil {
		t.Fatalf("the program from %s: %v\n%.4000s", command, err, &complaints)
	}
	return output
}

// A Job is statements to run on each row of some columns. They read the row from in[0], in[1] and so on, and write
// out[0] and so on. The functions as_f32, as_f64, of_f32 and of_f64 convert from and to encodings.
type Job struct {
	Statements string
	In         [][]uint64
	Outputs    int
}

const driver = `#include <stdio.h>
#include <stdlib.h>
#include "argand.h"

ARGAND_INLINE float as_f32(uint64_t wide) { uint32_t bits = (uint32_t)wide; float x; memcpy(&x, &bits, 4); return x; }
ARGAND_INLINE double as_f64(uint64_t bits) { double x; memcpy(&x, &bits, 8); return x; }
ARGAND_INLINE uint64_t of_f32(float x) { uint32_t bits; memcpy(&bits, &x, 4); return bits; }
ARGAND_INLINE uint64_t of_f64(double x) { uint64_t bits; memcpy(&bits, &x, 8); return bits; }

static void each_row(void (*job)(const uint64_t *, uint64_t *), int rows, size_t inputs, size_t outputs) {
	uint64_t in[64] = {0}, out[64];
	while (rows-- > 0) {
		if (fread(in, 8, inputs, stdin) != inputs) exit(1);
		job(in, out);
		fwrite(out, 8, outputs, stdout);
	}
}
%s
int main(void) {
%s}
`

// Run returns the columns of each job's outputs.
func Run(t testing.TB, command, header string, jobs []Job) (results [][][]uint64) {
	t.Helper()
	var functions, calls strings.Builder
	var input []byte
	for i, job := range jobs {
		fmt.Fprintf(&functions, "static void job%d(const uint64_t *in, uint64_t *out) { (void)in; %s }\n", i, job.Statements)
		fmt.Fprintf(&calls, "\teach_row(job%d, %d, %d, %d);\n", i, job.rows(), len(job.In), job.Outputs)
		for row := range job.rows() {
			for _, column := range job.In {
				input = binary.NativeEndian.AppendUint64(input, column[row])
			}
		}
	}
	output := Output(t, command, header, fmt.Sprintf(driver, &functions, &calls), input)
	for _, job := range jobs {
		columns := make([][]uint64, job.Outputs)
		for i := range job.rows() * job.Outputs {
			columns[i%job.Outputs], output = append(columns[i%job.Outputs], binary.NativeEndian.Uint64(output)), output[8:]
		}
		results = append(results, columns)
	}
	return results
}

// rows is 1 for a job without inputs.
func (j Job) rows() int {
	if len(j.In) == 0 {
		return 1
	}
	return len(j.In[0])
}
