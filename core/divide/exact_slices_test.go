package divide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
)

func ExampleExact128() {
	x := []complex128{complex(0x1p1023, 0x1p-1023), 1 + 2i}
	y := []complex128{complex(0x1p677, 0x1p-677), 3 + 4i}
	fmt.Println("Go:   ", x[0]/y[0], x[1]/y[1])
	if err := divide.Exact128(x, x, y); err != nil {
		fmt.Println(err)
	}
	fmt.Println("exact:", x[0], x[1])
	// Output:
	// Go:    (1.4334366349937947e+104+0i) (0.44+0.08i)
	// exact: (1.4334366349937947e+104-3.645561009778199e-304i) (0.44+0.08i)
}

func TestExactOnSlices(t *testing.T) {
	t.Run("complex64", func(t *testing.T) { testSlices(t, divide.Exact64) })
	t.Run("complex128", func(t *testing.T) { testSlices(t, divide.Exact128) })
}

func testSlices[Z complex64 | complex128](t *testing.T, exact func(dst, x, y []Z) error) {
	start := []Z{2i, 4i, 6i, 1 + 1i, 2 + 2i, 3 - 3i, 0, 0, 0}
	memory := slices.Clone(start)
	x, y, apart := memory[:3], memory[3:6], memory[6:]
	for name, dst := range map[string][]Z{"apart": apart, "x": x, "y": y} {
		copy(memory, start)
		if err, want := exact(dst, x, y), []Z{1 + 1i, 1 + 1i, -1 + 1i}; err != nil || !slices.Equal(dst, want) {
			t.Errorf("into %s: got %v and the error %v, want %v", name, dst, err, want)
		}
	}
	if err := exact(nil, x[:0], nil); err != nil {
		t.Errorf("empty slices: %v", err)
	}

	for _, test := range []struct {
		dst, x, y []Z
		want      string
	}{
		{apart[:2], x, y, "2, 3 and 3 elements"},
		{apart, x[:2], y, "3, 2 and 3 elements"},
		{apart, x, nil, "3, 3 and 0 elements"},
		{memory[2:5], x, apart, "overlaps x"},
		{memory[1:4], apart, y, "overlaps y"},
	} {
		copy(memory, start)
		if err := exact(test.dst, test.x, test.y); err == nil || !strings.Contains(err.Error(), test.want) || !slices.Equal(memory, start) {
			t.Errorf("got the error %v and the memory %v, want %q and no change", err, memory, test.want)
		}
	}

	copy(memory, start)
	if count := testing.AllocsPerRun(10, func() { _ = exact(apart, x, y) }); count != 0 {
		t.Errorf("a call allocates %v times, want none", count)
	}
}
