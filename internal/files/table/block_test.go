package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
)

// Only a little-endian array is read in blocks, so its big-endian twin shows what reading it row by row gives.
func TestBlocksHoldWhatRowsDo(t *testing.T) {
	const rows = 20_011
	for _, test := range []struct {
		kind, shape string
		fortran     string
		f           fp.Format
		fields      []Field
	}{
		{"c8", "(%d, 2)", "False", fp.F32, Division()}, {"c16", "(%d, 2)", "True", fp.F64, Division()},
		{"f4", "(4, %d)", "False", fp.F32, Division()}, {"f8", "(%d, 4)", "False", fp.F64, Division()},
		{"c8", "(%d, 2)", "False", fp.F32, Division()[:1]}, {"c16", "(2, %d)", "True", fp.F64, Division()[:1]},
	} {
		read := func(mark string, order binary.AppendByteOrder, missing int) (all [][]uint64, err error) {
			header := fmt.Sprintf("{'descr': '%s%s', 'fortran_order': %s, 'shape': "+test.shape+", }\n", mark, test.kind, test.fortran, rows)
			file := append(binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header))), header...)
			for i := range uint64(4*rows - missing) {
				if test.f == fp.F32 {
					file = order.AppendUint32(file, uint32(i*0x9e3779b1))
				} else {
					file = order.AppendUint64(file, i*0x9e3779b97f4a7c15)
				}
			}
			reader, err := OpenFiles([]File{{Name: "z.npy", Reader: bytes.NewBuffer(file)}}, Options{Fields: test.fields})
			if err != nil {
				return nil, err
			}
			defer reader.Close()
			for all = make([][]uint64, reader.Scalars()+1); ; {
				batch, err := reader.Read(9001, test.f)
				if err != nil {
					return all, err
				}
				for i, column := range append(slices.Clip(batch.Values[0]), batch.Rows) {
					all[i] = append(all[i], column...)
				}
			}
		}
		got, err := read("<", binary.LittleEndian, 0)
		want, _ := read(">", binary.BigEndian, 0)
		if !errors.Is(err, io.EOF) || len(got[0]) < rows || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%v: the blocks differ from the rows (%v)", test, err)
		}
		if _, err := read("<", binary.LittleEndian, 1); err == nil || errors.Is(err, io.EOF) {
			t.Errorf("%v, cut short: got %v", test, err)
		}
	}
}
