package gputest

import (
	"fmt"
	"testing"

	"github.com/argand/argand/gpu"
)

// RunStatements runs WGSL statements on each row of some columns, as a user's shader would, and returns the columns of
// results. The statements read in[0], in[1] and so on, and write out[0] and so on. Each is a vec2u, low word first.
func RunStatements(t testing.TB, declarations, statements string, in [][]uint64, outputs int) [][]uint64 {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%.2000v", err)
		}
	}
	device, rows, width := Open(t), len(in[0]), len(in)+outputs
	pipeline, err := device.Compile(t.Context(), declarations+fmt.Sprintf(`
struct Row { given: array<vec2u, %d>, results: array<vec2u, %[2]d> }
@group(0) @binding(0) var<storage, read_write> rows: array<Row>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= %du { return; }
    let in = rows[id.x].given;
    var out: array<vec2u, %[2]d>;
    %[4]s
    rows[id.x].results = out;
}`, len(in), outputs, rows, statements), "main")
	must(err)
	data := make([]uint64, rows*width)
	for k, column := range in {
		for row, bits := range column {
			data[row*width+k] = bits
		}
	}
	buffer, err := device.NewBuffer(8 * len(data))
	must(err)
	defer buffer.Release()
	must(device.Write(buffer, 0, gpu.Bytes(data)))
	must(device.Dispatch(pipeline, gpu.Grid{X: (rows + 63) / 64}, nil, buffer))
	must(device.Read(t.Context(), buffer, 0, gpu.Bytes(data)))
	out := make([][]uint64, outputs)
	for k := range out {
		for row := range rows {
			out[k] = append(out[k], data[row*width+len(in)+k])
		}
	}
	return out
}
