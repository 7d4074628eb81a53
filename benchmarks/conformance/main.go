// Conformance runs the complex functions of NumPy, the C library, math/cmplx and Argand on the rows of "argand cases", and
// prints how many rows each misses in "argand audit". It needs a C compiler, and a python3 that has NumPy.
package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"math/cmplx"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/kit"
	"github.com/argand/argand/lab"
)

const rows = 10_000

// The two programs apply the function that their argument names to complex128 values, from standard input to standard
// output. They write nothing for a function that they lack, and without an argument they give their version.
var (
	//go:embed testdata/libm.c
	libmSource string
	//go:embed testdata/with_numpy.py
	numpySource string
)

var names = strings.Fields("sqrt exp log log10 sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh log1p expm1")

var inGo = map[string]func(complex128) complex128{
	"sqrt": cmplx.Sqrt, "exp": cmplx.Exp, "log": cmplx.Log, "log10": cmplx.Log10, "sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan,
	"sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": cmplx.Tanh, "asin": cmplx.Asin, "acos": cmplx.Acos, "atan": cmplx.Atan,
	"asinh": cmplx.Asinh, "acosh": cmplx.Acosh, "atanh": cmplx.Atanh,
}

// A library returns a function of each argument, or nothing if it has no such function.
type library struct {
	title string
	apply func(name string, z []complex128) []complex128
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func program(command ...string) library {
	output := func(input []byte, args ...string) []byte {
		process := exec.Command(command[0], append(command[1:], args...)...)
		process.Stdin, process.Stderr = bytes.NewReader(input), os.Stderr
		return must(process.Output())
	}
	return library{string(output(nil)), func(name string, z []complex128) []complex128 {
		data := output(must(binary.Append(nil, binary.NativeEndian, z)), name)
		results := make([]complex128, len(data)/16)
		must(binary.Decode(data, binary.NativeEndian, results))
		return results
	}}
}

func withGo(name string, z []complex128) (results []complex128) {
	for i := 0; i < len(z) && inGo[name] != nil; i++ {
		results = append(results, inGo[name](z[i]))
	}
	return results
}

func main() {
	folder := must(os.MkdirTemp("", "conformance"))
	defer func() { _ = os.RemoveAll(folder) }()
	compile := exec.Command(cmp.Or(os.Getenv("CC"), "cc"), "-x", "c", "-", "-o", filepath.Join(folder, "libm"), "-lm")
	compile.Stdin, compile.Stderr = strings.NewReader(libmSource), os.Stderr
	must(compile.Output())
	libraries := []library{program("python3", "-c", numpySource), program(filepath.Join(folder, "libm")), {"math/cmplx", withGo}}

	fmt.Print("| function |")
	for _, l := range libraries {
		fmt.Printf(" %s |", l.title)
	}
	fmt.Printf(" Argand |\n|---|%s\n", strings.Repeat("--:|", len(libraries)+1))
	for _, name := range names {
		columns := kit.Arguments(must(formula.Find("c"+name, subject.Precise, formula.Options{})), fp.F64, 0, rows)
		z := make([]complex128, rows)
		for i := range z {
			z[i] = complex(math.Float64frombits(columns[0][i]), math.Float64frombits(columns[1][i]))
		}
		var own lab.AuditScore
		fmt.Printf("| %s |", name)
		for _, l := range libraries {
			results := l.apply(name, z)
			if len(results) == 0 {
				fmt.Print(" – |")
				continue
			}
			report := audit("c"+name, z, results)
			own = report.Schemes[0]
			fmt.Printf(" %d |", report.Results.Misses)
		}
		fmt.Printf(" %d |\n", own.Misses)
	}
}

func audit(function string, z, results []complex128) *lab.AuditReport {
	file := bytes.NewBufferString("z_re,z_im,result_re,result_im\n")
	for i := range z {
		fmt.Fprintf(file, "%v,%v,%v,%v\n", real(z[i]), imag(z[i]), real(results[i]), imag(results[i]))
	}
	request := lab.AuditRequest{Subject: lab.Subject{Text: function}, Formats: []fp.Format{fp.F64}}
	return must(lab.New(nil).Audit(context.Background(), request, file, nil))[0]
}
