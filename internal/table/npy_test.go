package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

// npyFile builds an array as NumPy's description of the format lays it out. data is a slice of fixed-size values.
func npyFile(description string, fortran bool, shape string, data any) []byte {
	dictionary := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", description, map[bool]string{true: "True", false: "False"}[fortran], shape)
	file := fmt.Appendf(nil, "\x93NUMPY\x01\x00\x76\x00%-117s\n", dictionary)
	var order binary.ByteOrder = binary.LittleEndian
	if description[0] == '>' {
		order = binary.BigEndian
	}
	file, _ = binary.Append(file, order, data)
	return file
}

func TestArrays(t *testing.T) {
	want := [][]float64{{1, -2, 3, 4}, {5, 6, 7, 8}, {0, 0, 1, 1}}
	byRows := []float32{1, -2, 3, 4, 5, 6, 7, 8, 0, 0, 1, 1}
	byColumns := []float64{1, 5, 0, -2, 6, 0, 3, 7, 1, 4, 8, 1}
	version1 := npyFile("<f4", false, "(3, 4)", byRows)
	for _, c := range []struct {
		why     string
		file    []byte
		typed   fp.Format
		note    string
		columns []string
	}{
		{why: "big-endian", file: npyFile(">f4", false, "(3, 4)", byRows), typed: fp.F32},
		{why: "version 2", file: append([]byte("\x93NUMPY\x02\x00\x76\x00\x00\x00"), version1[10:]...), typed: fp.F32},
		{why: "Fortran order", file: npyFile("<f8", true, "(3, 4)", byColumns), typed: fp.F64},
		{why: "a row for each part", file: npyFile("<f8", false, "(4, 3)", byColumns), typed: fp.F64, note: "transposed"},
		{why: "the same in Fortran order", file: npyFile("<f4", true, "(4, 3)", byRows), typed: fp.F32, note: "transposed"},
		{why: "integers", file: npyFile(">i2", false, "(3L, 4L)", []int16{1, -2, 3, 4, 5, 6, 7, 8, 0, 0, 1, 1})},
		{
			why: "float16", typed: fp.F16,
			file: npyFile("<f2", false, "(3, 4)", []uint16{0x3c00, 0xc000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0, 0, 0x3c00, 0x3c00}),
		},
		{
			why: "picked columns", typed: fp.F32, columns: []string{"3", "1"},
			file: npyFile("<c8", true, "(3, 3)", []complex64{3 + 4i, 7 + 8i, 1 + 1i, 9, 9, 9, 1 - 2i, 5 + 6i, 0}),
		},
	} {
		for _, file := range []io.Reader{bytes.NewReader(c.file), pipe(c.file)} {
			got, err := readAll(file, Options{Columns: c.columns}, fp.F32)
			if err != nil || !sameRows(got.values, want) || got.typed != c.typed || !strings.Contains(got.notes, c.note) {
				t.Errorf("%s: got %+v (%v)", c.why, got, err)
			}
		}
	}
}

func TestArraysAreRoundedOnce(t *testing.T) {
	// 2^60 + 2^36 + 1 is just above a tie in f32, and on it once rounded to f64.
	got, err := readAll(bytes.NewReader(npyFile("<i8", false, "(4,)", []int64{1<<60 + 1<<36 + 1, 0, 1, 0})), Options{}, fp.F32)
	if err != nil || !sameRows(got.values, [][]float64{{1<<60 + 1<<37, 0, 1, 0}}) {
		t.Errorf("got %v (%v)", got.values, err)
	}
	got, err = readAll(bytes.NewReader(npyFile("<f8", false, "(1, 4)", []float64{1e300, math.Inf(1), 1e-300, 0})), Options{}, fp.F32)
	if err != nil || !strings.Contains(got.notes, "1 value overflowed") || !strings.Contains(got.notes, "1 value vanished") {
		t.Errorf("got %q (%v)", got.notes, err)
	}
}

