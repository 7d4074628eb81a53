package fp_test

import (
	"fmt"

	"github.com/argand/argand/core/fp"
)

func ExampleFormat_Parse() {
	x, _ := fp.F16.Parse("0.1")
	fmt.Println(fp.F16.Text(x), fp.F16.Hex(x), fp.F16.ExactText(x))

	// This is just above the midpoint of 1 and the next f16, and a float64 cannot tell it from that midpoint.
	once, _ := fp.F16.Parse("1.00048828125000000001")
	twice := fp.F16.FromFloat64(1.00048828125000000001)
	fmt.Println(fp.F16.Text(once), fp.F16.Text(twice))
	// Output:
	// 0.1 0x1.998p-04 0.0999755859375
	// 1.001 1
}

func ExampleFormat_Within() {
	f := fp.F32
	for _, pair := range [][2]float64{{1, 1.0000001}, {1000, 1000.00006}, {1e-8, 2e-8}, {1e-20, -1e-30}} {
		x, y := f.FromFloat64(pair[0]), f.FromFloat64(pair[1])
		fmt.Println(f.Text(x), f.Text(y), f.Steps(x, y), f.EqualAbsolute(x, y), f.Within(x, y, 4))
	}
	// Output:
	// 1 1.0000001 1 true true
	// 1000 1000.00006 1 false true
	// 1e-08 2e-08 8388608 true false
	// 1e-20 -1e-30 736044904 true false
}
