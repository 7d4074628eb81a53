package column

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/front"
	"github.com/argand/argand/internal/kernel/trace"
)

// maze has the loops and conditions that flat.Streamline rewrites. The bits of x choose a lane's way through it.
const maze = `//argand:kernel

package sample

var primes = [3]uint32{2, 3, 5}

func has(x uint32, bit int32) bool { return x>>uint32(bit)&1 == 1 }

func pick(values [3]uint32, i int32) uint32 { return values[i] }

func pickNext(values [3]uint32, i int32) uint32 {
	i++
	return values[i]
}

func Maze(x uint32) (uint32, [3]uint32) {
	var cells [3]uint32
	var grid [2][3]uint32
	path := x
	for i := int32(3); i >= -1; i -= 2 { // past both ends of the arrays
		cells[i] += primes[i] + x
		if !has(x, 0) && (has(x, 1) || !has(x, 2)) {
			continue
		}
		for j := range int32(2) {
			if !(has(x, 3+j) || has(x, 5) && has(x, 6)) {
				break
			}
			grid[j][x&3] += pick(cells, j) + 1
			grid[x>>2&1][j] += pickNext(cells, j)
		}
		for k := range int32(9) { // too long to unroll
			if has(x, 7+k) {
				break
			}
			path = path*3 + cells[i]
		}
		if has(x, 16) && i == 1 {
			return path, grid[1]
		} else if has(x, 17) || has(x, 18) {
			path += grid[1][i]
		} else if has(x, 19) {
			break
		}
	}
	for range int32(0) {
		path = 0
	}
	return path + cells[0] + 7*cells[1] + 11*cells[2], grid[0]
}
`

func TestLanesTakeTheWaysThatTheTracerDoes(t *testing.T) {
	modules, err := front.Lower(fstest.MapFS{"sample/sample.go": {Data: []byte(maze)}})
	if err != nil {
		t.Fatal(err)
	}
	library := new(kernel.Library).With(slices.Collect(maps.Values(modules))...)
	program, err := Compile(library, "sample.Maze", kernel.Target{})
	if err != nil {
		t.Fatal(err)
	}
	tracer, err := trace.New(library, "sample.Maze", kernel.Target{})
	if err != nil {
		t.Fatal(err)
	}
	runner, random := program.NewRunner(), rand.New(rand.NewPCG(7, 8))
	// Neighbours agree in runs: none, some whole groups of lanes, and whole batches. The last batch is short.
	for _, run := range []int{1, 13, 300} {
		const rows = 4*laneCount + 43
		in, out := make([]uint64, rows), make([][]uint64, len(program.Outputs))
		for i := range in {
			if in[i] = uint64(random.Uint32()); i%run != 0 {
				in[i] = in[i-1]
			}
		}
		for k := range out {
			out[k] = make([]uint64, rows)
		}
		runner.Run([][]uint64{in}, out)
		for i, x := range in {
			for k, want := range tracer.Run(x).Results {
				if out[k][i] != want {
					t.Fatalf("result %d of Maze(%#x) is %#x, not %#x", k, x, out[k][i], want)
				}
			}
		}
	}
}
