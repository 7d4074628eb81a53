package formula_test

import (
	"fmt"

	"github.com/argand/argand/formula"
)

func Example() {
	f, err := formula.Compile("d/(e*d + t)")
	if err != nil {
		fmt.Println(err)
		return
	}
	d, e := []complex64{2, 2i}, []complex64{1, 1i}
	err = f.Eval(d, d, e, 6)
	fmt.Println(f.Variables(), d, err)
	// Output: [d e t] [(0.25+0i) (0+0.5i)] <nil>
}