func TestALargeFortranArrayThroughAPipe(t *testing.T) {
	const rows = 600_000 // more than is kept in memory
	file := npyFile("<f8", true, fmt.Sprintf("(%d, 4)", rows), []float64{})
	for column := range 4 {
		first := binary.LittleEndian.AppendUint64(nil, math.Float64bits(float64(column+1)))
		file = append(append(file, first...), make([]byte, 8*(rows-1))...)
	}
	r, err := Open(io.MultiReader(bytes.NewReader(file)), Options{Fields: Division()})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	batch, err := r.Read(2, fp.F64)
	if err != nil {
		t.Fatal(err)
	}
	for j, column := range batch.Values[0] {
		if column[0] != math.Float64bits(float64(j+1)) || column[1] != 0 {
			t.Errorf("column %d starts with %#x", j, column)
		}
	}
}

func TestBadArrays(t *testing.T) {
	eight := make([]float64, 8)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{npyFile("<f8", false, "(3, 4)", eight), "cut short"},
		{npyFile("<f8", true, "(1000000000000, 4)", eight), "cut short"},
		{npyFile("<f8", false, "(1, 4)", eight), "more follows the array"},
		{npyFile("<f8", true, "(1, 4)", eight), "more follows the array"},
		{npyFile("<f8", false, "(0, 4)", eight), "holds no numbers"},
		{npyFile("<f8", false, "(8,)", eight), "shape is (8,): cannot tell what to read"},
		{npyFile("<f8", false, "(2, 2, 2)", eight), "3 dimensions"},
		{npyFile("<f2", false, "(1025, 1025)", make([]uint16, 1025*1025)), "limit of 1024 columns"},
		{npyFile("<f8", false, "(4294967296, 4294967296)", eight), "damaged"},
		{npyFile("<f8", false, "(-2, 4)", eight), "damaged"},
		{npyFile("<f8", false, "(2, 4)", eight)[:40], "damaged"},
		{npyFile("|O", false, "(2, 4)", eight), `type is "|O"`},
		{npyFile("<f16", false, "(1, 4)", eight), `type is "<f16"`},
		{[]byte("\x93NUMPY\x02\x00\xff\xff\xff\xff"), "longer than the limit"},
	} {
		for _, file := range []io.Reader{bytes.NewReader(c.file), pipe(c.file)} {
			if _, err := readAll(file, Options{}, fp.F64); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.80q: got %v, want %q", c.file, err, c.want)
			}
		}
	}
}

func TestWriters(t *testing.T) {
	pair := []string{"re", "im"}
	for _, c := range []struct {
		output Output
		want   []byte
	}{
		{Output{Name: "q.csv", Format: fp.F32, Header: pair, Complex: true}, []byte("re,im\n0.1875,-0\n-inf,2\n")},
		{Output{Name: "q.TSV", Format: fp.F16, Header: pair, Hex: true}, []byte("re\tim\n0x1.8p-03\t-0x0p+00\n-inf\t0x1p+01\n")},
		{Output{Name: "q.npy", Format: fp.F64, Header: pair, Complex: true}, npyFile("<c16", false, "(2,)", []uint64{0x3fc8 << 48, 1 << 63, 0xfff << 52, 1 << 62})},
		{Output{Name: "q.npy", Format: fp.BF16, Header: pair, Complex: true}, npyFile("<c8", false, "(2,)", []uint32{0x3e4 << 20, 1 << 31, 0xff8 << 20, 1 << 30})},
		{Output{Name: "q.npy", Format: fp.F16, Header: pair}, npyFile("<f2", false, "(2, 2)", []uint16{0x3200, 0x8000, 0xfc00, 0x4000})},
	} {
		file, err := os.Create(filepath.Join(t.TempDir(), c.output.Name))
		if err != nil {
			t.Fatal(err)
		}
		w, err := NewWriter(file, c.output)
		if err != nil {
			t.Fatal(err)
		}
		one := func(v float64) []uint64 { return []uint64{c.output.Format.FromFloat64(v)} }
		err = errors.Join(w.Write(one(0.1875), one(math.Copysign(0, -1))), w.Write(one(math.Inf(-1)), one(2)), w.Finish(), file.Close())
		if got, _ := os.ReadFile(file.Name()); err != nil || !bytes.Equal(got, c.want) {
			t.Errorf("%+v: got %q (%v), want %q", c.output, got, err, c.want)
		}
	}
	if _, err := NewWriter(io.Discard, Output{Name: "q.xlsx"}); err == nil {
		t.Error("CSV was written under the name of a workbook")
	}
}
