//go:build linux

package fp_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

// through runs a peer that reads and writes little-endian 64-bit words.
func through(t *testing.T, peer *exec.Cmd, in []uint64) []uint64 {
	data, _ := binary.Append(nil, binary.LittleEndian, in)
	var complaints bytes.Buffer
	peer.Stdin, peer.Stderr = bytes.NewReader(data), &complaints
	data, err := peer.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	out := make([]uint64, len(data)/8)
	_, _ = binary.Decode(data, binary.LittleEndian, out)
	return out
}

func TestDirectionsEqualTheCPUsOwn(t *testing.T) {
	testenv.RequireProgram(t, "gcc")
	for f, name := range map[fp.Format]string{fp.F32: "float", fp.F64: "double"} {
		program := filepath.Join(t.TempDir(), "modes")
		if text, err := exec.Command("gcc", "-frounding-math", "-DFLOAT="+name, "-o", program, "testdata/modes.c", "-lm").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		var pairs []uint64
		eachPair(f, 100_000, func(x, y uint64) { pairs = append(pairs, x, y) })
		want := through(t, exec.Command(program), pairs)
		for ; len(pairs) > 0; pairs = pairs[2:] {
			x, y := pairs[0], pairs[1]
			for _, direction := range directions {
				r := f.With(direction)
				for i, got := range [...]uint64{r.Add(x, y), r.Sub(x, y), r.Mul(x, y), r.Div(x, y), r.Sqrt(x)} {
					if !f.Same(got, want[i]) {
						requireSame(t, f, got, want[i], fmt.Sprintf("under %v, %c", direction, []rune("+-*/√")[i]), x, y)
					}
				}
				want = want[5:]
			}
		}
	}
}

const castWithMLDtypes = `
import sys, numpy, ml_dtypes
numpy.seterr(all="ignore")
narrow = numpy.frombuffer(sys.stdin.buffer.read(), "<u8").astype("<u4").view("<f4").astype(getattr(ml_dtypes, sys.argv[1]))
sys.stdout.buffer.write(narrow.view(f"<u{narrow.itemsize}").astype("<u8").tobytes())
`

// The values are every f16, every bf16, and every midpoint of the format with the f32 on each side of it.
func TestConversionsEqualMLDtypes(t *testing.T) {
	if testing.Short() {
		t.Skip("the conversions are integer code, so one platform's comparison serves for all")
	}
	python := os.Getenv("ARGAND_ML_DTYPES_PYTHON")
	if python == "" {
		testenv.Missing(t, errors.New("ARGAND_ML_DTYPES_PYTHON must name a Python that has ml_dtypes"))
	}
	for _, name := range []string{
		"bfloat16", "float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz", "float8_e4m3", "float8_e3m4",
		"float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn",
	} {
		f, err := fp.ParseFormat(name)
		if err != nil {
			t.Fatal(err)
		}
		var values, got []uint64
		add := func(from fp.Format, x uint64) {
			// Widening drops the sign of a NaN, which shows in a format that has none.
			wide := fp.F32.CopySign(fp.F32.Convert(from, x), x>>(from.Width()-1)<<31)
			values, got = append(values, wide), append(got, f.Convert(from, x))
		}
		for x := range uint64(1 << 16) {
			add(fp.F16, x)
			add(fp.BF16, x)
		}
		for x := range f.Max() + 1 {
			below := min(x, f.Max()-1)
			midpoint := uint64(math.Float32bits(float32(f.Float64(x) + (f.Float64(below+1)-f.Float64(below))/2)))
			for _, near := range []uint64{midpoint - 1, midpoint, midpoint + 1} {
				add(fp.F32, near)
				add(fp.F32, fp.F32.Neg(near))
			}
		}
		want := through(t, exec.Command(python, "-c", castWithMLDtypes, name), values)
		for i := range values {
			if !f.Same(got[i], want[i]) {
				t.Fatalf("%s as %s is %#x, and in ml_dtypes %#x", fp.F32.Hex(values[i]), name, got[i], want[i])
			}
		}
	}
}
