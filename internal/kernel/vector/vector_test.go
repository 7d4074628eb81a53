//go:build !js

package vector

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/testing/testenv"
)

// A grower makes a function of two complex numbers by adding random statements. It keeps those that can be printed.
type grower struct {
	*rand.Rand
	float      kernel.Type
	locals     []*kernel.Node
	statements []*kernel.Node
}

func (g *grower) operand(t kernel.Type) *kernel.Node {
	ofType := slices.DeleteFunc(slices.Clone(g.locals), func(local *kernel.Node) bool { return local.Type != t })
	switch {
	case len(ofType) > 0 && g.IntN(4) > 0:
		return ofType[max(g.IntN(len(ofType)), g.IntN(len(ofType)))]
	case t.IsFloat():
		return kernel.NewConstant(t, t.Format().FromFloat64([]float64{0, 1, -1, 0.5, -3}[g.IntN(5)]))
	case t == kernel.Bool:
		return kernel.NewConstant(t, g.Uint64N(2))
	}
	bits := []uint64{0, 1, 2, 7, 31, 32, 40, 1 << 31, math.MaxUint64, g.Uint64()}[g.IntN(10)]
	if !t.IsWide() {
		bits = uint64(uint32(bits))
	}
	return kernel.NewConstant(t, bits)
}

// function ends the statements by summing every local into the result, so that all are live at once.
func (g *grower) function() *kernel.Function {
	parts := []*kernel.Node{g.locals[0], g.locals[1]}
	for i, local := range g.locals {
		switch {
		case local.Type == kernel.Bool:
			local = kernel.NewNode(kernel.Bit, kernel.U32, local)
			fallthrough
		case !local.Type.IsFloat():
			// Ten bits, from both ends, keep the sum's digits.
			word := kernel.NewNode(kernel.Convert, kernel.I32, local)
			word = kernel.NewNode(kernel.Xor, kernel.I32, word, kernel.NewNode(kernel.ShiftRight, kernel.I32, word, kernel.NewConstant(kernel.U32, 22)))
			local = kernel.NewNode(kernel.And, kernel.I32, word, kernel.NewConstant(kernel.I32, 1023))
		}
		if local.Type != g.float {
			local = kernel.NewNode(kernel.Convert, g.float, local)
		}
		isTame := kernel.NewNode(kernel.Less, kernel.Bool, kernel.NewNode(kernel.Abs, g.float, local), kernel.NewConstant(g.float, g.float.Format().FromFloat64(2000)))
		parts[i%2] = kernel.NewNode(kernel.Add, g.float, parts[i%2], kernel.NewNode(kernel.Select, g.float, kernel.NewConstant(g.float, 0), local, isTame))
	}
	result := kernel.StructOf("", []kernel.Field{{Name: "re", Type: g.float}, {Name: "im", Type: g.float}})
	function := &kernel.Function{Name: "random", Result: result}
	for _, param := range g.locals[:4] {
		function.Params = append(function.Params, kernel.Field{Name: param.Name, Type: param.Type})
	}
	function.Body = kernel.NewNode(kernel.Block, "", append(slices.Clone(g.statements), kernel.NewNode(kernel.Return, "", kernel.NewNode(kernel.Compose, result, parts...)))...)
	return function
}

func randomFunction(random *rand.Rand, float kernel.Type, printed map[kernel.Op]bool) *kernel.Function {
	g := &grower{Rand: random, float: float}
	for _, name := range ArgumentNames[:4] {
		g.locals = append(g.locals, kernel.NewLocal(name, float))
	}
	signatures := kernel.Signatures(slices.Compact([]kernel.Type{float, kernel.F32, kernel.Bool, kernel.I32, kernel.U32, kernel.I64, kernel.U64})...)
	for len(g.statements) < 50 {
		s := signatures[g.IntN(len(signatures))]
		n := kernel.NewNode(s.Op, s.Result)
		for _, t := range s.Operands {
			if t != "" {
				n.Args = append(n.Args, g.operand(t))
			}
		}
		if first := n.Args[0]; first.Type.IsFloat() && slices.Contains([]kernel.Op{kernel.Bits, kernel.SignBit, kernel.CopySign, kernel.Convert}, s.Op) {
			// These would show a NaN's bits, or what becomes of a float that no integer can hold.
			last := n.Args[len(n.Args)-1]
			isTame := kernel.NewNode(kernel.Less, kernel.Bool, kernel.NewNode(kernel.Abs, last.Type, last), kernel.NewConstant(last.Type, last.Type.Format().FromFloat64(1e9)))
			n.Args[len(n.Args)-1] = kernel.NewNode(kernel.Select, last.Type, kernel.NewConstant(last.Type, 0), last, isTame)
		}
		local, before := kernel.NewLocal(fmt.Sprint("v", len(g.locals)), n.Type), *g
		statement := &kernel.Node{Op: kernel.Declare, Name: local.Name, Args: []*kernel.Node{n}}
		if old := g.operand(n.Type); g.IntN(6) == 0 && old.Op == kernel.Local {
			assignment := kernel.NewNode(kernel.Block, "", kernel.NewNode(kernel.Assign, "", old, n))
			statement = kernel.NewNode(kernel.If, "", g.operand(kernel.Bool), assignment, kernel.NewNode(kernel.Block, ""))
		} else {
			g.locals = append(g.locals, local)
		}
		g.statements = append(g.statements, statement)
		if isFit, _ := follows(g.function(), float.Format().Width()); isFit {
			printed[s.Op] = true
		} else {
			*g = before
		}
	}
	return g.function()
}

