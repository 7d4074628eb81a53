package truth

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/meaning"
)

func TestEveryFunctionHasAMeaning(t *testing.T) {
	for _, function := range subject.All(subject.Precise) {
		if _, found := meaning.Of(function.Name); !found {
			t.Errorf("package meaning lacks %s", function.Name)
		}
	}
}

func sharedLines(t *testing.T, name string) []string {
	data, err := os.ReadFile(testenv.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func numbers(t *testing.T, fields []string) (values []float64) {
	for _, field := range fields {
		if strings.Contains(field, "0x") && !strings.Contains(field, "p") {
			field += "p0"
		}
		x, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, x)
	}
	return values
}

// CPython's finite values are not all correctly rounded, but its special ones and its free signs are Annex G's.
func TestCPythonSet(t *testing.T) {
	judged := 0
	for _, line := range sharedLines(t, "data/cpython/cmath_testcases.txt") {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "--") {
			continue
		}
		text, flags := "c"+fields[1], fields[7:]
		if other, found := map[string]string{"rect": "cpolar", "polar": "complex(abs(z), arg(z))"}[fields[1]]; found {
			text = other
		}
		v := New(find(t, text), fp.F64).SignedAt(encode(fp.F64, numbers(t, fields[2:4])...))
		want := [2]uint64(encode(fp.F64, numbers(t, fields[5:7])...))
		if !v.Conforms(fp.F64, want, 2) {
			t.Errorf("%s: the reference has %v", line, decode(fp.F64, v.Rounded[:]...))
		}
		for part, flag := range []string{"ignore-real-sign", "ignore-imag-sign"} {
			flipped := want
			flipped[part] = fp.F64.Neg(want[part])
			if isFree := slices.Contains(flags, flag); !fp.F64.IsNaN(want[part]) && v.Conforms(fp.F64, flipped, 2) != isFree {
				t.Errorf("%s: the other sign of part %d conforms: %v", line, part, !isFree)
			}
		}
		judged++
	}
	if judged < 2000 {
		t.Errorf("judged only %d rows", judged)
	}
}

// glibc's values come from MPFR and MPC, so each must be met to the bit.
func TestGlibcSet(t *testing.T) {
	spelling := strings.NewReplacer("plus_infty", "inf", "minus_infty", "-inf", "LL", "")
	for _, line := range sharedLines(t, "data/glibc/tonearest.txt") {
		sections := strings.SplitN(spelling.Replace(line), ":", 3)
		head := strings.Fields(sections[0])
		name, args, f := head[1], numbers(t, head[4:]), map[string]fp.Format{"binary32": fp.F32, "binary64": fp.F64}[head[3]]
		switch name {
		case "powr":
			name, args[0] = "pow", math.Abs(args[0])
		case "pown":
			if n, _ := new(big.Int).SetString(head[5], 10); n.BitLen()-int(n.TrailingZeroBits()) > f.Precision() {
				continue // the format cannot hold this exponent
			}
			name = "pow"
		}
		function := find(t, name)
		v := New(function, f).SignedAt(encode(f, args...))
		for part, result := range scalarsOf(function.Named.Results) {
			want := encode(formatOf(result, f), numbers(t, strings.Fields(sections[1]))[part])[0]
			if v.SignIsFree[part] {
				want = f.Abs(want)
			}
			if v.Status == Undecided || v.Rounded[part] != want || v.SignIsFree[part] && name != "cpow" {
				t.Errorf("%s: the reference has %+v", line, v)
			}
		}
	}
}

// specialValues has one of each kind of argument that a standard tells apart.
func specialValues(f fp.Format, few bool) []uint64 {
	if f == 0 {
		return encode(0, 0, 1, -1, 7, -300, 5000, math.MaxInt32, math.MinInt32)
	}
	values := encode(f, 0, 1, math.Inf(1))
	if !few {
		values = append(append(values, 1, f.Max()), encode(f, 0.5, 2, 2.5, 3, 4)...)
	}
	for _, x := range values {
		values = append(values, f.Neg(x))
	}
	return append(values, f.NaN())
}

// TestArgandConforms runs every combination of special values. Where the value is Decided, the function must keep its bound,
// and the sign of each zero.
func TestArgandConforms(t *testing.T) {
	for index, function := range subject.All(subject.Precise) {
		if strings.HasPrefix(function.Name, "cdiv_") && function.Name != "cdiv_real" || len(function.Params) == 0 {
			continue // a scheme makes no such promise
		}
		for i, f := range function.Formats {
			if testing.Short() && !testenv.IsInTurn(index+i, len(function.Formats)) {
				continue
			}
			checkConformance(t, function, f)
		}
	}
}

func checkConformance(t *testing.T, function subject.Function, f fp.Format) {
	params, results := scalarsOf(function.Params), scalarsOf(function.Results)
	columns, rows := make([][]uint64, len(params)), 1
	for i, param := range params {
		values := specialValues(formatOf(param, f), len(params) > 4 || len(params) > 3 && f != fp.F64)
		for j := range i {
			columns[j] = slices.Repeat(columns[j], len(values))
		}
		for _, x := range values {
			columns[i] = append(columns[i], slices.Repeat([]uint64{x}, rows)...)
		}
		rows *= len(values)
	}
	out, err := run.On(nil).Run(context.Background(), plan.Job{Candidate: function.Candidate(), Format: f}, columns, nil)
	if err != nil {
		t.Fatal(err)
	}
	reference, failures, args := New(formula.Of(function), f), 0, make([]uint64, len(params))
	for row := range rows {
		var got [2]uint64
		for i := range args {
			args[i] = columns[i][row]
		}
		for i := range results {
			got[i] = out[i][row]
		}
		v, format := reference.At(args), cmp.Or(formatOf(results[0], f), f)
		if v.Status == Decided && function.Bound.Steps == subject.NoSteps {
			continue // the bound of a power is normwise
		}
		steps := uint64(function.Bound.Steps)
		if function.Bound.Steps == subject.NoSteps {
			steps = 4
		}
		if !v.Conforms(format, got, steps) && (v.Status != Decided || !isWithin(format, got, v.Rounded, steps)) {
			t.Errorf("%v %s%v = %v, but the reference has %v, %+v", f, function.Name, decode(f, args...), decode(format, got[:]...),
				decode(format, v.Rounded[:]...), v.latitude)
			if failures++; failures == 4 {
				return
			}
		}
	}
}

// isWithin lets a step lead from a zero or an infinity, which Conforms does not.
func isWithin(f fp.Format, got, want [2]uint64, steps uint64) bool {
	for i := range got {
		if f.SignBit(got[i]) != f.SignBit(want[i]) || f.Steps(got[i], want[i]) > steps {
			return false
		}
	}
	return true
}
