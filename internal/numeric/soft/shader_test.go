package soft_test

import (
	"testing"
	"time"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

// onDevice runs a kernel function on as many of the columns as it takes.
func onDevice(t *testing.T, device gpu.Device, name string, f fp.Format, in [][]uint64) [][]uint64 {
	t.Helper()
	start := time.Now()
	program, err := run.On(device).Prepare(t.Context(), gputest.Job(library.Builtin(), name, kernel.Target{Format: f}))
	if err != nil {
		t.Fatal(err)
	}
	compiled := time.Now()
	out := make([][]uint64, program.Outputs)
	for i := range out {
		out[i] = make([]uint64, len(in[0]))
	}
	if err := program.Fill(t.Context(), in, out); err != nil {
		t.Fatal(err)
	}
	t.Logf("%s in %v: compiled in %v, and ran %d rows in %v", name, f, compiled.Sub(start), len(in[0]), time.Since(compiled))
	return out
}

func TestShadersGiveTheSameBits(t *testing.T) {
	device := gputest.Open(t)
	for _, f := range fp.Formats() {
		source := cases.NewSource(f, 1)
		rows := cases.Special(f)
		for range testenv.Count(100_000) {
			x, y, z := source.Triple()
			rows = append(rows, [4]uint64{x, y, z})
		}
		for name, onCPU := range map[string]func(x, y, z uint64) uint64{
			"soft.Add":  func(x, y, _ uint64) uint64 { return f.Add(x, y) },
			"soft.Mul":  func(x, y, _ uint64) uint64 { return f.Mul(x, y) },
			"soft.Div":  func(x, y, _ uint64) uint64 { return f.Div(x, y) },
			"soft.Sqrt": func(x, _, _ uint64) uint64 { return f.Sqrt(x) },
			"soft.FMA":  f.FMA,
		} {
			for i, got := range onDevice(t, device, name, f, cases.Columns(rows))[0] {
				if row := rows[i]; got != onCPU(row[0], row[1], row[2]) {
					t.Fatalf("%s in %v of %#x is %#x, and on the CPU %#x", name, f, row[:3], got, onCPU(row[0], row[1], row[2]))
				}
			}
		}
	}
}

func TestExactShaderEqualsTheOracleOnBuiltCases(t *testing.T) {
	device := gputest.Open(t)
	for _, f := range fp.Formats() {
		divisions := append(cases.Hard(f), cases.Built(f, 2, testenv.Count(20_000))...)
		out := onDevice(t, device, "divide.Exact", f, cases.Columns(divisions))
		for i, z := range divisions {
			if re, im := oracle.Quotient(f, z[0], z[1], z[2], z[3]); out[0][i] != re || out[1][i] != im {
				t.Fatalf("got (%s, %s), want (%s, %s); see: %s", f.Hex(out[0][i]), f.Hex(out[1][i]), f.Hex(re), f.Hex(im), cases.Command(f, z))
			}
		}
	}
}
