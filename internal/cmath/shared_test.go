package cmath

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/published"
	"github.com/argand/argand/internal/testenv"
)

func readShared(t *testing.T, name string) string {
	data, err := os.ReadFile(testenv.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// parseParts reads numbers in pairs. An odd one out is real.
func parseParts(t *testing.T, fields []string) []complex128 {
	parts := make([]float64, len(fields)+1)
	for i, field := range fields {
		var err error
		if parts[i], err = strconv.ParseFloat(field, 64); err != nil {
			t.Fatal(err)
		}
	}
	var numbers []complex128
	for i := 0; i < len(fields); i += 2 {
		numbers = append(numbers, complex(parts[i], parts[i+1]))
	}
	return numbers
}

type cpythonCase struct {
	id, name string
	z, want  complex128
	flags    []string
}

// cpythonCases reads CPython's complex test set, from the shared folder.
func cpythonCases(t *testing.T) []cpythonCase {
	var all []cpythonCase
	for line := range strings.Lines(readShared(t, "data/cpython/cmath_testcases.txt")) {
		if fields := strings.Fields(line); len(fields) > 0 && !strings.HasPrefix(fields[0], "--") {
			name := strings.Replace(fields[1], "rect", "Polar", 1)
			all = append(all, cpythonCase{fields[0], name, parseParts(t, fields[2:4])[0], parseParts(t, fields[5:7])[0], fields[7:]})
		}
	}
	if len(all) < 2000 {
		t.Fatalf("read only %d cases", len(all))
	}
	return all
}

// excused returns a result with any sign that Annex G leaves open made to match.
func (c cpythonCase) excused(got complex128) complex128 {
	if slices.Contains(c.flags, "ignore-real-sign") {
		got = complex(math.Copysign(real(got), real(c.want)), imag(got))
	}
	if slices.Contains(c.flags, "ignore-imag-sign") {
		got = complex(real(got), math.Copysign(imag(got), imag(c.want)))
	}
	return got
}

// holdsInF32 reports whether rounding the argument to f32 leaves the expected value as it is: the argument is exact, or
// it is a special value whose finite part only picks a quadrant.
func (c cpythonCase) holdsInF32() bool {
	ordinary := func(x float64) bool { return 0.5 < math.Abs(x) && math.Abs(x) < 8 || x == 0 || !fp.IsFinite(x) }
	return roundTo(fp.F32, c.z) == c.z || !isFinite(c.z) && ordinary(real(c.z)) && ordinary(imag(c.z))
}

// An evaluator applies the function of a name to many arguments.
type evaluator func(name string, args []complex128) []complex128

// valuesOf evaluates the cases, which are all of one function. CPython's polar is Abs and Arg together.
func (evaluate evaluator) valuesOf(group []cpythonCase) []complex128 {
	var args []complex128
	for _, c := range group {
		args = append(args, c.z)
	}
	if group[0].name != "polar" {
		return evaluate(functionNamed(group[0].name).name, args)
	}
	values := evaluate("Abs", args)
	for i, angle := range evaluate("Arg", args) {
		values[i] = complex(real(values[i]), real(angle))
	}
	return values
}

func byFunction(all []cpythonCase, keep func(cpythonCase) bool) map[string][]cpythonCase {
	groups := map[string][]cpythonCase{}
	for _, c := range all {
		if keep(c) {
			groups[c.name] = append(groups[c.name], c)
		}
	}
	return groups
}

func checkCPythonSet(t *testing.T, f fp.Format, evaluate evaluator) {
	for _, group := range byFunction(cpythonCases(t), func(c cpythonCase) bool { return f == fp.F64 || c.holdsInF32() }) {
		for i, got := range evaluate.valuesOf(group) {
			if c := group[i]; !agrees(f, c.excused(got), c.want, 4) {
				t.Errorf("%s: %v %s%v = %v, want %v", c.id, f, c.name, c.z, got, c.want)
			}
		}
	}
}

// eachOf makes an evaluator of something that takes one argument at a time.
func eachOf(at func(fn function, z complex128) complex128) evaluator {
	return func(name string, args []complex128) (values []complex128) {
		for _, z := range args {
			values = append(values, at(functionNamed(name), z))
		}
		return values
	}
}

func TestCPythonSet(t *testing.T) {
	for _, f := range workingFormats {
		checkCPythonSet(t, f, eachOf(func(fn function, z complex128) complex128 { return fn.at(f, z) }))
	}
}

// TestReportedFailures reads, from the shared folder, the inputs on which shipped libraries were reported wrong. The
// file does not judge the signs of zeros.
func TestReportedFailures(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(readShared(t, "data/reports.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	judged := 0
	for _, row := range rows[1:] {
		name, isComplex := strings.CutPrefix(row[0], "c")
		if !isComplex || slices.Contains([]string{"cos", "cosh", "cospi", "cbrt", "ceil", "copysign"}, row[0]) {
			continue
		}
		f, err := fp.ParseFormat(row[1])
		if err != nil {
			t.Fatal(err)
		}
		args, want := parseParts(t, strings.Fields(row[2])), parseParts(t, strings.Fields(row[3]))[0]
		var got complex128
		switch name {
		case "div":
			re, im := divide.ExactBits(f, f.FromFloat64(real(args[0])), f.FromFloat64(imag(args[0])),
				f.FromFloat64(real(args[1])), f.FromFloat64(imag(args[1])))
			got = complex(f.Float64(re), f.Float64(im))
		case "pow":
			got = powAt(f, args[0], args[1])
		default:
			got = functionNamed(name).at(f, args[0])
		}
		if steps(f, got, want) != 0 {
			t.Errorf("%s %v %x = %x, want %x (%s)", row[0], f, args, got, want, row[4])
		}
		judged++
	}
	if judged < 22 {
		t.Errorf("judged only %d rows", judged)
	}
}

func TestPublishedValues(t *testing.T) {
	published.Check(t, "cmath", published.Compiled(func(name string) (f32, f64 any) {
		switch name {
		case "Mul":
			return Mul[float32], Mul[float64]
		case "Pow":
			return Pow[float32], Pow[float64]
		case "PowReal":
			return PowReal[float32], PowReal[float64]
		}
		return functionNamed(name).f32, functionNamed(name).f64
	}))
	// The operators have no tests of their own, and their narrow formats exist only once lowered.
	published.Check(t, "operators", columnRunner)
}

func TestPublishedValuesOnTheAdapter(t *testing.T) {
	published.Check(t, "cmath", WebGPU(t))
	published.Check(t, "operators", WebGPU(t))
}