// follows reports whether a function can be printed in lanes of a width, with no rare path.
func follows(function *kernel.Function, width int) (isFit bool, err error) {
	defer kernel.Recover(&err)
	g := &graph{width: width, byKey: map[string]*value{}, file: &File{}}
	b, fits := g.build(Routine{Function: function, Operands: []int{2, 2}})
	return fits && b.rare == g.zeros(), nil
}

const driver = `package main

import ("encoding/json"; "os"; "unsafe")

func main() {
	var jobs [][3][]byte
	json.NewDecoder(os.Stdin).Decode(&jobs)
	for i, job := range jobs {
		routines[i](unsafe.Pointer(&job[0][0]), unsafe.Pointer(&job[1][0]), unsafe.Pointer(&job[2][0]), nil, %d)
	}
	json.NewEncoder(os.Stdout).Encode(jobs)
}

var routines = []func(dst, x, y, z unsafe.Pointer, n int) (int, uint64){%s}
`

// The library's functions use few of the operations, and seldom run out of registers. These use all, and always do.
func TestRandomFunctionsGiveTheInterpretersBits(t *testing.T) {
	if !lanes.HasVectors {
		t.Skip("this build or this processor has no vector code")
	}
	const length = Block + 24
	random, printed := rand.New(rand.NewPCG(16, 1)), map[kernel.Op]bool{}
	var file File
	var functions []*kernel.Function
	var jobs [][3][]byte
	var names, declarations string
	for i := range testenv.Count(40) {
		float := []kernel.Type{kernel.F32, kernel.F64}[i%2]
		functions = append(functions, randomFunction(random, float, printed))
		if _, err := file.Add(Routine{Name: fmt.Sprint("f", i), Function: functions[i], Operands: []int{2, 2}, StageLength: 10 << random.IntN(7)}); err != nil {
			t.Fatal(err)
		}
		names, declarations = names+fmt.Sprint("f", i, ","), declarations+fmt.Sprint("func f", i, "(dst, x, y, z unsafe.Pointer, n int) (int, uint64)\n")
		var job [3][]byte
		for part := range 3 * 2 * length {
			x := []float64{random.NormFloat64(), random.NormFloat64() * 100, 0, math.Copysign(0, -1), 1, math.Inf(-1), 1e-40}[random.IntN(1+random.IntN(7))]
			for place := range bytesOf(float) {
				job[part%3] = append(job[part%3], byte(float.Format().FromFloat64(x)>>(8*place)))
			}
		}
		jobs = append(jobs, job)
	}
	for _, op := range []kernel.Op{kernel.FMA, kernel.ShiftRight, kernel.Min, kernel.Convert, kernel.IsNormal} {
		if !printed[op] && !testing.Short() {
			t.Errorf("no function has %s", op)
		}
	}

	for i, job := range run(t, fmt.Sprintf(driver, length, names)+declarations, file.Assembly(), jobs) {
		machine, float := flat.NewMachine(flat.Flatten(functions[i]), kernel.Arithmetic{}), functions[i].Params[0].Type
		at := func(slice, part int) (bits uint64) {
			for place, b := range job[slice][part*bytesOf(float):][:bytesOf(float)] {
				bits |= uint64(b) << (8 * place)
			}
			return bits
		}
		for element := range length {
			args := []uint64{at(1, 2*element), at(1, 2*element+1), at(2, 2*element), at(2, 2*element+1)}
			for part, want := range machine.Run(args, func(_ int, _, _, _, result flat.Value) flat.Value { return result }) {
				if got := at(0, 2*element+part); !float.Format().Same(got, want.Bits) {
					t.Fatalf("function %d in %s, of %x, gives the part %x, and interpreted %x", i, float, args, got, want.Bits)
				}
			}
		}
	}
}

func run(t *testing.T, source, assembly string, jobs [][3][]byte) (done [][3][]byte) {
	folder := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module random\n\ngo 1.26\n", "main.go": source, "routines.s": assembly} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	input, _ := json.Marshal(jobs)
	command := exec.CommandContext(t.Context(), "go", "run", ".")
	command.Dir, command.Stdin, command.Stderr = folder, bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil || json.Unmarshal(output, &done) != nil || len(done) != len(jobs) {
		t.Fatalf("the routines did not run: %v", err)
	}
	return done
}

func TestRefusalsNameTheLine(t *testing.T) {
	x := kernel.NewLocal("x", kernel.F32)
	bits := kernel.NewNode(kernel.Sub, kernel.U64, kernel.NewNode(kernel.Bits, kernel.U64, x), kernel.NewConstant(kernel.U64, 1))
	for want, result := range map[string]*kernel.Node{
		"f.go:12: this needs all 64 bits": kernel.NewNode(kernel.FromBits, kernel.F32, kernel.NewNode(kernel.ShiftRight, kernel.U64, bits, kernel.NewConstant(kernel.U32, 8))),
		"f.go:10: f has no path":          kernel.NewNode(kernel.Scale, kernel.F32, x, kernel.NewConstant(kernel.I32, 1)),
	} {
		body := kernel.NewNode(kernel.Block, "", &kernel.Node{Op: kernel.Return, Line: 2, Args: []*kernel.Node{result}})
		function := &kernel.Function{Name: "f", File: "f.go", Line: 10, Params: []kernel.Field{{Name: "x", Type: kernel.F32}}, Result: kernel.F32, Body: body}
		if _, err := new(File).Add(Routine{Function: function, Operands: []int{1}}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
}
