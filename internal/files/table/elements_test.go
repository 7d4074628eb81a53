package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

// npzFile takes names and arrays in turn.
func npzFile(method uint16, members ...any) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(members); i += 2 {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: members[i].(string) + ".npy", Method: method})
		_, _ = w.Write(members[i+1].([]byte))
	}
	_ = archive.Close() // a bytes.Buffer cannot fail
	return file.String()
}

func TestArchives(t *testing.T) {
	x := npyFile("<c8", false, "(2, 2)", []complex64{1, 2i, 3, 4i})
	y := npyFile(">f8", true, "(2, 2)", []float64{5, 7, 6, 8})
	text, rate := npyFile("<U1", false, "(1,)", []uint32{'a'}), npyFile("<f8", false, "()", []float64{48000})
	want := [][]float64{{1, 0, 5, 0}, {0, 2, 6, 0}, {3, 0, 7, 0}, {0, 4, 8, 0}}
	whole := npzFile(zip.Store, "x", x, "y", y)
	checkFiles(t, []fileCase{
		{why: "by name", text: npzFile(zip.Deflate, "note", text, "den", y, "num", x), fields: Division(), want: want},
		{why: "by order", text: npzFile(zip.Store, "arr_0", x, "rate", rate, "arr_1", y), fields: Division(), want: want},
		{why: "picked", text: npzFile(zip.Store, "p", y, "s", x), columns: "s p", fields: Division(), want: want},
		{why: "a lone table", text: npzFile(zip.Deflate, "arr_0", x), fields: Division(), want: [][]float64{{1, 0, 0, 2}, {3, 0, 0, 4}}},
		{why: "parts", text: npzFile(zip.Store, "im", y, "re", y), want: [][]float64{{5, 5}, {6, 6}, {7, 7}, {8, 8}}},

		{why: "two shapes", text: npzFile(zip.Store, "x", x, "y", rate), fields: Division(), refusal: "the shape of array x is (2, 2), and that of array y is ()"},
		{why: "text", text: npzFile(zip.Store, "x", x, "y", text), fields: Division(), refusal: `array y: the array's type is "<U1"`},
		{why: "pairs or not", text: npzFile(zip.Store, "x", y, "y", y), fields: Division(), refusal: "real numbers or pairs of parts"},
		{why: "cut short", text: whole[:len(whole)-9], refusal: "cut short or damaged"},
		{why: "a flipped bit", text: strings.Replace(whole, "\x80\x3f", "\x81\x3f", 1), fields: Division(), refusal: "array x: zip: checksum error"},
	})
}

func TestAnyShapeIsReadInCsOrder(t *testing.T) {
	const height, width, depth = 3, 301, 170 // more than a tile
	stored := make([]int32, 0, height*width*depth)
	for k := range int32(depth) {
		for j := range int32(width) {
			for i := range int32(height) {
				stored = append(stored, (i*width+j)*depth+k)
			}
		}
	}
	data := npyFile("<i4", true, fmt.Sprintf("(%d, %d, %d)", height, width, depth), stored)
	for _, file := range []io.Reader{bytes.NewReader(data), io.MultiReader(bytes.NewReader(data))} {
		got, err := readAll(file, Options{Fields: Arguments(false)}, fp.F64)
		if err != nil || len(got.values) != len(stored) {
			t.Fatalf("got %d rows (%v)", len(got.values), err)
		}
		for i, row := range got.values {
			if row[0] != float64(i) {
				t.Fatalf("element %d is %v", i, row[0])
			}
		}
	}
}

func TestShapesThatFitTwoWays(t *testing.T) {
	counting := make([]float64, 24)
	for i := range counting {
		counting[i] = float64(i)
	}
	withResults := string(npyFile("<f8", false, "(4, 6)", counting))
	checkFiles(t, []fileCase{
		{why: "audit reads rows", text: withResults, fields: DivisionWithResult(), want: [][]float64{counting[:6], counting[6:12], counting[12:18], counting[18:]}},
		{why: "so divide may not transpose", text: withResults, fields: Division(), refusal: "pick the columns"},
		{why: "two columns are parts", text: string(npyFile("<f8", false, "(1, 2)", counting[3:5])), want: one(3, 4)},
		{why: "a third axis may be", text: string(npyFile("<f8", false, "(3, 4, 2)", counting)), refusal: "real numbers or pairs of parts"},
	})
}

func TestIntegersThatHoldEncodings(t *testing.T) {
	integer := Arguments(false)
	integer[0].Integer = true
	for _, c := range []struct {
		description string
		data        any
		formats     []fp.Format
		fields      []Field
		want        float64 // 0 for a refusal
	}{
		{"<u2", []uint16{0x3fc0}, []fp.Format{fp.BF16}, nil, 1.5},
		{">u2", []uint16{0xc100}, []fp.Format{fp.F16}, nil, -2.5},
		{"|u1", []uint8{0x3c}, []fp.Format{fp.E4M3}, nil, 1.5},
		{"|u1", []uint8{0x3c}, []fp.Format{fp.E5M2}, nil, 1},
		{"<V2", []uint16{0x3fc0}, []fp.Format{fp.BF16}, nil, 1.5},
		{"<u2", []uint16{300}, []fp.Format{fp.F32}, nil, 300},
		{"<u2", []uint16{300}, nil, nil, 300},
		{"<i4", []int32{3}, []fp.Format{fp.BF16}, nil, 3},
		{"<u2", []uint16{3}, []fp.Format{fp.BF16}, integer, 3},

		{"<u2", []uint16{3}, []fp.Format{fp.E4M3}, nil, 0},
		{"|u1", []uint8{3}, []fp.Format{fp.F16}, nil, 0},
		{"<i2", []int16{0x3fc0}, []fp.Format{fp.BF16}, nil, 0},
		{"<u2", []uint16{3}, []fp.Format{fp.BF16, fp.F32}, nil, 0},
		{"<V2", []uint16{0x3fc0}, nil, nil, 0},
	} {
		options := Options{Fields: Arguments(false), Formats: c.formats}
		if c.fields != nil {
			// An integer's bits, read as a subnormal of f64.
			options.Fields, c.want = c.fields, c.want*0x1p-1074
		}
		got, err := readAll(bytes.NewReader(npyFile(c.description, false, "(1,)", c.data)), options, fp.F64)
		if c.want == 0 && (err == nil || !strings.Contains(err.Error(), "numbers or their encodings")) || c.want != 0 && (err != nil || !sameRows(got.values, one(c.want))) {
			t.Errorf("%s %v in %v: got %v (%v), want %v", c.description, c.data, c.formats, got.values, err, c.want)
		}
	}
}
